#pragma once

#include <algorithm>
#include <cstdint>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/polytope/mixing.hpp"
#include "rankwise/detail/polytope/walk_axes.hpp"
#include "rankwise/detail/polytope/walk_kernel.hpp"

namespace rankwise::detail {

/// Uniform draws from a rounded body, in its own coordinates, by coordinate hit-and-run.
class HitAndRun final : public Walk {
 public:
  /// Measures how fast the chains mix, and burns them in. If `watch` stops that, the draws are unusable.
  HitAndRun(const WalkAxes& axes, std::uint64_t seed, Watch& watch, SimdWidth width = SimdWidth::widest)
      : plan_{axes.body.facets, axes.sweep}, width_{width} {
    for (Index g = 0; g < chain_groups; ++g)
      groups_.emplace_back(plan_, RandomStream{seed, static_cast<std::uint64_t>(g)});
    if (plan_.axes == 0) return;
    const ChainGroup& pilot = groups_[0];
    const auto observe = [&](List<PowerSums>& sums) {
      for (Index q = 0; q < sums.count(); ++q)
        sums[q].add((q < plan_.axes ? pilot.position[q] : pilot.slack[q - plan_.axes]).lane);
    };
    const auto copy_pilot_to = [&](Index g) { groups_[g].position = pilot.position; };
    mixing_ = warm_up(*this, plan_.axes + plan_.facets, observe, copy_pilot_to, watch);
  }

  /// Moves one group's chains on by some sweeps over all coordinates.
  void advance(Index group, Index sweeps) {
    if (!plan_.steps.empty()) run_vectorised(width_, WalkKernel{plan_, groups_[group], sweeps});
  }

  double plan(double other_nanoseconds) override {
    return thin_by(mixing_.thinning(sweep_nanoseconds(), other_nanoseconds));
  }

  /// Sets the sweeps between draws, and returns what they cost.
  double thin_by(Index sweeps) {
    thinning_ = sweeps;
    return static_cast<double>(sweeps) * sweep_nanoseconds();
  }

  LaneMask draw(Index group, Index, Block& points) override {
    advance(group, thinning_);
    for (Index k = 0; k < points.count(); ++k)
      std::copy_n(groups_[group].position[k].lane, lanes, points[k].lane);
    return first_lanes(lanes);
  }

  /// A fixed model of one chain's sweep, never a measurement: choices made from it must be repeatable.
  double sweep_nanoseconds() const {
    return 0.02 * static_cast<double>(plan_.visits.count() + 16 * plan_.steps.count());
  }

  Index thinning() const { return thinning_; }
  Index burn_in() const { return mixing_.burn_in; }

 private:
  WalkPlan plan_;
  SimdWidth width_;
  List<ChainGroup> groups_;
  Index thinning_ = 1;
  Mixing mixing_;
};

}  // namespace rankwise::detail
