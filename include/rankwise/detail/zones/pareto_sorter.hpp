#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/zones/pareto_fronts.hpp"
#include "rankwise/detail/zones/pareto_sieve.hpp"
#include "rankwise/zones/pareto_result.hpp"

namespace rankwise::detail::pareto {

/// Some rows in lexicographic order, with each cost replaced by its rank.
struct RankedRows {
  Index objectives = 0;
  List<Index> rows;
  List<Rank> ranks;  ///< A row after another.

  RankedRows(const Costs& costs, const List<Index>& chosen, int threads)
      : objectives{std::max<Index>(2, costs.values.cols())},
        rows(chosen.count()),
        ranks(chosen.count() * objectives) {
    const Index count = chosen.count();
    List<List<Rank>> columns(costs.values.cols());
    List<Rank> order;
    const double work = 20.0 * static_cast<double>(ranks.size());
    parallel_for(columns.count(), threads_worth_starting(threads, work), [&](Index j) {
      List<double> values(count);
      for (Index k = 0; k < count; ++k) values[k] = costs(chosen[k], j);
      List<Rank> sorted = sorted_order(values);
      columns[j] = List<Rank>(count);
      for (Rank k = 1, rank = 0; k < sorted.size(); ++k) {
        rank += values[sorted[k]] != values[sorted[k - 1]] ? 1U : 0U;
        columns[j][sorted[k]] = rank;
      }
      if (j == 0) order = std::move(sorted);
    });
    const auto comes_first = [&](Rank a, Rank b) {
      for (const List<Rank>& column : columns) {
        if (column[a] != column[b]) return column[a] < column[b];
      }
      return false;
    };
    for (Index first = 0, end = 0; first < count; first = end) {
      while (end < count && columns[0][order[end]] == columns[0][order[first]]) ++end;
      if (end - first > 1) std::sort(order.begin() + first, order.begin() + end, comes_first);
    }
    for (Index k = 0; k < count; ++k) {
      rows[k] = chosen[order[k]];
      for (Index j = 0; j < columns.count(); ++j) ranks[k * objectives + j] = columns[j][order[k]];
    }
  }
};

inline constexpr Index rows_between_polls = 4096;

/// The first front that does not cover a point. No later one does, so it is found by bisection.
template <class Vectors, class Front>
[[gnu::always_inline]] inline Index first_open_front(List<Front>& fronts, const Rank* point) {
  Index front = 0;
  for (Index end = fronts.count(); front < end;) {
    const Index middle = (front + end) / 2;
    const bool is_covered = fronts[middle].template covers<Vectors>(point + 1);
    front = is_covered ? middle + 1 : front;
    end = is_covered ? end : middle;
  }
  return front;
}

/// Sorts rows that are one point each into at most `most` fronts.
template <class Front>
struct PointSorter {
  const RankedRows& ranked;
  Index most;
  Watch& watch;
  ParetoFronts& result;

  template <class Vectors>
  [[gnu::always_inline]] void run() const {
    const Index objectives = ranked.objectives;
    List<Front> fronts;
    for (Index k = 0; k < ranked.rows.count(); ++k) {
      if (k % rows_between_polls == 0 && !watch.keep_going("sorting", share(k, ranked.rows.count()))) break;
      const Rank* point = &ranked.ranks[k * objectives];
      if (k > 0 && point[0] == point[-objectives] &&
          std::equal(point, point + objectives, point - objectives)) {
        result.front[ranked.rows[k]] = result.front[ranked.rows[k - 1]];
        continue;
      }
      const Index front = first_open_front<Vectors>(fronts, point);
      if (front == most) continue;
      if (front == fronts.count()) fronts.emplace_back(objectives - 1, static_cast<Rank>(ranked.rows.size()));
      fronts[front].add(point + 1);
      result.front[ranked.rows[k]] = front + 1;
    }
    result.count = fronts.count();
  }
};

/// The same for rows that span a box each. `ranked` has every row's best corner, and then every row's worst.
/// A row finds its front with its best corner, and covers later rows with its worst.
template <class Front>
struct SpanSorter {
  const RankedRows& ranked;
  Index most;
  Watch& watch;
  ParetoFronts& result;

  template <class Vectors>
  [[gnu::always_inline]] void run() const {
    const Index objectives = ranked.objectives;
    const Index rows = result.front.count();
    List<Front> fronts;
    for (Index first = 0, end = 0, turn = 0; first < 2 * rows; first = end, ++turn) {
      if (turn % rows_between_polls == 0 && !watch.keep_going("sorting", share(first, 2 * rows))) break;
      const Rank* point = &ranked.ranks[first * objectives];
      while (end < 2 * rows && std::equal(point, point + objectives, &ranked.ranks[end * objectives])) ++end;
      // Equal corners do not dominate each other, so all find their front before any joins one.
      const Index open = first_open_front<Vectors>(fronts, point);
      for (Index k = first; k < end; ++k) {
        if (ranked.rows[k] >= rows || open == most) continue;
        if (open == fronts.count()) fronts.emplace_back(objectives - 1, static_cast<Rank>(2 * rows));
        result.front[ranked.rows[k]] = open + 1;
      }
      for (Index k = first; k < end; ++k) {
        const Index own = ranked.rows[k] < rows ? 0 : result.front[ranked.rows[k] - rows];
        if (own > 0 && !fronts[own - 1].template covers<Vectors>(point + 1)) fronts[own - 1].add(point + 1);
      }
    }
    result.count = fronts.count();
  }
};

/// Runs a sorter with the kind of front that suits the number of objectives.
template <template <class> class Sorter>
void sort_into_fronts(const RankedRows& ranked, Index most, SimdWidth simd, Watch& watch,
                      ParetoFronts& result) {
  if (ranked.objectives == 2) {
    Sorter<LowestRank>{ranked, most, watch, result}.template run<void>();
  } else if (ranked.objectives == 3) {
    Sorter<Staircase>{ranked, most, watch, result}.template run<void>();
  } else {
    run_vectorised(simd, Sorter<CoverTree>{ranked, most, watch, result});
  }
  result.stopped = watch.stopped();
}

}  // namespace rankwise::detail::pareto
