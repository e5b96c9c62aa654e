#pragma once

#include <algorithm>
#include <bit>

#include "rankwise/detail/additive/round_planner.hpp"

namespace rankwise::detail {

struct StoredDraws {
  /// A row each. There may be more rows than were filled. If statements may err, two last columns hold the
  /// sharpness and the slip rate.
  Matrix draws;
  List<Index> chains;
  Stopped stopped = Stopped::no;

  Index count() const { return chains.count(); }
};

/// Stores some rows of a source's blocks, for `wanted` draws or as many as the limits allow.
inline StoredDraws store_draws(ValueDraws& source, const List<Index>& rows, Index wanted, Watch& watch) {
  constexpr Index most_slots = 64;
  limits::require(wanted, 5 * limits::matrix_cells / source.rows(), "samples to store");
  RoundPlanner rounds{source, 2 * static_cast<double>(rows.count()), most_slots, watch};
  const Index columns = rows.count() + (source.posterior().noisy() != nullptr ? 2 : 0);
  StoredDraws stored{Matrix(wanted, columns), {}};
  Matrix round(rounds.overdraws() ? most_slots * lanes : std::min(most_slots * lanes, wanted + lanes),
               columns);
  List<LaneMask> kept_in(most_slots);
  const auto pack = [&](Index group, Index slot, LaneMask kept, const Block& block, Block&) {
    kept_in[slot] = kept;
    Lanes<double> traits[2];
    if (columns > rows.count()) source.write_traits(group, traits[0], traits[1]);
    for (Index c = 0; c < columns; ++c) {
      const Lanes<double>& quantity = c < rows.count() ? block[rows[c]] : traits[c - rows.count()];
      double* next = &round(slot * lanes, c);
      for (LaneMask left = kept; left != 0; left &= left - 1) *next++ = quantity.lane[std::countr_zero(left)];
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
