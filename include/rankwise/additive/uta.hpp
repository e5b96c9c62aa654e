#pragma once

#include <optional>
#include <utility>

#include "rankwise/additive/value_ranges.hpp"

namespace rankwise {

enum class UtaMethod { uta, utastar };

struct FitOptions {
  /// UTA lets an alternative's value be too low. UTASTAR lets it err either way.
  UtaMethod method = UtaMethod::utastar;
  /// The least difference in value that `>` asks for.
  double delta = 0.01;
  /// η: post-optimality looks at all functions whose total error is within this of the least.
  double tolerance = 0;
  /// Linear programs and nodes for the search for the best τ.
  Index work_limit = 2'000;
  Control control = {};
};

/// A comparison that a fitted function does not restore.
struct Misfit {
  Index statement = 0;
  Comparison comparison;
  double gap = 0;  ///< U(left) − U(right).
};

/// A function of least total error. Where many are, it is the mean of those with the extreme weights.
struct Fit : Valuation {
  explicit Fit(Valuation chosen) : Valuation{std::move(chosen)} {}

  double total_error = 0;
  /// U′ − U for each alternative. Absent for those in no comparison.
  List<std::optional<double>> errors;
  double kendall_tau = 1;
  /// Where to revise the statements, the worst first.
  List<Misfit> misfits;

  /// The rest is over the functions within `tolerance` of the least error.
  List<Interval> weight_ranges;
  List<MarginalBand> bands;
  std::optional<Valuation> mean;  ///< Of the functions with each criterion's least and greatest weight.
  std::optional<Valuation> best_tau;
  double best_kendall_tau = 1;
  bool best_tau_proved = false;
  /// If the run was stopped, the ranges that it did not reach are 0 to 1.
  Stopped stopped = Stopped::no;
};

/// Fits one function to the comparisons by UTA or UTASTAR, with errors where it must. Other statements are
/// hard. Throws InconsistentStatements if those conflict, or if the comparisons run in a cycle.
Fit fit(const AdditiveProblem& problem, const FitOptions& options = {});

/// For fit_adding_segments().
struct SegmentOptions {
  int first = 1;  ///< The segments of each criterion in the first fit.
  int most = 10;  ///< The most segments to try.
  /// The search ends at the first fit whose Kendall's τ is at least this, from -1 to 1.
  double acceptable_tau = 0.75;
};

struct SegmentedFit : Fit {
  /// Of each criterion that gives no segments or breakpoints of its own.
  int segments = 1;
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
