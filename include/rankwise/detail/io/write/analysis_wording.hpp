#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"

// What the text and the report of an analysis both say, so that they cannot disagree.
namespace rankwise::detail {

/// Whether the leader's lead depends on rows that only set the ranges. Nothing is then called certain.
inline bool hangs_on_rows(const Analysis& analysis) {
  return analysis.verdict && !analysis.verdict->hangs_on.empty();
}

/// Whether the exact parts rest on anything that may not hold: such rows, or statements that may be mistaken.
inline bool is_conditional(const Analysis& analysis) {
  return hangs_on_rows(analysis) || analysis.allows_for_errors;
}

inline std::string_view exact_heading(const Analysis& analysis) {
  if (analysis.allows_for_errors) return "What holds if every statement is true";
  return hangs_on_rows(analysis) ? "What holds with these rows" : "What is certain";
}

inline std::string hangs_on_sentence(const Conclusion& verdict) {
  const bool is_one = verdict.hangs_on.count() == 1;
  return concat("The lead hangs on ", io::in_words(verdict.hangs_on, verdict.hangs_on.count()),
                is_one ? ", which sets an end of an observed range: without it, "
                       : ", which set ends of observed ranges: without any one of them, ",
                verdict.leader, " could be beaten. Declare the ranges to settle that.");
}

/// Those that are at least as good as all others in `relation`, in the analysis's order.
inline Labels above_all_others(const Analysis& analysis, const Relation& relation) {
  List<Index> found = analysis.order();
  std::erase_if(found, [&](Index a) { return relation.count_in_row(a) < relation.size(); });
  return io::names_of(analysis.table.alternatives().labels(), found);
}

/// What holds of the expected values, if the table has distributions and no winner is certain.
inline std::optional<std::string> on_average_sentence(const Analysis& analysis) {
  if (!analysis.robust || !analysis.robust->on_average || (analysis.verdict && analysis.verdict->unbeaten))
    return std::nullopt;
  const Relation& necessary = analysis.robust->on_average->necessary;
  const Labels winners = above_all_others(analysis, necessary);
  const Index n = necessary.size();
  return concat("On average, by expected values, ", necessary.related_pairs(), " of ",
                io::counted(n * (n - 1) / 2, "pair"), necessary.related_pairs() == 1 ? " is" : " are",
                " settled", winners.empty() ? "" : ", and none is better than " + io::in_words(winners), '.');
}

inline std::string no_repair_sentence(const Repairs& found) {
  return found.complete ? "No repair exists: the statements marked as certain conflict among themselves."
                        : concat("No repair was found", io::stop_note(found.stopped), '.');
}

/// Without a verdict, none is ruled out.
inline bool is_contender(const Analysis& analysis, Index a) {
  return !analysis.verdict ||
         std::ranges::count(analysis.verdict->contenders, analysis.table.alternatives()[a]) > 0;
}

/// "1 to 4". A '?' marks a bound that is not proved attainable, and "(tied)" a first place that is no win.
inline std::string rank_range_text(const Analysis& analysis, Index a) {
  const ExtremeRanks& ranks = *analysis.extreme_ranks;
  const bool only_ties = ranks.best[a] == 1 && !is_contender(analysis, a);
  return concat(ranks.best[a], ranks.best[a] == ranks.best_attained[a] ? "" : "?", only_ties ? " (tied)" : "",
                " to ", ranks.worst[a], ranks.worst[a] == ranks.worst_attained[a] ? "" : "?");
}

/// The ranking beside its odds, with the odds of a place among the first `top` if that is given.
inline io::LabelledTable ranking_for_people(const Analysis& analysis, std::optional<Index> top = {}) {
  const Smaa& odds = *analysis.smaa;
  const Ranking& ranking = analysis.ranking->ranking;
  const List<Index> order = ranking.order();
  const auto lead_over = [&](Index a, Index next) -> std::string {
    if (ranking.ranks[a] == ranking.ranks[next]) return "tied";
    const bool is_certain = odds.pairwise_winning(a, next) == 1 && analysis.robust &&
                            !is_conditional(analysis) &&
                            !analysis.robust->possible(ranking.alternatives[next], ranking.alternatives[a]);
    return is_certain ? "certain" : io::percent(odds.pairwise_winning(a, next));
  };
  Labels header{"Rank", "Alternative", "First", "Beats the next"};
  Vector near_top;
  if (top) {
    top = std::min(*top, odds.rank_acceptability.probabilities.cols());
    near_top = top_acceptability(odds.rank_acceptability, *top);
    header.insert(header.end() - 1, concat("Top ", *top));
  }
  io::LabelledTable rows{"", header};
  for (Index k = 0; k < order.count(); ++k) {
    const Index a = order[k];
    List<io::TableCell> row{ranking.ranks[a], ranking.alternatives[a],
                            io::percent(odds.rank_acceptability(a, 0))};
    if (top) row.emplace_back(io::percent(near_top[a]));
    if (k + 1 < order.count()) row.emplace_back(lead_over(a, order[k + 1]));
    rows.add(std::move(row));
  }
  return rows.align("rl");
}

/// People see one set of scores. The function of widest slack gives them only on request, or if no function
/// was drawn.
inline bool shows_representative(const Analysis& analysis) {
  return analysis.representative && (analysis.parts.show_representative || !analysis.scores);
}

}  // namespace rankwise::detail
