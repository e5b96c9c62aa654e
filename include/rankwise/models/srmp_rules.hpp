#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "rankwise/models/srmp.hpp"

// An SRMP model and its comparisons, in words that an operator can check.
//
//     for (const std::string& rule : rules_of(model)) std::cout << rule << '\n';
//     const SrmpExplanation why = explain_pair(model, table, "Land", "Loiter");
namespace rankwise {

/// One profile's part in a comparison.
struct SrmpStep {
  int profile = 0;                  ///< Its number, from 0 for the worst.
  List<Index> first_reaches;        ///< The criteria on which the first alternative is at least as good.
  List<Index> second_reaches;       ///< The same for the second alternative.
  std::int64_t first_support = 0;   ///< Their total weight.
  std::int64_t second_support = 0;  ///< The total weight of `second_reaches`.
};

/// How an SRMP model compares two alternatives, step by step.
struct [[nodiscard]] SrmpExplanation {
  std::weak_ordering outcome = std::weak_ordering::equivalent;  ///< `greater` if the first is preferred.
  /// The profiles consulted. Only the last can have unequal supports.
  List<SrmpStep> steps;
  /// A sentence for each step, and one for the outcome.
  Labels sentences;
};

/// What it takes to reach a profile on one criterion: "energy <= 40", "risk is medium or better".
std::string requirement_text(const Criterion& criterion, double threshold);

/// The whole model, as one rule for each profile in the order of use.
Labels rules_of(const SrmpParameters& model);

template <class Scalar, int Criteria>
Labels rules_of(const SrmpModel<Scalar, Criteria>& model) {
  return rules_of(model.parameters());
}

/// A sentence for each of an explanation's steps, and one for its outcome.
Labels sentences_of(const SrmpParameters& model, const SrmpExplanation& why, std::string_view first_name,
                    std::string_view second_name);

/// Why a model compares two alternatives as it does.
template <class Scalar, int Criteria, class A, class B>
SrmpExplanation explain(const SrmpModel<Scalar, Criteria>& model, const A& first, const B& second,
                        std::string_view first_name = "the first",
                        std::string_view second_name = "the second") {
  SrmpExplanation why{model.compare(first, second), {}, {}};
  const auto support = [&](const auto& values, List<Index>& reached) {
    std::int64_t sum = 0;
    for (Index j = 0; j < model.criteria().count(); ++j) {
      if (!model.reaches(values[static_cast<decltype(std::size(values))>(j)], j, why.steps.count())) continue;
      reached.push_back(j);
      sum += model.weights()[j];
    }
    return sum;
  };
  for (const int profile : model.order()) {
    SrmpStep step{profile, {}, {}};
    step.first_support = support(first, step.first_reaches);
    step.second_support = support(second, step.second_reaches);
    why.steps.push_back(step);
    if (step.first_support != step.second_support) break;
  }
  why.sentences = sentences_of(model.parameters(), why, first_name, second_name);
  return why;
}

/// The same for two alternatives of a table, by name.
template <class Scalar, int Criteria>
SrmpExplanation explain_pair(const SrmpModel<Scalar, Criteria>& model, const Table& table,
                             std::string_view first, std::string_view second) {
  const Names& names = table.alternatives();
  const Index a = names.index_of(first);
  const Index b = names.index_of(second);
  const RowMatrix values = model.aligned(table);
  return explain(model, values.row(a), values.row(b), names[a], names[b]);
}

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/srmp_rules.ipp"
#endif
