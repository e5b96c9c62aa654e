#pragma once

#include <functional>
#include <string>

#include "rankwise/io/labelled_table.hpp"

namespace rankwise::detail {

class JsonWriter;

/// One part of a result, described once for every format. It may refer to the result, which must outlive it.
struct Section {
  /// What people see, in text and in a report: the title, the sentences, and then each table. A section with
  /// neither sentences nor tables is left out.
  std::string title;
  Labels sentences = {};
  io::Tables for_people = {};
  /// CSV files, or sheets of a workbook.
  io::Tables for_files = {};
  /// Writes its top-level members of the JSON object, if it has any.
  std::function<void(JsonWriter&)> write_json = {};

  bool is_silent() const { return sentences.empty() && for_people.empty(); }
};

}  // namespace rankwise::detail
