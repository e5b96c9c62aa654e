#pragma once

#include <cmath>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/merge_outcomes.hpp"
#include "rankwise/detail/risk/probabilities.hpp"
#include "rankwise/risk/lottery.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Lottery::Lottery(List<Outcome> outcomes) : outcomes_{std::move(outcomes)} {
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

RANKWISE_INLINE Lottery Lottery::compound(const List<std::pair<double, Lottery>>& branches) {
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

RANKWISE_INLINE Lottery Lottery::of(const UncertainValue& cell) {
  if (!cell.is_discrete())
    detail::refuse(detail::quote(cell.text()), " is a continuous distribution, not a lottery");
  List<Outcome> all;
  for (Index i = 0; i < cell.numbers().count(); ++i) all.push_back({cell.probability(i), cell.numbers()[i]});
  return Lottery(std::move(all));
}

RANKWISE_INLINE double Lottery::mean() const {
  return expect([](double value) { return value; });
}

RANKWISE_INLINE double Lottery::variance() const {
  return expect([centre = mean()](double value) { return (value - centre) * (value - centre); });
}

RANKWISE_INLINE void Lottery::normalise(List<double>& probabilities) {
  if (const auto fault = detail::normalise_probabilities(probabilities))
    detail::refuse("a lottery: ", *fault);
}

}  // namespace rankwise::risk
