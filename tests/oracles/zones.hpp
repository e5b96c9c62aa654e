#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise::oracle {

using Point = List<double>;

/// Inputs x0, x1, ..., uniform from 0 to 1, and y = outcome(point, random).
inline Records random_records(std::uint64_t seed, Index count, Index inputs,
                              const std::function<double(const Point&, RandomStream&)>& outcome) {
  List<RecordColumn> columns;
  for (Index j = 0; j <= inputs; ++j) {
    columns.push_back(numeric(j < inputs ? detail::concat('x', j) : "y", List<double>(count)));
  }
  RandomStream random{seed};
  Point point(inputs);
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < inputs; ++j) columns[j].values[i] = point[j] = random.uniform();
    columns[inputs].values[i] = outcome(point, random);
  }
  return Records{std::move(columns)};
}

/// y is 1 for 90% of the records with 0.2 <= x0 <= 0.7, x1 >= 0.5 and x2 <= 0.5, and for 3% of the others.
inline Records planted_records(std::uint64_t seed, Index count, Index inputs) {
  return random_records(seed, count, inputs, [](const Point& x, RandomStream& random) {
    return random.uniform() < (x[0] >= 0.2 && x[0] <= 0.7 && x[1] >= 0.5 && x[2] <= 0.5 ? 0.9 : 0.03);
  });
}

inline double sum_over(const List<Index>& rows, const List<double>& values) {
  double sum = 0;
  for (const Index i : rows) sum += values[i];
  return sum;
}

/// PRIM's peeling, after Friedman and Fisher: cut 5% off whichever side leaves the highest mean, down to a
/// support of 5%. The last column is y. Gives that mean.
inline double plain_peeling(const Records& records) {
  const List<double>& y = records.columns().back().values;
  List<Index> rows = detail::indices(records.count());
  for (Index cut = 0; rows.count() - (cut = detail::ceil_div(rows.count(), 20)) >= records.count() / 20;) {
    List<Index> best;
    double most = -infinity;
    for (Index side = 0; side < 2 * (records.columns().count() - 1); ++side) {
      const List<double>& x = records.columns()[side / 2].values;
      List<Index> kept = rows;
      std::ranges::nth_element(kept, kept.end() - cut, {},
                               [&](Index i) { return side % 2 == 0 ? x[i] : -x[i]; });
      kept.erase(kept.end() - cut, kept.end());
      if (const double sum = sum_over(kept, y); sum > most) {
        most = sum;
        best = std::move(kept);
      }
    }
    rows = std::move(best);
  }
  return sum_over(rows, y) / static_cast<double>(rows.size());
}

/// The sizes of the leaves, from left to right, of a Gini tree that sorts each input in each node. The last
/// column is y, 0 or 1.
inline List<Index> plain_tree(const Records& records, List<Index> rows, Index min_leaf, int depth) {
  const List<double>& y = records.columns().back().values;
  const double good = sum_over(rows, y);
  const auto size = static_cast<double>(rows.size());
  double least = good * (size - good) / size - 1e-9;
  List<Index> best;
  Index best_cut = 0;
  for (Index j = 0; depth > 0 && j + 1 < records.columns().count(); ++j) {
    const List<double>& x = records.columns()[j].values;
    std::ranges::sort(rows, {}, [&](Index i) { return x[i]; });
    double left = 0;
    bool is_best = false;
    for (Index cut = 1; cut <= rows.count() - min_leaf; ++cut) {
      left += y[rows[cut - 1]];
      const auto n = static_cast<double>(cut);
      const double impurity = left * (n - left) / n + (good - left) * (size - n - good + left) / (size - n);
      if (cut < min_leaf || x[rows[cut - 1]] == x[rows[cut]] || impurity >= least) continue;
      least = impurity - 1e-9;
      best_cut = cut;
      is_best = true;
    }
    if (is_best) best = rows;
  }
  if (best.empty()) return {rows.count()};
  List<Index> sizes = plain_tree(records, {best.begin(), best.begin() + best_cut}, min_leaf, depth - 1);
  for (const Index leaf : plain_tree(records, {best.begin() + best_cut, best.end()}, min_leaf, depth - 1))
    sizes.push_back(leaf);
  return sizes;
}

/// The most good records in any box on x0 and x1 with a density and a size, by trying them all.
inline double most_good_in_a_box(const Records& records, double density, Index min_records) {
  const List<double>&x0 = records.column("x0").values, &x1 = records.column("x1").values,
        &y = records.column("y").values;
  List<Index> order = detail::indices(records.count());
  std::ranges::sort(order, {}, [&](Index i) { return x1[i]; });
  double most = 0;
  for (const double low : x0) {
    for (const double high : x0) {
      List<Index> strip = order;
      std::erase_if(strip, [&](Index i) { return x0[i] < low || x0[i] > high; });
      for (Index first = 0; first < strip.count(); ++first) {
        double good = 0;
        for (Index size = 1; first + size <= strip.count(); ++size) {
          good += y[strip[first + size - 1]];
          if (size >= min_records && good >= density * static_cast<double>(size) - 1e-9)
            most = std::max(most, good);
        }
      }
    }
  }
  return most;
}

/// Zitzler, Deb and Thiele's first problem, on variables from 0 to 1. Its front is f2 = 1 − √f1.
inline List<double> zdt1(const Vector& x) {
  const double g = 1 + 9 * (x.sum() - x[0]) / static_cast<double>(x.size() - 1);
  return {x[0], g * (1 - std::sqrt(x[0] / g))};
}

}  // namespace rankwise::oracle
