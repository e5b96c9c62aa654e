#pragma once

#include <optional>

#include "rankwise/additive/groups_result.hpp"
#include "rankwise/additive/problem.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// How a criterion's weight is spread over its ramps. Without a weight, it is spread evenly.
inline Vector shape_of(const FeatureMap<>& map, const Vector& theta, Index j) {
  const Index ramps = map.scales()[j].segments();
  const Vector own = theta.segment(map.first_parameter(j), ramps);
  if (ramps == 1 || own.sum() <= tolerance::tie) return Vector::Constant(ramps, share(1, ramps));
  return own / own.sum();
}

/// Whether the table's weights settle every criterion's, at least as the middle of a tolerance.
inline bool can_start_at_stated_weights(const AdditiveProblem& problem) {
  const CriteriaTree& tree = problem.table().tree();
  return problem.is_separable() && tree.has_weights() && tree.stated_weights();
}

/// θ with the stated weights in place of its own, if there are any. Its marginal functions keep their shapes.
inline Vector at_stated_weights(const AdditiveProblem& problem, Vector theta) {
  if (theta.size() != problem.parameters() || !theta.allFinite())
    refuse("the function must have a finite number for each of the ", problem.parameters(), " parameters");
  if (!can_start_at_stated_weights(problem)) return theta;
  const FeatureMap<>& map = problem.feature_map();
  const Vector weights = problem.table().tree().stated_weights().value_or(Vector{});
  for (Index j = 0; j < weights.size(); ++j) {
    const Vector shape = shape_of(map, theta, j);
    theta.segment(map.first_parameter(j), shape.size()) = weights[j] * shape;
  }
  return theta;
}

/// Each group's weight, values and ranks under a function, at the stated weights if there are any.
inline List<GroupResult> group_scores(const AdditiveProblem& problem, const Vector& theta) {
  const Vector start = at_stated_weights(problem, theta);
  const Table& table = problem.table();
  List<GroupResult> groups;
  for (const Index node : table.tree().groups()) {
    Vector inside = start.cwiseProduct(problem.full_value_row(node));
    const double full = inside.sum();
    inside *= full > tolerance::tie ? 1 / full : 0;
    const Vector values = problem.feature_rows() * inside;
    groups.push_back({table.tree().names()[node], problem.weight_row(node).dot(start), values,
                      ValueFunction<>::ranking_by(table, values)});
  }
  return groups;
}

/// The greatest value's position. Of several that tie, it is the one whose name sorts first.
inline Index first_by_value(const Vector& values, const Labels& names) {
  Index first = 0;
  const double greatest = values.maxCoeff(&first);
  for (Index a = 0; a < values.size(); ++a) {
    if (values[a] >= greatest - tolerance::equal_values && names[a] < names[first]) first = a;
  }
  return first;
}

}  // namespace rankwise::detail
