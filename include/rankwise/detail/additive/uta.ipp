#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/uta.hpp"
#include "rankwise/detail/additive/near_optimal.hpp"
#include "rankwise/detail/additive/row_selection.hpp"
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

inline bool are_points(const List<Interval>& ranges) {
  constexpr double narrower_than_shown = 1e-5;
  return std::ranges::all_of(ranges,
                             [](Interval range) { return range.high - range.low < narrower_than_shown; });
}

/// Takes the best of the solutions at hand and, for a small reference set, searches exactly. Each option
/// restores half a pair or a whole one.
inline void find_best_tau(const AdditiveProblem& problem, const ReferenceOrder& order, const Region& region,
                          const List<Vector>& solutions, const FitOptions& options, Watch& watch, Fit& fit) {
  fit.best_tau.emplace(fit.function, problem.table());
  fit.best_kendall_tau = fit.kendall_tau;
  const auto consider = [&](const Vector& solution) {
    const Vector theta = solution.head(problem.parameters());
    if (fit.best_kendall_tau == 1) return;
    if (const double tau = order.kendall_tau(problem.features() * theta); tau > fit.best_kendall_tau) {
      fit.best_kendall_tau = tau;
      fit.best_tau = problem.valuation(theta);
    }
  };
  for (const Vector& solution : solutions) consider(solution);
  fit.best_tau_proved = fit.best_kendall_tau == 1;
  constexpr Index most_pairs_to_search = UtaProgram::comparisons_for_cuts;  // The search takes no cuts.
  if (fit.best_tau_proved || std::max(order.pairs(), order.links().count()) > most_pairs_to_search ||
      watch.stopped() != Stopped::no)
    return;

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
  const detail::ReferenceOrder order{problem, options.method == UtaMethod::pairs};
  if (order.alternatives().count() < 2)
    detail::refuse("too few reference alternatives: a fit needs a comparison of at least two, such as A > B");
  const UtaMethod method = order.is_votes() ? UtaMethod::pairs : options.method;
  detail::UtaProgram program{problem, order, method, options.delta};
  detail::NearOptimal functions{problem, program};
  auto extremes = functions.extreme_weights(watch);
  const Vector solution = functions.with_even_errors(functions.strictly_inside(extremes.centre), watch);

  Fit found{problem.valuation(functions.theta_in(solution))};
  found.method = method;
  found.model = problem.model_name();
  found.stated_weight_sum = problem.stated_weight_sum();
  found.total_error = functions.least_error();
  found.errors = List<std::optional<double>>(problem.alternatives());
  const Vector errors = program.errors(solution);
  for (Index k = 0; k < errors.size(); ++k) found.errors[order.alternatives()[k]] = errors[k];
  found.kendall_tau = order.kendall_tau(found.values);
  const Index steps = std::ranges::count(order.chain(), Sense::strict, &detail::ReferenceOrder::Step::sense);
  if (static_cast<double>(steps) * options.delta > 1) found.greatest_useful_delta = detail::share(1, steps);
  found.misfits = detail::misfits_of(problem, order, found.values);

  if (options.tolerance > 0) {
    functions.allow(options.tolerance);
    extremes = functions.extreme_weights(watch);
  }
  found.weight_ranges = extremes.weights;
  found.mean = problem.valuation(functions.theta_in(extremes.centre));
  found.bands = functions.bands(watch);
  found.is_only_optimum = detail::are_points(found.weight_ranges) &&
                          std::ranges::all_of(found.bands, detail::are_points, &MarginalBand::values);
  extremes.solutions.push_back(extremes.centre);
  detail::find_best_tau(problem, order, functions.region(), extremes.solutions, options, watch, found);
  found.stopped = watch.stopped();
  for (MarginalBand& band : found.bands) band.stopped = found.stopped;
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
  for (int count = segments.first + 1; count <= segments.most; ++count) {
    if (best.kendall_tau >= segments.acceptable_tau || best.stopped != Stopped::no) break;
    SegmentedFit next = fit_with(count);
    best.stopped = next.stopped;
    if (next.kendall_tau > best.kendall_tau) best = std::move(next);
  }
  return best;
}

}  // namespace rankwise
