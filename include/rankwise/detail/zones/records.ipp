#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise {

RANKWISE_INLINE RecordColumn numeric(std::string name, List<double> values) {
  return {std::move(name), std::move(values)};
}

RANKWISE_INLINE RecordColumn categorical(std::string name, const Labels& cells) {
  RecordColumn column{std::move(name), {}};
  std::unordered_map<std::string_view, double> positions;
  for (const std::string& cell : cells) {
    if (cell.empty()) {
      detail::refuse("column ", detail::quote(column.name), ", record ", column.values.count() + 1,
                     ": the value is missing");
    }
    const auto [found, is_new] = positions.try_emplace(cell, static_cast<double>(positions.size()));
    if (is_new) column.levels.push_back(cell);
    column.values.push_back(found->second);
  }
  return column;
}

RANKWISE_INLINE Records::Records(List<RecordColumn> columns) : columns_{std::move(columns)} {
  if (columns_.empty() || columns_[0].values.empty()) detail::refuse("there are no records");
  limits::require(count() * columns_.count(), limits::matrix_cells, "cells");
  Labels names;
  for (const RecordColumn& column : columns_) {
    validate(column);
    names.push_back(column.name);
  }
  names_ = Names{"column", std::move(names)};
}

RANKWISE_INLINE const RecordColumn& Records::numeric_column(std::string_view name) const {
  const RecordColumn& found = column(name);
  if (found.is_categorical()) {
    detail::refuse("column ", detail::quote(found.name), " must hold numbers, but holds ",
                   detail::quote(found.levels[0]));
  }
  return found;
}

RANKWISE_INLINE void Records::validate(const RecordColumn& column) const {
  const std::string name = "column " + detail::quote(column.name);
  if (column.values.count() != count()) {
    detail::refuse(name, " has ", column.values.count(), " values for ", count(), " records");
  }
  const auto levels = static_cast<double>(column.levels.count());
  const auto bad = std::ranges::find_if_not(column.values, [&](double value) {
    return levels == 0 ? std::isfinite(value) : value >= 0 && value < levels && value == std::floor(value);
  });
  if (bad == column.values.end()) return;
  detail::refuse(name, ", record ", bad - column.values.begin() + 1, ": ", *bad,
                 levels == 0 ? " is missing or not finite" : " is not the position of a level");
}

}  // namespace rankwise
