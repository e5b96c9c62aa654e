#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/csv_grid.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::detail {

/// A file's cells as a rectangle that can be cut and turned. Each cell remembers its line.
struct Sheet {
  struct Cell {
    std::string text = {};
    Index line = 0;
  };

  struct Row {
    Index position = 0;  ///< Its line or, once the sheet is turned, its column in the file, from 1.
    List<Cell> cells = {};

    const std::string& operator[](Index column) const { return cells[column].text; }
    Index filled() const {
      return std::ranges::count_if(cells, [](const Cell& cell) { return !cell.text.empty(); });
    }
    /// The first cell of words or, if there is none, the first that is not empty.
    std::string label() const {
      const auto is_filled = [](const Cell& cell) { return !cell.text.empty(); };
      const auto is_words = [&](const Cell& cell) {
        return is_filled(cell) && !io::number_readings(cell.text).is_number();
      };
      auto first = std::ranges::find_if(cells, is_words);
      if (first == cells.end()) first = std::ranges::find_if(cells, is_filled);
      return first == cells.end() ? std::string{} : single_spaced(csv_layout::unguarded(first->text));
    }
  };

  List<Row> rows;
  List<Index> positions;  ///< Of the columns, as for a row.
  bool is_turned = false;

  Sheet() = default;

  /// The cells within two corners, less the rows and columns that are empty there.
  explicit Sheet(const CsvRows& all, CellAddress first = {}, CellAddress last = {}) {
    const auto holds = [](Index position, Index from, Index to) {
      return position >= from && (to == 0 || position <= to);
    };
    List<bool> is_used;
    for (Index row = 0; row < all.count(); ++row) {
      if (!holds(all.line(row), first.line, last.line)) continue;
      is_used.resize(static_cast<std::size_t>(std::max(is_used.count(), all.width(row))));
      for (Index c = 0; c < all.width(row); ++c) is_used[c] = is_used[c] || !all.cell(row, c).empty();
    }
    for (Index c = 0; c < is_used.count(); ++c) {
      if (is_used[c] && holds(c + 1, first.column, last.column)) positions.push_back(c + 1);
    }
    for (Index row = 0; row < all.count(); ++row) {
      if (!holds(all.line(row), first.line, last.line)) continue;
      limits::require((rows.count() + 1) * columns(), limits::rearranged_cells, "cells to rearrange");
      Row next{all.line(row)};
      for (const Index position : positions)
        next.cells.push_back({std::string{all.cell(row, position - 1)}, next.position});
      if (next.filled() > 0) rows.push_back(std::move(next));
    }
  }

  Index columns() const { return positions.count(); }

  /// "line 7" or "column C".
  std::string tag(const Row& row) const {
    return is_turned ? "column " + column_letters(row.position) : concat("line ", row.position);
  }

  void turn() {
    List<Row> turned;
    for (Index c = 0; c < columns(); ++c) {
      turned.push_back({positions[c]});
      for (Row& row : rows) turned.back().cells.push_back(std::move(row.cells[c]));
    }
    positions.clear();
    for (const Row& row : rows) positions.push_back(row.position);
    rows = std::move(turned);
    is_turned = !is_turned;
  }

  /// Moves the first row's cells one column on.
  void add_corner() { std::rotate(rows[0].cells.begin(), rows[0].cells.end() - 1, rows[0].cells.end()); }

  void erase_column(Index column) {
    for (Row& row : rows) row.cells.erase(row.cells.begin() + column);
    positions.erase(positions.begin() + column);
  }

  /// The first `most` rows.
  CsvRows packed(Index most = std::numeric_limits<Index>::max()) const {
    CsvRows out;
    for (Index r = 0; r < std::min(most, rows.count()); ++r) {
      out.open_row(rows[r].cells.front().line);
      for (const Cell& cell : rows[r].cells) out.add_cell(cell.text, cell.line);
      out.close_row();
    }
    return out;
  }
};

}  // namespace rankwise::detail
