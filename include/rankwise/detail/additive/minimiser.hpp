#pragma once

#include <optional>
#include <utility>

#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// Minimises linear functions of θ over the closure of the compatible set. One for each thread. The
/// problem must outlive it.
class Minimiser {
 public:
  explicit Minimiser(const AdditiveProblem& problem)
      : problem_{problem}, search_{problem}, convex_{search_.selection().region.closure()} {}

  struct Least {
    double value = 0;
    Vector theta;
  };

  /// If the watch stops it, the value is a lower bound: that without the rank requirements, or else without
  /// any statement and with no θ.
  Least minimum(const Vector& objective, Watch& watch) {
    const lp::Terms terms = lp::terms_of(objective);
    lp::Result first = convex_.optimize(lp::Goal::minimize, terms,
                                        {.time_limit = watch.seconds_left(), .known_feasible = true});
    if (first.limit() == lp::Limit::time && !watch.keep_going("ranges", 1))
      return {problem_.least_in_model(objective), {}};
    Least relaxed = first.optimal() ? Least{first.objective(), first.values()} : solve(convex_, terms);
    if (search_.selection().quotas.empty()) return relaxed;
    const Region& region = search_.selection().region;
    std::optional<Least> least;
    Rows lower_still;
    while (true) {
      auto [piece, proved] = search_.find(lower_still, watch);
      if (!proved) return relaxed;
      if (!piece) break;
      lp::Solver within{Region{region.base, std::move(piece->rows), region.min_margin}.closure()};
      Least found = solve(within, terms);
      if (least && found.value >= least->value) break;  // Only rounding made the piece look lower.
      least = std::move(found);
      if (least->value <= relaxed.value + rounding_tolerance) break;
      // A strict row shares the search's margin, which copes best with a set that is all but empty.
      const bool is_exact = region.min_margin == 0;
      lower_still = {PreferenceRow{lp::terms_of(Vector{-objective}), is_exact ? Sense::strict : Sense::weak,
                                   -least->value + (is_exact ? 0 : tolerance::solver_step)}};
    }
    return least.value_or(relaxed);
  }

  Interval range(const Vector& objective, Watch& watch) {
    return {minimum(objective, watch).value, 0 - minimum(-objective, watch).value};
  }

 private:
  static Least solve(lp::Solver& solver, const lp::Terms& terms) {
    const lp::Result least = solver.optimize(lp::Goal::minimize, terms, {.known_feasible = true})
                                 .expect_optimal("a range of values");
    return {least.objective(), least.values()};
  }

  const AdditiveProblem& problem_;
  PieceSearch search_;
  lp::Solver convex_;
};

}  // namespace rankwise::detail
