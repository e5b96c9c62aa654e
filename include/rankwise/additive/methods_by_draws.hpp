#pragma once

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/methods_result.hpp"

namespace rankwise {

/// The odds, ranking and scores of a method that is not linear in the weights and the cells: TOPSIS, or
/// PROMETHEE on a table with distributions. Each draw of the weights and cells is scored in full.
///
///     const Analysis found = analyze_by_draws(cars, ClassicMethod::topsis,
///     Statements{}.more_important("price", "boot"));
///
/// The exact parts are left out. `scores` holds the method's values at the mean weights, while its `function`
/// is only the weighted sum that the method starts from. TOPSIS scales each criterion from 0 to 1 over its
/// range, whose ends are its ideal and anti-ideal points.
///
/// Throws if a statement is about anything but weights, or an exact part is asked for by name.
Analysis analyze_by_draws(const Table& table, ClassicMethod method, const Statements& statements = {},
                          const AnalysisOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/methods_by_draws.ipp"
#endif
