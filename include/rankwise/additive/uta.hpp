#pragma once

#include <cstdint>

#include "rankwise/additive/problem.hpp"
#include "rankwise/additive/uta_result.hpp"
#include "rankwise/core/conflict.hpp"
#include "rankwise/core/control.hpp"

// One value function from comparisons that no function may be able to restore.
//
//     const Statements said = Statements{}.chain({"Coda", "Alba", "Brio"});
//     const Fit found = fit({cars, PiecewiseLinear{3}, said}, {.delta = 0.05});
//     found.function({29, 400});  // A car that is not in the table.
namespace rankwise {

/// For fit().
struct FitOptions {
  /// Comparisons that run in a cycle are fitted by `pairs`, whatever this says.
  UtaMethod method = UtaMethod::utastar;
  /// The least difference in value that `>` asks for.
  double delta = 0.01;
  /// η: post-optimality looks at all functions whose total error is within this of the least.
  double tolerance = 0;
  /// Linear programs and nodes for the search for the best τ.
  std::int64_t work_limit = 2'000;
  /// It stops post-optimality, but not the first program.
  Control control = {};
};

/// Fits one function to the comparisons by UTA or UTASTAR, with errors where it must. Other statements are
/// hard. Throws InconsistentStatements if those conflict. Comparisons may repeat, and contradict each other.
///
/// Where many functions are optimal, it averages the weights of those with each criterion's least and
/// greatest weight, and takes the optimal function that is nearest to straight marginals with these weights.
/// So the result depends on no unit, and on no order of rows, columns or statements.
Fit fit(const AdditiveProblem& problem, const FitOptions& options = {});

/// For fit_adding_segments().
struct SegmentOptions {
  int first = 1;  ///< The segments of each criterion in the first fit.
  int most = 10;  ///< The most segments to try.
  /// The search ends at the first fit whose Kendall's τ is at least this, from -1 to 1.
  double acceptable_tau = 0.75;
};

/// Adds segments until τ is acceptable. If it never is, returns the fit with the best τ and the fewest
/// segments.
SegmentedFit fit_adding_segments(const Table& table, const Statements& said,
                                 const SegmentOptions& segments = {}, FitOptions options = {},
                                 const ProblemOptions& model_options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/uta.ipp"
#endif
