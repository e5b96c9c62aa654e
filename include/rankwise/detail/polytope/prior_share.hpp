#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>

#include "rankwise/detail/polytope/islands.hpp"
#include "rankwise/detail/work_budget.hpp"
#include "rankwise/polytope/volume.hpp"

namespace rankwise::detail {

/// The probability of a target's facets under its tree: the mean of independent islands' estimates.
inline VolumeShare prior_share(const Target& target, const VolumeOptions& options) {
  constexpr double work_for_islands = 8e9;
  constexpr double work_at_one_percent = 8e10;
  constexpr double z95 = 1.97;
  options.validate();
  Watch watch{options.control};
  WalkContext context{watch, RandomStream{options.seed}, options.simd};
  VolumeShare found{.share = 1, .low = 1, .high = 1, .seed = options.seed};
  const auto is_implied = [&](Index i) {
    return holds_on_simplex(target.polytope.inequalities()[i], target.polytope.coordinates());
  };
  if (std::ranges::all_of(target.hull.sides, is_implied)) return found;

  const Levels open{in_every_lane(Levels::open), in_every_lane(Levels::open)};
  Islands islands{warmed_chains(target, open, std::numeric_limits<Index>::max(), work_for_islands, context),
                  true, context};
  WorkBudget budget{watch, "volume",
                    work_count(work_at_one_percent * std::max(0.25, std::pow(0.01 / options.precision, 2)))};
  found.low = 0;
  found.relative_error = infinity;
  const bool is_even = islands.settle(work_for_islands) == Islands::Outcome::even;
  // Squares of shares as small as these can underflow.
  const double unit = std::ranges::max(islands.estimates());
  double count = 0;
  double sum = 0;
  double squares = 0;
  while (is_even && watch.stopped() == Stopped::no) {
    for (const double estimate : islands.estimates()) {
      ++count;
      sum += estimate / unit;
      squares += estimate / unit * (estimate / unit);
    }
    found.sets = std::max(found.sets, islands.halvings());
    found.samples += chain_count * islands.population() * islands.halvings();
    found.share = unit * sum / count;
    // The last term covers a corner that no draw has found.
    found.relative_error =
        z95 * std::hypot(std::sqrt(std::max(0.0, squares * count / (sum * sum) - 1) / (count - 1)),
                         2 / (count * static_cast<double>(islands.population())));
    found.low = found.share * std::exp(-found.relative_error);
    found.high = std::min(1.0, found.share * std::exp(found.relative_error));
    if (found.relative_error <= options.precision) return found;
    budget.spend(work_count(islands.generation_nanoseconds()));
    if (!budget.keep_going()) break;
    islands.renew();
  }
  found.stopped = budget.reason();
  return found;
}

}  // namespace rankwise::detail
