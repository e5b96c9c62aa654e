#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "rankwise/additive/check.hpp"
#include "rankwise/additive/explain.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// A minimal set of statements under which b cannot be better than a, or nothing if it can be.
inline std::optional<StatementSet> reason_for(const AdditiveProblem& problem, Index a, Index b,
                                              Watch& watch) {
  Region losing = Region::of_model(problem);
  losing.rows.push_back(problem.comparison(b, Sense::strict, a));
  auto statements = minimal_obstacle(problem, losing, watch);
  return statements ? std::optional{StatementSet{std::move(*statements), problem.statements()}}
                    : std::nullopt;
}

/// U(a) − U(b) only grows as a improves on a criterion, so bisection finds where its minimum reaches 0.
inline std::optional<double> least_sufficient_value(const AdditiveProblem& problem, Index a, Index b, Index j,
                                                    Minimiser& minimiser, Watch& watch) {
  const Table& table = problem.table();
  const Scale<>& scale = problem.feature_map().scales()[j];
  Vector values = table.values().row(a);
  const auto suffices = [&](double value) {
    values[j] = value;
    const Vector difference = problem.feature_map().expected(values, [&](Index k) {
      return table.uncertain(a, k);
    }) - problem.features().row(b).transpose();
    return minimiser.minimum(difference, watch).value >= -1e-12;
  };
  if (table.uncertain(a, j) != nullptr || !suffices(scale.breakpoints().back())) return std::nullopt;
  if (const Index levels = scale.criterion().scale.levels.count();
      levels > 0 || problem.feature_map().kind() == FeatureMap<>::Kind::stepwise) {
    const List<Index> positions = indices(levels);
    const List<double> steps =
        levels > 0 ? List<double>(positions.begin(), positions.end()) : scale.breakpoints();
    return *std::partition_point(steps.begin(), steps.end() - 1, std::not_fn(suffices));
  }
  double too_little = table.values()(a, j);
  double enough = scale.breakpoints().back();
  for (int halving = 0; halving < 40 && watch.keep_going("improvements", 0); ++halving) {
    const double middle = std::midpoint(too_little, enough);
    (suffices(middle) ? enough : too_little) = middle;
  }
  return enough;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Explanation explain(const CompatibleSet& set, std::string_view first, std::string_view second,
                                    const ExplainOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const Names& names = problem.table().alternatives();
  const Index a = names.index_of(first);
  const Index b = names.index_of(second);
  if (a == b) detail::refuse("give two different alternatives, not ", detail::quote(names[a]), " twice");
  Watch watch{options.control};
  Explanation found{problem.table(), a, b};
  const auto reason = detail::reason_for(problem, a, b, watch);
  found.necessary = reason.has_value();
  found.reason = reason.value_or(StatementSet{});
  found.reverse_reason = detail::reason_for(problem, b, a, watch);

  const detail::CellSearch cells{problem};
  const auto function_for = [&](Index winner, Index loser) -> std::optional<Valuation> {
    auto cell = cells.find({problem.comparison(winner, Sense::strict, loser)}, watch).cell;
    return cell ? std::optional{problem.valuation(std::move(cell->theta))} : std::nullopt;
  };
  if (!found.reverse_reason) found.for_a = function_for(a, b);
  if (!found.necessary) found.for_b = function_for(b, a);

  SmaaOptions sampling = options.smaa;
  sampling.among = {names[a], names[b]};
  sampling.pairwise = true;
  sampling.control = watch.remaining(0.5);
  found.odds = smaa(set, sampling);

  const Vector theta = representative(problem).function.parameters();
  detail::Minimiser minimiser{problem};
  for (Index j = 0; j < problem.table().columns(); ++j) {
    const Vector part = problem.feature_map().part_of(problem.difference(a, b), j);
    found.gaps.push_back({part.dot(theta), minimiser.range(part, watch)});
    if (!found.necessary)
      found.gaps.back().enough = detail::least_sufficient_value(problem, a, b, j, minimiser, watch);
  }
  found.stopped = watch.stopped() != Stopped::no ? watch.stopped() : found.odds.stopped;
  return found;
}

}  // namespace rankwise
