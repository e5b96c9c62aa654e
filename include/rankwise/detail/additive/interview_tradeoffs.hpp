#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/elicit/step.hpp"

namespace rankwise::detail {

/// The multiples, within a range, of the greatest 1, 2 or 5 times a power of ten that cuts it into ten parts
/// or more. With `whole`, none has decimals.
inline List<double> round_values_in(Interval range, bool whole) {
  constexpr double least_parts = 10;
  constexpr Index most_values = 27;
  const double longest = std::max((range.high - range.low) / least_parts, whole ? 1.0 : 0.0);
  if (!(longest > 0) || !std::isfinite(longest)) return {};
  const double exponent = std::floor(std::log10(longest) + rounding_tolerance);
  const double digits = longest / std::pow(10.0, exponent) + rounding_tolerance;
  const double digit = digits >= 5 ? 5 : digits >= 2 ? 2 : 1;
  const double power = std::pow(10.0, std::abs(exponent));
  // Dividing by an exact power of ten gives the very number that its decimals would be read as.
  const auto multiple = [&](double k) { return exponent < 0 ? k * digit / power : k * digit * power; };
  const double first = std::floor(range.low / multiple(1));
  List<double> values;
  for (Index k = 0; k <= most_values; ++k) {
    const double value = multiple(first + static_cast<double>(k));
    if (range.contains(value)) values.push_back(value);
  }
  return values;
}

/// Makes up pairs of alternatives that differ on two criteria, of which each is better on one. The problem
/// must outlive it.
class TradeoffMaker {
 public:
  explicit TradeoffMaker(const AdditiveProblem& problem) : problem_{problem} {
    for (Index j = 0; j < problem.table().columns(); ++j) {
      ladders_.push_back(ladder_of(j));
      shared_.push_back(ladders_[j][(ladders_[j].count() - 1) / 2]);
      if (ladders_[j].count() > 1) varying_.push_back(j);
    }
    if (varying_.count() < 2) refuse("a trade-off needs two criteria whose values differ in worth");
  }

  /// Pairs between which one or another of the drawn functions, a row each, is nearly indifferent. So they
  /// lie where the answer is in doubt.
  List<elicit::MadeUpPair> candidates(const Matrix& parameters, RandomStream& random) const {
    constexpr Index functions = 16;
    constexpr Index tries_for_each = 15;
    const Matrix rungs = features_of_rungs();
    std::set<std::array<Index, 6>> seen;
    List<elicit::MadeUpPair> pairs;
    for (Index f = 0; f < functions; ++f) {
      const Vector theta = parameters.row(random.below(parameters.rows())).transpose();
      const Vector worth = rungs.transpose() * theta;
      for (Index t = 0; t < tries_for_each; ++t) {
        const auto [one, other] = balanced_rises(worth, random);
        if (!seen.insert({one.criterion, one.from, one.to, other.criterion, other.from, other.to}).second)
          continue;
        elicit::MadeUpPair& pair = pairs.emplace_back(elicit::MadeUpPair{shared_, shared_});
        pair.first[one.criterion] = ladders_[one.criterion][one.to];
        pair.second[one.criterion] = ladders_[one.criterion][one.from];
        pair.first[other.criterion] = ladders_[other.criterion][other.from];
        pair.second[other.criterion] = ladders_[other.criterion][other.to];
      }
    }
    return pairs;
  }

 private:
  /// From a worse rung of a criterion's ladder to a better one.
  struct Rise {
    Index criterion = 0;
    Index from = 0;
    Index to = 0;
  };

  /// The levels, or round values. Where only the breakpoints mean anything, the nearest of those stand in.
  List<double> values_to_show(Index j) const {
    const Table& table = problem_.table();
    const ScaleOptions& stated = table.criteria()[j].scale;
    List<double> values;
    for (Index level = 0; level < stated.levels.count(); ++level)
      values.push_back(static_cast<double>(level));
    if (!values.empty()) return values;
    const auto column = table.values().col(j);
    const bool whole = std::all_of(column.begin(), column.end(), [](double x) { return x == std::floor(x); });
    // Few whole numbers may be a count, of which there are no halves.
    values = round_values_in(table.range(j), whole);
    values.insert(values.end(), stated.breakpoints.begin(), stated.breakpoints.end());
    if (values.count() < 2) values = {table.range(j).low, table.range(j).high};
    const Scale<>& scale = problem_.feature_map().scales()[j];
    if (problem_.feature_map().kind() != FeatureMap<>::Kind::stepwise || scale.has_curve()) return values;
    for (double& value : values) {
      value =
          std::ranges::min(scale.breakpoints(), {}, [&](double point) { return std::abs(point - value); });
    }
    return values;
  }

  /// Those values from the worst to the best, and one of any that are worth the same.
  List<double> ladder_of(Index j) const {
    const Scale<>& scale = problem_.feature_map().scales()[j];
    const List<double> values = values_to_show(j);
    Vector depth = Vector::Zero(values.count());
    for (Index i = 0; i < values.count(); ++i) {
      for (Index k = 0; k < scale.segments(); ++k) depth[i] -= scale.ramp(k, values[i]);
    }
    List<double> ladder;
    double last = infinity;
    for (const Index i : descending_order(depth)) {
      if (depth[i] < last - tolerance::noise) ladder.push_back(values[i]);
      last = depth[i];
    }
    return ladder;
  }

  /// A column for each rung of each ladder, with the other criteria at their shared values.
  Matrix features_of_rungs() const {
    Matrix features(problem_.parameters(), first_rung(ladders_.count()));
    for (Index j = 0, column = 0; j < ladders_.count(); ++j) {
      List<double> values = shared_;
      for (const double value : ladders_[j]) {
        values[j] = value;
        features.col(column++) = problem_.feature_map()(values);
      }
    }
    return features;
  }

  Index first_rung(Index criterion) const {
    Index rungs = 0;
    for (Index j = 0; j < criterion; ++j) rungs += ladders_[j].count();
    return rungs;
  }

  /// A long rise on the criterion where it gains less, and the rise on the other that best matches it.
  std::pair<Rise, Rise> balanced_rises(const Vector& worth, RandomStream& random) const {
    const Index first = random.below(varying_.count());
    const Index second = (first + 1 + random.below(varying_.count() - 1)) % varying_.count();
    const auto gain = [&](const Rise& rise) {
      const Index base = first_rung(rise.criterion);
      return worth[base + rise.to] - worth[base + rise.from];
    };
    Rise lesser = random_rise(varying_[first], random);
    Rise greater = random_rise(varying_[second], random);
    if (gain(lesser) > gain(greater)) std::swap(lesser, greater);
    const bool keeps_start = random.below(2) == 0;
    const auto miss = [&](const Rise& rise) { return std::abs(gain(rise) - gain(lesser)); };
    for (Rise shorter = greater; shorter.from < shorter.to; keeps_start ? --shorter.to : ++shorter.from) {
      if (miss(shorter) < miss(greater)) greater = shorter;
    }
    // With one ramp, a rise is worth about the same anywhere, and moving it would only repeat the question.
    if (is_straight(greater.criterion)) greater = {greater.criterion, 0, greater.to - greater.from};
    if (lesser.criterion > greater.criterion) std::swap(lesser, greater);
    return {lesser, greater};
  }

  bool is_straight(Index j) const {
    const Scale<>& scale = problem_.feature_map().scales()[j];
    return scale.segments() == 1 && !scale.has_curve() && problem_.is_separable();
  }

  /// Mostly the whole ladder, since a wide gap is the easiest to judge.
  Rise random_rise(Index j, RandomStream& random) const {
    const Index last = ladders_[j].count() - 1;
    if (is_straight(j)) return {j, 0, random.below(4) > 0 ? last : last - random.below(ceil_div(last, 2))};
    const Index from = random.below(2) == 0 ? 0 : random.below(last);
    return {j, from, random.below(2) == 0 ? last : last - random.below(last - from)};
  }

  const AdditiveProblem& problem_;
  List<List<double>> ladders_;
  List<double> shared_;  // What both alternatives have where they do not differ.
  List<Index> varying_;
};

}  // namespace rankwise::detail
