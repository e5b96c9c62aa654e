#pragma once

#include <optional>

#include "rankwise/additive/view.hpp"
#include "rankwise/detail/additive/pair_judge.hpp"
#include "rankwise/detail/additive/piece_search.hpp"

namespace rankwise::detail {

/// Answers whether some compatible function orders a pair in a given way. The set must outlive it.
class AnswerJudge {
 public:
  explicit AnswerJudge(const CompatibleSet& set) : set_{set}, pairs_{set} {}

  /// On expected values, which is what an answer speaks of.
  bool can_be(Index a, Sense sense, Index b) {
    const bool if_convex = sense == Sense::strict ? pairs_.least_gap(b, a, false) == LeastGap::negative
                                                  : pairs_.least_gap(a, b, false) <= LeastGap::zero &&
                                                        pairs_.least_gap(b, a, false) <= LeastGap::zero;
    if (!if_convex || (set_.is_convex() && set_.problem().options().min_margin == 0)) return if_convex;
    return can_hold({set_.problem().comparison(a, sense, b)});
  }

  /// For some values of the two alternatives' uncertain cells.
  bool can_turn_out(Index a, Sense sense, Index b) {
    if (can_be(a, sense, b)) return true;
    if (!view_) view_.emplace(set_);
    if (!view_->is_uncertain(a) && !view_->is_uncertain(b)) return false;
    List<PreferenceRow> rows;
    const auto may_lead = [&](Index leader, Index other, Sense by) {
      if (!view_->can_be_certain(other, leader)) return true;
      const Vector least_deficit = view_->least_difference(other, leader);
      rows.push_back({lp::terms_of(Vector{-least_deficit}), by});
      return set_.problem().least_in_model(least_deficit) <= 0;
    };
    const bool is_open = sense == Sense::strict ? may_lead(a, b, Sense::strict)
                                                : may_lead(a, b, Sense::weak) && may_lead(b, a, Sense::weak);
    return is_open && (rows.empty() || can_hold(rows));
  }

 private:
  bool can_hold(const List<PreferenceRow>& rows) const {
    Watch unlimited{{}};
    return PieceSearch{set_.problem()}.find(rows, unlimited).piece.has_value();
  }

  const CompatibleSet& set_;
  PairJudge pairs_;
  std::optional<View> view_;
};

}  // namespace rankwise::detail
