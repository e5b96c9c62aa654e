#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "rankwise/core/random.hpp"
#include "rankwise/zones/evolve_result.hpp"
#include "rankwise/zones/pareto.hpp"

namespace rankwise::detail::evolution {

struct Member {
  List<double> decision;
  List<double> objectives = {};
  double violation = 0;
  Index front = 0;
  double crowding_distance = 0;

  bool beats(const Member& other) const {
    if (violation != other.violation) return violation < other.violation;
    return front != other.front ? front < other.front : crowding_distance > other.crowding_distance;
  }
};

inline Matrix rows_of(const List<Member>& members, List<double> Member::*part, Index columns) {
  Matrix rows(members.count(), columns);
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) rows(i, j) = (members[i].*part)[j];
  }
  return rows;
}

inline void validate(const DecisionSpace& space, const EvolveOptions& options) {
  if (space.variables.empty() || space.objectives.empty())
    refuse("give at least one variable and one objective");
  if (space.constraints < 0) refuse("the number of constraints cannot be negative");
  limits::require(space.objectives.count() + space.constraints, limits::criteria,
                  "objectives and constraints");
  Labels names;
  for (const auto& [name, range, is_integer] : space.variables) {
    const bool is_whole = range.low == std::floor(range.low) && range.high == std::floor(range.high);
    if (!(range.low <= range.high && std::isfinite(range.high - range.low)) || (is_integer && !is_whole)) {
      refuse("variable ", quote(name),
             ": the range must be finite, ascending and, for an integer, whole, not ", range.low, " to ",
             range.high);
    }
    names.push_back(name);
  }
  for (const Criterion& objective : space.objectives) names.push_back(objective.name);
  const Names distinct{"variable or objective", names};
  if (options.population < 4) refuse("the population must be at least 4, not ", options.population);
  limits::require(options.population, limits::population, "members of the population");
  limits::require(options.population * names.count(), limits::matrix_cells / 4, "cells");
  if (options.generations < 0) refuse("the number of generations cannot be negative");
  if (!(options.crossover >= 0 && options.crossover <= 1 && options.crossover_index >= 0 &&
        options.mutation_index >= 0)) {
    refuse("the crossover chance must be from 0 to 1, and the distribution indices 0 or more");
  }
}

/// NSGA-II, with simulated binary crossover and polynomial mutation.
class Population {
 public:
  Population(const DecisionSpace& space, const EvolveOptions& options)
      : space_{space}, options_{options}, random_{options.seed} {}

  /// Breeds a generation, or draws the first, and keeps the best of old and new. Gives the evaluations made.
  Index advance(const BatchFunction& function) {
    std::set<std::vector<double>> known;
    for (const Member& member : members_) known.insert(member.decision);
    List<Member> children;
    constexpr Index tries_a_child = 10;  // A small space may have no new decisions left.
    for (Index tries = 0; tries < tries_a_child * options_.population; ++tries) {
      if (children.count() == options_.population) break;
      List<double> decision = members_.empty() ? drawn() : bred();
      if (known.insert(decision).second) children.push_back({std::move(decision)});
    }
    if (children.empty()) return 0;
    evaluate(children, function);
    members_.insert(members_.end(), children.begin(), children.end());
    select();
    return children.count();
  }

  const List<Member>& members() const { return members_; }

 private:
  static double settled(const DecisionVariable& variable, double value) {
    return std::clamp(variable.is_integer ? std::round(value) + 0.0 : value, variable.range.low,
                      variable.range.high);
  }

  List<double> drawn() {
    List<double> decision;
    for (const DecisionVariable& variable : space_.variables) {
      const double margin = variable.is_integer ? 0.5 : 0;
      decision.push_back(
          settled(variable, random_.uniform(variable.range.low - margin, variable.range.high + margin)));
    }
    return decision;
  }

  const Member& parent() {
    const Member& one = members_[random_.below(members_.count())];
    const Member& other = members_[random_.below(members_.count())];
    return other.beats(one) ? other : one;
  }

  List<double> bred() {
    List<double> child = parent().decision;
    const List<double>& mate = parent().decision;
    const bool crosses = random_.uniform() < options_.crossover;
    for (Index j = 0; j < child.count(); ++j) {
      const DecisionVariable& variable = space_.variables[j];
      if (crosses && random_.below(2) == 0) {
        const double u = random_.uniform();
        const double spread = std::pow(u <= 0.5 ? 2 * u : 0.5 / (1 - u), 1 / (options_.crossover_index + 1));
        child[j] =
            child[j] / 2 + mate[j] / 2 + (random_.below(2) == 0 ? 0.5 : -0.5) * spread * (child[j] - mate[j]);
      }
      if (random_.below(std::max<Index>(2, child.count())) == 0) {
        double step = (1 - std::pow(random_.uniform(), 1 / (options_.mutation_index + 1))) *
                      (variable.range.high - variable.range.low);
        if (variable.is_integer) step = std::ceil(step);
        child[j] += random_.below(2) == 0 ? step : -step;
      }
      child[j] = settled(variable, child[j]);
    }
    return child;
  }

  void evaluate(List<Member>& children, const BatchFunction& function) const {
    const Matrix values = function(rows_of(children, &Member::decision, space_.variables.count()));
    const Index objectives = space_.objectives.count();
    if (values.rows() != children.count() || values.cols() != objectives + space_.constraints) {
      refuse("the function gave ", values.rows(), " by ", values.cols(), " numbers, not ", children.count(),
             " by ", objectives + space_.constraints);
    }
    for (Index i = 0; i < values.rows(); ++i) {
      for (Index k = 0; k < values.cols(); ++k) {
        if (!std::isfinite(values(i, k))) {
          refuse("the function gave ", values(i, k), " for ",
                 k < objectives ? quote(space_.objectives[k].name) : "a constraint", " at (",
                 join(children[i].decision, ", "), ")");
        }
        if (k < objectives) children[i].objectives.push_back(values(i, k));
        if (k >= objectives) children[i].violation += std::max(0.0, values(i, k));
      }
    }
  }

  void select() {
    std::ranges::stable_sort(members_, {}, &Member::violation);
    const Index feasible = std::ranges::count(members_, 0.0, &Member::violation);
    if (feasible > 0) {
      ParetoOptions sorting;
      for (const Criterion& objective : space_.objectives) sorting.directions.push_back(objective.direction);
      const ParetoFronts fronts = pareto_sort(
          Matrix{rows_of(members_, &Member::objectives, sorting.directions.count()).topRows(feasible)},
          sorting);
      List<List<Index>> by_front(fronts.count);
      for (Index i = 0; i < feasible; ++i) {
        members_[i].front = fronts.front[i];
        members_[i].crowding_distance = 0;
        by_front[fronts.front[i] - 1].push_back(i);
      }
      for (List<Index>& front : by_front) measure_crowding(front);
    }
    std::ranges::stable_sort(members_, &Member::beats);
    members_.erase(members_.begin() + std::min(members_.count(), options_.population), members_.end());
  }

  void measure_crowding(List<Index>& front) {
    for (Index k = 0; k < space_.objectives.count(); ++k) {
      const auto value = [&](Index i) { return members_[i].objectives[k]; };
      std::ranges::stable_sort(front, {}, value);
      const double range = value(front.back()) - value(front[0]);
      members_[front[0]].crowding_distance = members_[front.back()].crowding_distance = infinity;
      if (!(range > 0 && range < infinity)) continue;
      for (Index i = 1; i + 1 < front.count(); ++i) {
        members_[front[i]].crowding_distance += (value(front[i + 1]) - value(front[i - 1])) / range;
      }
    }
  }

  const DecisionSpace& space_;
  const EvolveOptions& options_;
  RandomStream random_;
  List<Member> members_;
};

}  // namespace rankwise::detail::evolution
