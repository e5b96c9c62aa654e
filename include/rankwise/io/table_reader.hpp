#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/core/table.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/table_columns.hpp"

namespace rankwise::io {

/// A table, and how its file was understood.
struct [[nodiscard]] TableFile {
  Table table;
  Layout layout;
};

/// Reads a table from delimited text: a header, then a row for each alternative, its name first.
/// `source` names the text in messages.
TableFile parse_table_file(std::string_view text, const TableSpec& spec = {},
                           const std::string& source = "table");

/// Like read_table(), but also says how the file was laid out.
TableFile read_table_file(const std::filesystem::path& path, const TableSpec& spec = {});

/// Like parse_table_file(), for the table alone:
///
///     parse_table("car,price (min)\nAlba,31\nBrio,27")
Table parse_table(std::string_view text, const TableSpec& spec = {}, const std::string& source = "table");

/// Reads a table from a delimited file. Faulty input throws an InputError that names the line and the cause.
///
///     read_table("cars.csv", {.criteria = {{"price", Direction::minimize}}, .ignore = {"notes"}})
Table read_table(const std::filesystem::path& path, const TableSpec& spec = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/table_reader.ipp"
#endif
