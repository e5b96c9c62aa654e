#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/core/ranking.hpp"

namespace rankwise::detail {

/// The likeliest start of the ranking, and how each draw departs from it.
class InterviewGoal {
 public:
  /// `values` has a row for each draw and a column for each alternative. Alternatives that share an entry of
  /// `kind` stand for each other.
  InterviewGoal(const Matrix& values, const List<Index>& kind, Index top, Watch& watch)
      : values_{values},
        kind_{kind},
        by_mean_{descending_order(Vector{values.colwise().mean().transpose()})},
        is_placed_(values.cols(), false),
        agreeing_{indices(values.rows())},
        holder_(values.rows(), -1),
        outcome_(values.rows(), 0) {
    for (Index place = 0; place < top; ++place) {
      if (place > 0 && !watch.keep_going("ranking the draws", share(place, top))) agreeing_.clear();
      find_next_holders();
      settle_place();
    }
  }

  /// Best first.
  const List<Index>& ranking() const { return ranking_; }
  /// The share of the draws that agree with ranking() from the first place to this one, counted from 0.
  double probability_up_to(Index place) const { return probability_[place]; }
  double probability() const { return probability_.back(); }
  /// For each draw, a number that stands for the first place at which it departs and who holds that place in
  /// it. It is 0 for those that agree throughout.
  const List<Index>& outcomes() const { return outcome_; }
  /// Who holds a place in the draws that agree up to there, the most frequent first.
  const List<Index>& holders_of(Index place) const { return holders_[place]; }
  /// All the alternatives, from the greatest mean value down.
  const List<Index>& by_mean() const { return by_mean_; }

 private:
  /// With fewer draws than this left, the mean values tell the next place better.
  static constexpr Index enough_draws = 32;

  /// In each draw, the best alternative below its last holder. Equal values go in the table's order.
  void find_next_holders() {
    List<double> ceiling;
    List<Index> last;
    for (const Index s : agreeing_) {
      last.push_back(holder_[s]);
      ceiling.push_back(holder_[s] < 0 ? infinity : values_(s, holder_[s]));
    }
    List<double> best(agreeing_.count(), -infinity);
    for (Index a = 0; a < values_.cols(); ++a) {
      const double* const column = values_.col(a).data();
      for (Index i = 0; i < agreeing_.count(); ++i) {
        const double value = column[agreeing_[i]];
        if (value <= best[i] || value > ceiling[i] || (value == ceiling[i] && a <= last[i])) continue;
        best[i] = value;
        holder_[agreeing_[i]] = a;
      }
    }
  }

  void settle_place() {
    Vector held = Vector::Zero(values_.cols());
    Vector held_by_kind = held;
    for (const Index s : agreeing_) {
      ++held[holder_[s]];
      ++held_by_kind[kind_[holder_[s]]];
    }
    Index chosen = -1;
    for (const Index a : by_mean_) {
      if (is_placed_[a]) continue;
      const bool has_more =
          chosen >= 0 && agreeing_.count() >= enough_draws &&
          std::pair{held_by_kind[kind_[a]], held[a]} > std::pair{held_by_kind[kind_[chosen]], held[chosen]};
      if (chosen < 0 || has_more) chosen = a;
    }
    is_placed_[chosen] = true;
    ranking_.push_back(chosen);
    holders_.push_back(agreeing_.empty() ? List<Index>{} : descending_order(held));
    std::erase_if(holders_.back(), [&](Index a) { return held[a] == 0; });

    const auto departs = [&](Index s) { return kind_[holder_[s]] != kind_[chosen]; };
    for (const Index s : agreeing_) {
      if (departs(s)) outcome_[s] = ranking_.count() * values_.cols() + kind_[holder_[s]];
    }
    std::erase_if(agreeing_, departs);
    probability_.push_back(share(agreeing_.count(), values_.rows()));
  }

  const Matrix& values_;
  const List<Index>& kind_;
  List<Index> by_mean_;
  List<bool> is_placed_;
  List<Index> agreeing_;  // The draws that match ranking_ so far.
  List<Index> holder_;    // By draw, of the latest place.
  List<Index> outcome_;
  List<Index> ranking_;
  List<double> probability_;
  List<List<Index>> holders_;
};

}  // namespace rankwise::detail
