#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/value_ranges_result.hpp"
#include "rankwise/core/claims.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise {

/// Where a fit puts its errors.
enum class UtaMethod {
  uta,      ///< An alternative's value may be too low.
  utastar,  ///< It may err either way.
  /// Each comparison has an error of its own, so repeated ones count as votes. Those marked certain are hard.
  pairs,
};

/// The enumerator's name, as the command line and JSON have it.
constexpr std::string_view name_of(UtaMethod method) {
  return method == UtaMethod::uta ? "uta" : method == UtaMethod::utastar ? "utastar" : "pairs";
}

/// A comparison that a fitted function does not restore.
struct Misfit {
  Index statement = 0;
  Comparison comparison;
  double gap = 0;  ///< U(left) − U(right).
};

/// A function of least total error. Where many are, fit() says which it takes.
struct [[nodiscard]] Fit : Valuation {
  explicit Fit(Valuation chosen) : Valuation{std::move(chosen)} {}

  /// The one that was used.
  UtaMethod method = UtaMethod::utastar;
  /// The sum of the sizes of the errors, which no function has less of.
  double total_error = 0;
  /// U′ − U for each alternative. Absent for those in no comparison, and for all under `pairs`.
  List<std::optional<double>> errors;
  /// Between the stated order and the function's, from -1 to 1.
  double kendall_tau = 1;
  /// If the comparisons are a chain whose steps of δ add up to more than the value scale holds, the greatest
  /// δ that would fit. The errors then come from δ more than from the comparisons.
  std::optional<double> greatest_useful_delta;
  /// Where to revise the statements, the worst first.
  List<Misfit> misfits;

  /// The rest is over the functions within FitOptions::tolerance of the least error.
  List<Interval> weight_ranges;
  List<MarginalBand> bands;
  /// Whether all those ranges are single points, as is usual once there are errors. That is no sign of
  /// precision: a function with a little more error may be far away.
  bool is_only_optimum = false;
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
