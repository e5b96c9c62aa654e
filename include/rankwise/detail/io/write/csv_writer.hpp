#pragma once

#include <filesystem>
#include <string_view>

#include "rankwise/io/labelled_table.hpp"

namespace rankwise::io {

class CsvFolder {
 public:
  explicit CsvFolder(std::filesystem::path folder) : folder_{make_folder(std::move(folder))} {}

  template <class Cell>
  void write(std::string_view name, std::string_view corner, const Labels& rows, const Labels& columns,
             const Cell& cell) const {
    const LabelledTable table{"", std::string{corner}, rows, columns,
                              [&](Index r, Index c) -> TableCell { return cell(r, c); }};
    write_file(folder_ / detail::concat(name, ".csv"), [&](std::ostream& out) { write_csv(out, table); });
  }

  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

}  // namespace rankwise::io
