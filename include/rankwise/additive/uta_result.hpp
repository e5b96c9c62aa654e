#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/value_ranges_result.hpp"
#include "rankwise/core/claims.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise {

/// A comparison that a fitted function does not restore.
struct Misfit {
  Index statement = 0;
  Comparison comparison;
  double gap = 0;  ///< U(left) − U(right).
};

/// A function of least total error. Where many are, fit() says which it takes.
struct [[nodiscard]] Fit : Valuation {
  explicit Fit(Valuation chosen) : Valuation{std::move(chosen)} {}

  /// The sum of the sizes of `errors`, which no function has less of.
  double total_error = 0;
  /// U′ − U for each alternative. Absent for those in no comparison.
  List<std::optional<double>> errors;
  /// Between the stated order and the function's, from -1 to 1.
  double kendall_tau = 1;
  /// Where to revise the statements, the worst first.
  List<Misfit> misfits;

  /// The rest is over the functions within FitOptions::tolerance of the least error.
  List<Interval> weight_ranges;
  List<MarginalBand> bands;
  std::optional<Valuation> mean;      ///< Chosen among them as the fitted function is among the optimal ones.
  std::optional<Valuation> best_tau;  ///< One of those with the best τ that was found.
  double best_kendall_tau = 1;
  bool best_tau_proved = false;
  /// If the run was stopped, the ranges that it did not reach are 0 to 1. The function is still optimal, but
  /// may be another than a full run takes.
  Stopped stopped = Stopped::no;
  /// The model's name, as a problem file spells it.
  std::string model;
  /// What the exact weights added up to as typed, if they were rescaled to 1.
  std::optional<double> stated_weight_sum;

  /// An entry of `errors` by name. Both throw if the name is unknown.
  std::optional<double> error_of(std::string_view alternative) const {
    return errors[Names{"alternative", ranking.alternatives}.index_of(alternative)];
  }
  /// An entry of `weight_ranges` by name.
  Interval weight_range_of(std::string_view criterion) const {
    return weight_ranges[Names{"criterion", function.criteria()}.index_of(criterion)];
  }
};

/// What fit_adding_segments() settled on.
struct [[nodiscard]] SegmentedFit : Fit {
  /// Of each criterion that gives no segments or breakpoints of its own.
  int segments = 1;
};

}  // namespace rankwise
