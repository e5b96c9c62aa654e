#pragma once

#include <algorithm>
#include <bit>

#include "rankwise/detail/additive/round_planner.hpp"

namespace rankwise::detail {

struct StoredDraws {
  Matrix draws;  ///< A row each. There may be more rows than were filled.
  List<Index> chains;
  Stopped stopped = Stopped::no;

  Index count() const { return chains.count(); }
};

/// Stores some rows of a source's blocks, for `wanted` draws or as many as the limits allow.
inline StoredDraws store_draws(ValueDraws& source, const List<Index>& rows, Index wanted, Watch& watch) {
  constexpr Index most_slots = 64;
  limits::require(wanted, 5 * limits::matrix_cells / source.rows(), "samples to store");
  RoundPlanner rounds{source, 2 * static_cast<double>(rows.count()), most_slots, watch};
  StoredDraws stored{Matrix(wanted, rows.count()), {}};
  Matrix round(rounds.overdraws() ? most_slots * lanes : std::min(most_slots * lanes, wanted + lanes),
               rows.count());
  List<LaneMask> kept_in(most_slots);
  const auto pack = [&](Index, Index slot, LaneMask kept, const Block& block, Block&) {
    kept_in[slot] = kept;
    for (Index c = 0; c < rows.count(); ++c) {
      double* next = &round(slot * lanes, c);
      for (LaneMask left = kept; left != 0; left &= left - 1)
        *next++ = block[rows[c]].lane[std::countr_zero(left)];
    }
  };
  while (rounds.done(stored.count()) < wanted) {
    const Index slots = rounds.run(stored.count(), wanted, pack);
    if (slots == 0) {
      stored.stopped = rounds.reason();
      return stored;
    }
    for (Index slot = 0; slot < slots; ++slot) {
      const Index first = stored.count();
      for (LaneMask left = kept_in[slot]; left != 0 && stored.count() < wanted; left &= left - 1)
        stored.chains.push_back(slot % chain_groups * lanes + std::countr_zero(left));
      stored.draws.middleRows(first, stored.count() - first) =
          round.middleRows(slot * lanes, stored.count() - first);
    }
  }
  stored.stopped = source.is_sound() ? watch.stopped() : rounds.reason();
  return stored;
}

}  // namespace rankwise::detail
