#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// One branch of a lottery.
struct Outcome {
  double probability = 0;
  double value = 0;
};

/// A cell that is not one number. Each factory throws if its parameters are impossible.
///
/// A distribution is an uncertain measurement: SMAA redraws it for each sample, and what is called necessary
/// holds for every value that it can take. Statements and scores are about its expected marginal value.
/// A lottery is risk: every method uses its expected marginal value.
class UncertainValue {
 public:
  enum class Family { normal, lognormal, beta, uniform, triangular, draws, lottery, gap };

  static UncertainValue normal(double mean, double deviation);
  /// The parameters are those of its logarithm.
  static UncertainValue lognormal(double mean, double deviation);
  static UncertainValue beta(double alpha, double beta);
  /// An interval.
  static UncertainValue uniform(double low, double high);
  static UncertainValue triangular(double low, double mode, double high);
  /// The user's own draws, such as a posterior sample. Those of all cells are joint: SMAA takes the same
  /// position from each, so all must be equally long.
  static UncertainValue draws(List<double> values);
  /// Probabilities that miss 1 only by rounding are scaled to it.
  static UncertainValue lottery(const List<Outcome>& outcomes);

  /// A missing value, as a Table makes it. It can be anything in `range`, and is drawn from `others`: the
  /// cells of its column that are there.
  static UncertainValue gap(List<double> others, Interval range);

  Family family() const { return family_; }
  bool is_redrawn() const { return family_ != Family::lottery; }
  bool is_discrete() const { return family_ >= Family::draws; }
  /// The parameters, or else the discrete values.
  const List<double>& numbers() const { return *numbers_; }
  /// Of the discrete value at a position.
  double probability(Index i) const;

  double mean() const { return mean_; }

  /// The values that count as observed: all that can occur or, for the normal, lognormal and beta families,
  /// those within `deviations` standard deviations (of the logarithm, for the lognormal).
  Interval span(double deviations = 1.96) const;

  /// From the least value that it can take to the greatest. The ends of a normal and the upper end of a
  /// lognormal are infinite.
  Interval support() const;

  /// One draw of a distribution. `joint` is the position to take in the user's own draws.
  double draw(RandomStream& random, Index joint = 0) const;

  /// As a table's cell spells it.
  std::string text() const;

  /// Of the families that have parameters, in the order of Family.
  static Labels family_names() { return {"normal", "lognormal", "beta", "uniform", "triangular"}; }

 private:
  UncertainValue(Family family, List<double> numbers);

  double find_mean() const;

  static UncertainValue checked(UncertainValue value, bool is_possible, std::string_view cause);

  /// Marsaglia and Tsang's method. The logarithm keeps a tiny shape from underflowing.
  static double log_of_gamma_draw(RandomStream& random, double shape);

  Family family_;
  std::shared_ptr<const List<double>> numbers_;  // All the gaps of a column share theirs.
  List<double> probabilities_;
  double mean_ = 0;
  Interval extremes_;  // Of the numbers.
  Interval gap_range_;
};

/// Why a criterion's cell may not hold `value`, or nothing if it may. A distribution's tails may pass the
/// range.
std::optional<std::string> fault_of(const Criterion& criterion, const UncertainValue& value);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/cell.ipp"
#endif
