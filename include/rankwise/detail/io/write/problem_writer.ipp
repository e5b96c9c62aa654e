#pragma once

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <string>
#include <system_error>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/problem_text.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/problem_writer.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string heading_with_scale(const Criterion& criterion, Interval range) {
  using detail::concat;
  const ScaleOptions& scale = criterion.scale;
  std::string inside = direction_word(criterion);
  if (!scale.levels.empty()) {
    inside =
        concat(scale.ordinal ? "ordinal: " : "levels: ", detail::join(scale.levels, detail::level_separator));
  } else if (range.low < range.high) {
    inside += concat(": ", detail::toml_number(range.low), detail::range_separator,
                     detail::toml_number(range.high));
  }
  std::string heading = concat(criterion.name, " (", inside, ')');
  const ColumnSpec back = detail::split_heading(heading);
  if (back.name != detail::trim_typed(criterion.name) || back.scale.levels.count() != scale.levels.count())
    detail::refuse("criterion ", detail::quote(criterion.name),
                   ": its name and levels cannot be told apart in the heading ", detail::quote(heading),
                   "; rename them");
  return heading;
}

RANKWISE_INLINE std::string exact_cell_text(const Table& table, Index alternative, Index criterion) {
  if (std::ranges::binary_search(table.gaps(), std::pair{alternative, criterion})) return "?";
  if (const UncertainValue* cell = table.uncertain(alternative, criterion)) {
    if (cell->family() == UncertainValue::Family::draws)
      detail::refuse("a table with your own draws cannot be written as one file");
    return cell->text();
  }
  const Labels& levels = table.criteria()[criterion].scale.levels;
  const double value = table.values()(alternative, criterion);
  return levels.empty() ? detail::concat(value) : levels[static_cast<Index>(value)];
}

RANKWISE_INLINE void write_table(std::ostream& out, const Table& table) {
  if (table.joint_draws() > 0) detail::refuse("a table with your own draws cannot be written as one file");
  if (!table.criterion_names().find("alternative")) out << "alternative";
  for (const Criterion& criterion : table.criteria()) out << ',' << csv_field(criterion.name);
  for (Index a = 0; a < table.rows(); ++a) {
    std::string line = '\n' + csv_field(table.alternatives()[a]);
    for (Index j = 0; j < table.columns(); ++j) {
      const bool is_number = table.criteria()[j].scale.levels.empty() && table.uncertain(a, j) == nullptr;
      const std::string cell = exact_cell_text(table, a, j);
      (line += ',') += is_number ? cell : csv_field(cell);
    }
    out << line;
  }
  out << '\n';
}

RANKWISE_INLINE std::filesystem::path save_problem(const std::filesystem::path& path,
                                                   const ProblemFile& problem) {
  if (!is_problem_file(path)) detail::refuse(path.string(), ": a problem file's name must end in .toml");
  std::filesystem::path table = std::filesystem::path{path}.replace_extension(".csv");
  require_new_file(path);
  require_new_file(table);
  write_file(table, [&](std::ostream& out) { write_table(out, problem.table); });
  try {
    write_file(path, [&](std::ostream& out) {
      out << "table = " << detail::toml_string(table.filename().string()) << "\ndecimal_mark = \".\"\n";
      detail::problem_text::write_settings(out, problem);
    });
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(table, ignored);  // It would stand in the way of a second try.
    throw;
  }
  return table;
}

}  // namespace rankwise::io
