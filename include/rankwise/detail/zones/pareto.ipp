#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/zones/pareto_sorter.hpp"
#include "rankwise/zones/pareto.hpp"

namespace rankwise::detail::pareto {

/// With fewer rows, the sieve costs more than it saves.
inline constexpr Index fewest_rows_to_sieve = 1000;

inline void validate(const Matrix& values, const ParetoOptions& options) {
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

inline Costs costs_of(const Matrix& values, const List<Direction>& directions) {
  Costs costs{values, List<double>(values.cols(), 1.0)};
  for (Index j = 0; j < directions.count(); ++j) {
    if (directions[j] == Direction::maximize) costs.signs[j] = -1;
  }
  return costs;
}

/// The best values that each row can take, and below them the worst.
inline Matrix corners_of(const Table& table) {
  Matrix corners(2 * table.rows(), table.columns());
  corners.topRows(table.rows()) = table.values();
  corners.bottomRows(table.rows()) = table.values();
  for (const auto& [place, cell] : table.uncertain_cells()) {
    if (!cell.is_redrawn()) continue;
    const auto [a, j] = place;
    const auto [low, high] = cell.support();
    const bool rises = table.criteria()[j].direction == Direction::maximize;
    corners(a, j) = rises ? high : low;
    corners(table.rows() + a, j) = rises ? low : high;
  }
  return corners;
}

}  // namespace rankwise::detail::pareto

namespace rankwise {

RANKWISE_INLINE ParetoFronts pareto_sort(const Matrix& values, const ParetoOptions& options) {
  using namespace detail::pareto;
  Watch watch{options.control};
  validate(values, options);
  const Costs costs = costs_of(values, options.directions);
  List<Index> rows;
  if (options.fronts == 1 && values.rows() > fewest_rows_to_sieve) {
    detail::run_vectorised(options.simd, Sieve{costs, strong_rows(costs), rows});
  } else {
    rows = detail::indices(values.rows());
  }
  ParetoFronts result{List<Index>(values.rows())};
  sort_into_fronts<PointSorter>({costs, rows, watch.threads()}, options.fronts, options.simd, watch, result);
  return result;
}

RANKWISE_INLINE ParetoFronts pareto_sort(const Table& table, ParetoOptions options) {
  using namespace detail::pareto;
  table.require_directions("a Pareto set");
  List<Direction> own;
  for (const Criterion& criterion : table.criteria()) own.push_back(criterion.direction);
  if (!options.directions.empty() && options.directions != own)
    detail::refuse("the directions differ from the table's own; leave them out, or sort its values()");
  options.directions = own;
  if (!table.has_distributions()) return pareto_sort(table.values(), options);

  Watch watch{options.control};
  validate(table.values(), options);
  const Matrix corners = corners_of(table);
  ParetoFronts result{List<Index>(table.rows())};
  sort_into_fronts<SpanSorter>({costs_of(corners, own), detail::indices(corners.rows()), watch.threads()},
                               options.fronts, options.simd, watch, result);
  options.control = watch.remaining();
  ParetoFronts on_average = pareto_sort(table.values(), options);
  result.on_average = std::move(on_average.front);
  if (result.stopped == Stopped::no) result.stopped = on_average.stopped;
  return result;
}

RANKWISE_INLINE List<Index> pareto_filter(const Matrix& values, const List<Direction>& directions) {
  return pareto_sort(values, {.directions = directions, .fronts = 1}).rows();
}

RANKWISE_INLINE List<Index> pareto_filter(const Table& table, const List<Direction>& directions) {
  return pareto_sort(table, {.directions = directions, .fronts = 1}).rows();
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
  List<Criterion> criteria = table.criteria();
  for (Index j = 0; j < table.columns(); ++j) {
    const Interval whole = table.range(j);
    if (criteria[j].declared_range() || criteria[j].scale.ratio || whole.low == whole.high) continue;
    criteria[j].scale.range = whole;
    criteria[j].scale.observed = false;
  }
  return {std::move(criteria), std::move(names), std::move(values), std::move(uncertain), table.options()};
}

RANKWISE_INLINE Table pareto_set(const Table& table) { return table_of(table, pareto_filter(table)); }

}  // namespace rankwise
