#pragma once

#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/write/section.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// Who was left out of a table, and why. In JSON, write_labels() says so.
inline Section excluded_section(const Table& table) {
  Section section{.title = "Excluded"};
  Labels names;
  Labels reasons;
  for (const Exclusion& row : table.excluded()) {
    names.push_back(row.alternative);
    reasons.push_back(row.reason);
  }
  if (names.empty()) return section;
  section.sentences.push_back(concat(io::counted(names.count(), "alternative was", "alternatives were"),
                                     " left out before any scale was taken."));
  const auto reason = [reasons](Index row, Index) { return reasons[row]; };
  section.for_people.emplace_back("", "Alternative", names, Labels{"Reason"}, reason).align("ll");
  section.for_files.emplace_back("excluded", "alternative", std::move(names), Labels{"reason"}, reason);
  return section;
}

}  // namespace rankwise::detail
