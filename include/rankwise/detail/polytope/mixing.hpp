#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rankwise/core/control.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/polytope/chain_agreement.hpp"
#include "rankwise/detail/polytope/walk.hpp"

namespace rankwise::detail {

/// Sums of one quantity in each chain of a group.
class PowerSums {
 public:
  template <class Number>
  void add(const Number* values) {
    Lanes<float> x;  // A copy cannot alias the sums, so the loop vectorises.
    for (int c = 0; c < lanes; ++c) x.lane[c] = static_cast<float>(values[c]);
    for (int c = 0; c < lanes; ++c) {
      const float square = x.lane[c] * x.lane[c];
      first_.lane[c] += x.lane[c];
      second_.lane[c] += square;
      fourth_.lane[c] += square * square;
    }
  }

  /// The square shows a slow drift outwards that the quantity itself averages away.
  double autocorrelation_time(Index window) const {
    const auto time = [&](const auto& sums, const auto& squares) {
      return chain_agreement(sums, std::accumulate(squares, squares + lanes, 0.0), window).inflation;
    };
    return std::max(time(first_.lane, second_.lane), time(second_.lane, fourth_.lane));
  }

 private:
  Lanes<float> first_{}, second_{}, fourth_{};
};

/// How fast a walk forgets where it was, and the burn-in and thinning that follow from that.
struct Mixing {
  double time = 1;  ///< The autocorrelation time, in sweeps.
  Index burn_in = 0;

  /// The sweeps between draws that make an effective sample cheapest, given what a sweep and a draw cost.
  Index thinning(double sweep_nanoseconds, double draw_nanoseconds) const {
    const auto cost = [&](Index sweeps) {
      const double correlation = std::pow((time - 1) / (time + 1), static_cast<double>(sweeps));
      return (static_cast<double>(sweeps) * sweep_nanoseconds + draw_nanoseconds) * (1 + correlation) /
             (1 - correlation);
    };
    Index sweeps = 1;
    while (cost(sweeps + 1) < cost(sweeps)) ++sweeps;
    return sweeps;
  }
};

/// Runs the first group over windows that double, until one is long beside the slowest autocorrelation time
/// of any quantity that observe(sums) adds. The others then start from its chains, which are already well
/// spread, and only have to forget whose copy they are. If `watch` stops this, the chains are unusable.
template <class Walker, class Observe, class CopyPilot>
Mixing warm_up(Walker& walk, Index quantities, const Observe& observe, const CopyPilot& copy_pilot_to,
               Watch& watch) {
  constexpr Index longest_window = Index{1} << 20;
  double slowest = infinity;
  for (Index window = 8; static_cast<double>(window) < 6 * slowest;) {
    window *= 2;
    if (window > longest_window) throw SolverError{"the sampler's chains do not mix on this set"};
    List<PowerSums> sums(quantities);
    for (Index sweep = 0; sweep < window; ++sweep) {
      if (sweep % 16 == 0 && !watch.keep_going("burn-in", 0)) return {};
      walk.advance(0, 1);
      observe(sums);
    }
    slowest = 1;
    for (const PowerSums& quantity : sums) slowest = std::max(slowest, quantity.autocorrelation_time(window));
  }
  // The greatest of many noisy estimates runs high, which suits the burn-in but would overdo the thinning.
  const Mixing mixing{std::max(1.0, 0.6 * slowest), static_cast<Index>(std::ceil(5 * slowest))};
  const double work = walk.sweep_nanoseconds() * static_cast<double>(mixing.burn_in * chain_groups * lanes);
  parallel_for(chain_groups - 1, threads_worth_starting(watch.threads(), work), [&](Index task) {
    copy_pilot_to(task + 1);
    for (Index done = 0; done < mixing.burn_in && watch.keep_going("burn-in", 0.5); done += 8) {
      walk.advance(task + 1, std::min<Index>(8, mixing.burn_in - done));
    }
  });
  return mixing;
}

}  // namespace rankwise::detail
