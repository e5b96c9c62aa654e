#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/ranking/wins_kernel.hpp"

namespace rankwise::detail {

/// One alternative in a round of draws. It beats another where its place is below the other's rank.
struct RankRun {
  const Lanes<std::int16_t>* places = nullptr;
  const Lanes<std::int16_t>* ranks = nullptr;
  Index best = 0;  // Of its ranks.
  Index worst = 0;
};

struct RankRound {
  List<RankRun> alternatives = {};
  Index slots = 0;
  Index draws = 0;
  bool any_tie = false;
  SimdWidth simd = SimdWidth::widest;
};

/// How often each alternative beat each other. A pair is counted one way only, unless a round has ties.
class PairCounts {
 public:
  /// With like alternatives side by side in `order`, whole tiles of pairs never overlap in rank and need no
  /// counting.
  explicit PairCounts(List<Index> order = {})
      : order_{std::move(order)}, position_(order_.count()), wins_(first_of(order_.count())) {
    for (Index y = 0; y < order_.count(); ++y) position_[order_[y]] = y;
  }

  void add(const RankRound& round, int threads) {
    if (round.any_tie) ties_.resize(wins_.size());
    List<Tile> tiles(ceil_div(order_.count(), side));
    for (Index k = 0; k < tiles.count() * side; ++k) {
      const RankRun& run = round.alternatives[order_[std::min(k, order_.count() - 1)]];
      Tile& tile = tiles[k / side];
      tile.places[static_cast<std::size_t>(k % side)] = run.places;
      tile.ranks[static_cast<std::size_t>(k % side)] = run.ranks;
      tile.best = k % side == 0 ? run.best : std::min(tile.best, run.best);
      tile.worst = std::max(tile.worst, run.worst);
    }
    parallel_for(ceil_div(tiles.count(), band), threads, [&](Index b) { add_band(b * band, tiles, round); });
  }

  /// The draws in which a was strictly better than b, which comes after it in the order.
  double wins(Index a, Index b) const { return wins_[entry(position_[a], position_[b])]; }

  /// Each alternative's wins over each other, as shares of the draws.
  RowMatrix shares(Index draws) && {
    const auto total = static_cast<double>(draws);
    const Index n = order_.count();
    constexpr Index height = 32;  // Rows that are gathered together, since each reads a column of the counts.
    RowMatrix all(n, n);
    RowMatrix in_order(height, n);
    for (Index top = 0; top < n; top += height) {
      const Index bottom = std::min(top + height, n);
      for (Index x = 0; x < bottom; ++x) {
        for (Index y = std::max(top, x + 1); y < bottom; ++y)
          in_order(y - top, x) = total - wins_[entry(x, y)] - (ties_.empty() ? 0 : ties_[entry(x, y)]);
      }
      for (Index y = top; y < bottom; ++y) {
        in_order(y - top, y) = 0;
        for (Index x = y + 1; x < n; ++x) in_order(y - top, x) = wins_[entry(y, x)];
        for (Index b = 0; b < n; ++b) all(order_[y], b) = in_order(y - top, position_[b]) / total;
      }
    }
    *this = PairCounts{};
    return all;
  }

 private:
  static constexpr Index side = WinsKernel::side;
  static constexpr Index band = 8;  // Tiles that stay in cache while all others pass by.

  struct Tile {
    WinsKernel::Rows places{};
    WinsKernel::Rows ranks{};
    Index best = 0;
    Index worst = 0;
  };
  struct Duel {
    WinsKernel::Counts wins{};
    WinsKernel::Counts losses{};
  };

  Index first_of(Index y) const { return y * (2 * order_.count() - y - 1) / 2; }
  /// Of the positions y < x.
  Index entry(Index y, Index x) const { return first_of(y) + x - y - 1; }

  /// The tiles of one band against themselves and all later ones.
  void add_band(Index top, const List<Tile>& tiles, const RankRound& round) {
    const Index bottom = std::min(top + band, tiles.count());
    const Index width = tiles.count() - top;
    List<Duel> duels((bottom - top) * width);
    // With a threshold, a better rank is not yet a win.
    const bool ranks_decide = tiles[0].places[0] == tiles[0].ranks[0];
    for (Index j = top; j < tiles.count(); ++j) {
      for (Index i = top; i < bottom && i <= j; ++i) {
        Duel& duel = duels[(i - top) * width + j - top];
        if (ranks_decide && tiles[i].worst < tiles[j].best) {
          for (auto& wins : duel.wins) std::ranges::fill(wins, static_cast<std::uint16_t>(round.draws));
          continue;
        }
        run_vectorised(round.simd, WinsKernel{tiles[i].places, tiles[j].ranks, round.slots, duel.wins});
        if (round.any_tie)
          run_vectorised(round.simd, WinsKernel{tiles[j].places, tiles[i].ranks, round.slots, duel.losses});
      }
    }
    for (Index y = top * side; y < std::min(bottom * side, order_.count()); ++y)
      record(y, &duels[(y / side - top) * width], round);
  }

  /// Adds the results of the alternative at position y. duels[0] is that with the first tile of its band.
  void record(Index y, const Duel* duels, const RankRound& round) {
    const Index first = y / (band * side) * (band * side);
    const auto row = static_cast<std::size_t>(y % side);
    const Index start = entry(y, 0);
    for (Index x = y + 1; x < order_.count(); ++x) {
      const auto k = static_cast<std::size_t>(x - first);
      const std::uint32_t wins = duels[k / side].wins[row][k % side];
      wins_[start + x] += wins;
      if (!round.any_tie) continue;
      ties_[start + x] +=
          static_cast<std::uint32_t>(round.draws) - wins - duels[k / side].losses[k % side][row];
    }
  }

  List<Index> order_;
  List<Index> position_;
  /// A triangle, by positions in the order: how often the earlier of each pair won.
  List<std::uint32_t> wins_;
  List<std::uint32_t> ties_;  // Empty until there is one.
};

}  // namespace rankwise::detail
