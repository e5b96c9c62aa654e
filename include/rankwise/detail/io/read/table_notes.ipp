#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/io/table_notes.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/zones/pareto.hpp"

namespace rankwise::detail::table_notes {

inline std::partial_ordering compare(const UncertainValue* one, const UncertainValue* other) {
  if (one == nullptr || other == nullptr) return (one != nullptr) <=> (other != nullptr);
  if (one->family() != other->family()) return one->family() <=> other->family();
  if (one->numbers().count() != other->numbers().count())
    return one->numbers().count() <=> other->numbers().count();
  for (Index i = 0; i < one->numbers().count(); ++i) {
    const auto order = std::pair{one->numbers()[i], one->probability(i)} <=>
                       std::pair{other->numbers()[i], other->probability(i)};
    if (std::is_neq(order)) return order;
  }
  return std::partial_ordering::equivalent;
}

/// Those whose values hash like another row's. In most tables that leaves few to sort.
inline List<Index> possible_duplicates(const Matrix& values) {
  const int bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(16 * values.rows())));
  List<std::uint64_t> hashes(values.rows());
  for (Index j = 0; j < values.cols(); ++j) {
    for (Index a = 0; a < values.rows(); ++a) {
      const auto value = std::bit_cast<std::uint64_t>(values(a, j) + 0.0);  // The sum turns -0 into 0.
      hashes[a] = (std::rotl(hashes[a], 29) ^ value ^ value >> 32) * 0x9E3779B97F4A7C15;
    }
  }
  List<bool> seen(Index{1} << bits, false);
  List<bool> shared = seen;
  for (std::uint64_t& hash : hashes) {
    hash >>= 64 - bits;
    (seen[hash] ? shared : seen)[hash] = true;
  }
  List<Index> rows = indices(values.rows());
  std::erase_if(rows, [&](Index a) { return !shared[hashes[a]]; });
  return rows;
}

inline List<Labels> duplicate_rows(const Table& table) {
  const Matrix& values = table.values();
  const auto order_of = [&](Index a, Index b) {
    for (Index j = 0; j < values.cols(); ++j) {
      if (values(a, j) != values(b, j)) return values(a, j) <=> values(b, j);
    }
    for (Index j = 0; j < values.cols(); ++j) {
      if (const auto order = compare(table.uncertain(a, j), table.uncertain(b, j)); std::is_neq(order))
        return order;
    }
    return std::partial_ordering::equivalent;
  };
  List<Index> rows = possible_duplicates(values);
  if (rows.empty()) return {};
  std::ranges::stable_sort(rows, [&](Index a, Index b) { return std::is_lt(order_of(a, b)); });
  std::map<Index, Labels> by_first_row;
  for (Index k = 1, first = rows[0]; k < rows.count(); ++k) {
    if (std::is_neq(order_of(first, rows[k]))) {
      first = rows[k];
      continue;
    }
    if (by_first_row[first].empty()) by_first_row[first].push_back(table.alternatives()[first]);
    by_first_row[first].push_back(table.alternatives()[rows[k]]);
  }
  List<Labels> groups;
  for (auto& [first, group] : by_first_row) groups.push_back(std::move(group));
  return groups;
}

inline List<Index> certain_rows(const Table& table) {
  List<Index> rows = indices(table.rows());
  for (const auto& cell : table.uncertain_cells()) rows[cell.first.first] = -1;
  std::erase(rows, Index{-1});
  return rows;
}

}  // namespace rankwise::detail::table_notes

namespace rankwise::io {

RANKWISE_INLINE TableNotes table_notes(const Table& table, const TableNotesOptions& options) {
  TableNotes notes{table.uninformative_criteria(), detail::table_notes::duplicate_rows(table)};
  if (!options.dominance) return notes;
  const List<Index> rows = detail::table_notes::certain_rows(table);
  notes.uncertain_rows = table.rows() - rows.count();
  if (rows.empty()) return notes;
  ParetoOptions search{.fronts = 1, .control = options.control};
  Matrix values(rows.count(), table.columns());
  for (Index j = 0; j < table.columns(); ++j) {
    search.directions.push_back(table.criteria()[j].direction);
    for (Index k = 0; k < rows.count(); ++k) values(k, j) = table.values()(rows[k], j);
  }
  const ParetoFronts fronts = pareto_sort(values, search);
  notes.stopped = fronts.stopped;
  if (notes.stopped != Stopped::no) return notes;
  for (Index k = 0; k < rows.count(); ++k) {
    if (fronts.front[k] != 1) notes.dominated.push_back(table.alternatives()[rows[k]]);
  }
  return notes;
}

RANKWISE_INLINE std::string describe(const TableNotes& notes) {
  using detail::concat;
  std::string text;
  if (!notes.constant.empty()) text += concat("Constant, so uninformative: ", listed(notes.constant), ".\n");
  constexpr Index shown = 5;
  for (Index k = 0; k < std::min(notes.duplicates.count(), shown); ++k)
    text += concat("Duplicate rows: ", listed(notes.duplicates[k]), ".\n");
  if (notes.duplicates.count() > shown)
    text += concat("... and ", counted(notes.duplicates.count() - shown, "more group"), " of duplicates.\n");
  if (!notes.dominated.empty()) {
    text += concat("Dominated by another row: ", listed(notes.dominated),
                   notes.uncertain_rows > 0 ? " (rows with uncertain cells were not compared)" : "", ".\n");
  }
  if (notes.stopped != Stopped::no)
    text += concat("Dominated rows were not found", stop_note(notes.stopped), ".\n");
  return printable(text);
}

}  // namespace rankwise::io
