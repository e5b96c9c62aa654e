#pragma once

#include <optional>

#include "rankwise/additive/discriminating_result.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// The representative function of Kadziński, Greco and Słowiński: it first widens the necessary differences
/// as far as it can, and then narrows the others. Under rank requirements it keeps to the representative's
/// cell.
DiscriminatingFunction discriminating_function(const CompatibleSet& set, const RobustRelations& robust);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/discriminating.ipp"
#endif
