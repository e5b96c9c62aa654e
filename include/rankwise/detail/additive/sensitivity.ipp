#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/sensitivity.hpp"
#include "rankwise/detail/additive/overtaking.hpp"
#include "rankwise/detail/additive/starting_function.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"

namespace rankwise::detail {

/// A function taken apart, so that its weights can be moved: each criterion's score, and what it is
/// multiplied by.
class MovableWeights {
 public:
  MovableWeights(const AdditiveProblem& problem, Vector theta)
      : problem_{problem},
        map_{problem.feature_map()},
        theta_{std::move(theta)},
        scores_(problem.alternatives(), map_.criteria()),
        own_(map_.criteria()) {
    for (Index j = 0; j < map_.criteria(); ++j) {
      const Vector shape = shape_of(map_, theta_, j);
      own_[j] = theta_.segment(map_.first_parameter(j), shape.size()).sum();
      scores_.col(j) = problem.feature_rows().times_part(shape, map_.first_parameter(j));
    }
  }

  Vector weights() const { return problem_.weight_map() * theta_; }

  /// The values if only the chosen criteria counted. If those have no weight, they count equally.
  Vector values_on(const Vector& is_chosen) const {
    const Vector kept = own_.cwiseProduct(is_chosen);
    Vector values = scores_ * kept;
    double total = kept.sum();
    map_.for_each_interaction([&](Index i, Index j, Index both) {
      const double factor = is_chosen[i] * is_chosen[j] * theta_[both];
      values += factor * problem_.features().col(both);
      total += factor;
    });
    if (total > tolerance::tie) return values / total;
    return scores_ * Vector{is_chosen / is_chosen.sum()};
  }

  /// Weight goes to the criterion on which the rival gains most, from those on which it gains least.
  std::optional<SmallestChange> change_for(Index rival, Index leader, double behind) const {
    const Vector gain = scores_.row(rival) - scores_.row(leader);
    const List<Index> order = descending_order(gain);
    Vector spare = own_;  // A redundancy needs weight on both its criteria, or the function would fall.
    map_.for_each_interaction([&](Index i, Index j, Index both) {
      for (const Index k : {i, j}) spare[k] += std::min(0.0, theta_[both]);
    });
    SmallestChange change{problem_.table().alternatives()[rival], 0, Vector::Zero(gain.size())};
    double reach = -behind;
    for (Index k = order.count() - 1; k > 0; --k) {
      const Index j = order[k];
      const double rate = gain[order[0]] - gain[j];
      if (rate <= 0 || spare[j] <= 0) continue;
      const double taken = std::clamp(-reach / rate, 0.0, spare[j]);
      change.weights[j] = -taken;
      change.moved += taken;
      reach += rate * spare[j];
    }
    if (reach <= tolerance::equal_values) return std::nullopt;
    change.weights[order[0]] = change.moved;
    return change;
  }

 private:
  const AdditiveProblem& problem_;
  const FeatureMap<>& map_;
  Vector theta_;
  RowMatrix scores_;
  Vector own_;
};

inline WeightSweep sweep_of(const CriteriaTree& tree, Index node, const MovableWeights& function,
                            const Vector& weights, const Sensitivity& start, Index leader) {
  const List<Index>& moving = tree.criteria_under(node);
  if (moving.count() == weights.size())
    return {.name = tree.names()[node], .weight = 1, .at_zero = start.values, .at_one = start.values};
  Vector is_moving = Vector::Zero(weights.size());
  for (const Index j : moving) is_moving[j] = 1;
  WeightSweep sweep{.name = tree.names()[node],
                    .weight = std::clamp(tree.sum_under(node, weights), 0.0, 1.0),
                    .at_zero = function.values_on(Vector::Ones(weights.size()) - is_moving),
                    .at_one = function.values_on(is_moving)};
  if (const auto passing = first_overtaking(start.values, sweep.at_zero, leader)) {
    sweep.low = sweep.weight * (1 - passing->at);
    sweep.below = start.alternatives[passing->by];
  }
  if (const auto passing = first_overtaking(start.values, sweep.at_one, leader)) {
    sweep.high = sweep.weight + passing->at * (1 - sweep.weight);
    sweep.above = start.alternatives[passing->by];
  }
  return sweep;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Sensitivity sensitivity(const AdditiveProblem& problem, const Vector& theta) {
  const Labels& names = problem.table().alternatives().labels();
  const Vector start = detail::at_stated_weights(problem, theta);
  Vector values = problem.feature_rows() * start;
  const Index leader = detail::first_by_value(values, names);
  Sensitivity found{names, names[leader], detail::can_start_at_stated_weights(problem), std::move(values)};

  const detail::MovableWeights function{problem, start};
  const Vector weights = function.weights();
  const CriteriaTree& tree = problem.table().tree();
  for (Index node = 0; node < tree.count(); ++node)
    found.sweeps.push_back(detail::sweep_of(tree, node, function, weights, found, leader));

  std::optional<SmallestChange>& smallest = found.smallest_change;
  for (Index rival = 0; rival < names.count(); ++rival) {
    if (rival == leader) continue;
    auto change =
        function.change_for(rival, leader, std::max(0.0, found.values[leader] - found.values[rival]));
    if (change && (!smallest || change->moved < smallest->moved)) smallest = std::move(change);
  }
  if (smallest) smallest->weights += weights;
  return found;
}

}  // namespace rankwise
