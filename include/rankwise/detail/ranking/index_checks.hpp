#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/detail/ranking/for_each_pair.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::detail {

constexpr bool is_probability(double p) { return p >= 0 && p <= 1 + rounding_tolerance; }

inline void require_square(const RowMatrix& matrix, Index alternatives, std::string_view kind) {
  require_pairwise_size(alternatives);
  if (matrix.rows() == alternatives && matrix.cols() == alternatives) return;
  refuse("the ", kind, " matrix is ", matrix.rows(), " by ", matrix.cols(), ", but there are ", alternatives,
         " alternatives");
}

inline void check_rank_acceptability(const RankAcceptability& indices) {
  const Index count = indices.alternatives.count();
  require_square(indices.probabilities, count, "rank acceptability");
  for (Index a = 0; a < count; ++a) {
    for (Index k = 0; k < count; ++k) {
      if (is_probability(indices(a, k))) continue;
      refuse("the probability that ", quote(indices.alternatives[a]), " has rank ", k + 1, " is ",
             indices(a, k), ", not between 0 and 1");
    }
  }
}

/// Refuses what is no matrix of winning probabilities. True if some pair always ties.
inline bool check_pairwise_winning(const PairwiseWinning& wins) {
  const Index count = wins.alternatives.count();
  require_square(wins.probabilities, count, "pairwise winning");
  const auto refuse_entry = [&](Index a, Index b, const auto&... cause) {
    refuse("the probability that ", quote(wins.alternatives[a]), " beats ", quote(wins.alternatives[b]),
           " is ", wins(a, b), cause...);
  };
  for (Index a = 0; a < count; ++a) {
    if (wins(a, a) != 0) refuse_entry(a, a, ", but must be 0");
  }
  constexpr double most_together = 1.01 + rounding_tolerance;  // Both may be rounded up to two decimals.
  bool some_tie = false;
  for_each_pair(count, [&](Index a, Index b) {
    const double together = wins(a, b) + wins(b, a);
    if (!is_probability(wins(a, b))) refuse_entry(a, b, ", not between 0 and 1");
    if (!is_probability(wins(b, a))) refuse_entry(b, a, ", not between 0 and 1");
    if (together > most_together)
      refuse_entry(a, b, " and the reverse is ", wins(b, a), ", more than 1 together");
    some_tie |= together == 0;
  });
  return some_tie;
}

/// The unknown pairs, both ways. It is empty if there are none.
inline BitMatrix checked_unknown_pairs(const PairwiseWinning& wins) {
  const Index count = wins.alternatives.count();
  BitMatrix unknown{wins.unknown_pairs.empty() ? 0 : count};
  for (const auto& [a, b] : wins.unknown_pairs) {
    if (a == b || std::min(a, b) < 0 || std::max(a, b) >= count)
      refuse("the unknown pair (", a, ", ", b, ") must be two different rows, from 0 to ", count - 1);
    if (wins(a, b) + wins(b, a) > 0) {
      refuse(quote(wins.alternatives[a]), " and ", quote(wins.alternatives[b]),
             " are listed as an unknown pair, so both their probabilities must be 0");
    }
    unknown.set(a, b);
    unknown.set(b, a);
  }
  return unknown;
}

/// For each alternative, the first one with the same row and column. Such a pair always ties. An alternative
/// for which stands_alone() holds has no twin.
template <class StandsAlone>
List<Index> first_twins(const RowMatrix& wins, const StandsAlone& stands_alone) {
  const Index count = wins.rows();
  const auto mix = [](std::uint64_t& hash, double p) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    // Adding 0 turns -0 into 0.
    hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(p + 0.0)) * golden_ratio + 1;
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
  List<Index> twins = indices(count);
  for (Index a = 0; a < count; ++a) {
    if (stands_alone(a)) continue;
    List<Index>& alike = seen[rows[a] + 3 * columns[a]];
    const auto twin = std::ranges::find_if(
        alike, [&](Index b) { return wins.row(a) == wins.row(b) && wins.col(a) == wins.col(b); });
    twins[a] = twin == alike.end() ? alike.emplace_back(a) : *twin;
  }
  return twins;
}

}  // namespace rankwise::detail
