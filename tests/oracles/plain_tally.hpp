#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "oracles/random_problems.hpp"

namespace rankwise::oracle {

struct PlainIndices {
  RowMatrix rai;
  RowMatrix pwi;
};

/// Each alternative's rank in one draw, from 0, by std::sort. `order` holds the alternatives in any order.
inline void plain_ranks_in_draw(const double* values, List<int>& order, List<int>& rank_of) {
  std::ranges::sort(order, [&](int a, int b) { return values[a] > values[b]; });
  for (int k = 0; k < order.count(); ++k) {
    const bool tied = k > 0 && values[order[k]] == values[order[k - 1]];
    rank_of[order[k]] = tied ? rank_of[order[k - 1]] : k;
  }
}

/// Adds one draw to an n × n matrix of wins. It is a baseline too, and GCC vectorises it only at -O3.
#ifndef __clang__
[[gnu::optimize("O3")]]
#endif
inline void
add_plain_wins(const int* rank_of, Index n, int* wins) {
  for (Index a = 0; a < n; ++a) {
    const int mine = rank_of[a];
    for (Index b = 0; b < n; ++b) wins[a * n + b] += mine < rank_of[b] ? 1 : 0;
  }
}

/// std::sort and a plain count, over draws of the alternatives' values, a row each.
inline PlainIndices plain_tally(const RowMatrix& values) {
  const Index n = values.cols();
  using Counts = Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  Counts ranks = Counts::Zero(n, n);
  Counts wins = Counts::Zero(n, n);
  List<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  List<int> rank_of(n);
  for (Index s = 0; s < values.rows(); ++s) {
    plain_ranks_in_draw(&values(s, 0), order, rank_of);
    for (Index a = 0; a < n; ++a) ++ranks(a, rank_of[a]);
    add_plain_wins(rank_of.data(), n, wins.data());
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
