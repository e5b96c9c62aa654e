#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/additive/choice_model_result.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise {
struct Analysis;
}

namespace rankwise::detail::choices_output {

inline std::string span_text(Interval span) {
  return concat(io::brief(span.low, 3), " to ", io::brief(span.high, 3));
}

inline std::string weights_text(Interval span) {
  return concat(io::fixed(span.low), " to ", io::fixed(span.high));
}

inline Labels sentences(const ChoiceModel& model) {
  constexpr double few_effective_samples = 50;
  const bool is_population = model.people.count() > 1;
  Labels said{concat("Learned from ", io::counted(model.tasks, "choice"), " of ",
                     io::counted(model.people.count(), "person", "people"), ". About ",
                     io::percent(model.random_picks.value), " of the picks look random.")};
  if (is_population) {
    said.emplace_back(
        "The odds and the ranking are for one of these people, taken at random. The weights and rates below "
        "are those of the typical person.");
  }
  if (!model.trade_offs.empty()) {
    said.push_back(concat("A rate is what one unit, or one level, is worth in units of ",
                          model.trade_offs[0].paid_in, ", on average over the ranges."));
  }
  if (model.effective_samples < few_effective_samples) {
    said.push_back(concat("Sampling ended before it had settled", io::stop_note(model.stopped),
                          ", so these figures are rough, and the intervals may be too narrow."));
  }
  return said;
}

inline io::Tables for_people(const ChoiceModel& model) {
  const bool is_population = model.people.count() > 1;
  const auto among = [&](std::string text) { return is_population ? std::move(text) : std::string{}; };
  io::LabelledTable weights{"", {"Criterion", "Weight", "95% interval", among("80% of people")}};
  for (Index j = 0; j < model.criteria.count(); ++j) {
    weights.add({model.criteria[j], model.weights[j].value, weights_text(model.weights[j].interval),
                 among(weights_text(model.weights_among_people[j]))});
  }
  io::Tables tables{std::move(weights)};
  if (!model.trade_offs.empty()) {
    const std::string& paid_in = model.trade_offs[0].paid_in;
    tables.emplace_back("",
                        Labels{"One unit of", "Worth in " + paid_in, "95% interval", among("80% of people")});
    for (const auto& [criterion, currency, rate, among_people] : model.trade_offs) {
      if (currency != paid_in) continue;
      tables.back().add(
          {criterion, io::brief(rate.value, 3), span_text(rate.interval), among(span_text(among_people))});
    }
  }
  if (!model.names_people()) return tables;
  Labels header{"Choices", "Best"};
  header.insert(header.end(), model.criteria.begin(), model.criteria.end());
  Labels names;
  for (const Chooser& person : model.people) names.push_back(person.name);
  tables.emplace_back("", "Person", std::move(names), header, [&](Index row, Index column) -> io::TableCell {
    const Chooser& person = model.people[row];
    if (column == 0) return person.tasks;
    if (column > 1) return person.weights[column - 2].value;
    Labels best;
    for (Index a = 0; a < person.ranking.ranks.count(); ++a) {
      if (person.ranking.ranks[a] == 1) best.push_back(person.ranking.alternatives[a]);
    }
    return io::listed(best, 2);
  });
  tables.back().align("lrl");
  return tables;
}

inline io::Tables for_files(const ChoiceModel& model) {
  io::Tables tables;
  tables.emplace_back("choice_weights",
                      Labels{"criterion", "weight", "low", "high", "people_low", "people_high"});
  for (Index j = 0; j < model.criteria.count(); ++j) {
    const auto& [value, interval] = model.weights[j];
    const Interval among = model.weights_among_people[j];
    tables.back().add({model.criteria[j], value, interval.low, interval.high, among.low, among.high});
  }
  tables.emplace_back("choice_trade_offs",
                      Labels{"criterion", "paid_in", "rate", "low", "high", "people_low", "people_high"});
  for (const auto& [criterion, paid_in, rate, among] : model.trade_offs) {
    tables.back().add(
        {criterion, paid_in, rate.value, rate.interval.low, rate.interval.high, among.low, among.high});
  }
  if (!model.names_people()) return tables;
  Labels names;
  for (const Chooser& person : model.people) names.push_back(person.name);
  tables.emplace_back("choice_people_weights", "person", names, model.criteria,
                      [&](Index person, Index j) { return model.people[person].weights[j].value; });
  tables.emplace_back("choice_people_ranks", "person", names, model.people[0].ranking.alternatives,
                      [&](Index person, Index a) { return model.people[person].ranking.ranks[a]; });
  return tables;
}

inline void write_weights(JsonWriter& json, const List<Learned>& weights) {
  List<double> values;
  List<Interval> intervals;
  for (const auto& [value, interval] : weights) {
    values.push_back(value);
    intervals.push_back(interval);
  }
  json.member("weights", values).member("weight_intervals", intervals);
}

inline void write_members(JsonWriter& json, const ChoiceModel& model) {
  json.member("choices", [&] {
    json.member("tasks", model.tasks).member("people", model.people.count());
    write_weights(json, model.weights);
    json.member("weights_among_people", model.weights_among_people);
    json.member("sharpness", model.sharpness.value).member("sharpness_interval", model.sharpness.interval);
    json.member("random_picks", model.random_picks.value)
        .member("random_picks_interval", model.random_picks.interval);
    json.objects("trade_offs", model.trade_offs, [&](const TradeOffRate& one) {
      json.member("criterion", one.criterion).member("paid_in", one.paid_in).member("rate", one.rate.value);
      json.member("interval", one.rate.interval).member("among_people", one.among_people);
    });
    json.member("effective_samples", model.effective_samples).member("stopped", name_of(model.stopped));
  });
  if (!model.names_people()) return;
  json.member("people", [&] {
    for (const Chooser& person : model.people) {
      json.member(person.name, [&] {
        json.member("tasks", person.tasks)
            .member("ranks", person.ranking.ranks)
            .member("values", person.values);
        write_weights(json, person.weights);
      });
    }
  });
}

}  // namespace rankwise::detail::choices_output

namespace rankwise::detail {

/// The tables that section_of() may give for files.
inline Labels choice_table_names() {
  return {"choice_weights", "choice_trade_offs", "choice_people_weights", "choice_people_ranks"};
}

inline Section section_of(const ChoiceModel& model, const Analysis& /*analysis*/) {
  return {"What the choices show", choices_output::sentences(model), choices_output::for_people(model),
          choices_output::for_files(model),
          [&](JsonWriter& json) { choices_output::write_members(json, model); }};
}

}  // namespace rankwise::detail
