#pragma once

#include <algorithm>
#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/detail/sorted_order.hpp"

namespace rankwise::detail::pareto {

/// A matrix in which less is always better.
struct Costs {
  const Matrix& values;
  List<double> signs;

  double operator()(Index row, Index j) const { return signs[j] * values(row, j); }
};

/// Drops the rows that are worse on every objective than some strong row, which leaves few in most data.
struct Sieve {
  const Costs& costs;
  const List<double>& pivots;  ///< A row after another.
  List<Index>& rows;

  template <class Vectors>
  [[gnu::always_inline]] void run() const {
    using Doubles = typename Vectors::Doubles;
    using Longs = typename Vectors::Longs;
    constexpr Index width = Vectors::doubles;
    const Index count = costs.values.rows();
    const Index objectives = costs.values.cols();
    Index first = 0;
    for (; first + width <= count; first += width) {
      Longs beaten{};  // In the top bit, which a negative difference sets.
      for (Index p = 0; p < pivots.count(); p += objectives) {
        Longs worse = ~Longs{};
        for (Index j = 0; j < objectives; ++j) {
          Doubles values;
          load(values, costs.values.data() + j * count + first);
          const Doubles lead = pivots[p + j] - costs.signs[j] * values;
          Longs bits;
          load(bits, &lead);
          worse &= bits;
        }
        beaten |= worse;
      }
      for (Index k = 0; k < width; ++k) {
        if (beaten[k] >> 63 == 0) rows.push_back(first + k);
      }
    }
    for (; first < count; ++first) rows.push_back(first);
  }
};

/// Rows of a sample, chosen one by one for beating the most of what is left of it.
inline List<double> strong_rows(const Costs& costs) {
  const Index objectives = costs.values.cols();
  const Index size = std::min<Index>(2048, costs.values.rows() / 8);
  RowMatrix sample(size, objectives);
  List<double> volume(size, -1.0);  // Negative, to sort the largest first.
  RandomStream random{0};
  for (Index k = 0; k < size; ++k) {
    const Index row = random.below(costs.values.rows());
    for (Index j = 0; j < objectives; ++j) sample(k, j) = costs(row, j) + 0.0;  // -0 would beat 0.
  }
  for (Index j = 0; j < objectives; ++j) {
    List<double> column(size);
    for (Index k = 0; k < size; ++k) column[k] = sample(k, j);
    for (Index above = size; const std::uint32_t k : sorted_order(column)) volume[k] *= share(above--, size);
  }
  List<std::uint32_t> left = sorted_order(volume);
  List<double> pivots;
  constexpr int most_pivots = 16;
  for (int tries = 0; tries < most_pivots; ++tries) {
    if (left.empty()) break;
    const double* pivot = &sample(left[0], 0);
    left.erase(left.begin());
    const auto beaten = std::erase_if(left, [&](std::uint32_t k) {
      bool is_worse = true;
      for (Index j = 0; j < objectives; ++j) is_worse &= pivot[j] < sample(k, j);
      return is_worse;
    });
    if (beaten > 2) pivots.insert(pivots.end(), pivot, pivot + objectives);
  }
  return pivots;
}

}  // namespace rankwise::detail::pareto
