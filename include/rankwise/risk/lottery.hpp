#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/risk/probabilities.hpp"

namespace rankwise {
namespace detail {

/// Sorts outcomes by value, and joins each run that spans at most `width` at its mean. Returns the widest
/// span.
inline double merge_outcomes(List<Outcome>& outcomes, double width = 0) {
  std::ranges::sort(outcomes, {}, &Outcome::value);
  Index kept = 0;
  double widest = 0;
  for (Index i = 0; i < outcomes.count();) {
    const double first = outcomes[i].value;
    double probability = 0;
    double moment = 0;
    for (; i < outcomes.count() && outcomes[i].value - first <= width; ++i) {
      probability += outcomes[i].probability;
      moment += outcomes[i].probability * (outcomes[i].value - first);
      widest = std::max(widest, outcomes[i].value - first);
    }
    if (probability > 0) outcomes[kept++] = {probability, first + moment / probability};
  }
  outcomes.erase(outcomes.begin() + kept, outcomes.end());
  return widest;
}

}  // namespace detail

namespace risk {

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
  explicit Lottery(List<Outcome> outcomes) : outcomes_{std::move(outcomes)} {
    List<double> probabilities;
    for (const auto& [probability, value] : outcomes_) {
      if (!(std::abs(value) <= 1e300))
        detail::refuse("a lottery: the outcome ", value, " is not a finite number");
      probabilities.push_back(probability);
    }
    normalise(probabilities);
    for (Index i = 0; i < outcomes_.count(); ++i) outcomes_[i].probability = probabilities[i];
    detail::merge_outcomes(outcomes_);
  }

  /// One amount, for sure.
  static Lottery certain(double value) { return {{1, value}}; }

  /// A lottery whose prizes are lotteries, reduced to a simple one.
  static Lottery compound(const List<std::pair<double, Lottery>>& branches) {
    List<double> shares;
    for (const auto& branch : branches) shares.push_back(branch.first);
    normalise(shares);
    List<Outcome> all;
    for (Index b = 0; b < branches.count(); ++b) {
      for (const auto& [probability, value] : branches[b].second.outcomes())
        all.push_back({shares[b] * probability, value});
    }
    return Lottery(std::move(all));
  }

  /// From a table's cell, which must be a lottery or a list of draws.
  static Lottery of(const UncertainValue& cell) {
    if (!cell.is_discrete())
      detail::refuse(detail::quote(cell.text()), " is a continuous distribution, not a lottery");
    List<Outcome> all;
    for (Index i = 0; i < cell.numbers().count(); ++i)
      all.push_back({cell.probability(i), cell.numbers()[i]});
    return Lottery(std::move(all));
  }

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
  double mean() const {
    return expect([](double value) { return value; });
  }
  /// Of the amount.
  double variance() const {
    return expect([centre = mean()](double value) { return (value - centre) * (value - centre); });
  }

 private:
  static void normalise(List<double>& probabilities) {
    if (const auto fault = detail::normalise_probabilities(probabilities))
      detail::refuse("a lottery: ", *fault);
  }

  List<Outcome> outcomes_;
};

}  // namespace risk
}  // namespace rankwise
