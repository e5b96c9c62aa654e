#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/methods_result.hpp"
#include "rankwise/additive/smaa_options.hpp"

namespace rankwise {

/// Ranks the table by the weighted sum, the geometric mean, PROMETHEE II and TOPSIS, each with the weights of
/// the set's functions.
///
///     if (compare_methods(set).winner_depends_on_method()) std::cout << "The method decides.\n";
///
/// A method that cannot take the table is left out, with the reason. Ordinal levels are spaced as each
/// function spaces them.
MethodComparison compare_methods(const CompatibleSet& set, const SmaaOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/methods.ipp"
#endif
