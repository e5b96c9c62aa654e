#pragma once

#include <algorithm>
#include <cstdint>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/affine_kernel.hpp"
#include "rankwise/detail/polytope/mixing.hpp"
#include "rankwise/detail/polytope/walk_axes.hpp"
#include "rankwise/detail/polytope/walk_kernel.hpp"

namespace rankwise {

/// Uniform draws from a rounded body as a stream, by coordinate hit-and-run. There are always `chains`
/// chains, in `groups` that threads may advance at once, so the draws depend on the seed and not on the
/// threads. To have the draws as a matrix, call sample().
class HitAndRun {
 public:
  static constexpr Index groups = detail::chain_groups;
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
    const detail::ChainGroup& pilot = groups_[0];
    const auto observe = [&](List<detail::PowerSums>& sums) {
      for (Index q = 0; q < sums.count(); ++q)
        sums[q].add((q < plan_.axes ? pilot.position[q] : pilot.slack[q - plan_.axes]).lane);
    };
    const auto copy_pilot_to = [&](Index g) { groups_[g].position = pilot.position; };
    mixing_ = detail::warm_up(*this, plan_.axes + plan_.walls, observe, copy_pilot_to, watch);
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
    return mixing_.thinning(sweep_nanoseconds(), nanoseconds_per_draw);
  }

  /// A fixed model of one chain's sweep, never a measurement: choices made from it must be repeatable.
  double sweep_nanoseconds() const {
    return 0.02 * static_cast<double>(plan_.visits.count() + 16 * plan_.steps.count());
  }

  Index burn_in() const { return mixing_.burn_in; }

 private:
  detail::WalkPlan plan_;
  SimdWidth width_;
  List<detail::ChainGroup> groups_;
  List<Block> positions_;
  detail::Mixing mixing_;
};

}  // namespace rankwise
