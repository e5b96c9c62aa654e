#pragma once

#include <string>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"

namespace rankwise::io {

/// What is worth a second look in a table. None of it is an error.
struct [[nodiscard]] TableNotes {
  Labels constant = {};          ///< Criteria on which all alternatives are equal.
  List<Labels> duplicates = {};  ///< Groups of alternatives with the same cells, in the table's order.
  Labels dominated = {};  ///< Another alternative is at least as good everywhere, and better somewhere.
  /// Rows with an uncertain cell. They are left out of dominance, which their means cannot show.
  Index uncertain_rows = 0;
  Stopped stopped = Stopped::no;  ///< If it was stopped, `dominated` is empty.
};

struct TableNotesOptions {
  bool dominance = true;  ///< Leave it out while the directions are not known.
  Control control = {};
};

/// Finds the constant criteria, the duplicate rows and the dominated rows.
TableNotes table_notes(const Table& table, const TableNotesOptions& options = {});

/// A line for each kind of note, and nothing for a table without any.
std::string describe(const TableNotes& notes);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/table_notes.ipp"
#endif
