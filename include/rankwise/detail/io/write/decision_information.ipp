#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/decision_information.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/risk/smaa_bridge.hpp"

namespace rankwise::detail {

inline auto estimate_members(io::JsonWriter& json, const risk::Estimate& estimate) {
  return [&json, &estimate] {
    json.member("value", estimate.value).member("standard_error", estimate.standard_error);
  };
}

inline void write_partial_values(io::JsonWriter& json, std::string_view key,
                                 const List<risk::PartialValue>& values) {
  json.objects(key, values, [&](const risk::PartialValue& found) {
    json.member("parameter", found.parameter);
    estimate_members(json, found)();
    json.member("held_out", found.held_out).member("blocks", found.blocks);
  });
}

/// What could be learnt, and what that is worth.
struct LearningRows {
  Labels names;
  List<risk::Estimate> estimates;

  explicit LearningRows(const risk::SampleInformation& found) {
    add("everything", found.evpi);
    for (const risk::PartialValue& one : found.evppi) add(one.parameter, one);
  }
  explicit LearningRows(const risk::WhatToLearn& found) {
    add("everything", found.everything);
    add("all preferences", found.weights);
    for (const risk::PartialValue& one : found.each_weight) add(weight_text(one.parameter), one);
    add("all evaluations", found.evaluations);
    for (const risk::CriterionValue& one : found.each_evaluation) add("evaluations on " + one.criterion, one);
  }

  void add(std::string name, const risk::Estimate& estimate) {
    names.push_back(std::move(name));
    estimates.push_back(estimate);
  }
  io::TextTable table() const {
    io::TextTable rows{{"Learn", "Value", "Standard error"}, "l"};
    for (Index k = 0; k < names.count(); ++k)
      rows.add({names[k], io::brief(estimates[k].value), io::brief(estimates[k].standard_error, 2)});
    return rows;
  }
  void save(const std::filesystem::path& folder) const {
    io::CsvFolder{folder}.write("information", "learn", names, {"value", "standard_error"},
                                [&](Index k, Index column) {
                                  return column == 0 ? estimates[k].value : estimates[k].standard_error;
                                });
  }
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const risk::SampleInformation& found) {
  JsonWriter json{out};
  json.object([&] {
    json.member("actions", found.actions)
        .member("expected_benefits", found.expected_benefits)
        .member("best", found.actions[found.best]);
    json.member("evpi", detail::estimate_members(json, found.evpi));
    detail::write_partial_values(json, "evppi", found.evppi);
    json.member("samples", found.samples).member("stopped", name_of(found.stopped));
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const risk::SampleInformation& found) {
  out << printable(detail::concat(found.actions[found.best], " is best over ", counted(found.samples, "draw"),
                                  ", with an expected benefit of ",
                                  brief(found.expected_benefits[found.best], 6), stop_note(found.stopped),
                                  ".\n\nExpected value of perfect information\n"))
      << detail::LearningRows{found}.table();
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::SampleInformation& found) {
  detail::LearningRows{found}.save(folder);
}

RANKWISE_INLINE void write_json(std::ostream& out, const risk::WhatToLearn& found) {
  JsonWriter json{out};
  json.object([&] {
    json.member("best", found.best)
        .member("expected_value", found.expected_value)
        .member("advice", name_of(found.advice));
    json.member("evpi", detail::estimate_members(json, found.everything))
        .member("weights", detail::estimate_members(json, found.weights));
    json.member("evaluations", detail::estimate_members(json, found.evaluations));
    detail::write_partial_values(json, "each_weight", found.each_weight);
    json.objects("each_evaluation", found.each_evaluation, [&](const risk::CriterionValue& one) {
      json.member("criterion", one.criterion);
      detail::estimate_members(json, one)();
    });
    json.member("samples", found.samples).member("stopped", name_of(found.stopped));
  });
}

RANKWISE_INLINE void write_text(std::ostream& out, const risk::WhatToLearn& found) {
  using Advice = risk::WhatToLearn::Advice;
  if (found.best.empty())
    return void(out << "There are no draws to judge by" << stop_note(found.stopped) << ".\n");
  const bool is_close = std::abs(found.weights.value - found.evaluations.value) <
                        2 * std::hypot(found.weights.standard_error, found.evaluations.standard_error);
  out << printable(detail::concat(found.best, " is best on average, with an expected value of ",
                                  fixed(found.expected_value), stop_note(found.stopped), ".\n"))
      << (found.advice == Advice::nothing ? "Neither asking nor measuring alone would change the choice."
          : is_close ? "Asking the decision maker and measuring better are worth about the same."
          : found.advice == Advice::ask
              ? "Ask the decision maker: that is worth more than measuring better."
              : "Measure better: that is worth more than asking the decision maker.")
      << "\n\nExpected value of perfect information, on the value scale from 0 to 1\n"
      << detail::LearningRows{found}.table();
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::WhatToLearn& found) {
  detail::LearningRows{found}.save(folder);
}

}  // namespace rankwise::io
