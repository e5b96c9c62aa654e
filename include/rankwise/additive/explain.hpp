#pragma once

#include <string_view>

#include "rankwise/additive/check.hpp"
#include "rankwise/additive/explain_result.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/smaa.hpp"

namespace rankwise {

/// For explain().
struct ExplainOptions {
  /// For the probabilities. They are the pair's winning indices, so `pairwise` is taken as set, and `among`
  /// must be empty. Its `control` limits the sampling alone.
  SmaaOptions smaa = {};
  Control control = {};
};

/// Whether `first` is necessarily as good as `second`, by which statements, and what each group and
/// criterion adds. Throws if a name is unknown or was excluded, or if both are the same alternative.
///
///     const Explanation why = explain(set, "Gala", "Alba");
///     if (!why.necessary) why.gap_on("price").enough;  // The price at which Gala would surely be as good.
///
/// An improvement takes the place of `first` in the table. If a statement names it, or any requires a rank,
/// the statements keep referring to it as it is, so a range can only widen.
Explanation explain(const CompatibleSet& set, std::string_view first, std::string_view second,
                    const ExplainOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/explain.ipp"
#endif
