#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE Table::Table(List<Criterion> criteria, const List<Alternative>& rows)
    : criteria_{std::move(criteria)} {
  Labels names;
  values_.resize(rows.count(), criteria_.count());
  for (Index a = 0; a < rows.count(); ++a) {
    if (rows[a].values.count() != criteria_.count()) {
      detail::refuse("alternative ", detail::quote(rows[a].name), " has ", rows[a].values.count(),
                     " values for ", criteria_.count(), " criteria");
    }
    names.push_back(rows[a].name);
    for (Index j = 0; j < criteria_.count(); ++j) values_(a, j) = rows[a].values[j];
  }
  validate(std::move(names));
}

RANKWISE_INLINE Table::Table(List<Criterion> criteria, Labels alternatives, Matrix values,
                             UncertainCells uncertain)
    : criteria_{std::move(criteria)}, values_{std::move(values)}, uncertain_{std::move(uncertain)} {
  validate(std::move(alternatives));
}

RANKWISE_INLINE const UncertainValue* Table::uncertain(Index alternative, Index criterion) const {
  const auto found = uncertain_.find({alternative, criterion});
  return found == uncertain_.end() ? nullptr : &found->second;
}

RANKWISE_INLINE bool Table::has_distributions() const {
  return std::ranges::any_of(uncertain_, [](const auto& cell) { return cell.second.is_redrawn(); });
}

RANKWISE_INLINE Interval Table::range(Index criterion) const {
  const auto declared = criteria_[criterion].declared_range();
  return declared ? *declared : observed_range(criterion);
}

RANKWISE_INLINE Interval Table::observed_range(Index criterion) const {
  Interval seen{infinity, -infinity};
  for (Index a = 0; a < rows(); ++a) {
    const Interval span = observed_span(a, criterion);
    seen = {std::min(seen.low, span.low), std::max(seen.high, span.high)};
  }
  return seen;
}

RANKWISE_INLINE Interval Table::observed_span(Index alternative, Index criterion) const {
  const double value = values_(alternative, criterion);
  const UncertainValue* cell = uncertain(alternative, criterion);
  const Interval span = cell != nullptr ? cell->span() : Interval{value, value};
  return {std::min(span.low, value), std::max(span.high, value)};
}

RANKWISE_INLINE Labels Table::uninformative_criteria() const {
  Labels constant;
  for (Index j = 0; j < columns(); ++j) {
    if (const Interval seen = observed_range(j); seen.low == seen.high) constant.push_back(criteria_[j].name);
  }
  return constant;
}

RANKWISE_INLINE Table Table::without(const List<Index>& withdrawn) const {
  List<bool> is_kept(rows(), true);
  for (const Index a : withdrawn) {
    if (a < 0 || a >= rows()) detail::refuse("the table has no row ", a);
    is_kept[a] = false;
  }
  List<Index> kept = detail::indices(rows());
  std::erase_if(kept, [&](Index a) { return !is_kept[a]; });
  Labels names;
  Matrix cells(kept.count(), columns());
  UncertainCells uncertain_cells;
  for (Index row = 0; row < kept.count(); ++row) {
    names.push_back(alternatives_[kept[row]]);
    for (Index j = 0; j < columns(); ++j) {
      cells(row, j) = values_(kept[row], j);
      if (const UncertainValue* cell = uncertain(kept[row], j))
        uncertain_cells.emplace(std::pair{row, j}, *cell);
    }
  }
  List<Criterion> scales = criteria_;
  for (Index j = 0; j < columns(); ++j) {
    if (range_sources_[j] != RangeSource::declared) scales[j].scale.levels.clear();
  }
  Table rest{std::move(scales), std::move(names), std::move(cells), std::move(uncertain_cells)};
  rest.range_sources_ = range_sources_;
  // Levels that were taken anew are named after their old positions, so they get their old names back.
  for (Index j = 0; j < columns(); ++j) {
    Labels& levels = rest.criteria_[j].scale.levels;
    if (levels.empty() || range_sources_[j] == RangeSource::declared) continue;
    for (Index row = 0; row < kept.count(); ++row) {
      levels[static_cast<Index>(rest.values_(row, j))] =
          criteria_[j].scale.levels[static_cast<Index>(values_(kept[row], j))];
    }
  }
  return rest;
}

RANKWISE_INLINE void Table::validate(Labels alternatives) {
  if (criteria_.empty()) detail::refuse("the table has no criteria");
  if (alternatives.empty()) detail::refuse("the table has no alternatives");
  if (rows() != alternatives.count() || columns() != criteria_.count()) {
    detail::refuse("the values are ", rows(), " by ", columns(), ", but there are ", alternatives.count(),
                   " alternatives and ", criteria_.count(), " criteria");
  }
  limits::require(rows(), limits::alternatives, "alternatives");
  limits::require(columns(), limits::criteria, "criteria");
  alternatives_ = Names{"alternative", std::move(alternatives)};
  Labels names;
  for (const Criterion& criterion : criteria_) names.push_back(criterion.name);
  criterion_names_ = Names{"criterion", std::move(names)};
  for (const auto& [place, cell] : uncertain_) take_mean(place.first, place.second, cell);
  for (Index j = 0; j < columns(); ++j) {
    validate_column(j);
    range_sources_.push_back(criteria_[j].declared_range() ? RangeSource::declared
                             : criteria_[j].scale.observed ? RangeSource::observed
                                                           : RangeSource::absent);
    if (criteria_[j].scale.ordinal && criteria_[j].scale.levels.empty()) turn_into_levels(j);
  }
}

RANKWISE_INLINE void Table::refuse_cell(Index a, Index j, const std::string& cause) const {
  detail::refuse("alternative ", detail::quote(alternatives_[a]), ", criterion ",
                 detail::quote(criteria_[j].name), ": ", cause);
}

RANKWISE_INLINE void Table::take_mean(Index a, Index j, const UncertainValue& cell) {
  if (a < 0 || a >= rows() || j < 0 || j >= columns())
    detail::refuse("the table has no cell (", a, ", ", j, ")");
  const Criterion& criterion = criteria_[j];
  if (const auto fault = fault_of(criterion, cell)) refuse_cell(a, j, *fault);
  if (cell.family() == UncertainValue::Family::draws) {
    if (joint_draws_ == 0) joint_draws_ = cell.numbers().count();
    if (joint_draws_ != cell.numbers().count())
      refuse_cell(a, j, detail::concat("it has ", cell.text(), ", but another cell has ", joint_draws_));
  }
  values_(a, j) = cell.mean();
}

RANKWISE_INLINE void Table::turn_into_levels(Index j) {
  Criterion& criterion = criteria_[j];
  const double sign = criterion.direction == Direction::maximize ? 1 : -1;
  std::map<double, double> positions;
  for (Index a = 0; a < rows(); ++a) positions[sign * values_(a, j)] = 0;
  criterion.scale.ordinal = positions.size() > 1;
  if (!criterion.scale.ordinal) return;
  for (auto& [value, position] : positions) {
    position = static_cast<double>(criterion.scale.levels.count());
    criterion.scale.levels.push_back(detail::concat(sign * value));
  }
  for (Index a = 0; a < rows(); ++a) values_(a, j) = positions[sign * values_(a, j)];
  criterion.direction = Direction::maximize;
  criterion.scale.observed = false;  // It has levels now.
}

RANKWISE_INLINE void Table::validate_column(Index j) const {
  const Criterion& criterion = criteria_[j];
  criterion.validate();
  for (Index a = 0; a < rows(); ++a) {
    if (const auto fault = criterion.fault_of(values_(a, j))) refuse_cell(a, j, *fault);
  }
  if (const Interval ends = range(j); !std::isfinite(ends.high - ends.low)) {
    detail::refuse("criterion ", detail::quote(criterion.name), ": its values are too far apart to subtract");
  }
}

}  // namespace rankwise
