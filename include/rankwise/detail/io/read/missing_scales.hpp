#pragma once

#include <algorithm>
#include <string>

#include "rankwise/core/exact_weights.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/write/problem_text.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// The entry of [criteria] that declares a column's present range, or else says that it is observed.
inline std::string line_with_range(const Table& table, Index j) {
  Criterion criterion = table.criteria()[j];
  ScaleOptions& scale = criterion.scale;
  const Interval seen = table.observed_range(j);
  if (!scale.levels.empty()) {
    // The table made these levels from an ordinal column's numbers, worst first.
    const bool falls =
        number_format::plain_number(scale.levels.front()) > number_format::plain_number(scale.levels.back());
    criterion.direction = falls ? Direction::minimize : Direction::maximize;
    scale.levels.clear();
  }
  scale.observed = scale.ordinal || seen.low == seen.high;  // Neither can declare a range.
  const double target = scale.target.value_or(seen.low);
  if (!scale.observed) scale.range = Interval{std::min(seen.low, target), std::max(seen.high, target)};
  return problem_text::criterion_line(criterion);
}

/// Refuses exact weights without scales in a problem file's terms: with the lines that would mend it.
inline void require_scales_in(const io::ProblemFile& file) {
  const auto missing = find_missing_scales(file.table, file.statements);
  if (!missing) return;
  std::string lines;
  for (const Index j : missing->criteria) lines += "  " + line_with_range(file.table, j);
  const bool is_one = missing->criteria.count() == 1;
  const std::string cause =
      missing->statement == MissingScales::local_weights
          ? concat(file.files.empty() ? "the problem" : file.files.front().string(), " gives weights")
          : file.statements.describe(missing->statement) + " is an equality on weights";
  refuse(cause, ", but ", io::listed(io::names_of(file.table.criterion_names().labels(), missing->criteria)),
         is_one ? " has" : " have",
         " no scale. A weight is the worth of going from a criterion's worst end to its best, so it needs "
         "those ends.\n"
         "Declare the ends that the weights were meant for, such as [1, 5] for marks from 1 to 5. These "
         "entries, in place of any "
         "that the criteria have, hold the table's own:\n  [criteria]\n",
         lines,
         "Or, to let the ends follow the table's rows, add this line at the top (rankwise upgrade does so):\n"
         "  ranges = \"observed\"");
}

}  // namespace rankwise::detail
