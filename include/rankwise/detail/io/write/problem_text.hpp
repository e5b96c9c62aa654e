#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/problem_keys/key_families.hpp"

namespace rankwise::detail::problem_text {

/// What [criteria] says of a criterion, such as `range = [0, 5]`. The first entry is its direction or its
/// levels.
inline Labels criterion_entries(const Criterion& criterion) {
  Labels entries;
  for (const auto& family : key_families()) family->write_criterion(criterion, entries);
  return entries;
}

/// A direction that stands alone gets the short form, as in `price = "min"`.
inline std::string criterion_line(std::string_view name, const Labels& entries) {
  std::string_view first = entries.front();
  const bool is_short = entries.count() == 1 && take(first, "direction = ");
  return concat(toml_key(name), " = ",
                is_short ? std::string{first} : concat("{ ", join(entries, ", "), " }"), '\n');
}

inline std::string criterion_line(const Criterion& criterion) {
  return criterion_line(criterion.name, criterion_entries(criterion));
}

/// All of a problem file but the name of its table.
inline void write_settings(std::ostream& out, const io::ProblemFile& problem) {
  for (const auto& family : key_families()) family->write(out, problem);
  for (const auto& family : key_families()) family->write_sections(out, problem);
  out << "\n[criteria]\n";
  for (const Criterion& criterion : problem.table.criteria()) out << criterion_line(criterion);
}

}  // namespace rankwise::detail::problem_text
