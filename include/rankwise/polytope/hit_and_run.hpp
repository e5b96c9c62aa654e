#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/affine_kernel.hpp"
#include "rankwise/polytope/diagnostics.hpp"
#include "rankwise/polytope/walk_axes.hpp"
#include "rankwise/polytope/walk_kernel.hpp"

namespace rankwise {

/// Uniform draws from a rounded body as a stream, by coordinate hit-and-run. There are always `chains`
/// chains, in `groups` that threads may advance at once, so the draws depend on the seed and not on the
/// threads. To have the draws as a matrix, call sample().
class HitAndRun {
 public:
  static constexpr Index groups = 8;
  static constexpr Index chains = groups * detail::lanes;

  /// One group's draws: a row for each quantity.
  using Block = List<detail::Lanes<double>>;

  /// Measures how fast the chains mix, and burns them in. If `watch` stops that, the draws are unusable.
  HitAndRun(const WalkAxes& axes, std::uint64_t seed, Watch& watch, SimdWidth width = SimdWidth::widest)
      : plan_{axes.body.walls, axes.sweep}, width_{width} {
    for (Index g = 0; g < groups; ++g) {
      groups_.emplace_back(plan_, RandomStream{seed, static_cast<std::uint64_t>(g)});
      positions_.emplace_back(plan_.axes);
    }
    if (plan_.axes == 0) return;
    const double slowest = run_pilot(watch);
    burn_in_ = static_cast<Index>(std::ceil(5 * slowest));
    // The pilot's chains are already well spread, so the others only have to forget whose copy they are.
    for (Index g = 1; g < groups; ++g) groups_[g].position = groups_[0].position;
    const double work = sweep_nanoseconds() * static_cast<double>(burn_in_ * chains);
    detail::parallel_for(groups - 1, detail::threads_worth_starting(watch.threads(), work), [&](Index g) {
      for (Index done = 0; done < burn_in_ && watch.keep_going("burn-in", 0.5); done += 8) {
        advance(g + 1, std::min<Index>(8, burn_in_ - done));
      }
    });
  }

  /// Moves one group's chains on by some sweeps over all coordinates.
  void advance(Index group, Index sweeps) {
    if (!plan_.steps.empty())
      detail::run_vectorised(width_, detail::WalkKernel{plan_, groups_[group], sweeps});
  }

  /// Writes offset + map × y for each chain of a group, where y is its position in the rounded body.
  void place(Index group, const RowMatrix& map, const Vector& offset, Block& out) {
    Block& wide = positions_[group];
    for (Index k = 0; k < wide.count(); ++k)
      std::copy_n(groups_[group].position[k].lane, detail::lanes, wide[k].lane);
    detail::run_vectorised(width_, detail::AffineKernel{map.data(), offset.data(), map.rows(), map.cols(),
                                                        wide.data(), out.data()});
  }

  /// The sweeps between draws that make an effective sample cheapest, given what else a draw costs.
  Index thinning(double nanoseconds_per_draw) const {
    const auto cost = [&](Index sweeps) {
      return (static_cast<double>(sweeps) * sweep_nanoseconds() + nanoseconds_per_draw) * inflation(sweeps);
    };
    Index sweeps = 1;
    while (cost(sweeps + 1) < cost(sweeps)) ++sweeps;
    return sweeps;
  }

  /// The pilot's forecast of the autocorrelation time of draws that are `sweeps` apart.
  double inflation(Index sweeps) const {
    const double correlation = std::pow((mixing_time_ - 1) / (mixing_time_ + 1), static_cast<double>(sweeps));
    return (1 + correlation) / (1 - correlation);
  }

  /// A fixed model of one chain's sweep, never a measurement: choices made from it must be repeatable.
  double sweep_nanoseconds() const {
    return 0.02 * static_cast<double>(plan_.visits.count() + 16 * plan_.steps.count());
  }

  Index burn_in() const { return burn_in_; }

 private:
  /// Sums of one quantity in each chain of the pilot.
  struct PowerSums {
    detail::Lanes<float> first{}, second{}, fourth{};

    void add(const detail::Lanes<float>& values) {
      const detail::Lanes<float> x = values;  // A copy cannot alias the sums, so the loop vectorises.
      for (int c = 0; c < detail::lanes; ++c) {
        const float square = x.lane[c] * x.lane[c];
        first.lane[c] += x.lane[c];
        second.lane[c] += square;
        fourth.lane[c] += square * square;
      }
    }

    /// The square shows a slow drift outwards that the quantity itself averages away.
    double autocorrelation_time(Index window) const {
      const auto time = [&](const auto& sums, const auto& squares) {
        return chain_agreement(sums, std::accumulate(squares, squares + detail::lanes, 0.0), window)
            .inflation;
      };
      return std::max(time(first.lane, second.lane), time(second.lane, fourth.lane));
    }
  };

  /// Runs the first group over windows that double, until one is long beside the slowest autocorrelation time
  /// of any coordinate or slack. Returns that time, in sweeps.
  double run_pilot(Watch& watch) {
    const detail::ChainGroup& pilot = groups_[0];
    const Index d = pilot.position.count();
    for (Index window = 16; window <= Index{1} << 20; window *= 2) {
      List<PowerSums> sums(d + pilot.slack.count());
      for (Index sweep = 0; sweep < window; ++sweep) {
        if (sweep % 16 == 0 && !watch.keep_going("burn-in", 0)) return 1;
        advance(0, 1);
        for (Index q = 0; q < sums.count(); ++q) sums[q].add(q < d ? pilot.position[q] : pilot.slack[q - d]);
      }
      double slowest = 1;
      for (const PowerSums& quantity : sums)
        slowest = std::max(slowest, quantity.autocorrelation_time(window));
      mixing_time_ = std::max(1.0, 0.6 * slowest);  // The greatest of many noisy estimates runs high.
      if (static_cast<double>(window) >= 6 * slowest) return slowest;
    }
    throw SolverError{"the sampler's chains do not mix on this polytope"};
  }

  detail::WalkPlan plan_;
  SimdWidth width_;
  List<detail::ChainGroup> groups_;
  List<Block> positions_;
  double mixing_time_ = 1;
  Index burn_in_ = 0;
};

}  // namespace rankwise
