#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/choices.hpp"

// A file of tasks has a row for each option:
//
//     person,task,chosen,price,time
//     Ann,1,1,24,150
//     Ann,1,0,40,130
//
// A column `alternative`, with the table's names, may stand in place of the criteria.
namespace rankwise::io {

/// For read_choices().
struct ChoicesSpec {
  /// Tasks that are only to be predicted need no column `chosen`.
  bool needs_picks = true;
  /// '.' or ',', for a file whose numbers leave it open.
  std::optional<char> decimal_mark = {};
  /// Columns that are known not to name the people.
  Labels ignore = {};
};

/// Tasks, and where the rows of their file went.
struct [[nodiscard]] ChoicesFile {
  struct Row {
    Index task = 0;
    Index option = 0;
    Index line = 0;
  };

  /// In the order of their first rows. The rows of a task need not be neighbours.
  Choices choices;
  /// What the file calls each task.
  Labels task_names = {};
  /// In the file's order.
  List<Row> rows = {};
};

/// Reads tasks on the alternatives or the criteria of `table`. Faulty input throws an InputError that names
/// the line and the cause.
ChoicesFile read_choices(const std::filesystem::path& path, const Table& table, const ChoicesSpec& spec = {});

/// The same from text, which `source` names in messages.
ChoicesFile parse_choices(std::string_view text, const Table& table, const ChoicesSpec& spec = {},
                          const std::string& source = "choices");

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/choices_file.ipp"
#endif
