#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/criterion.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise::detail {

/// Reads "min", "Max", "minimise" and the like.
inline std::optional<Direction> direction_named(std::string_view word) {
  const std::string lower = lowercase(trim_typed(word));
  if (lower == "min" || lower == "minimize" || lower == "minimise") return Direction::minimize;
  if (lower == "max" || lower == "maximize" || lower == "maximise") return Direction::maximize;
  return std::nullopt;
}

/// The part that each column of a grid plays in a Table.
struct ColumnRoles {
  Index names = 0;
  List<Index> columns = {};  ///< The column of each criterion.
  List<Criterion> criteria = {};
};

}  // namespace rankwise::detail
