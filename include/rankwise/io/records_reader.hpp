#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/io/records_columns.hpp"

namespace rankwise::io {

/// Records, and how their file was understood.
struct RecordsFile {
  Records records;
  std::string source;
  Layout layout;
  Labels row_names;  ///< Columns that were left out because they only name the rows.
};

}  // namespace rankwise::io

namespace rankwise::detail::record_columns {

io::RecordsFile finished(Plan plan, const std::string& source, io::Layout layout);

}  // namespace rankwise::detail::record_columns

namespace rankwise::io {

/// Reads a header and a row for each record. A column of numbers is numeric, and one of words categorical. No
/// row is dropped: a missing value throws, naming its line and column.
RecordsFile parse_records(std::string_view text, const RecordsSpec& spec = {},
                          std::string source = "records");

/// Reads a CSV file as parse_records() reads text.
RecordsFile read_records(const std::filesystem::path& path, const RecordsSpec& spec = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/records_reader.ipp"
#endif
