#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"

// Tables that set the results of several groups, judges or people side by side.
namespace rankwise::detail {

/// "Alba", or "Alba and Brio" if they tie.
inline std::string firsts_of(const Ranking& ranking) {
  Labels firsts;
  for (Index a = 0; a < ranking.ranks.count(); ++a) {
    if (ranking.ranks[a] == 1) firsts.push_back(ranking.alternatives[a]);
  }
  return io::in_words(firsts, 2);
}

/// The probability of a first place, or nothing if it was not counted.
inline std::string odds_of_first(const std::optional<RankAcceptability>& rai, const std::string& name) {
  if (!rai || std::ranges::count(rai->alternatives, name) == 0) return {};
  return io::percent((*rai)(name, 0));
}

struct RankedColumn {
  std::string heading;
  const Ranking* ranking = nullptr;
  const Vector* values = nullptr;  ///< If there are any, a cell reads "0.812 (2)".
};

/// Rows in the analysis's order, in as many tables as keep each narrow. What the columns point to must
/// outlive them.
inline io::Tables ranked_columns(const List<RankedColumn>& columns, const Analysis& analysis) {
  constexpr Index most_columns = 6;
  const List<Index> order = analysis.order();
  const Labels names = io::names_of(analysis.table.alternatives().labels(), order);
  io::Tables tables;
  for (Index first = 0; first < columns.count(); first += most_columns) {
    const List<RankedColumn> shown(columns.begin() + first,
                                   columns.begin() + std::min(first + most_columns, columns.count()));
    Labels headings;
    for (const RankedColumn& column : shown) headings.push_back(column.heading);
    tables.emplace_back("", "Alternative", names, headings,
                        [shown, order](Index row, Index c) -> io::TableCell {
                          const int rank = shown[c].ranking->ranks[order[row]];
                          if (shown[c].values == nullptr) return rank;
                          return concat(io::fixed((*shown[c].values)[order[row]]), " (", rank, ')');
                        });
  }
  return tables;
}

inline const Labels& row_labels_of(const Relation& relation) { return relation.alternatives().labels(); }
inline const Labels& row_labels_of(const RankAcceptability& rai) { return rai.alternatives; }
inline Labels column_labels_of(const Relation& relation) { return relation.alternatives().labels(); }
inline Labels column_labels_of(const RankAcceptability& rai) {
  return io::numerals(rai.probabilities.cols());
}

/// Adds one table of several owners' matrices, one below the other. A null one is left out.
template <class Square>
void add_stacked(io::Tables& tables, std::string name, std::string kind, const Labels& owners,
                 const List<const Square*>& matrices) {
  List<Index> present = indices(owners.count());
  std::erase_if(present, [&](Index k) { return matrices[k] == nullptr; });
  if (present.empty()) return;
  const Index rows = row_labels_of(*matrices[present[0]]).count();
  Labels header = column_labels_of(*matrices[present[0]]);
  header.insert(header.begin(), {std::move(kind), "alternative"});
  tables.emplace_back(std::move(name), std::move(header), present.count() * rows,
                      [owners, matrices, present, rows](Index row, Index column) -> io::TableCell {
                        const Index k = present[row / rows];
                        if (column < 2)
                          return column == 0 ? owners[k] : row_labels_of(*matrices[k])[row % rows];
                        return (*matrices[k])(row % rows, column - 2);
                      });
}

}  // namespace rankwise::detail
