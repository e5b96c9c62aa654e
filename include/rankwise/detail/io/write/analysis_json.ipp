#pragma once

#include <algorithm>
#include <ostream>

#include "rankwise/core/hasse.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/io/write/analysis_sections.hpp"
#include "rankwise/detail/io/write/result_members.hpp"
#include "rankwise/io/analysis_json.hpp"

namespace rankwise::detail {

class AnalysisJson {
 public:
  AnalysisJson(std::ostream& out, const Analysis& analysis) : json_{out}, analysis_{analysis} {}

  void write() {
    json_.object([&] {
      write_labels(json_, analysis_.table);
      json_.member("uninformative", analysis_.table.uninformative_criteria());
      write_scales(json_.member("model", analysis_.model), analysis_.scales);
      if (analysis_.stated_weight_sum) json_.member("stated_weight_sum", analysis_.stated_weight_sum);
      write_conflict();
      part("verdict", analysis_.verdict);
      part("scores", analysis_.scores);
      part("representative", analysis_.representative);
      if (analysis_.parts.robust) part("robust", analysis_.robust);
      part("extreme_ranks", analysis_.extreme_ranks);
      part("ranges", analysis_.ranges);
      part("discriminating", analysis_.discriminating);
      if (analysis_.parts.smaa) part("smaa", analysis_.smaa);
      part("ranking", analysis_.ranking);
      part("volume", analysis_.volume);
      for (const Section& section : sections_of(analysis_)) {
        if (section.write_json) section.write_json(json_);
      }
    });
  }

 private:
  template <class Part>
  void part(std::string_view key, const std::optional<Part>& found) {
    if (found) json_.member(key, [&] { members(*found); });
  }

  void write_conflict() {
    const List<Repair>& repairs = analysis_.repairs.repairs;
    json_.member("consistent", analysis_.consistent());
    json_.member("conflict",
                 io::numbered(analysis_.conflict ? analysis_.conflict->statements : List<Index>{}));
    json_.member("repair", io::numbered(repairs.empty() ? List<Index>{} : repairs[0].statements));
    json_.objects("repairs", repairs, [&](const Repair& repair) {
      json_.member("statements", io::numbered(repair.statements)).member("smallest", repair.smallest);
    });
  }

  void members(const Conclusion& verdict) {
    json_.member("leader", verdict.leader).member("certain", verdict.certain);
    json_.member("contenders", verdict.contenders).member("hangs_on", verdict.hangs_on);
    json_.member("unbeaten", verdict.unbeaten).member("stopped", name_of(verdict.stopped));
  }

  void members(const Valuation& scores) { write_valuation_members(json_, scores); }

  void members(const Representative& chosen) {
    write_valuation_members(json_.member("slack", chosen.slack), chosen);
  }

  void members(const DiscriminatingFunction& chosen) {
    json_.member("least_necessary_gap", chosen.least_necessary_gap);
    write_valuation_members(json_.member("greatest_open_gap", chosen.greatest_open_gap), chosen);
  }

  void members(const RelationsOnAverage& relations) {
    json_.member("necessary", relations.necessary).member("possible", relations.possible);
  }

  void members(const RobustRelations& robust) {
    json_.member("necessary", robust.necessary).member("possible", robust.possible);
    const HasseDiagram diagram = hasse_diagram(robust.necessary);
    List<List<Index>> edges;
    for (const auto& [upper, lower] : diagram.edges) edges.push_back({upper, lower});
    json_.member("hasse", [&] { json_.member("nodes", diagram.nodes).member("edges", edges); });
    part("on_average", robust.on_average);
    json_.member("stopped", name_of(robust.stopped));
  }

  void members(const ExtremeRanks& ranks) {
    json_.member("best", ranks.best).member("worst", ranks.worst).member("proved", ranks.proved());
    json_.member("best_attained", ranks.best_attained).member("worst_attained", ranks.worst_attained);
    json_.member("stopped", name_of(ranks.stopped));
  }

  void members(const ValueRanges& ranges) {
    json_.member("values", ranges.values).member("weights", ranges.weights);
    json_.member("max_regret", ranges.max_regret);
    if (ranges.max_regret_on_average) json_.member("max_regret_on_average", *ranges.max_regret_on_average);
    json_.member("minimax_regret", ranges.alternatives[ranges.minimax_regret()]);
    json_.member("potentially_optimal", ranges.potentially_optimal)
        .member("stopped", name_of(ranges.stopped));
  }

  void members(const Smaa& odds) {
    const RankAcceptability& rai = odds.rank_acceptability;
    json_.member("alternatives", rai.alternatives).member("rai", rai.probabilities);
    if (odds.pairwise_winning.probabilities.size() > 0)
      json_.member("pwi", odds.pairwise_winning.probabilities);
    json_.member("mean_weights", odds.mean_weights).member("central_weights", odds.central_weights);
    json_.member("confidence", odds.confidence);
    if (has_all_ranks(odds))
      json_.member("expected_ranks", expected_ranks(rai)).member("holistic", holistic_acceptability(rai));
    if (has_all_ranks(odds) && odds.samples > 0) {
      const RankIntervals ranks = rank_intervals(rai);
      json_.member("rank_intervals", [&] {
        json_.member("low", ranks.low).member("median", ranks.median).member("high", ranks.high);
      });
    }
    const Index top = std::min(analysis_.top_k, rai.probabilities.cols());
    json_.member("top_k", top).member("top", top_acceptability(rai, top));
    json_.member("prior", name_of(odds.prior)).member("seed", odds.seed).member("samples", odds.samples);
    json_.member("effective_samples", odds.effective_samples).member("max_error", odds.max_error);
    json_.member("dimension", odds.dimension).member("stopped", name_of(odds.stopped));
  }

  void members(const DerivedRanking& best) {
    write_ranking_members(json_.member("prior", name_of(analysis_.smaa->prior)), best);
  }

  void members(const VolumeShare& found) {
    json_.member("share", found.share).member("low", found.low).member("high", found.high);
    json_.member("relative_error", found.relative_error).member("flat", found.flat);
    json_.member("prior", name_of(found.prior)).member("stopped", name_of(found.stopped));
  }

  JsonWriter json_;
  const Analysis& analysis_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const Analysis& analysis) {
  detail::AnalysisJson{out, analysis}.write();
}

}  // namespace rankwise::io
