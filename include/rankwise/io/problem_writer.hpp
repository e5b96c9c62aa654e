#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/io/problem_file.hpp"

namespace rankwise::io {

/// Writes a table's cells as CSV. The directions and scales are not in it.
void write_table(std::ostream& out, const Table& table);

/// Writes a problem file and, beside it, its table with the extension .csv, whose path it returns. Throws if
/// either exists.
std::filesystem::path save_problem(const std::filesystem::path& path, const ProblemFile& problem);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/problem_writer.ipp"
#endif
