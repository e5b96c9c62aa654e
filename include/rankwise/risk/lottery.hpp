#pragma once

#include <initializer_list>
#include <utility>

#include "rankwise/core/cell.hpp"

namespace rankwise::risk {

/// Amounts with their probabilities.
///
///     const Lottery coin{{0.5, 0}, {0.5, 3000}};
///     const Lottery either = Lottery::compound({{0.2, coin}, {0.8, Lottery::certain(1000)}});
///
/// Probabilities may be rounded (0.33 three times) or in percent, and are scaled to add up to 1.
class Lottery {
 public:
  /// From pairs of a probability and an amount. Equal amounts are joined.
  Lottery(std::initializer_list<Outcome> outcomes) : Lottery(List<Outcome>(outcomes)) {}
  /// The same from a list.
  explicit Lottery(List<Outcome> outcomes);

  /// One amount, for sure.
  static Lottery certain(double value) { return {{1, value}}; }

  /// A lottery whose prizes are lotteries, reduced to a simple one.
  static Lottery compound(const List<std::pair<double, Lottery>>& branches);

  /// From a table's cell, which must be a lottery or a list of draws.
  static Lottery of(const UncertainValue& cell);

  /// As a cell of a Table, where every additive method takes its expected marginal value.
  UncertainValue cell() const { return UncertainValue::lottery(outcomes_); }

  /// Distinct, ascending, and each with a probability above 0.
  const List<Outcome>& outcomes() const { return outcomes_; }
  /// The least amount that can come out.
  double least() const { return outcomes_.front().value; }
  /// The greatest amount that can come out.
  double greatest() const { return outcomes_.back().value; }

  /// The mean of function(outcome).
  template <class Function>
  double expect(const Function& function) const {
    double sum = 0;
    for (const auto& [probability, value] : outcomes_) sum += probability * function(value);
    return sum;
  }
  /// The expected monetary value.
  double mean() const;
  /// Of the amount.
  double variance() const;

 private:
  static void normalise(List<double>& probabilities);

  List<Outcome> outcomes_;
};

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/lottery.ipp"
#endif
