#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/problem_writer.hpp"
#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/problem_writer.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_table(std::ostream& out, const Table& table) {
  if (table.joint_draws() > 0) detail::refuse("a table with your own draws cannot be written as one file");
  if (!table.criterion_names().find("alternative")) out << "alternative";
  for (const Criterion& criterion : table.criteria()) out << ',' << csv_field(criterion.name);
  for (Index a = 0; a < table.rows(); ++a) {
    std::string line = '\n' + csv_field(table.alternatives()[a]);
    for (Index j = 0; j < table.columns(); ++j) {
      const Labels& levels = table.criteria()[j].scale.levels;
      const UncertainValue* cell = table.uncertain(a, j);
      const double value = table.values()(a, j);
      (line += ',') += cell != nullptr  ? csv_field(cell->text())
                       : levels.empty() ? detail::concat(value)
                                        : csv_field(levels[static_cast<Index>(value)]);
    }
    out << line;
  }
  out << '\n';
}

RANKWISE_INLINE std::filesystem::path save_problem(const std::filesystem::path& path,
                                                   const ProblemFile& problem) {
  using namespace detail::problem_text;
  if (detail::lowercase(path.extension().string()) != ".toml")
    detail::refuse(path.string(), ": a problem file's name must end in .toml");
  std::filesystem::path table = std::filesystem::path{path}.replace_extension(".csv");
  require_new_file(path);
  require_new_file(table);
  write_file(table, [&](std::ostream& out) { write_table(out, problem.table); });
  try {
    write_file(path, [&](std::ostream& out) {
      out << "table = " << toml_string(table.filename().string()) << "\ndecimal_mark = \".\"\n";
      write_settings(out, problem);
    });
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(table, ignored);  // It would stand in the way of a second try.
    throw;
  }
  return table;
}

}  // namespace rankwise::io
