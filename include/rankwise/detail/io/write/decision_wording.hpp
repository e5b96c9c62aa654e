#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"
#include "rankwise/risk/decide_result.hpp"
#include "rankwise/risk/first_decision_result.hpp"

// What the text, the tables and the report of a decision have in common.
namespace rankwise::detail::decision_wording {

inline std::string amount(double number) { return std::isnan(number) ? "-" : io::brief(number, 6); }
inline std::string chance_text(double probability) {
  return std::isnan(probability) ? "-" : io::percent(probability);
}

inline List<risk::Finding> findings_of(const risk::Rule& rule, Index row) {
  List<risk::Finding> seen;
  for (const std::string& state : rule.seen(row)) seen.push_back({rule.given[seen.count()], state});
  return seen;
}

inline std::string findings_text(const List<risk::Finding>& seen, std::string_view equals = " = ") {
  Labels parts;
  for (const auto& [node, state] : seen) parts.push_back(concat(node, equals, state));
  return join(parts, ", ");
}

/// Without a policy there are none.
inline List<Outcome> known_totals(const risk::DecisionAnalysis& analysis) {
  return analysis.solution.is_solved() ? analysis.risk_profile.lottery.outcomes() : List<Outcome>{};
}

/// All that is known of the total utility if a stop came before any policy.
inline std::string unsolved_sentence(const risk::DecisionAnalysis& analysis) {
  const auto& [centre, error] = analysis.risk_profile;
  return concat("No policy was found", io::stop_note(analysis.stopped),
                ". Under any, the total utility lies from ", amount(centre.mean() - error), " to ",
                amount(centre.mean() + error), '.');
}

/// A rule's situations in order or, if there are too many, the likeliest.
inline List<Index> situations_shown(const risk::Rule& rule, Index most) {
  List<Index> shown = indices(rule.situations.count());
  if (shown.count() <= most) return shown;
  std::ranges::stable_sort(shown, {}, [&](Index s) { return -rule.situations[s].probability; });
  shown.erase(shown.begin() + most, shown.end());
  return shown;
}

inline io::LabelledTable rule_table(const risk::Rule& rule, const List<Index>& shown, bool with_utilities) {
  Labels header = rule.given;
  header.insert(header.end(), {"Choose", "Arises in"});
  for (const std::string& action : with_utilities ? rule.actions : Labels{})
    header.push_back(concat("EU(", action, ")"));
  io::LabelledTable table{"", header};
  table.align(std::string(rule.given.size() + 1, 'l'));
  for (const Index s : shown) {
    const auto& [row, probability, utilities] = rule.situations[s];
    const Labels seen = rule.seen(row);
    List<io::TableCell> cells(seen.begin(), seen.end());
    cells.insert(cells.end(), {rule.action(row), chance_text(probability)});
    for (const double utility : with_utilities ? utilities : List<double>{})
      cells.emplace_back(amount(utility));
    table.add(std::move(cells));
  }
  return table;
}

/// What to do first under the user's weights, and how far that hangs on them. There must be a situation.
struct Recommendation {
  const risk::ActionOdds* action =
      nullptr;               ///< In the first situation, or null if the choice differs between them.
  bool is_necessary = true;  ///< In every situation, under all compatible weights.
  double probability = 1;    ///< The least share of the weights under which a situation's choice is best.

  explicit Recommendation(const risk::FirstDecision& first)
      : action{&first.situations[0].actions[first.situations[0].best]} {
    for (const risk::FirstSituation& situation : first.situations) {
      const risk::ActionOdds& odds = situation.actions[situation.best];
      if (situation.best != first.situations[0].best) action = nullptr;
      is_necessary = is_necessary && odds.necessary && first.exact;
      probability = std::min(probability, odds.probability);
    }
  }
};

inline std::string weighed_headline(const risk::FirstDecision& first) {
  if (first.situations.empty())
    return concat(first.decision, ": not judged under your weights", io::stop_note(first.stopped), '.');
  if (const risk::ActionOdds* odds = Recommendation{first}.action)
    return concat(first.decision, ": choose ", odds->action, '.');
  Labels seen;
  for (const risk::Finding& finding : first.situations[0].seen) seen.push_back(finding.node);
  return concat(first.decision, ": let the choice depend on ", io::listed(seen), ", as below.");
}

/// How sure that headline is, and which weights the other figures take.
inline Labels weighed_sentences(const risk::DecisionAnalysis& analysis, const risk::FirstDecision& first) {
  Labels sentences;
  if (!first.situations.empty()) {
    const Recommendation advice{first};
    sentences.push_back(advice.is_necessary
                            ? "That is best under all the weights that you allow."
                            : concat("That is best under the mean of the weights that you allow, and under ",
                                     first.situations.count() > 1 ? "at least " : "",
                                     io::percent(advice.probability), " of them."));
  }
  Labels terms;
  for (Index j = 0; j < std::min(analysis.multipliers.count(), first.criteria.count()); ++j)
    terms.push_back(concat(io::brief(analysis.multipliers[j]), " × ", first.criteria[j]));
  sentences.push_back(
      terms.empty()
          ? "The policy and utilities below do not take those weights: there the utility nodes add as they "
            "stand."
          : concat("The policy and utilities below take the mean weights: ", join(terms, " + "), '.'));
  return sentences;
}

/// "always" and "never" are said only where every policy was searched.
inline std::string when_best(const risk::ActionOdds& odds, bool is_exact) {
  if (odds.possible && !odds.necessary) return "possibly";
  return concat(odds.necessary ? "always" : "never", is_exact ? "" : ", so far");
}

}  // namespace rankwise::detail::decision_wording
