#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/faults.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/number_columns.hpp"

namespace rankwise::detail {

/// Reads a column's cells, and keeps the first row of each kind that bears on its format.
class NumberColumn {
 public:
  NumberColumn(const io::CsvGrid& grid, Index column) : grid_{&grid}, column_{column} {}

  /// The cell's value, taken with a decimal point if both marks would do.
  double read(Index row, std::string_view cell, bool (*skip)(std::string_view)) {
    const io::NumberReadings readings = io::number_readings(cell);
    if (!readings.is_number() && skip != nullptr && skip(cell)) return 0;
    if (cell.empty()) refuse(grid_->place(row, column_), ": the cell is empty");
    if (!readings.is_number())
      refuse_cell(row, spreadsheet_error(cell).empty() ? "is not a finite number" : spreadsheet_error(cell));
    const auto& [point, comma, unit] = readings;
    if (point != comma) note(!comma ? needs_point_ : !point ? needs_comma_ : ambiguous_, row);
    if (needs_point_ && needs_comma_ && (row == needs_point_ || row == needs_comma_)) {
      refuse_mix(row, row == needs_point_ ? *needs_comma_ : *needs_point_, "decimal mark");
    }
    const double value = point ? *point : *comma;
    check_unit(row, unit, value);
    return value;
  }

  bool needs(char mark) const { return (mark == ',' ? needs_comma_ : needs_point_).has_value(); }
  bool is_ambiguous() const { return ambiguous_.has_value(); }
  std::string_view unit() const { return unit_; }

  /// The mark that is stated, or else that the column needs, or else that of the rest of the file.
  char decimal_mark(std::optional<char> stated, std::optional<char> of_file) const {
    if (stated) {
      if (const auto row = stated == ',' ? needs_point_ : needs_comma_) {
        refuse_cell(*row, concat("does not fit the stated decimal mark '", *stated, "'"));
      }
      return *stated;
    }
    if (needs_comma_) return ',';
    if (needs_point_ || !ambiguous_) return '.';
    if (of_file) return *of_file;
    // Plain CSV has decimal points. Any other file may come from where 1.234 is over a thousand.
    if (grid_->layout().separator != ',') refuse_ambiguous(*ambiguous_);
    for (Index row = *ambiguous_; row < grid_->rows(); ++row) {
      const std::string_view cell = grid_->cell(row, column_);
      if (cell.find(',') != std::string_view::npos && io::number_readings(cell).is_number())
        refuse_ambiguous(row);
    }
    return '.';
  }

 private:
  static void note(std::optional<Index>& first, Index row) {
    if (!first) first = row;
  }

  /// One currency may stand beside bare numbers. A percent may not, since 0.3 might be 30% or 0.3%.
  void check_unit(Index row, std::string_view unit, double value) {
    if (!unit.empty()) {
      if (with_unit_ && unit != unit_) refuse_mix(row, *with_unit_, "unit");
      note(with_unit_, row);
      unit_ = unit;
    } else if (value != 0) {
      note(bare_, row);
    }
    if (bare_ && unit_ == "%" && (row == bare_ || row == with_unit_))
      refuse_mix(row, row == bare_ ? *with_unit_ : *bare_, "unit");
  }

  [[noreturn]] void refuse_cell(Index row, std::string_view cause) const {
    refuse(grid_->place(row, column_), ": ", quote(grid_->cell(row, column_)), " ", cause);
  }

  [[noreturn]] void refuse_mix(Index row, Index other, std::string_view what) const {
    refuse_cell(row, concat("and ", quote(grid_->cell(other, column_)), " on line ", grid_->line(other),
                            " differ in their ", what, "; write the whole column one way"));
  }

  [[noreturn]] void refuse_ambiguous(Index row) const {
    const io::NumberReadings readings = io::number_readings(grid_->cell(row, column_));
    refuse_cell(row, concat("may be ", *readings.with_point, " or ", *readings.with_comma,
                            ", and the other numbers do not settle it; save it without thousands separators "
                            "or with a fourth decimal, or state the decimal_mark"));
  }

  const io::CsvGrid* grid_;
  Index column_;
  std::string_view unit_;
  std::optional<Index> needs_point_, needs_comma_, ambiguous_, with_unit_, bare_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE NumberColumns read_numbers(const CsvGrid& grid, const List<Index>& columns,
                                           const NumberOptions& options) {
  const auto stated = options.decimal_mark;
  if (stated && stated != '.' && stated != ',') detail::refuse("the decimal mark must be '.' or ','");
  detail::at_place(grid.source(),
                   [&] { limits::require(grid.rows() * columns.count(), limits::matrix_cells, "cells"); });

  NumberColumns numbers{Matrix(grid.rows(), columns.count()), {}};
  List<detail::NumberColumn> readers;
  for (const Index column : columns) readers.emplace_back(grid, column);
  detail::Faults faults;
  for (Index row = 0; row < grid.rows() && !faults.is_full(); ++row) {
    for (Index j = 0; j < columns.count(); ++j) {
      const std::string_view cell = grid.cell(row, columns[j]);
      faults.attempt([&] { numbers.values(row, j) = readers[j].read(row, cell, options.skip); });
    }
  }
  faults.refuse_any();

  const auto any_needs = [&](char mark) {
    return std::ranges::any_of(readers, [&](const auto& reader) { return reader.needs(mark); });
  };
  std::optional<char> of_file;
  if (any_needs('.') != any_needs(',')) of_file = any_needs('.') ? '.' : ',';
  numbers.settled_mark = stated ? stated : of_file;
  for (Index j = 0; j < columns.count(); ++j) {
    numbers.units.emplace_back(readers[j].unit());
    if (readers[j].decimal_mark(stated, of_file) != ',') continue;
    numbers.decimal_mark = ',';
    if (!readers[j].is_ambiguous()) continue;
    for (Index row = 0; row < grid.rows(); ++row) {
      const std::string_view cell = grid.cell(row, columns[j]);
      numbers.values(row, j) = number_readings(cell).with_comma.value_or(0);
    }
  }
  return numbers;
}

}  // namespace rankwise::io
