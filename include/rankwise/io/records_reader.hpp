#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/io/records_spec.hpp"

namespace rankwise::io {

/// Reads a header and a row for each record. A column of numbers is numeric, and one of words categorical. No
/// row is dropped: a missing value throws, naming its line and column.
RecordsFile parse_records(std::string_view text, const RecordsSpec& spec = {},
                          const std::string& source = "records");

/// Reads a CSV file as parse_records() reads text.
///
///     const Records runs = io::read_records("runs.csv", {.ignore = {"operator"}}).records;
RecordsFile read_records(const std::filesystem::path& path, const RecordsSpec& spec = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/records_reader.ipp"
#endif
