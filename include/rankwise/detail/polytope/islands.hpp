#pragma once

#include <memory>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/chains.hpp"

namespace rankwise::detail {

/// Sequential Monte Carlo, for a target that chains cannot cross or cannot find. A population starts where
/// nothing is ruled out. Again and again it drops the half that is farthest from being allowed, copies
/// survivors into their places, and moves them all. So each mode ends with its own share of the population.
///
/// Each lane is an island with a population of its own, and starts a new one when that is used up. A pilot
/// run chooses the levels, and all later ones keep to them: only then is the product of the shares that
/// survived an unbiased estimate of the probability of the conditions. An island's draws count in proportion
/// to it, which removes the bias of a small population.
class Islands final : public Walk {
 public:
  /// The populations start from `source`, which must have been warmed up at open levels: those of the
  /// likelihoods, and those of the facets too if `relaxes_facets`.
  Islands(std::unique_ptr<Chains> source, bool relaxes_facets, WalkContext& context);

  enum class Outcome {
    unreached,  ///< No island met the conditions.
    uneven,     ///< A few islands outweigh the rest, so their spread would understate the error.
    even,
  };

  /// Runs the pilot and then a first generation, with populations that grow until the islands weigh about the
  /// same, or until another try would pass `most_work` nanoseconds.
  Outcome settle(double most_work);
  /// Replaces every island's population.
  void renew();

  /// Each island's estimate of the probability of the conditions, from its latest population.
  List<double> estimates() const;
  Index population() const { return population_; }
  /// The most halvings that an island's latest population took.
  Index halvings() const;
  /// For all the islands.
  double generation_nanoseconds() const;

  RANKWISE_INLINE double plan(double other_nanoseconds) override;
  RANKWISE_INLINE LaneMask draw(Index group, Index first, Block& points) override;

 private:
  /// A population costs far more to reach than to move, so it is drawn from this many times over.
  static constexpr Index passes = 6;

  struct Group {
    Lanes<double> estimate{};
    Mover mover;
    RandomStream random;
    List<Block> particles = {};
    Block levels = {};  // Of its latest population, one for each halving.
    Index drawn = 0;
  };

  void populate(Index group);
  void select(Group& group, int lane, const Block& needed, double level) const;
  void fix_levels();

  std::unique_ptr<Chains> source_;
  bool relaxes_facets_;
  Watch& watch_;
  List<Group> groups_;
  List<double> levels_;  // Empty during the pilot run.
  Index population_ = 32;
  Index sweeps_ = 2;
  double full_weight_ = 1;  // An island with this estimate keeps all its draws.
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/islands.ipp"
#endif
