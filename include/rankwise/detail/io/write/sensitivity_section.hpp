#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// "Moving 0.042 of the weight from price to design brings Brio level with Alba."
inline std::string smallest_change_sentence(const Sensitivity& found, const SmallestChange& change) {
  if (change.moved <= rounding_tolerance)
    return concat(change.to, " ties with ", found.leader,
                  ", so the least change of the weights can put it first.");
  Vector losses(change.weights.size());
  for (Index j = 0; j < losses.size(); ++j) losses[j] = found.sweeps[j].weight - change.weights[j];
  const List<Index> order = descending_order(losses);
  Labels givers;
  for (const Index j : order) {
    if (losses[j] > rounding_tolerance) givers.push_back(found.sweeps[j].name);
  }
  return concat("The smallest change that brings another level with it moves a weight of ",
                io::brief(change.moved, 3), " from ", io::in_words(givers), " to ",
                found.sweeps[order.back()].name, ". Beyond that, ", change.to, " is first.");
}

/// The weights that can change the leader, those with the least room first.
inline io::LabelledTable sweeps_for_people(const Sensitivity& found) {
  Vector tightness(found.sweeps.count());
  for (Index k = 0; k < tightness.size(); ++k) {
    const WeightSweep& sweep = found.sweeps[k];
    tightness[k] =
        -std::min(sweep.below ? sweep.weight - sweep.low : 1, sweep.above ? sweep.high - sweep.weight : 1);
  }
  io::LabelledTable rows{
      "", {"Weight of", "Now", concat(found.leader, " is first from"), "to", "Below that", "Above that"}};
  for (const Index k : descending_order(tightness)) {
    const WeightSweep& sweep = found.sweeps[k];
    if (sweep.below || sweep.above)
      rows.add({sweep.name, sweep.weight, sweep.low, sweep.high, sweep.below, sweep.above});
  }
  return rows.align("lrrrll");
}

inline void write_sensitivity(JsonWriter& json, const Sensitivity& found) {
  json.objects("sensitivity", found.sweeps, [&](const WeightSweep& sweep) {
    json.member("name", sweep.name)
        .member("weight", sweep.weight)
        .member("low", sweep.low)
        .member("high", sweep.high);
    json.member("leader", found.leader).member("below", sweep.below).member("above", sweep.above);
  });
  const std::optional<SmallestChange>& change = found.smallest_change;
  const auto members = [&] {
    json.member("to", change->to).member("moved", change->moved).member("weights", change->weights);
  };
  json.member("smallest_change", change ? std::optional{members} : std::nullopt);
}

inline Section section_of(const Sensitivity& found, const Analysis& analysis) {
  Section section{.title = "Sensitivity to the weights",
                  .write_json = [&found](JsonWriter& json) { write_sensitivity(json, found); }};
  io::LabelledTable limits{"sensitivity",
                           {"name", "weight", "low", "high", "leader", "below", "above", "smallest change"}};
  for (Index k = 0; k < found.sweeps.count(); ++k) {
    const WeightSweep& sweep = found.sweeps[k];
    const auto& change = found.smallest_change;
    limits.add(
        {sweep.name, sweep.weight, sweep.low, sweep.high, found.leader, sweep.below, sweep.above,
         change ? io::TableCell{analysis.table.tree().sum_under(k, change->weights)} : io::TableCell{}});
  }
  section.for_files.push_back(std::move(limits));
  if (found.alternatives.count() < 2 || analysis.table.columns() < 2) return section;

  const bool is_stated = found.starts_at_stated_weights || (analysis.smaa && analysis.smaa->dimension == 0);
  section.sentences.push_back(
      concat(found.leader, " is first at the ", is_stated ? "stated" : "mean", " weights",
             analysis.table.has_distributions() ? ", with uncertain cells at their expected values." : "."));
  if (analysis.verdict && analysis.verdict->leader != found.leader)
    section.sentences.push_back(
        concat("Over all weights and cells, the odds favour ", analysis.verdict->leader, '.'));
  section.sentences.push_back(found.smallest_change ? smallest_change_sentence(found, *found.smallest_change)
                                                    : "No change of the weights alone puts another first.");
  io::LabelledTable rows = sweeps_for_people(found);
  if (rows.rows() == 0) return section;
  section.sentences.push_back(
      concat("Below, one weight moves and the others keep their proportions.",
             rows.rows() < found.sweeps.count() ? " Those not listed can take any value." : ""));
  section.for_people.push_back(std::move(rows));
  return section;
}

}  // namespace rankwise::detail
