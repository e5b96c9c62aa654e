#pragma once

#include <optional>

#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/additive/value_bounds.hpp"

namespace rankwise::detail {

/// Asks of the set itself, rank requirements included, whether a pair can stand in a given order. Each
/// function that it finds answers for all the pairs that it orders. The bounds must outlive it.
class PairSearch {
 public:
  explicit PairSearch(const ValueBounds& bounds)
      : bounds_{bounds},
        pieces_{bounds.set().problem()},
        seen_better_{bounds.count()},
        seen_as_good_{bounds.count()} {}

  /// Whether a can be better than b, or with Sense::weak as good. Nothing if the watch stopped the search.
  std::optional<bool> can_be(Index a, Sense sense, Index b, Watch& watch) {
    if (!bounds_.view().can_be_certain(b, a) || (sense == Sense::strict ? seen_better_ : seen_as_good_)(a, b))
      return true;
    const PieceSearch::Found found = pieces_.find({bounds_.at_best(a, sense, b)}, watch);
    if (found.piece) remember(bounds_.rows() * found.piece->theta);
    return found.exists();
  }

 private:
  void remember(const Vector& values) {
    const double clearly_better = bounds_.set().problem().options().min_margin + rounding_tolerance;
    for (Index a = 0; a < bounds_.count(); ++a) {
      for (Index b = 0; b < bounds_.count(); ++b) {
        const double lead = values[bounds_.greatest(a)] - values[ValueBounds::least(b)];
        if (lead > clearly_better) seen_better_.set(a, b);
        if (lead >= 0) seen_as_good_.set(a, b);
      }
    }
  }

  const ValueBounds& bounds_;
  PieceSearch pieces_;
  BitMatrix seen_better_;
  BitMatrix seen_as_good_;
};

}  // namespace rankwise::detail
