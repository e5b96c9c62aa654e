#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/explain_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/io/write/section.hpp"

// What the text and the report of an explanation both say.
namespace rankwise::detail {

inline const std::string& name_of_a(const Explanation& why) { return why.table.alternatives()[why.a]; }
inline const std::string& name_of_b(const Explanation& why) { return why.table.alternatives()[why.b]; }

/// A mean of judges' scores is rounded, and what was typed is not.
inline std::string cell_to_explain(const Table& table, Index a, Index j) {
  constexpr std::size_t longest_typed = 14;
  std::string text = io::cell_text(table, a, j);
  const bool is_kept = table.uncertain(a, j) != nullptr || text.size() <= longest_typed;
  return is_kept ? text : io::value_text(table.criteria()[j], table.values()(a, j));
}

inline bool shows_odds(const Explanation& why) { return why.odds.samples > 0 && !why.is_score_sheet; }

/// What each criterion adds under the mean function or, if none was drawn, under the representative one.
inline Vector shown_gaps(const Explanation& why) {
  Vector gaps(why.gaps.count());
  for (Index j = 0; j < gaps.size(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    gaps[j] = gap.mean.value_or(gap.representative);
    if (std::abs(gaps[j]) < rounding_tolerance) gaps[j] = 0;
    // The mean of a posterior that allows for errors can lie outside.
    if (!why.statements_may_err && !why.is_score_sheet)
      gaps[j] = std::min(std::max(gaps[j], gap.range.low), gap.range.high);
  }
  return gaps;
}

inline std::string pair_headline(const Explanation& why) {
  const std::string& a = name_of_a(why);
  const std::string& b = name_of_b(why);
  if (why.is_score_sheet && why.scores) {
    const Vector& values = why.scores->values;
    const List<int>& ranks = why.scores->ranking.ranks;
    if (ranks[why.a] == ranks[why.b])
      return concat(a, " and ", b, " tie, with a score of ", io::fixed(values[why.a]), '.');
    return concat(a, " scores ", io::fixed(values[why.a]), " and ", b, ' ', io::fixed(values[why.b]), ", so ",
                  a, " is ", io::brief(std::abs(values[why.a] - values[why.b]), 2),
                  ranks[why.a] < ranks[why.b] ? " ahead." : " behind.");
  }
  if (why.necessary && why.reverse_reason) return concat(a, " and ", b, " are surely equally good.");
  if (why.necessary) return concat(a, " is surely at least as good as ", b, '.');
  if (why.reverse_reason) return concat(b, " is surely at least as good as ", a, '.');
  return concat("The facts given leave it open whether ", a, " or ", b, " is better.");
}

/// Why one of the pair is necessarily as good as the other, where that takes no statement.
inline std::string reason_without_statements(const Explanation& why, Index better) {
  const bool is_never_worse = std::ranges::all_of(why.gaps, [&](const CriterionGap& gap) {
    return (better == why.a ? gap.range.low : -gap.range.high) >= -rounding_tolerance;
  });
  if (!why.table.tree().has_weights()) return "whatever the weights, it is no worse on any criterion";
  return is_never_worse ? "it is no worse on any criterion that has a weight"
                        : "that holds for all the weights that the problem allows";
}

inline std::string pair_odds_clause(const Explanation& why) {
  return concat(name_of_a(why), " is better with probability ", io::percent(why.odds.pairwise_winning(0, 1)),
                ", and ", name_of_b(why), " with ", io::percent(why.odds.pairwise_winning(1, 0)));
}

/// Why a pair is open although one side never won a draw.
inline std::string rare_win_sentence(const Explanation& why, const std::string& name,
                                     const std::optional<Valuation>& function) {
  const std::string start = concat(name, " was better in no draw, but it is not ruled out: ");
  if (!function) return concat(start, "that takes uncertain cells near their extremes.");
  Index most = 0;
  Vector{function->weights - why.odds.mean_weights}.maxCoeff(&most);
  if (function->weights[most] < why.odds.mean_weights[most] + why.odds.max_error)
    return concat(start, "that takes marginal values of an unusual shape.");
  return concat(start, "that takes unusual weights, such as ", io::fixed(function->weights[most], 2), " on ",
                why.table.criterion_names()[most], " against a mean of ",
                io::fixed(why.odds.mean_weights[most], 2), '.');
}

/// What qualifies the headline and the odds.
inline Labels pair_sentences(const Explanation& why) {
  Labels sentences;
  if (shows_odds(why) && !why.necessary && !why.reverse_reason && why.stopped == Stopped::no) {
    if (why.odds.pairwise_winning(0, 1) == 0)
      sentences.push_back(rare_win_sentence(why, name_of_a(why), why.for_a));
    if (why.odds.pairwise_winning(1, 0) == 0)
      sentences.push_back(rare_win_sentence(why, name_of_b(why), why.for_b));
  }
  const auto add_on_average = [&](const std::string& better, const std::string& worse) {
    sentences.push_back(
        concat("On average, by expected values, ", better, " is at least as good as ", worse, '.'));
  };
  if (why.necessary_on_average.value_or(false) && !why.necessary)
    add_on_average(name_of_a(why), name_of_b(why));
  if (why.reverse_on_average.value_or(false) && !why.reverse_reason)
    add_on_average(name_of_b(why), name_of_a(why));
  if (why.statements_may_err && !why.is_score_sheet)
    sentences.emplace_back(
        "The odds allow for mistaken statements. What is called necessary rests on its statements being "
        "true.");
  return sentences;
}

/// "Brio loses most on price (0.120), and gains most on design (0.050)."
inline std::string losses_and_gains(const Explanation& why, const List<Index>& nodes) {
  const CriteriaTree& tree = why.table.tree();
  const Vector by_criterion = shown_gaps(why);
  Vector gaps(nodes.count());
  for (Index k = 0; k < gaps.size(); ++k) gaps[k] = tree.sum_under(nodes[k], by_criterion);
  const auto most = [&](std::string_view verb, Index k) {
    return concat(verb, " most on ", tree.names()[nodes[k]], " (", io::fixed(std::abs(gaps[k])), ')');
  };
  const List<Index> order = descending_order(gaps);
  Labels clauses;
  if (gaps[order.back()] < -rounding_tolerance) clauses.push_back(most("loses", order.back()));
  if (gaps[order.front()] > rounding_tolerance) clauses.push_back(most("gains", order.front()));
  if (clauses.empty()) clauses.emplace_back("neither loses nor gains on any");
  return concat(name_of_a(why), ' ', join(clauses, ", and "), '.');
}

/// The nodes below one, as an outline. Among siblings, the one that costs the first alternative most comes
/// first.
inline void list_by_cost(const CriteriaTree& tree, const Vector& gaps, Index node, List<Index>& listed) {
  const List<Index>& children = tree.children(node);
  Vector costs(children.count());
  for (Index k = 0; k < costs.size(); ++k) costs[k] = -tree.sum_under(children[k], gaps);
  for (const Index k : descending_order(costs)) {
    listed.push_back(children[k]);
    list_by_cost(tree, gaps, children[k], listed);
  }
}

/// Without groups, it is the table's order.
inline List<Index> nodes_to_explain(const Explanation& why) {
  if (why.groups.empty()) return indices(why.table.columns());
  List<Index> listed;
  list_by_cost(why.table.tree(), shown_gaps(why), CriteriaTree::root, listed);
  return listed;
}

inline std::string parent_of(const CriteriaTree& tree, Index node) {
  return tree.parent(node) == CriteriaTree::root ? "" : tree.names()[tree.parent(node)];
}

inline std::string meaning_of_a_gap(const Explanation& why) {
  return concat("A difference is what ", name_of_a(why), " scores there less what ", name_of_b(why),
                " scores", why.necessary_on_average ? ", on average." : ".");
}

/// The groups, and the criteria that stand beside them at the top.
inline Section group_gaps_section(const Explanation& why) {
  if (why.groups.empty() || !why.scores) return {};
  const CriteriaTree& tree = why.table.tree();
  const Valuation& scores = *why.scores;
  const bool is_nested = std::ranges::any_of(tree.groups(), [&](Index node) { return tree.depth(node) > 1; });
  Labels header{"Group", is_nested ? "Part of" : "", "Weight", name_of_a(why), name_of_b(why), "Difference"};
  if (!why.is_score_sheet) header.insert(header.end(), {"Least", "Greatest", "Surely as good"});
  io::LabelledTable rows{"", header};
  for (const Index node : nodes_to_explain(why)) {
    if (!tree.is_group(node) && tree.depth(node) > 1) continue;
    const auto score_of = [&](Index row) { return tree.sum_under(node, scores.contributions.row(row)); };
    List<io::TableCell> row{tree.names()[node], parent_of(tree, node), tree.sum_under(node, scores.weights),
                            score_of(why.a),    score_of(why.b),       tree.sum_under(node, shown_gaps(why))};
    if (!why.is_score_sheet) {
      const GroupGap* gap = tree.is_group(node) ? &why.groups[node - why.table.columns()] : nullptr;
      const Interval range = gap != nullptr ? gap->range : why.gaps[node].range;
      const std::string sure = gap == nullptr                             ? ""
                               : gap->necessary && gap->reverse_necessary ? "both"
                               : gap->necessary                           ? name_of_a(why)
                               : gap->reverse_necessary                   ? name_of_b(why)
                                                                          : "neither";
      row.insert(row.end(), {range.low, range.high, sure});
    }
    rows.add(std::move(row));
  }
  return {"By group",
          {meaning_of_a_gap(why), losses_and_gains(why, tree.children(CriteriaTree::root))},
          {rows.align("llrrrrrrl")}};
}

inline Section criterion_gaps_section(const Explanation& why) {
  const CriteriaTree& tree = why.table.tree();
  const bool is_sheet = why.is_score_sheet && why.scores;
  const bool has_both_sides = why.for_a && why.for_b;
  Labels header{why.groups.empty() ? "" : "Group", "Criterion", name_of_a(why), name_of_b(why)};
  if (is_sheet) {
    header.insert(header.end(), {"Weight", "Difference"});
  } else {
    header.insert(header.end(), {why.scores ? "Mean" : "Representative", "Least", "Greatest"});
  }
  if (has_both_sides)
    header.insert(header.end(),
                  {concat("Weight if ", name_of_a(why), " wins"), concat("if ", name_of_b(why), " wins")});
  io::LabelledTable rows{"", header};
  const Vector gaps = shown_gaps(why);
  for (const Index j : nodes_to_explain(why)) {
    if (tree.is_group(j)) continue;
    List<io::TableCell> row{parent_of(tree, j), tree.names()[j], cell_to_explain(why.table, why.a, j),
                            cell_to_explain(why.table, why.b, j)};
    if (is_sheet) {
      row.insert(row.end(), {why.scores->weights[j], gaps[j]});
    } else {
      row.insert(row.end(), {gaps[j], why.gaps[j].range.low, why.gaps[j].range.high});
    }
    if (has_both_sides) row.insert(row.end(), {why.for_a->weights[j], why.for_b->weights[j]});
    rows.add(std::move(row));
  }
  Section section{why.groups.empty() ? "By criterion" : "Within each group", {}, {rows.align("ll")}};
  if (why.groups.empty() || !why.scores) section.sentences.push_back(meaning_of_a_gap(why));
  if (!is_sheet)
    section.sentences.emplace_back("Each difference comes with the least and the greatest that it can be.");
  section.sentences.push_back(losses_and_gains(why, indices(why.table.columns())));
  return section;
}

/// It is rounded towards the best value, which under a target may lie on either side.
inline std::string enough_text(const Explanation& why, Index j, double enough) {
  Criterion criterion = why.table.criteria()[j];
  if (!criterion.is_monotone())
    criterion.direction = enough > why.table.values()(why.a, j) ? Direction::maximize : Direction::minimize;
  return io::sufficient_value_text(criterion, enough);
}

inline Section improvements_section(const Explanation& why) {
  if (why.necessary) return {};
  io::LabelledTable enough{"", {"Criterion", "Now", "Enough", ""}};
  io::LabelledTable in_vain{"", {"Criterion", "Now", "Best tried"}};
  for (Index j = 0; j < why.gaps.count(); ++j) {
    const CriterionGap& gap = why.gaps[j];
    const Criterion& criterion = why.table.criteria()[j];
    const std::string now = cell_to_explain(why.table, why.a, j);
    if (gap.enough) {
      enough.add({criterion.name, now, enough_text(why, j, *gap.enough),
                  gap.moves_range ? "which also moves its range" : ""});
    } else if (gap.best_tried) {
      in_vain.add({criterion.name, now, io::value_text(criterion, *gap.best_tried)});
    }
  }
  const std::string goal = concat(
      name_of_a(why), why.is_score_sheet ? " level with " : " necessarily as good as ", name_of_b(why));
  Section section{"What would have been enough"};
  if (enough.rows() > 0) {
    section.sentences = {concat("Any one of these, with all else unchanged, would make ", goal, '.')};
    section.for_people = {enough.align("lrrl")};
  } else if (in_vain.rows() > 0) {
    section.sentences = {concat("No value on one criterion, up to the best tried, would make ", goal, '.')};
    section.for_people = {in_vain};
  }
  return section;
}

}  // namespace rankwise::detail
