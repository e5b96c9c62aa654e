#pragma once

#include <filesystem>

namespace rankwise::io {

/// How a CSV file is spelled. A spreadsheet reads it right only in that of its own language.
struct CsvDialect {
  char separator = ',';
  char decimal_mark = '.';
  bool has_byte_order_mark = false;  ///< Without it, Excel does not take the text for UTF-8.
};

/// The dialect in which to answer a file, judged from its start. Semicolons stand for decimal commas, unless
/// its numbers show points. For a workbook, or for anything that is not a table, it is plain CSV.
///
///     io::write_csv("results", io::tables_of(analysis), io::dialect_of("angebote.csv"));
CsvDialect dialect_of(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/csv_dialect.ipp"
#endif
