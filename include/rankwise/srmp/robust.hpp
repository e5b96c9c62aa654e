#pragma once

#include <cstdint>

#include "rankwise/core/relation.hpp"
#include "rankwise/ranking/indices.hpp"
#include "rankwise/srmp/learn.hpp"

namespace rankwise::limits {

/// The most alternatives that robust() compares.
inline constexpr Index srmp_robust_alternatives = 2'000;

}  // namespace rankwise::limits

namespace rankwise::srmp {

/// For robust().
struct RobustOptions {
  /// The compatible models that vote.
  Index pool = 1000;
  /// Multiplies the work allowed for each pair's proof.
  double effort = 1;
  /// A model that fits, if one is at hand. It saves the search for the first.
  std::optional<Model> start = {};
  std::uint64_t seed = 1;  ///< For the searches and the pool.
  Control control = {};    ///< Threads serve only the count of the votes.
};

/// What holds over all the SRMP models that meet the statements.
struct Robust {
  Relation necessary;  ///< At least as good in every model.
  Relation possible;   ///< At least as good in some model.
  /// Entries that a limit left open. They count as not necessary, and as possible.
  Index undecided = 0;
  /// Shares of a pool of compatible models. They are votes, not probabilities.
  RankAcceptability rank_votes = {};
  PairwiseWinning pairwise_votes = {};  ///< The same shares, for each pair.
  Index pool = 0;                       ///< The models that voted.
  Stopped stopped = Stopped::no;        ///< The limit that left entries open or the pool short, if any.
};

}  // namespace rankwise::srmp

namespace rankwise::srmp::detail {

void check_robust_size(const Table& table, Index pool);

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

/// The necessary and possible relations, exactly, and votes. Throws if the statements conflict.
Robust robust(const Problem& problem, const RobustOptions& options = {});

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/robust.ipp"
#endif
