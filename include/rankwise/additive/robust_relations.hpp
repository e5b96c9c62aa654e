#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/robust_relations_result.hpp"
#include "rankwise/additive/view.hpp"

namespace rankwise {

/// The necessary and possible preference relations, exactly: no margin stands in for "strictly".
///
///     const RobustRelations robust = robust_relations(set);
///     if (robust.necessary("Coda", "Brio")) std::cout << "Coda is surely as good as Brio\n";
///
/// A pair is necessary only if that holds for every value that the two alternatives' cells can take, so no
/// sample of smaa() can contradict it. A normal cell can take any value, and a lognormal one any above 0. A
/// lottery counts with its expected value. If any cell is a distribution or an interval, the relations
/// between expected values are given too, as `on_average`.
///
/// Memory goes with the square of the number of alternatives. Most pairs need no linear program, but under
/// rank requirements each open pair can take a search.
RobustRelations robust_relations(const CompatibleSet& set, const RobustOptions& options = {});

/// The same for any view of a set, without `on_average`.
RobustRelations robust_relations(const View& view, const RobustOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/robust_relations.ipp"
#endif
