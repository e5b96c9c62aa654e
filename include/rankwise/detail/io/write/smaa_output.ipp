#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/io/smaa_output.hpp"

namespace rankwise::detail {

inline io::LabelledTable acceptability_table(const Smaa& odds, Index top) {
  const RankAcceptability& rai = odds.rank_acceptability;
  top = std::min(top, rai.probabilities.cols());
  const Vector none = Vector::Constant(rai.alternatives.count(), std::nan(""));
  const Vector near_top = top_acceptability(rai, top);
  const Vector expected = has_all_ranks(odds) ? expected_ranks(rai) : none;
  const Vector holistic = has_all_ranks(odds) ? holistic_acceptability(rai) : none;
  io::LabelledTable rows{"acceptability",
                         {"alternative", concat("top ", top), "expected rank", "holistic", "confidence"}};
  for (Index a = 0; a < rai.alternatives.count(); ++a)
    rows.add({rai.alternatives[a], near_top[a], expected[a], holistic[a], odds.confidence[a]});
  return rows;
}

/// The last rank of each column. Many ranks share columns that widen, so that lower rows show their odds too.
inline List<Index> rank_columns(Index ranks) {
  constexpr Index most_apart = 8;
  List<Index> ends;
  if (ranks <= most_apart) {
    while (ends.count() < ranks) ends.push_back(ends.count() + 1);
    return ends;
  }
  for (const Index end : {1, 2, 3, 5, 10, 20, 50, 200, 1000}) {
    if (ends.empty() || ends.back() < ranks) ends.push_back(std::min(end, ranks));
  }
  return ends;
}

/// The odds and the order must outlive it.
inline io::LabelledTable rank_odds_for_people(const Smaa& odds, const List<Index>& order) {
  const RankAcceptability& rai = odds.rank_acceptability;
  const List<Index> ends = rank_columns(rai.probabilities.cols());
  const bool has_lower = ends.back() < odds.competitors();
  const Vector expected = has_all_ranks(odds) ? expected_ranks(rai) : Vector{};
  Labels columns;
  Index first = 1;
  for (const Index end : ends) {
    columns.push_back(first == end ? concat(end) : concat(first, '-', end));
    first = end + 1;
  }
  if (has_lower) columns.emplace_back("Lower");
  if (has_all_ranks(odds)) columns.emplace_back("Mean rank");
  return {"", "Alternative", io::names_of(rai.alternatives, order), columns,
          [&rai, &order, ends, has_lower, expected](Index row, Index column) {
            const auto between = [&](Index after, Index last) {
              return rai.probabilities.row(order[row]).segment(after, last - after).sum();
            };
            if (column < ends.count())
              return io::percent(between(column > 0 ? ends[column - 1] : 0, ends[column]));
            if (column == ends.count() && has_lower) return io::percent(1 - between(0, ends.back()));
            return io::fixed(expected[order[row]], 1);
          }};
}

inline io::LabelledTable central_weights_for_people(const Smaa& odds, const List<Index>& shown) {
  const bool any_doubt =
      std::ranges::any_of(odds.confidence, [](const auto& factor) { return factor.value_or(1) < 1; });
  Labels header{""};
  header.insert(header.end(), odds.criteria.begin(), odds.criteria.end());
  if (any_doubt) header.emplace_back("Confidence");
  io::LabelledTable rows{"", header};
  const auto add = [&](const std::string& label, const Vector& weights, std::optional<double> confidence) {
    List<io::TableCell> row{label};
    row.insert(row.end(), weights.begin(), weights.end());
    if (any_doubt && confidence) row.emplace_back(io::percent(*confidence));
    rows.add(std::move(row));
  };
  add("(mean)", odds.mean_weights, {});
  for (const Index a : shown) {
    if (odds.central_weights[a])
      add(odds.rank_acceptability.alternatives[a], *odds.central_weights[a], odds.confidence[a]);
  }
  return rows;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string sampling_note(const Smaa& odds) {
  return concat("to within ", brief(100 * odds.max_error, 2), " points; ", name_of(odds.prior), " prior, ",
                counted(odds.samples, "sample"), ", seed ", odds.seed);
}

RANKWISE_INLINE Tables tables_of(const Smaa& odds, Index top) {
  const RankAcceptability& rai = odds.rank_acceptability;
  const Labels& names = rai.alternatives;
  Tables tables;
  tables.emplace_back("rai", "alternative", names, numerals(rai.probabilities.cols()),
                      [&](Index a, Index rank) { return rai(a, rank); });
  if (odds.pairwise_winning.probabilities.size() > 0) {
    tables.emplace_back("pwi", "alternative", names, names,
                        [&](Index a, Index b) { return odds.pairwise_winning(a, b); });
  }
  tables.emplace_back("central_weights", "alternative", names, odds.criteria, [&](Index a, Index j) {
    return odds.central_weights[a] ? TableCell{(*odds.central_weights[a])[j]} : TableCell{};
  });
  tables.emplace_back("mean_weights", "criterion", odds.criteria, Labels{"weight"},
                      [&](Index j, Index) { return odds.mean_weights[j]; });
  tables.push_back(detail::acceptability_table(odds, top));
  LabelledTable& settings = tables.emplace_back("sampling", Labels{"setting", "value"});
  settings.add({"prior", name_of(odds.prior)});
  settings.add({"seed", odds.seed});
  settings.add({"samples", odds.samples});
  settings.add({"max_error", odds.max_error});
  return tables;
}

RANKWISE_INLINE void write_text(std::ostream& out, const Smaa& odds, const List<Index>& order,
                                TextOptions options) {
  if (odds.samples == 0) return write_line(out, "No samples were drawn", stop_note(odds.stopped), ".\n");
  write_line(out, "Probability of each rank (", sampling_note(odds), ")", stop_note(odds.stopped));
  write_text(out, detail::rank_odds_for_people(odds, order), options);
  if (odds.trailing > 0) write_line(out, "  ", detail::leaders_sentence(odds));
  write_line(out, "\nWeights: their mean, and their mean where an alternative is first");
  out << detail::central_weights_for_people(odds, options.first_of(order)) << '\n';
}

}  // namespace rankwise::io
