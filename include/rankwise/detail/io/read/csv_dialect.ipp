#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/csv_grid.hpp"
#include "rankwise/detail/io/read/csv_rows.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/io/csv_dialect.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::detail {

inline io::CsvDialect dialect_of_rows(const SplitFile& file) {
  Index points = 0;
  Index commas = 0;
  for (Index row = 0; row < file.rows->count(); ++row) {
    for (Index column = 0; column < file.rows->width(row); ++column) {
      const io::NumberReadings read = io::number_readings(file.rows->cell(row, column));
      points += read.with_point && !read.with_comma ? 1 : 0;
      commas += read.with_comma && !read.with_point ? 1 : 0;
    }
  }
  const char separator = file.layout.separator;
  const bool has_commas = points == commas ? separator == ';' : commas > points;
  return {separator, has_commas ? ',' : '.', !file.layout.encoding.empty()};
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE CsvDialect dialect_of(const std::filesystem::path& path) {
  constexpr std::size_t most_bytes = 1 << 18;
  std::error_code fault;
  if (!std::filesystem::is_regular_file(path, fault)) return {};
  std::string start(most_bytes, '\0');
  start.resize(static_cast<std::size_t>(
      std::ifstream{path, std::ios::binary}.read(start.data(), most_bytes).gcount()));
  if (detail::is_workbook(start)) return {};
  const bool has_wide_letters = detail::marked_encoding(start).starts_with("UTF-16");
  if (start.size() == most_bytes && !has_wide_letters) start.resize(start.find_last_of("\r\n") + 1);
  try {
    return detail::dialect_of_rows(detail::split_file(start, path.string(), {.max_rows = 0}));
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace rankwise::io
