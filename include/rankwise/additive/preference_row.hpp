#pragma once

#include "rankwise/core/claims.hpp"
#include "rankwise/lp/model.hpp"

namespace rankwise {

/// One claim as a row on θ: terms · θ is above, at least or equal to `value`.
struct PreferenceRow {
  /// The `statement` of a row that belongs to the model, or comes from the table's own weights.
  static constexpr Index structural = -1;

  lp::Terms terms;
  Sense sense = Sense::weak;
  double value = 0;
  Index statement = structural;

  /// The row's size, so that a margin on it means the same however it was scaled.
  double scale() const {
    const double largest = lp::largest_coefficient(terms);
    return largest > 0 ? largest : 1;
  }
  /// The row that holds exactly where an inequality does not.
  PreferenceRow negated() const;
  /// The row itself or, for an equality, its two weak halves.
  List<PreferenceRow> inequalities() const;
  /// What terms · θ may be, with the boundary of a strict row.
  lp::Bounds bounds() const { return sense == Sense::equal ? lp::exactly(value) : lp::at_least(value); }
};

/// best <= rank(alternative) <= worst. The θ that meet it do not form a convex set.
struct RankRow {
  Index alternative = 0;
  Index best = 1;
  Index worst = 1;
  Index statement = 0;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/preference_row.ipp"
#endif
