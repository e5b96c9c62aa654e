#pragma once

#include <string>
#include <string_view>

#include "rankwise/io/csv_grid.hpp"

/// Rows that stand among the alternatives and are none. A name alone never settles it.
namespace rankwise::detail {

struct SpecialRow {
  enum Kind {
    weights,
    perhaps_weights,  ///< By its name, but not by its figures.
    directions,
    parameters,  ///< Thresholds and the like.
    summary,     ///< A sum, a mean or an extreme of the others.
    note,        ///< Words where the numbers belong.
  };

  Index row;
  Kind kind;
  std::string label;  ///< Its first cell of words.
};

/// Ascending by row. `columns` are those of numbers.
List<SpecialRow> special_rows(const io::CsvGrid& grid, const List<Index>& columns,
                              const Labels& real_alternatives);

/// Whether a cell is a number, or looks like an uncertain one. "Weight (%)" does not.
bool is_value(std::string_view cell);

/// The words of a label or heading in folded case, less its digits and punctuation.
Labels words_of(std::string_view label);

/// Whether a label is "Weight", "criteria weights (%)", "Gewichtung" or the like.
bool names_weights(std::string_view label);

/// Whether a label is "type", "min/max", "impact" or the like.
bool names_directions(std::string_view label);

/// Whether numbers add up to 1 or 100, as far as their rounding lets one tell.
bool adds_up_as_weights(const List<double>& numbers);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/special_rows.ipp"
#endif
