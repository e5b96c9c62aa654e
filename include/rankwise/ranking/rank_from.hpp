#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_map>

#include "rankwise/core/control.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/ranking/indices.hpp"
#include "rankwise/ranking/linear_ordering.hpp"

namespace rankwise {

struct RankingOptions {
  /// Multiplies the work allowed, which is counted in steps so that one input gives one result. At 1 it takes
  /// about 0.1 s for 1000 alternatives. Infinity leaves only the limits in `control`.
  double effort = 1;
  /// Alternatives that always tie share a rank. Otherwise they follow each other in the table's order.
  bool keep_ties = true;
  Control control = {};
};

struct DerivedRanking {
  Ranking ranking;
  /// The sum of the winning probabilities over all pairs, each in its ranked order.
  double objective = 0;
  /// Whether it is proved, to 1e-9, that no ranking has a greater objective.
  bool optimal = false;
  /// No ranking has a greater objective than this.
  double bound = 0;
  /// What ended the search, unless the ranking is optimal.
  Stopped stopped = Stopped::no;
};

namespace detail {

/// Refuses what is no matrix of winning probabilities. True if some pair always ties.
inline bool check_pairwise_winning(const PairwiseWinning& wins) {
  const Index count = wins.alternatives.count();
  limits::require(count, limits::alternatives_compared_pairwise, "alternatives to rank by pairs");
  if (wins.probabilities.rows() != count || wins.probabilities.cols() != count) {
    refuse("the pairwise winning matrix is ", wins.probabilities.rows(), " by ", wins.probabilities.cols(),
           ", but there are ", count, " alternatives");
  }
  const auto refuse_cell = [&](Index a, Index b, const auto&... cause) {
    refuse("the probability that ", quote(wins.alternatives[a]), " beats ", quote(wins.alternatives[b]),
           " is ", wins(a, b), cause...);
  };
  for (Index a = 0; a < count; ++a) {
    if (wins(a, a) != 0) refuse_cell(a, a, ", but must be 0");
  }
  constexpr double most_together = 1.01 + rounding_tolerance;  // Both may be rounded up to two decimals.
  const auto is_probability = [](double p) { return p >= 0 && p <= 1 + rounding_tolerance; };
  bool some_tie = false;
  ordering::for_each_pair(count, [&](Index a, Index b) {
    const double together = wins(a, b) + wins(b, a);
    if (!is_probability(wins(a, b))) refuse_cell(a, b, ", not between 0 and 1");
    if (!is_probability(wins(b, a))) refuse_cell(b, a, ", not between 0 and 1");
    if (together > most_together)
      refuse_cell(a, b, " and the reverse is ", wins(b, a), ", more than 1 together");
    some_tie |= together == 0;
  });
  return some_tie;
}

/// For each alternative, the first one with the same row and column. Such a pair always ties.
inline List<Index> first_twins(const RowMatrix& wins) {
  const Index count = wins.rows();
  const auto mix = [](std::uint64_t& hash, double p) {
    hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(p + 0.0)) * 0x9E3779B97F4A7C15 +
           1;  // -0 + 0 is 0.
  };
  List<std::uint64_t> rows(count);
  List<std::uint64_t> columns(count);
  for (Index a = 0; a < count; ++a) {
    std::uint64_t row = 0;
    for (Index b = 0; b < count; ++b) {
      mix(row, wins(a, b));
      mix(columns[b], wins(a, b));
    }
    rows[a] = row;
  }
  std::unordered_map<std::uint64_t, List<Index>> seen;
  List<Index> twins(count);
  for (Index a = 0; a < count; ++a) {
    List<Index>& alike = seen[rows[a] + 3 * columns[a]];
    const auto twin = std::ranges::find_if(
        alike, [&](Index b) { return wins.row(a) == wins.row(b) && wins.col(a) == wins.col(b); });
    twins[a] = twin == alike.end() ? alike.emplace_back(a) : *twin;
  }
  return twins;
}

}  // namespace detail

/// The complete ranking that agrees most with the pairwise winning indices: it maximises the sum of p(a, b)
/// over the pairs with a before b.
///
///     const rankwise::DerivedRanking best = rankwise::rank_from(odds.pairwise_winning);
///
/// The problem is NP-hard, so a large matrix gets the best ranking found within a fixed amount of work, with
/// a bound. However early it stops, an alternative that beats another in every sample comes before it.
inline DerivedRanking rank_from(const PairwiseWinning& wins, const RankingOptions& options = {}) {
  Watch watch{options.control};
  if (!(options.effort > 0)) detail::refuse("the ranking effort must be more than 0, not ", options.effort);
  const Index count = wins.alternatives.count();
  const List<Index> twins =
      detail::check_pairwise_winning(wins) ? detail::first_twins(wins.probabilities) : detail::indices(count);

  // Twins have the same best place, so ordering each group as one item loses nothing.
  detail::ordering::PairScores scores{wins.probabilities, List<double>(count)};
  for (const Index twin : twins) ++scores.copies[twin];
  const double steps = options.effort * (2e7 + 1.5 * static_cast<double>(count * count));
  const auto [order, gap] = detail::ordering::best_order(scores, {watch, steps});

  List<int> next_rank(count);
  int rank = 1;
  for (const Index a : order) next_rank[a] = std::exchange(rank, rank + static_cast<int>(scores.copies[a]));
  List<int> ranks(count);
  for (Index a = 0; a < count; ++a)
    ranks[a] = options.keep_ties ? next_rank[twins[a]] : next_rank[twins[a]]++;

  double objective = 0;
  for (Index a = 0; a < count; ++a) {
    double won = 0;
    for (Index b = 0; b < count; ++b) won += wins(a, b) * static_cast<double>(ranks[a] < ranks[b]);
    objective += won;
  }
  const Stopped cause = watch.stopped() == Stopped::no ? Stopped::work_limit : watch.stopped();
  return {{wins.alternatives, std::move(ranks)},
          objective,
          gap == 0,
          objective + gap,
          gap == 0 ? Stopped::no : cause};
}

}  // namespace rankwise
