#pragma once

#include <cmath>
#include <filesystem>
#include <ostream>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/decision_information.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::detail {

inline auto estimate_members(JsonWriter& json, const risk::Estimate& estimate) {
  return [&json, &estimate] {
    json.member("value", estimate.value).member("standard_error", estimate.standard_error);
  };
}

inline void write_partial_values(JsonWriter& json, std::string_view key,
                                 const List<risk::PartialValue>& values) {
  json.objects(key, values, [&](const risk::PartialValue& found) {
    json.member("parameter", found.parameter);
    estimate_members(json, found)();
    json.member("held_out", found.held_out).member("blocks", found.blocks);
  });
}

inline io::LabelledTable learning_table() { return {"information", {"learn", "value", "standard_error"}}; }

inline void add_estimate(io::LabelledTable& table, std::string learn, const risk::Estimate& estimate) {
  table.add({std::move(learn), estimate.value, estimate.standard_error});
}

/// The same table with few digits.
inline io::LabelledTable learning_text(const io::LabelledTable& exact) {
  io::LabelledTable table{"", {"Learn", "Value", "Standard error"}};
  const auto brief = [](const io::TableCell& cell, int digits) {
    const auto* number = std::get_if<double>(&cell.value());
    return number != nullptr ? io::brief(*number, digits) : "-";
  };
  for (Index k = 0; k < exact.rows(); ++k)
    table.add({exact(k, 0), brief(exact(k, 1), 4), brief(exact(k, 2), 2)});
  return table;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE Tables tables_of(const risk::SampleInformation& found) {
  LabelledTable table = detail::learning_table();
  detail::add_estimate(table, "everything", found.evpi);
  for (const risk::PartialValue& one : found.evppi) detail::add_estimate(table, one.parameter, one);
  return {table};
}

RANKWISE_INLINE Tables tables_of(const risk::WhatToLearn& found) {
  LabelledTable table = detail::learning_table();
  detail::add_estimate(table, "everything", found.everything);
  detail::add_estimate(table, "all preferences", found.weights);
  for (const risk::PartialValue& one : found.each_weight)
    detail::add_estimate(table, detail::weight_text(one.parameter), one);
  detail::add_estimate(table, "all evaluations", found.evaluations);
  for (const risk::CriterionValue& one : found.each_evaluation)
    detail::add_estimate(table, "evaluations on " + one.criterion, one);
  return {table};
}

RANKWISE_INLINE void write_json(std::ostream& out, const risk::SampleInformation& found) {
  detail::JsonWriter json{out};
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
      << detail::learning_text(tables_of(found)[0]);
}

RANKWISE_INLINE void write_json(std::ostream& out, const risk::WhatToLearn& found) {
  detail::JsonWriter json{out};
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
      << detail::learning_text(tables_of(found)[0]);
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::SampleInformation& found) {
  write_csv(folder, tables_of(found));
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::WhatToLearn& found) {
  write_csv(folder, tables_of(found));
}

}  // namespace rankwise::io
