#pragma once

#include "rankwise/additive/preference_row.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE PreferenceRow PreferenceRow::negated() const {
  PreferenceRow opposite{terms, sense == Sense::strict ? Sense::weak : Sense::strict, -value, statement};
  for (lp::Term& term : opposite.terms) term.coefficient = -term.coefficient;
  return opposite;
}

RANKWISE_INLINE List<PreferenceRow> PreferenceRow::inequalities() const {
  if (sense != Sense::equal) return {*this};
  List<PreferenceRow> halves{*this, negated()};
  for (PreferenceRow& half : halves) half.sense = Sense::weak;
  return halves;
}

}  // namespace rankwise
