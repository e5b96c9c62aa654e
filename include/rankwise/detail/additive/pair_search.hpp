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
      : bounds_{bounds}, pieces_{bounds.set().problem()}, parts_{QuotaSearch::of(pieces_.selection())} {}
  PairSearch(const PairSearch&) = delete;
  PairSearch& operator=(const PairSearch&) = delete;

  /// Whether a can be better than b, or with Sense::weak as good. Nothing if the budget ended the search.
  std::optional<bool> can_be(Index a, Sense sense, Index b, WorkBudget& budget) {
    if (!bounds_.view().can_be_certain(b, a) || was_seen(a, sense, b)) return true;
    if (!budget.keep_going()) return std::nullopt;
    const PreferenceRow asked = bounds_.at_best(a, sense, b);
    if (parts_) {
      const QuotaSearch::Outcome outcome = parts_->run({asked}, budget);
      if (outcome.best) {
        seen_.push_back(bounds_.rows() * outcome.best->point);
        return true;
      }
      if (outcome.is_complete) {
        if (outcome.parts > parts_worth_learning) parts_->learn({asked.negated().terms, Sense::weak});
        return false;
      }
    }
    const PieceSearch::Found found = pieces_.find({asked}, budget);
    if (found.piece) seen_.push_back(bounds_.rows() * found.piece->theta);
    return found.exists();
  }

  /// The same, with no limit on work.
  std::optional<bool> can_be(Index a, Sense sense, Index b, Watch& watch) {
    WorkBudget unlimited{watch, "search"};
    return can_be(a, sense, b, unlimited);
  }

 private:
  /// A shorter proof follows from what is already known.
  static constexpr std::int64_t parts_worth_learning = 24;

  bool was_seen(Index a, Sense sense, Index b) {
    const double enough =
        sense == Sense::strict ? bounds_.set().problem().options().min_margin + rounding_tolerance : 0;
    for (Index k = 0; k < seen_.count(); ++k) {
      if (seen_[k][bounds_.greatest(a)] - seen_[k][ValueBounds::least(b)] < enough) continue;
      seen_[k].swap(seen_[k / 2]);
      return true;
    }
    return false;
  }

  const ValueBounds& bounds_;
  PieceSearch pieces_;
  std::optional<QuotaSearch> parts_;
  List<Vector> seen_;  // The rows' values under each function found, the most useful first.
};

}  // namespace rankwise::detail
