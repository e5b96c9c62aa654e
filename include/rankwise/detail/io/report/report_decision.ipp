#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/detail/io/report/svg_label.hpp"
#include "rankwise/detail/io/write/decision_wording.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/io/report_decision.hpp"

namespace rankwise::io {

RANKWISE_INLINE Graph graph_of(const risk::Network& network) {
  Graph graph{"Decision network"};
  List<Index> places(network.count());
  for (const Index v : network.sorted()) {
    places[v] = graph.nodes.count();
    const risk::NodeKind kind = network[v].kind;
    graph.nodes.push_back({{network[v].name},
                           kind == risk::NodeKind::decision ? NodeShape::box
                           : kind == risk::NodeKind::chance ? NodeShape::oval
                                                            : NodeShape::hexagon});
    for (const Index parent : network.parents(v)) graph.arrows.emplace_back(places[parent], places[v]);
  }
  return graph;
}

}  // namespace rankwise::io

namespace rankwise::detail::report {

using decision_wording::amount;
using decision_wording::findings_text;

inline constexpr Index most_action_bars = 24;
inline constexpr Index most_weighed_bars = 50;
inline constexpr Index most_decisions = 12;
inline constexpr Index most_nodes_drawn = 40;

inline std::string first_move(const risk::Solution& solution) {
  if (solution.policy.empty() || solution.policy[0].situations.empty())
    return "There is nothing left to decide.";
  const risk::Rule& rule = solution.policy[0];
  const Index choice = rule.choices[rule.situations[0].row];
  if (std::ranges::any_of(rule.situations,
                          [&](const risk::Situation& seen) { return rule.choices[seen.row] != choice; })) {
    return concat(rule.decision, ": let the choice depend on ", in_words(rule.given), ", as below.");
  }
  List<Index> as_good = indices(rule.actions.count());
  std::erase_if(as_good, [&](Index other) {
    return other == choice || std::ranges::any_of(rule.situations, [&](const risk::Situation& seen) {
             const List<double>& worth = seen.expected_utilities;
             return worth.empty() ||
                    !(std::abs(worth[choice] - worth[other]) <= tolerance::tie * std::abs(worth[choice]));
           });
  });
  return concat(rule.decision, ": choose ", rule.actions[choice],
                as_good.empty()
                    ? "."
                    : concat(", which ties with ", in_words(io::names_of(rule.actions, as_good)), '.'));
}

/// The likeliest situations, and each action's expected utility in them where there are few.
inline void add_rule(io::HtmlPage& page, const risk::Rule& rule) {
  const List<Index> shown = decision_wording::situations_shown(rule, most_across);
  page.subheading(rule.decision);
  page.table(decision_wording::rule_table(rule, shown, false));
  page.note_rest(shown.count(), rule.situations.count(), "situations, by probability");
  if (rule.situations.count() * rule.actions.count() > most_action_bars) return;
  io::RowChart chart{"Expected utility (dark: the choice)"};
  for (const Index s : shown) {
    const auto& [row, probability, utilities] = rule.situations[s];
    const std::string seen = findings_text(decision_wording::findings_of(rule, row));
    for (Index k = 0; k < utilities.count(); ++k) {
      if (!std::isfinite(utilities[k])) continue;
      chart.rows.push_back(bar(concat(seen, seen.empty() ? "" : ": ", rule.actions[k]), utilities[k],
                               amount(utilities[k]),
                               k == rule.choices[row] ? io::strong_colour : io::pale_colour));
    }
  }
  page.figure(chart);
}

inline void add_risk_profile(io::HtmlPage& page, const risk::RiskProfile& profile) {
  const List<Outcome>& outcomes = profile.lottery.outcomes();
  page.heading("Risk profile", concat("How probable each total utility is under this policy.",
                                      profile.max_error > 0 ? concat(" Totals are within ",
                                                                     io::brief(profile.max_error, 2), '.')
                                                            : ""));
  if (outcomes.count() <= most_across) {
    io::RowChart chart{"Probability, in percent"};
    for (const auto& [probability, value] : outcomes)
      chart.rows.push_back(bar(amount(value), 100 * probability, io::percent(probability)));
    return page.figure(chart);
  }
  io::ChartSeries steps;
  double below = 0;
  double drawn = 0;
  for (const Outcome& outcome : outcomes) {
    below = std::min(below + outcome.probability, 1.0);
    if (below - drawn < 0.002 && &outcome != &outcomes.front() && &outcome != &outcomes.back())
      continue;  // Under a pixel.
    steps.points.insert(steps.points.end(),
                        {{outcome.value, std::exchange(drawn, below)}, {outcome.value, below}});
  }
  page.figure(io::LineChart{
      "", {"Total utility"}, {"Probability of at most this", 0, 1}, {steps}, figure_width - 20});
}

inline void add_information(io::HtmlPage& page, std::string_view title,
                            const List<risk::InformationValue>& values, bool priced) {
  if (values.empty()) return;
  page.heading(title, concat("The rise in expected utility from knowing this before ", values[0].before,
                             priced ? ", less its cost." : "."));
  io::RowChart chart{priced ? "Net value" : "Value"};
  for (const Index k : first_of(indices(values.count()), most_across)) {
    chart.rows.push_back(bar(join(values[k].observe, ", "), values[k].net(),
                             concat(values[k].exact ? "" : "about ", amount(values[k].net()))));
  }
  page.figure(chart);
  page.note_rest(chart.rows.count(), values.count(), "rows");
}

inline void add_first_decision(io::HtmlPage& page, const risk::FirstDecision& first) {
  page.heading(concat(first.decision, ", with the weights partly known"),
               concat("The share of the allowed weights of ", in_words(first.criteria),
                      " under which each action is best, to within ", io::brief(100 * first.max_error, 2),
                      " points", io::stop_note(first.stopped),
                      first.exact ? "." : ". This rests on the policies found, and better ones may exist."));
  io::RowChart chart{"Share of the weights, in percent", {0, 100}};
  Index rows = 0;
  for (const risk::FirstSituation& situation : first.situations) {
    for (const risk::ActionOdds& odds : situation.actions) {
      if (++rows > most_weighed_bars) continue;
      chart.rows.push_back(
          bar(concat(findings_text(situation.seen), situation.seen.empty() ? "" : ": ", odds.action),
              100 * odds.probability,
              odds.possible && !odds.necessary ? io::percent(odds.probability)
                                               : decision_wording::when_best(odds, first.exact)));
    }
  }
  page.figure(chart);
  page.note_rest(chart.rows.count(), rows, "rows");
}

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const risk::Network& network, const risk::DecisionAnalysis& analysis,
                                        const risk::SolveOptions& options,
                                        const std::optional<risk::FirstDecision>& first) {
  using namespace detail::report;
  using namespace detail::decision_wording;
  const risk::Solution& solution = analysis.solution;
  const List<Outcome>& outcomes = analysis.risk_profile.lottery.outcomes();
  HtmlPage page{"A decision under risk"};
  if (!solution.is_solved()) {
    page.verdict(first ? weighed_headline(*first) : "The network was not solved.",
                 {unsolved_sentence(analysis)});
    if (first) add_first_decision(page, *first);
    return page.str();
  }
  Labels sentences{
      concat("The expected utility is ", amount(solution.meu),
             solution.optimal
                 ? ", and no policy has more."
                 : ". Under limited memory this is the best policy found, and a better one may exist."),
      concat("The outcome itself lies from ",
             amount(outcomes.front().value - analysis.risk_profile.max_error), " to ",
             amount(outcomes.back().value + analysis.risk_profile.max_error),
             outcomes.count() == 1 && analysis.risk_profile.max_error > 0
                 ? ""
                 : ", with a standard deviation of " +
                       brief(std::sqrt(analysis.risk_profile.lottery.variance())),
             '.')};
  if (!options.evidence.empty())
    sentences.push_back(concat("This is given ", findings_text(options.evidence), '.'));
  if (solution.order_assumed)
    sentences.emplace_back(
        "The arcs leave the order of some decisions open. They are taken as listed below.");
  if (first) {
    const Labels weighed = weighed_sentences(analysis, *first);
    sentences.insert(sentences.begin(), weighed.begin(), weighed.end());
  }
  if (const auto& advice = analysis.advice; advice && (advice->observe || advice->stopped == Stopped::no)) {
    sentences.push_back(advice->observe
                            ? concat("Before acting, it is worth its cost to observe ", *advice->observe, '.')
                            : "No observation on offer is worth its cost.");
  }
  note_stop(sentences, analysis.stopped, "The run", "some results may be missing");
  page.verdict(first ? weighed_headline(*first) : first_move(solution), sentences);
  if (first) add_first_decision(page, *first);
  if (!solution.policy.empty())
    page.heading("Policy", "What to choose at each decision, given what has been seen by then.");
  for (const Index turn : first_of(detail::indices(solution.policy.count()), most_decisions))
    add_rule(page, solution.policy[turn]);
  page.note_rest(most_decisions, solution.policy.count(), "decisions");
  add_risk_profile(page, analysis.risk_profile);
  add_information(page, "Value of perfect information", analysis.vpi, false);
  add_information(page, "Value of tests", analysis.tests, false);
  if (analysis.advice) add_information(page, "What to observe next", analysis.advice->candidates, true);
  if (network.count() <= most_nodes_drawn) {
    page.heading("The network", "Decisions are boxes, chance nodes are rounded, and utilities are hexagons.");
    page.figure(graph_of(network));
  } else {
    page.heading("The network", concat("Its ", network.count(), " nodes are too many to draw here."));
  }
  page.paragraph(options.memory == risk::Memory::limited
                     ? concat("A decision knows only its parents. Seed ", options.seed, '.')
                     : "A decision knows all that earlier ones knew.");
  return page.str();
}

}  // namespace rankwise::io
