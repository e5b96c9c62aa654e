#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "rankwise/additive/choice_model_result.hpp"
#include "rankwise/detail/additive/choice_data.hpp"
#include "rankwise/detail/tolerances.hpp"

// From a choice model's draws to the figures that people read.
namespace rankwise::detail::choice_summary {

inline double quantile(Vector& draws, double probability) {
  double* const at = draws.data() + std::lround(probability * static_cast<double>(draws.size() - 1));
  std::nth_element(draws.data(), at, draws.data() + draws.size());
  return *at;
}

inline Interval middle(Vector draws, double held) {
  return {quantile(draws, (1 - held) / 2), quantile(draws, (1 + held) / 2)};
}

inline constexpr double held_by_intervals = 0.95;
inline constexpr double held_among_people = 0.8;

inline Learned by_mean(const Vector& draws) { return {draws.mean(), middle(draws, held_by_intervals)}; }
inline Learned by_median(Vector draws) { return {quantile(draws, 0.5), middle(draws, held_by_intervals)}; }

/// A row of weights for each of `count` draws, whose coefficients come from coefficients_of(draw).
inline Matrix weights_in(const RowMatrix& weight_map, Index count,
                         const std::function<const double*(Index)>& coefficients_of) {
  Matrix weights(count, weight_map.rows());
  for (Index s = 0; s < count; ++s) {
    const Eigen::Map<const Vector> coefficients{coefficients_of(s), weight_map.cols()};
    for (Index j = 0; j < weights.cols(); ++j) weights(s, j) = weight_map.row(j).dot(coefficients);
    const double sharpness = weights.row(s).sum();
    for (double& weight : weights.row(s))
      weight = weight > tolerance::drift * sharpness ? weight / sharpness : 0;
  }
  return weights;
}

inline Chooser chooser(const ChoiceDraws& draws, Index person, const RowMatrix& weight_map,
                       const Table& table) {
  Chooser found{draws.named_people.count() > 0 ? draws.named_people[person] : ""};
  const Index count = draws.draws.count();
  const Matrix weights =
      weights_in(weight_map, count, [&](Index s) { return draws.coefficients(s, person).data(); });
  for (Index j = 0; j < weights.cols(); ++j) found.weights.push_back(by_mean(weights.col(j)));
  Vector mean = Vector::Zero(weight_map.cols());
  for (Index s = 0; s < count; ++s) mean += draws.function(s, person);
  found.values = draws.features.of_table().lazyProduct(mean) / static_cast<double>(count);
  found.ranking = ValueFunction<>::ranking_by(table, found.values);
  return found;
}

/// The share of a criterion's weight that one of its units brings on average. It is 0 if the criterion is
/// constant or not monotone.
inline double score_of_a_unit(const Scale<>& scale) {
  if (scale.is_constant()) return 0;
  const List<double>& points = scale.breakpoints();
  const double width = std::abs(points.back() - points.front());
  if (!scale.has_curve()) return 1 / width;
  double travelled = 0;
  for (Index k = 1; k < points.count(); ++k)
    travelled += std::abs(scale.ramp(0, points[k]) - scale.ramp(0, points[k - 1]));
  const double rise = std::abs(scale.ramp(0, points.back()) - scale.ramp(0, points.front()));
  return rise > travelled - rounding_tolerance ? rise / width : 0;
}

/// Those that rates can be given in, in the table's order. Levels make a poor currency, and so does a weight
/// that may be near 0, so those come last.
inline List<Index> currencies(const FeatureMap<>& map, const List<Learned>& weights) {
  constexpr Index most_for_all_pairs = 12;
  List<Index> found = indices(map.criteria());
  std::erase_if(
      found, [&](Index j) { return score_of_a_unit(map.scales()[j]) == 0 || weights[j].interval.low == 0; });
  std::ranges::stable_sort(found, {}, [&](Index j) {
    const bool is_vague = weights[j].interval.low < weights[j].value / 3;
    return (map.scales()[j].criterion().scale.levels.empty() ? 0 : 2) + (is_vague ? 1 : 0);
  });
  if (map.criteria() > most_for_all_pairs && !found.empty()) return {found[0]};
  return found;
}

/// Both matrices have a row of weights for each draw.
inline List<TradeOffRate> trade_offs(const FeatureMap<>& map, const List<Index>& paid_in,
                                     const Matrix& typical, const Matrix& mixture) {
  List<TradeOffRate> rates;
  for (const Index paid : paid_in) {
    for (Index j = 0; j < map.criteria(); ++j) {
      const double units = score_of_a_unit(map.scales()[j]) / score_of_a_unit(map.scales()[paid]);
      if (j == paid || units == 0) continue;
      const auto rates_in = [&](const Matrix& weights) {
        Vector ratios(weights.rows());
        for (Index s = 0; s < ratios.size(); ++s)
          ratios[s] = units * weights(s, j) / std::max(weights(s, paid), tolerance::drift);
        return ratios;
      };
      rates.push_back({map.scales()[j].criterion().name, map.scales()[paid].criterion().name,
                       by_median(rates_in(typical)), middle(rates_in(mixture), held_among_people)});
    }
  }
  return rates;
}

}  // namespace rankwise::detail::choice_summary
