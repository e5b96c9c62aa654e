#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

#include "rankwise/io/problem_file.hpp"

namespace rankwise::io {

/// Writes a problem file and, beside it, its table with the extension .csv, whose path it returns.
///
///     io::save_problem("cars.toml", io::read_problem("inputs/cars.xml"));
///
/// The two read back as the same problem, with the same scales. It throws if either file exists, and then
/// writes neither.
std::filesystem::path save_problem(const std::filesystem::path& path, const ProblemFile& problem);

/// Writes a table's cells as CSV. The directions and scales are not in it. It throws if the table has joint
/// draws.
void write_table(std::ostream& out, const Table& table);

/// A heading that gives a table its scale without a problem file: "price (min: 100 to 180)", or with levels
/// "comfort (levels: poor < fair < good)". A range of no width is left out, and so are segments and shapes.
/// It throws if the name or a level would not read back from it.
std::string heading_with_scale(const Criterion& criterion, Interval range);

/// A cell as text that reads back as the same cell: a number with all its digits, a level, a distribution or
/// a lottery. It throws if the cell holds joint draws.
std::string exact_cell_text(const Table& table, Index alternative, Index criterion);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/problem_writer.ipp"
#endif
