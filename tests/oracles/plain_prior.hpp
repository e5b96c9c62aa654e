#pragma once

#include <algorithm>
#include <cmath>

#include "oracles/plain_tally.hpp"

namespace rankwise::oracle {

/// The default prior's shape under the general model, on [0, 1]: what it adds between neighbouring `values`.
inline Vector general_shape(RandomStream& random, const List<double>& values, const List<double>& named) {
  List<double> knots{0};
  List<double> heights{0};
  const Vector rises = random_simplex_point(random, 8);
  for (int i = 0; i < 8; ++i) {
    List<double> ends{(i + 1) / 8.0};
    for (const double value : named) {
      if (value > i / 8.0 && value < ends[0] && std::ranges::count(ends, value) == 0) ends.push_back(value);
    }
    std::ranges::sort(ends);
    const Vector parts = random_simplex_point(random, ends.count());
    for (Index k = 0; k < ends.count(); ++k) {
      knots.push_back(ends[k]);
      heights.push_back(heights.back() + rises[i] * parts[k]);
    }
  }
  const auto height_at = [&](double value) {
    const Index k = std::max<Index>(1, std::ranges::lower_bound(knots, value) - knots.begin());
    return std::lerp(heights[k - 1], heights[k], (value - knots[k - 1]) / (knots[k] - knots[k - 1]));
  };
  Vector shape(values.count() - 1);
  for (Index k = 0; k < shape.size(); ++k) shape[k] = height_at(values[k + 1]) - height_at(values[k]);
  return shape;
}

/// One θ from the default prior, for a table made by unit_table() whose first `named` rows are in statements.
inline Vector default_prior_draw(RandomStream& random, const AdditiveProblem& problem, Index named = 0) {
  const FeatureMap<>& map = problem.feature_map();
  const Vector weights = random_simplex_point(random, map.criteria());
  Vector theta(problem.parameters());
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    List<double> values;
    for (Index a = 0; a < named; ++a) values.push_back(problem.table().values()(a, j));
    theta.segment(map.first_parameter(j), scale.segments()) =
        weights[j] * (map.kind() == FeatureMap<>::Kind::stepwise
                          ? general_shape(random, scale.breakpoints(), values)
                          : random_simplex_point(random, scale.segments()));
  }
  return theta;
}

struct Rejection {
  PlainIndices indices;
  Vector mean;
  double share = 0;
};

/// Keeps `count` draws that meet the statements, ranks included, and each equality to within `epsilon`.
template <class Draw>
Rejection by_rejection(const AdditiveProblem& problem, Index count, const Draw& draw, double epsilon = 0) {
  RowMatrix values(count, problem.alternatives());
  Vector sum = Vector::Zero(problem.parameters());
  Index tried = 0;
  for (Index kept = 0; kept < count; ++tried) {
    const Vector theta = draw();
    const auto holds = [&](const PreferenceRow& row) {
      double gap = -row.value;
      for (const auto& [k, coefficient] : row.terms) gap += coefficient * theta[k];
      return row.sense == Sense::equal ? std::abs(gap) < epsilon : gap >= 0;
    };
    if (!std::ranges::all_of(problem.rows(), holds)) continue;
    values.row(kept) = problem.features() * theta;
    const auto is_met = [&](const RankRow& row) {
      const Index rank = 1 + (values.row(kept).array() > values(kept, row.alternative)).count();
      return row.best <= rank && rank <= row.worst;
    };
    if (!std::ranges::all_of(problem.rank_rows(), is_met)) continue;
    sum += theta;
    ++kept;
  }
  return {plain_tally(values), sum / static_cast<double>(count), detail::share(count, tried)};
}

}  // namespace rankwise::oracle
