#pragma once

#include <optional>

#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// What discriminating_function() chose, and the two gaps that it optimised.
struct DiscriminatingFunction : Valuation {
  /// The least difference in value across a strictly necessary pair or a strict statement. Absent if there is
  /// none.
  std::optional<double> least_necessary_gap;
  /// The greatest difference between two alternatives of which neither is necessarily as good as the other.
  double greatest_open_gap = 0;
};

/// The representative function of Kadziński, Greco and Słowiński: it first widens the necessary differences
/// as far as it can, and then narrows the others. Under rank requirements it keeps to the representative's
/// cell.
DiscriminatingFunction discriminating_function(const CompatibleSet& set, const RobustRelations& robust);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/discriminating.ipp"
#endif
