#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "rankwise/core/ranking.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/detail/io/report/svg.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/html_page.hpp"
#include "rankwise/io/ranking_text.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/ranking/indices.hpp"

// The sections that several reports share. Each takes the alternatives in `order`, best first.
namespace rankwise::detail::report {

/// Of a heat map's columns, and of a diagram's nodes.
inline constexpr Index most_across = 25;
inline constexpr Index most_ranks_across_of_many = 120;
inline constexpr double widest_column_name = 120;  // In pixels.

/// Of those whose cells or marginal functions are shown, and of those in one block of the input table.
inline constexpr Index most_criteria = 24;
inline constexpr Index criteria_across = 6;

inline List<Index> first_of(const List<Index>& rows, Index most) {
  return io::TextOptions{most}.first_of(rows);
}

/// All of up to 200 rows, and the first 50 of more.
inline List<Index> shown_of(const List<Index>& rows) {
  return first_of(rows, io::HtmlPage::rows_shown(rows.count()));
}

using io::in_words;

inline List<Index> first_ranked(const Ranking& ranking) {
  List<Index> best = ranking.order();
  std::erase_if(best, [&](Index a) { return ranking.ranks[a] > 1; });
  return best;
}

/// "A ranks first", "A and B tie for first".
inline std::string first_place(const Ranking& ranking) {
  const Labels best = io::names_of(ranking.alternatives, first_ranked(ranking));
  return in_words(best) + (best.count() == 1 ? " ranks first" : " tie for first");
}

inline void note_stop(Labels& sentences, Stopped stopped, std::string_view work,
                      std::string_view consequence) {
  if (stopped != Stopped::no) sentences.push_back(io::stop_sentence(stopped, work, consequence));
}

inline std::string range_text(Interval range) {
  return concat(io::fixed(range.low), " to ", io::fixed(range.high));
}

inline io::ChartRow bar(std::string label, double value, std::string note,
                        std::string_view colour = io::strong_colour) {
  return {std::move(label), value == 0 ? List<io::ChartSpan>{} : List<io::ChartSpan>{{0, value, colour}},
          std::move(note)};
}

inline Labels quoted_statements(const Statements& statements, const List<Index>& chosen) {
  Labels lines;
  for (const Index i : chosen)
    lines.push_back(
        concat("Statement ", i + 1, ": ", statements[i].text, statements[i].certain ? " (certain)" : ""));
  return lines;
}

inline void add_ranking(io::HtmlPage& page, const Ranking& ranking) {
  page.heading("Ranking");
  page.table(io::ranking_table(ranking), "alternatives");
}

inline void add_hasse_diagram(io::HtmlPage& page, const Relation& necessary, const List<Index>& order,
                              std::string_view caveat, std::string_view heading = "What is certain") {
  const Index n = necessary.size();
  page.heading(heading,
               concat("An arrow, or a chain of arrows, leads from an alternative to one that it is surely at "
                      "least as good as. Without one, "
                      "the pair is open, wherever the boxes stand. Settled: ",
                      necessary.related_pairs(), " of ", io::counted(n * (n - 1) / 2, "pair"), ". ", caveat));
  const List<Index> shown = first_of(order, most_across);
  Relation among{Names{"alternative", io::names_of(necessary.alternatives().labels(), shown)}};
  for (Index a = 0; a < shown.count(); ++a) {
    for (Index b = 0; b < shown.count(); ++b) {
      if (necessary(shown[a], shown[b])) among.set(a, b);
    }
  }
  page.figure(io::graph_of(among));
  page.note_rest(shown.count(), n, "alternatives");
}

/// Many ranks are added up in equal groups, and those too low to show in one last column.
inline void add_rank_map(io::HtmlPage& page, const RankAcceptability& rai, const List<Index>& order) {
  const List<Index> shown = shown_of(order);
  const Index places = std::max(order.count(), rai.probabilities.cols());
  const Index ranks =
      std::min(rai.probabilities.cols(), shown.count() < places ? most_ranks_across_of_many : places);
  const bool has_rest = ranks < places;
  const Index group = ceil_div(ranks, most_across - (has_rest ? 1 : 0));
  io::HeatMap map{"Rank",
                  io::names_of(rai.alternatives, shown),
                  {},
                  Matrix::Zero(shown.count(), ceil_div(ranks, group) + (has_rest ? 1 : 0))};
  for (Index first = 1; first <= ranks; first += group) {
    const Index last = std::min(first + group - 1, ranks);
    map.columns.push_back(first == last ? concat(first) : concat(first, "–", last));
  }
  if (has_rest) map.columns.emplace_back("lower");
  for (Index r = 0; r < shown.count(); ++r) {
    double rest = 1;
    for (Index k = 0; k < ranks; ++k) {
      map.shares(r, k / group) += rai(shown[r], k);
      rest -= rai(shown[r], k);
    }
    if (has_rest && rest > tolerance::tie) map.shares(r, map.columns.count() - 1) = rest;
  }
  page.figure(map);
  page.note_rest(shown.count(), order.count(), "alternatives");
}

/// Letters stand in for names that are too long to head a column.
inline void add_pair_map(io::HtmlPage& page, const PairwiseWinning& pwi, const List<Index>& order) {
  const List<Index> shown = first_of(order, most_across);
  io::HeatMap map{
      "Against", io::names_of(pwi.alternatives, shown), {}, Matrix(shown.count(), shown.count()), true};
  const bool are_short = std::ranges::all_of(
      map.rows, [](const std::string& name) { return Svg::text_width(name) <= widest_column_name; });
  for (Index r = 0; r < shown.count(); ++r) {
    map.columns.push_back(are_short ? map.rows[r] : concat(static_cast<char>('a' + r)));
    if (!are_short) map.rows[r] += concat(" (", map.columns.back(), ')');
    for (Index c = 0; c < shown.count(); ++c)
      map.shares(r, c) = r == c ? std::nan("") : pwi(shown[r], shown[c]);
  }
  page.figure(map);
  page.note_rest(shown.count(), order.count(), "alternatives");
}

/// The table comes in blocks of criteria that fit the page.
inline void add_inputs(io::HtmlPage& page, const Table& table, const Statements& statements,
                       const List<Index>& order) {
  page.heading("Inputs", concat(io::counted(table.rows(), "alternative"), ", ",
                                io::counted(table.columns(), "criterion", "criteria"), " and ",
                                io::counted(statements.count(), "statement"), '.'));
  if (statements.count() > 0) page.list(quoted_statements(statements, indices(statements.count())));
  const List<Index> shown = shown_of(order);
  const Index columns = std::min(table.columns(), most_criteria);
  for (Index first = 0; first < columns; first += criteria_across) {
    List<Labels> rows{{"Alternative"}};
    for (const Index a : shown) rows.push_back({table.alternatives()[a]});
    for (Index j = first; j < std::min(first + criteria_across, columns); ++j) {
      const Criterion& criterion = table.criteria()[j];
      rows[0].push_back(criterion.scale.levels.empty() ? io::heading_of(criterion) : criterion.name);
      for (Index r = 0; r < shown.count(); ++r) rows[r + 1].push_back(io::cell_text(table, shown[r], j));
    }
    page.table(rows, "l");
  }
  page.note_rest(shown.count(), table.rows(), "alternatives");
  page.note_rest(columns, table.columns(), "criteria");
}

}  // namespace rankwise::detail::report
