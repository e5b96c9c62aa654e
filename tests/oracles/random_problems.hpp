#pragma once

#include <cstdint>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/random.hpp"

namespace rankwise::oracle {

/// Criteria c1, c2, ... on [0, 1], more is better, and alternatives a1, a2, ...
inline Table unit_table(Matrix values) {
  List<Criterion> criteria;
  Labels names;
  for (Index j = 1; j <= values.cols(); ++j)
    criteria.push_back(maximize(detail::concat("c", j), {.range = Interval{0, 1}}));
  for (Index a = 1; a <= values.rows(); ++a) names.push_back(detail::concat("a", a));
  return {std::move(criteria), std::move(names), std::move(values)};
}

/// Uniform values, or with `grid` steps only multiples of 1 / grid, which makes ties and degenerate vertices.
inline Table random_table(RandomStream& random, Index alternatives, Index criteria, Index grid = 0) {
  Matrix values(alternatives, criteria);
  for (Index k = 0; k < values.size(); ++k) {
    values.data()[k] = grid > 0 ? detail::share(random.below(grid + 1), grid) : random.uniform();
  }
  return unit_table(std::move(values));
}

inline Vector random_simplex_point(RandomStream& random, Index coordinates) {
  Vector point(coordinates);
  for (double& x : point) x = random.exponential();
  return point / point.sum();
}

/// Strict comparisons by a hidden function, between random pairs of which neither dominates. Fewer if those
/// are rare.
template <class Model>
Statements true_comparisons(RandomStream& random, const Table& table, const Model& model, Index count) {
  const AdditiveProblem bare{table, model};
  const Vector values = bare.features() * random_simplex_point(random, bare.parameters());
  Statements said;
  for (Index tries = 0; said.count() < count && tries < 100 * count; ++tries) {
    const Index a = random.below(table.rows());
    const Index b = random.below(table.rows());
    if (values[a] > values[b] + 1e-6 && bare.difference(a, b).minCoeff() < 0) {
      said.prefer(table.alternatives()[a], table.alternatives()[b]);
    }
  }
  return said;
}

template <class Model>
AdditiveProblem random_problem(std::uint64_t seed, Index alternatives, Index criteria, const Model& model,
                               Index comparisons) {
  RandomStream random{seed};
  const Table table = random_table(random, alternatives, criteria);
  return {table, model, true_comparisons(random, table, model, comparisons)};
}

/// Statements of every kind, which may well contradict each other.
inline Statements arbitrary_statements(RandomStream& random, const Table& table, Index count,
                                       bool with_ranks = false) {
  const auto alternative = [&] { return table.alternatives()[random.below(table.rows())]; };
  const auto criterion = [&] { return table.criterion_names()[random.below(table.columns())]; };
  Statements said;
  while (said.count() < count) {
    const Sense sense = List<Sense>{Sense::strict, Sense::strict, Sense::weak, Sense::equal}[random.below(4)];
    switch (random.below(with_ranks ? 10 : 7)) {
      case 0: said.weight_order({criterion(), criterion()}, sense); break;
      case 1: said.weights({{-1, criterion()}}, sense, -detail::share(random.below(4), 4)); break;
      case 2: said.intensity({alternative(), alternative(), sense, alternative(), alternative()}); break;
      case 7:
      case 8:
      case 9: {
        const Index best = random.below(2) == 0 ? 1 : 1 + random.below(table.rows());
        said.rank_between(alternative(), best, best + random.below(table.rows() - 1));
        break;
      }
      default: said.chain({alternative(), alternative()}, sense);
    }
  }
  return said;
}

}  // namespace rankwise::oracle
