#pragma once

#include <algorithm>
#include <cstdint>

#include "oracles/random_problems.hpp"

namespace rankwise::oracle {

struct PlainIndices {
  RowMatrix rai;
  RowMatrix pwi;
};

/// std::sort and a plain count, over draws of the alternatives' values, a row each.
inline PlainIndices plain_tally(const RowMatrix& values) {
  const Index n = values.cols();
  using Counts = Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  Counts ranks = Counts::Zero(n, n);
  Counts wins = Counts::Zero(n, n);
  List<Index> order = detail::indices(n);
  Eigen::RowVectorXi rank_of(n);
  for (Index s = 0; s < values.rows(); ++s) {
    std::ranges::sort(order, [&](Index a, Index b) { return values(s, a) > values(s, b); });
    for (Index k = 0; k < n; ++k) {
      const bool tied = k > 0 && values(s, order[k]) == values(s, order[k - 1]);
      rank_of[order[k]] = tied ? rank_of[order[k - 1]] : static_cast<int>(k);
      ++ranks(order[k], rank_of[order[k]]);
    }
    for (Index a = 0; a < n; ++a) {
      const int mine = rank_of[a];
      for (Index b = 0; b < n; ++b) wins(a, b) += mine < rank_of[b] ? 1 : 0;
    }
  }
  const auto draws = static_cast<double>(values.rows());
  return {ranks.cast<double>() / draws, wins.cast<double>() / draws};
}

/// Exact uniform draws, a row each, from a full-dimensional part of the simplex.
inline RowMatrix rejection_sample(const Polytope& polytope, Index count, std::uint64_t seed) {
  RandomStream random{seed};
  RowMatrix points(count, polytope.coordinates());
  for (Index kept = 0; kept < count;) {
    const Vector point = random_simplex_point(random, polytope.coordinates());
    if (polytope.contains(point, 1e-14)) points.row(kept++) = point;
  }
  return points;
}

}  // namespace rankwise::oracle
