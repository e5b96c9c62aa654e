#pragma once

#include <cstdint>
#include <memory>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/mixing.hpp"
#include "rankwise/detail/polytope/mover.hpp"

namespace rankwise::detail {

/// What a sampler needs besides its target. The watch must outlive the sampler.
struct WalkContext {
  Watch& watch;
  RandomStream seeds;
  SimdWidth width = SimdWidth::widest;

  RandomStream new_stream() { return RandomStream{seeds.bits()}; }
};

/// Independent Markov chains on a target, at fixed levels. Their draws are usable once they agree().
class Chains final : public Walk {
 public:
  /// All start at the target's interior point.
  Chains(const Target& target, MovePlan::Kind kind, const Levels& levels, WalkContext& context);

  /// Spreads the chains over the prior, and lets each find its own way back into the polytope. If there are
  /// several modes the chains then lie in several, and do not agree unless they can cross between them.
  void scatter();
  void start_from(const Chains& other) { points_ = other.points_; }

  /// Runs all the chains on by about a third, and compares their means over the latest two thirds of the run.
  void run_window();
  bool agree() const { return agree_; }
  Index sweeps() const { return sweeps_; }
  /// In nanoseconds, over all windows.
  double work() const { return work_; }
  const MovePlan& moves() const { return *plan_; }

  RANKWISE_INLINE double plan(double other_nanoseconds) override;
  RANKWISE_INLINE LaneMask draw(Index group, Index first, Block& points) override;

 private:
  /// For each group, the sums of each mass and of its square over some sweeps.
  struct Window {
    Index sweeps = 0;
    List<Block> sums;
    List<Block> squares;
  };

  Window observe(Index looks, Index stride);
  double slowest_time(Index sweeps) const;

  std::unique_ptr<const MovePlan> plan_;
  std::unique_ptr<const Levels> levels_;
  Watch& watch_;
  List<std::pair<Index, Index>> masses_;  // The coordinates of the prior's nodes, where slow drifts show.
  List<Mover> movers_;
  List<Block> points_;
  List<Window> windows_;  // The latest few.
  Vector origins_;
  Index sweeps_ = 0;
  double work_ = 0;
  bool agree_ = false;
  Mixing mixing_;
  Index thinning_ = 1;
};

/// Warms up chains until they agree, or until their sweeps or the work in nanoseconds has passed its limit.
/// If sparse moves prove slow, rounded ones join in with an equal share of the work, and the first to agree
/// win. If none do, the sparse ones are returned.
std::unique_ptr<Chains> warmed_chains(const Target& target, const Levels& levels, Index most_sweeps,
                                      double most_work, WalkContext& context);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/chains.ipp"
#endif
