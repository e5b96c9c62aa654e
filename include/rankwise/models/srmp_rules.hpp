#pragma once

#include <string>
#include <string_view>

#include "rankwise/models/srmp.hpp"

// An SRMP model and its comparisons, in words that an operator can check.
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
struct SrmpExplanation {
  std::weak_ordering outcome = std::weak_ordering::equivalent;  ///< `greater` if the first is preferred.
  /// The profiles consulted. Only the last can have unequal supports.
  List<SrmpStep> steps;
  /// A sentence for each step, and one for the outcome.
  Labels sentences;
};

/// What it takes to reach a profile on one criterion: "energy <= 40", "risk >= low".
std::string requirement_text(const Criterion& criterion, double threshold);

}  // namespace rankwise

namespace rankwise::detail {

std::string points_text(const SrmpParameters& model, int profile, const List<Index>& criteria);

}  // namespace rankwise::detail

namespace rankwise {

/// The whole model, as one rule for each profile in the order of use.
template <class Scalar, int Criteria>
Labels rules_of(const SrmpModel<Scalar, Criteria>& model) {
  Labels rules;
  for (const int profile : model.order()) {
    const List<Index> all = detail::indices(model.criteria().count());
    rules.push_back(detail::concat("Rule ", rules.count() + 1, rules.empty() ? "" : ", on a tie",
                                   ": prefer the higher score, counting ",
                                   detail::points_text(model.parameters(), profile, all), "."));
  }
  return rules;
}

/// Why a model compares two alternatives as it does.
template <class Scalar, int Criteria, class A, class B>
SrmpExplanation explain(const SrmpModel<Scalar, Criteria>& model, const A& first, const B& second,
                        std::string_view first_name = "the first",
                        std::string_view second_name = "the second") {
  SrmpExplanation why{model.compare(first, second), {}, {}};
  for (const int profile : model.order()) {
    SrmpStep step{profile, {}, {}};
    const auto score = [&](const auto& values, std::string_view name, List<Index>& reached,
                           std::int64_t& sum) {
      for (Index j = 0; j < model.criteria().count(); ++j) {
        if (!model.reaches(values[static_cast<decltype(std::size(values))>(j)], j, why.steps.count()))
          continue;
        reached.push_back(j);
        sum += model.weights()[j];
      }
      return detail::concat(name, " scores ", sum, " (",
                            detail::points_text(model.parameters(), profile, reached), ")");
    };
    const std::string one = score(first, first_name, step.first_reaches, step.first_support);
    const std::string other = score(second, second_name, step.second_reaches, step.second_support);
    why.steps.push_back(step);
    why.sentences.push_back(detail::concat("Rule ", why.steps.count(), ": ", one, "; ", other, "."));
    if (step.first_support != step.second_support) break;
  }
  if (why.outcome < 0) std::swap(first_name, second_name);
  why.sentences.push_back(why.outcome == 0
                              ? detail::concat("No rule separates ", first_name, " and ", second_name, ".")
                              : detail::concat("So ", first_name, " is preferred to ", second_name, "."));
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
