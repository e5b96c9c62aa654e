#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/table_cells.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::io {

RANKWISE_INLINE TableFile parse_table_file(std::string_view text, const TableSpec& spec,
                                           const std::string& source) {
  const TableCells cells = parse_table_cells(text, spec, source);
  return {table_of(cells), cells.layout};
}

RANKWISE_INLINE TableFile read_table_file(const std::filesystem::path& path, const TableSpec& spec) {
  return parse_table_file(read_file(path), spec, path.string());
}

RANKWISE_INLINE Table parse_table(std::string_view text, const TableSpec& spec, const std::string& source) {
  return parse_table_file(text, spec, source).table;
}

RANKWISE_INLINE Table read_table(const std::filesystem::path& path, const TableSpec& spec) {
  return read_table_file(path, spec).table;
}

}  // namespace rankwise::io
