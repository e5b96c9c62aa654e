#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/zones/pareto_fronts.hpp"
#include "rankwise/detail/zones/pareto_sieve.hpp"
#include "rankwise/zones/pareto.hpp"

namespace rankwise {

RANKWISE_INLINE List<Index> ParetoFronts::rows(Index number) const {
  List<Index> found;
  for (Index i = 0; i < front.count(); ++i) {
    if (front[i] == number) found.push_back(i);
  }
  return found;
}

}  // namespace rankwise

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

/// A row that a front does not dominate is dominated by no later one, so its front is found by bisection.
template <class Front>
struct FrontSorter {
  const RankedRows& ranked;
  Index most;
  Watch& watch;
  ParetoFronts& result;

  template <class Vectors>
  [[gnu::always_inline]] void run() const {
    const Index objectives = ranked.objectives;
    List<Front> fronts;
    for (Index k = 0; k < ranked.rows.count(); ++k) {
      if (k % 4096 == 0 && !watch.keep_going("sorting", share(k, ranked.rows.count()))) break;
      const Rank* point = &ranked.ranks[k * objectives];
      if (k > 0 && point[0] == point[-objectives] &&
          std::equal(point, point + objectives, point - objectives)) {
        result.front[ranked.rows[k]] = result.front[ranked.rows[k - 1]];
        continue;
      }
      Index front = 0;
      for (Index end = fronts.count(); front < end;) {
        const Index middle = (front + end) / 2;
        const bool is_covered = fronts[middle].template covers<Vectors>(point + 1);
        front = is_covered ? middle + 1 : front;
        end = is_covered ? end : middle;
      }
      if (front == most) continue;
      if (front == fronts.count()) fronts.emplace_back(objectives - 1, static_cast<Rank>(ranked.rows.size()));
      fronts[front].add(point + 1);
      result.front[ranked.rows[k]] = front + 1;
    }
    result.count = fronts.count();
  }
};

RANKWISE_INLINE void validate(const Matrix& values, const ParetoOptions& options) {
  if (values.cols() == 0) refuse("there are no objectives");
  limits::require(values.size(), limits::matrix_cells, "cells");
  limits::require(values.cols(), limits::criteria, "objectives");
  if (!options.directions.empty() && options.directions.count() != values.cols()) {
    refuse("there are ", options.directions.count(), " directions for ", values.cols(), " objectives");
  }
  if (options.fronts < 1) refuse("the number of fronts must be at least 1, not ", options.fronts);
  if (std::isfinite(values.sum())) return;
  for (Index k = 0; k < values.size(); ++k) {
    if (std::isfinite(values.data()[k])) continue;
    refuse("row ", k % values.rows() + 1, ", objective ", k / values.rows() + 1, ": ", values.data()[k],
           " is not a finite number");
  }
}

}  // namespace rankwise::detail::pareto

namespace rankwise {

RANKWISE_INLINE ParetoFronts pareto_sort(const Matrix& values, const ParetoOptions& options) {
  using namespace detail::pareto;
  Watch watch{options.control};
  validate(values, options);
  Costs costs{values, List<double>(values.cols(), 1.0)};
  for (Index j = 0; j < options.directions.count(); ++j) {
    if (options.directions[j] == Direction::maximize) costs.signs[j] = -1;
  }
  List<Index> rows;
  if (options.fronts == 1 && values.rows() > 1000) {
    detail::run_vectorised(options.simd, Sieve{costs, strong_rows(costs), rows});
  } else {
    rows = detail::indices(values.rows());
  }
  const RankedRows ranked{costs, rows, watch.threads()};
  ParetoFronts result{List<Index>(values.rows())};
  if (values.cols() <= 2) {
    FrontSorter<LowestRank>{ranked, options.fronts, watch, result}.run<void>();
  } else if (values.cols() == 3) {
    FrontSorter<Staircase>{ranked, options.fronts, watch, result}.run<void>();
  } else {
    detail::run_vectorised(options.simd, FrontSorter<CoverTree>{ranked, options.fronts, watch, result});
  }
  result.stopped = watch.stopped();
  return result;
}

RANKWISE_INLINE ParetoFronts pareto_sort(const Table& table, ParetoOptions options) {
  options.directions.clear();
  for (const Criterion& criterion : table.criteria()) options.directions.push_back(criterion.direction);
  return pareto_sort(table.values(), options);
}

RANKWISE_INLINE Table table_of(const Table& table, const List<Index>& rows) {
  Labels names;
  UncertainCells uncertain;
  Matrix values(rows.count(), table.columns());
  for (Index k = 0; k < rows.count(); ++k) {
    if (rows[k] < 0 || rows[k] >= table.rows()) detail::refuse("the table has no row ", rows[k]);
    names.push_back(table.alternatives()[rows[k]]);
    for (Index j = 0; j < table.columns(); ++j) {
      values(k, j) = table.values()(rows[k], j);
      if (const UncertainValue* cell = table.uncertain(rows[k], j)) uncertain.emplace(std::pair{k, j}, *cell);
    }
  }
  return {table.criteria(), std::move(names), std::move(values), std::move(uncertain)};
}

RANKWISE_INLINE Table pareto_set(const Table& table) { return table_of(table, pareto_filter(table)); }

}  // namespace rankwise
