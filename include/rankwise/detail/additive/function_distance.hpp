#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/control.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/nearest_point.hpp"
#include "rankwise/detail/additive/row_probe.hpp"

// A linear program with many optima gives whichever its pivots reach. The one nearest to a target is unique,
// so no unit and no order of rows or columns can change it.
namespace rankwise::detail {

/// The solution of a solver's rows whose `coordinates` are nearest to those of `target`. `start` is any
/// solution. If the watch stops the search, the result is still a solution.
inline Vector nearest_solution(lp::Solver& solver, const List<lp::Terms>& coordinates, const Vector& target,
                               Vector start, Watch& watch,
                               const lp::Options& options = {.known_feasible = true}) {
  const auto corner = [&](Vector solution) {
    Vector point(coordinates.count());
    for (Index i = 0; i < point.size(); ++i)
      point[i] = lp::evaluate(coordinates[i], solution).value - lp::evaluate(coordinates[i], target).value;
    return NearestMixture::Corner{std::move(point), std::move(solution)};
  };
  NearestMixture mixture{corner(std::move(start))};
  while (watch.keep_going("post-optimality", 0)) {
    const double distance = mixture.nearest().norm();
    if (distance <= tolerance::tie) break;
    Vector objective = Vector::Zero(target.size());
    for (Index i = 0; i < coordinates.count(); ++i) {
      for (const auto& [k, factor] : coordinates[i]) objective[k] += mixture.nearest()[i] / distance * factor;
    }
    const lp::Result lowest = solver.optimize(lp::Goal::minimize, lp::terms_of(objective), options)
                                  .expect_optimal("post-optimality");
    if (!mixture.improve(corner(lowest.values()))) break;
  }
  return mixture.payload();
}

/// The share of its scale that a segment spans.
inline double width_share(const Scale<>& scale, Index segment) {
  if (scale.segments() == 1) return 1;
  const List<double>& points = scale.breakpoints();
  return (points[segment + 1] - points[segment]) / (points.back() - points.front());
}

/// The θ with these weights, straight marginals and no interactions.
inline Vector straight_function(const FeatureMap<>& map, const Vector& weights) {
  Vector theta = Vector::Zero(map.parameters());
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    const Shape shape = scale.criterion().scale.shape;
    const Index whole_ramp = shape == Shape::concave ? scale.segments() - 1 : 0;
    for (Index k = 0; k < scale.segments(); ++k) {
      const double part = shape == Shape::any ? width_share(scale, k) : k == whole_ramp ? 1 : 0;
      theta[map.first_parameter(j) + k] = weights[j] * part;
    }
  }
  return theta;
}

/// The distance between two functions: the squared difference of their marginals' slopes, integrated over
/// each scale, plus that of any other parameters. A further breakpoint does not change it.
class FunctionDistance {
 public:
  /// Neighbouring segments that no row of the region tells apart count as one. That leaves few under General.
  FunctionDistance(const AdditiveProblem& problem, const Region& region) : map_{problem.feature_map()} {
    const Vector signatures = column_signatures(region);
    for (Index j = 0; j < map_.criteria(); ++j) {
      const Scale<>& scale = map_.scales()[j];
      const bool is_shaped = scale.segments() > 1 && scale.criterion().scale.shape != Shape::any;
      for (Index k = 0; k < scale.segments(); ++k) {
        const Index parameter = map_.first_parameter(j) + k;
        if (is_shaped) {
          coordinates_.push_back(scaled(rise_over(j, k), width_share(scale, k)));
          continue;
        }
        const bool continues =
            k > 0 && problem.has_marginals() && signatures[parameter] == signatures[parameter - 1];
        if (!continues) runs_.emplace_back();
        runs_.back().push_back({parameter, width_share(scale, k)});
      }
    }
    for (const lp::Terms& run : runs_) {
      lp::Terms sum;
      for (const lp::Term& segment : run) sum.push_back({segment.variable, 1});
      coordinates_.push_back(scaled(std::move(sum), width_of(run)));
    }
    for (Index k = map_.first_parameter(map_.criteria()); k < map_.parameters(); ++k)
      coordinates_.push_back({{k, 1}});
  }

  /// The solver must hold the region, and the target be straight wherever the region cannot tell.
  Vector nearest(lp::Solver& solver, const Vector& target, Vector start, Watch& watch,
                 const lp::Options& options) const {
    Vector solution = nearest_solution(solver, coordinates_, target, std::move(start), watch, options);
    for (const lp::Terms& run : runs_) {
      double rise = 0;
      for (const lp::Term& segment : run) rise += solution[segment.variable];
      const double slope = rise / width_of(run);
      for (const auto& [k, width] : run) solution[k] = slope * width;
    }
    return solution;
  }

 private:
  /// A random mixture of the rows. Variables with equal columns get the very same number.
  static Vector column_signatures(const Region& region) {
    Vector signatures = Vector::Zero(region.base.variables().count());
    RandomStream random{0};
    const auto add = [&](const lp::Terms& terms) {
      const double factor = random.uniform();
      for (const auto& [k, coefficient] : terms) signatures[k] += factor * coefficient;
    };
    for (const lp::Row& row : region.base.rows()) add(row.terms);
    for (const PreferenceRow& row : region.rows) {
      const bool is_implied = row.statement == PreferenceRow::structural && row.sense == Sense::strict &&
                              region.bounds_of(row).lower == 0;
      if (!is_implied) add(row.terms);
    }
    return signatures;
  }

  static double width_of(const lp::Terms& run) {
    double width = 0;
    for (const lp::Term& segment : run) width += segment.coefficient;
    return width;
  }

  static lp::Terms scaled(lp::Terms rise, double width) {
    constexpr double least_width = 1e-4;  // Or near twins would make the search ill-conditioned.
    for (lp::Term& term : rise) term.coefficient /= std::sqrt(std::max(width, least_width));
    return rise;
  }

  lp::Terms rise_over(Index criterion, Index segment) const {
    const Scale<>& scale = map_.scales()[criterion];
    Vector rise(scale.segments());
    for (Index r = 0; r < rise.size(); ++r)
      rise[r] = scale.ramp(r, scale.breakpoints()[segment + 1]) - scale.ramp(r, scale.breakpoints()[segment]);
    return lp::terms_of(rise, map_.first_parameter(criterion));
  }

  const FeatureMap<>& map_;
  List<lp::Terms> runs_;  // Segments that count as one, with their widths.
  List<lp::Terms> coordinates_;
};

}  // namespace rankwise::detail
