#pragma once

#include "rankwise/additive/discriminating_result.hpp"
#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// The representative function of Kadziński, Greco and Słowiński: it first widens the necessary differences
/// as far as it can, and then narrows the others.
///
///     const DiscriminatingFunction chosen = discriminating_function(set, robust_relations(set));
///
/// One function gives each alternative one value, so it goes by expected values and their relations. Under
/// rank requirements it keeps to the convex piece of the set that holds representative()'s function. Throws
/// InputError unless `robust` is the result of a finished robust_relations(set).
DiscriminatingFunction discriminating_function(const CompatibleSet& set, const RobustRelations& robust);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/discriminating.ipp"
#endif
