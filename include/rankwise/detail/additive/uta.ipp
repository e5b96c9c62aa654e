#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/uta.hpp"
#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/detail/additive/uta_program.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/models/piecewise_linear.hpp"

namespace rankwise::detail {

inline List<Misfit> misfits_of(const AdditiveProblem& problem, const ReferenceOrder& order,
                               const Vector& values) {
  List<Misfit> found;
  for (const auto& [left, sense, right, statement] : order.links()) {
    const Index a = order.alternatives()[left];
    const Index b = order.alternatives()[right];
    const double gap = values[a] - values[b];
    const bool is_tie = std::abs(gap) <= rounding_tolerance;
    if (sense == Sense::equal ? is_tie : is_tie ? sense == Sense::weak : gap > 0) continue;
    found.push_back(
        {statement, {problem.table().alternatives()[a], sense, problem.table().alternatives()[b]}, gap});
  }
  std::ranges::stable_sort(found, {}, [](const Misfit& misfit) { return -std::abs(misfit.gap); });
  return found;
}

/// The functions whose total error is at most some cap.
class NearOptimal {
 public:
  /// Solves the program. The watch cannot stop this, as there would be nothing to show.
  NearOptimal(const AdditiveProblem& problem, const UtaProgram& program)
      : problem_{problem}, region_{program.region()}, solver_{region_.closure()} {
    lp::Result least = solver_.optimize(lp::Goal::minimize, program.total_error());
    if (!least.solved_or_infeasible("the least total error") ||
        !RowProbe{{problem.model_polytope().program(), region_.rows, region_.min_margin}, {}}
             .check({})
             .point) {
      Conflict conflict = program.conflict(problem.statements());
      if (!conflict.statements.empty()) throw InconsistentStatements{std::move(conflict)};
      least = solver_.solve({.known_feasible = true}).expect_optimal("the least total error");
    }
    least_error_ = std::max(least.objective(), 0.0);
    optimum_ = least.values();
    region_cap_ = region_.base.add_row(program.total_error(), lp::unrestricted);
    cap_ = solver_.model().add_row(program.total_error(), lp::unrestricted);
  }

  double least_error() const { return least_error_; }
  const Region& region() const { return region_; }

  void allow(double tolerance) {
    const lp::Bounds cap = lp::at_most(least_error_ * (1 + 1e-12) + tolerance);
    solver_.model().set_row_bounds(cap_, cap);
    region_.base.set_row_bounds(region_cap_, cap);
  }

  /// The range of a linear function of θ. The solutions at its ends are added to `ends`.
  Interval range(const Vector& objective, Watch& watch, List<Vector>* ends = nullptr) {
    Interval found{0, 1};
    for (const lp::Goal goal : {lp::Goal::minimize, lp::Goal::maximize}) {
      if (!watch.keep_going("post-optimality", 0)) break;
      const lp::Result end = solver_.optimize(goal, lp::terms_of(objective), {.known_feasible = true})
                                 .expect_optimal("post-optimality");
      (goal == lp::Goal::minimize ? found.low : found.high) = end.objective();
      if (ends != nullptr) ends->push_back(end.values());
    }
    return found;
  }

  struct Extremes {
    List<Interval> weights;
    List<Vector> solutions;
    Vector mean;
  };

  Extremes extreme_weights(Watch& watch) {
    Extremes found;
    for (Index j = 0; j < problem_.table().columns(); ++j)
      found.weights.push_back(range(problem_.weight_map().row(j), watch, &found.solutions));
    if (found.solutions.empty()) found.solutions.push_back(optimum_);
    found.mean = Vector::Zero(optimum_.size());
    for (const Vector& solution : found.solutions)
      found.mean += solution / static_cast<double>(found.solutions.count());
    return found;
  }

  /// The extremes all lie on the boundary, and so may their mean. This moves it to where the strict hard rows
  /// hold strictly, if they can.
  Vector strictly_inside(const Vector& solution) const {
    const auto is_tight = [&](const PreferenceRow& row) {
      return row.sense == Sense::strict &&
             LinearConstraint{row.terms, row.value}.slack(solution) > -rounding_tolerance;
    };
    if (std::ranges::none_of(region_.rows, is_tight)) return solution;
    return (solution + RowProbe{region_, {}}.check({}).point.value_or(solution)) / 2;
  }

 private:
  const AdditiveProblem& problem_;
  Region region_;
  lp::Solver solver_;
  Vector optimum_;
  double least_error_ = 0;
  Index cap_ = 0;
  Index region_cap_ = 0;
};

/// Takes the best of the solutions at hand and, for a small reference set, searches exactly. Each option
/// restores half a pair or a whole one.
inline void find_best_tau(const AdditiveProblem& problem, const ReferenceOrder& order, const Region& region,
                          const List<Vector>& solutions, const FitOptions& options, Watch& watch, Fit& fit) {
  fit.best_tau.emplace(fit.function, problem.table());
  fit.best_kendall_tau = fit.kendall_tau;
  const auto consider = [&](const Vector& solution) {
    const Vector theta = solution.head(problem.parameters());
    if (const double tau = fit.best_kendall_tau < 1 ? order.kendall_tau(problem.features() * theta) : 0;
        tau > fit.best_kendall_tau) {
      fit.best_kendall_tau = tau;
      fit.best_tau = problem.valuation(theta);
    }
  };
  for (const Vector& solution : solutions) consider(solution);
  fit.best_tau_proved = fit.best_kendall_tau == 1;
  if (fit.best_tau_proved || order.pairs() > 500 || watch.stopped() != Stopped::no) return;

  SelectionProblem selection{region};
  // Like the rest of the post-optimality, this works on the closure.
  for (PreferenceRow& row : selection.region.rows) {
    if (row.sense == Sense::strict) row = {row.terms, Sense::weak, region.bounds_of(row).lower};
  }
  selection.region.min_margin = 0;
  Index total = 0;
  const auto add = [&](Index a, Sense sense, Index b, int halves) {
    selection.add({{problem.comparison(a, sense, b)}, halves});
    total += halves;
  };
  order.for_each_pair([&](Index a, Sense sense, Index b) {
    add(a, sense, b, sense == Sense::weak ? 2 : 1);
    if (sense == Sense::strict) add(a, Sense::weak, b, 1);
  });
  selection.least_worth =
      total - std::lround((1 - fit.best_kendall_tau) * static_cast<double>(order.pairs())) + 1;
  const SelectionResult result = Selector{selection}.run(watch, options.work_limit);
  if (result.best) consider(result.best->point);
  fit.best_tau_proved = result.proved(selection);
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Fit fit(const AdditiveProblem& problem, const FitOptions& options) {
  if (!(options.delta > 0 && options.delta <= 1))
    detail::refuse("delta must be above 0 and at most 1, not ", options.delta);
  if (!(options.tolerance >= 0 && std::isfinite(options.tolerance)))
    detail::refuse("the tolerance must be 0 or more, not ", options.tolerance);
  Watch watch{options.control};
  const detail::ReferenceOrder order{problem};
  if (order.alternatives().count() < 2)
    detail::refuse("too few reference alternatives: a fit needs a comparison of at least two, such as A > B");
  const detail::UtaProgram program{problem, order, options.method == UtaMethod::utastar, options.delta};
  detail::NearOptimal functions{problem, program};
  functions.allow(0);
  auto extremes = functions.extreme_weights(watch);
  const Vector solution = functions.strictly_inside(extremes.mean);

  Fit found{problem.valuation(solution.head(problem.parameters()))};
  found.total_error = functions.least_error();
  found.errors = List<std::optional<double>>(problem.alternatives());
  for (Index k = 0; k < order.alternatives().count(); ++k)
    found.errors[order.alternatives()[k]] = program.error(solution, k);
  found.kendall_tau = order.kendall_tau(found.values);
  found.misfits = detail::misfits_of(problem, order, found.values);

  if (options.tolerance > 0) {
    functions.allow(options.tolerance);
    extremes = functions.extreme_weights(watch);
  }
  found.weight_ranges = extremes.weights;
  found.mean = problem.valuation(extremes.mean.head(problem.parameters()));
  found.bands = detail::marginal_bands(problem.feature_map(),
                                       [&](const Vector& value) { return functions.range(value, watch); });
  extremes.solutions.push_back(extremes.mean);
  detail::find_best_tau(problem, order, functions.region(), extremes.solutions, options, watch, found);
  found.stopped = watch.stopped();
  return found;
}

RANKWISE_INLINE SegmentedFit fit_adding_segments(const Table& table, const Statements& said,
                                                 const SegmentOptions& segments, FitOptions options,
                                                 const ProblemOptions& model_options) {
  if (!(std::abs(segments.acceptable_tau) <= 1))
    detail::refuse("the acceptable τ must be from -1 to 1, not ", segments.acceptable_tau);
  const Watch watch{options.control};
  const auto fit_with = [&](int count) {
    options.control = watch.remaining();
    return SegmentedFit{fit({table, PiecewiseLinear{count}, said, model_options}, options), count};
  };
  SegmentedFit best = fit_with(segments.first);
  for (int count = segments.first + 1;
       count <= segments.most && best.kendall_tau < segments.acceptable_tau && best.stopped == Stopped::no;
       ++count) {
    SegmentedFit next = fit_with(count);
    best.stopped = next.stopped;
    if (next.kendall_tau > best.kendall_tau) best = std::move(next);
  }
  return best;
}

}  // namespace rankwise
