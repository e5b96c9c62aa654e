#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/decision_wording.hpp"
#include "rankwise/io/decision_text.hpp"

namespace rankwise::detail::decision_wording {

class DecisionText {
 public:
  DecisionText(std::ostream& out, Index most_rows) : out_{out}, most_rows_{most_rows} {}

  void write(const risk::DecisionAnalysis& analysis) const {
    const risk::Solution& solution = analysis.solution;
    if (!solution.is_solved()) return io::write_line(out_, unsolved_sentence(analysis));
    io::write_line(out_, solution.optimal ? "Maximum expected utility: " : "Expected utility: ",
                   amount(solution.meu), io::stop_note(analysis.stopped));
    if (!solution.optimal)
      io::write_line(
          out_, "Under limited memory, this is the best local optimum found. A better policy may exist.");
    if (solution.evidence_probability != 1)
      io::write_line(out_, "The evidence has probability ", io::brief(solution.evidence_probability), ".");
    if (solution.order_assumed)
      io::write_line(
          out_,
          "The arcs leave the order of some decisions open. They are taken as below; --order states "
          "another.");
    for (Index turn = 0; turn < std::min(solution.policy.count(), most_rows_); ++turn)
      write(solution.policy[turn]);
    note_rest(solution.policy.count(), "decision");
    write(analysis.risk_profile);
    write(solution.posteriors);
    write("Value of perfect information", analysis.vpi, false);
    write("Value of tests", analysis.tests, false);
    if (!analysis.advice) return;
    write("What to observe next", analysis.advice->candidates, true);
    io::write_line(out_, analysis.advice->observe ? concat("  Observe ", *analysis.advice->observe, ".")
                         : analysis.advice->stopped == Stopped::no ? "  Nothing is worth its cost: act now."
                                                                   : "  Not all offers were weighed.");
  }

  void write(const risk::FirstDecision& first) const {
    io::write_line(out_, "\n", first.decision, ", with the weights of ", io::listed(first.criteria),
                   " partly known (± ", io::percent(first.max_error), ")", io::stop_note(first.stopped));
    if (!first.exact) io::write_line(out_, "  This rests on the policies found, and better ones may exist.");
    io::LabelledTable table{"", {"Given", "Action", "Best", "Share of weights"}};
    table.align("lll");
    for (Index s = 0; s < std::min(first.situations.count(), most_rows_); ++s) {
      const List<risk::Finding>& seen = first.situations[s].seen;
      for (const risk::ActionOdds& odds : first.situations[s].actions) {
        table.add({seen.empty() ? "-" : findings_text(seen), odds.action, when_best(odds, first.exact),
                   io::percent(odds.probability)});
      }
    }
    out_ << table;
    note_rest(first.situations.count(), "situation");
  }

 private:
  void note_rest(Index count, std::string_view what) const {
    if (count > most_rows_)
      io::write_line(out_, "  and ", io::counted(count - most_rows_, concat("more ", what)),
                     "; see --top, --json or --csv");
  }

  void write(const risk::Rule& rule) const {
    io::write_line(out_, "\nDecision ", rule.decision);
    out_ << rule_table(rule, situations_shown(rule, most_rows_), true);
    note_rest(rule.situations.count(), "situation");
  }

  /// A long one is shown by its deciles.
  void write(const risk::RiskProfile& profile) const {
    const List<Outcome>& outcomes = profile.lottery.outcomes();
    io::write_line(
        out_, "\nRisk profile (standard deviation ", amount(std::sqrt(profile.lottery.variance())),
        profile.max_error > 0 ? concat("; totals are within ", io::brief(profile.max_error, 2), ")") : ")");
    io::LabelledTable table{"", {"Total utility", "Probability", "At most this"}};
    table.align("r");
    double below = 0;
    for (Index i = 0; i < outcomes.count(); ++i) {
      const double before =
          std::exchange(below, i + 1 == outcomes.count() ? 1 : below + outcomes[i].probability);
      const bool is_landmark =
          i == 0 || i + 1 == outcomes.count() || std::floor(10 * before) < std::floor(10 * below);
      if (outcomes.count() <= most_rows_ || is_landmark)
        table.add({amount(outcomes[i].value), io::percent(outcomes[i].probability), io::percent(below)});
    }
    out_ << table;
    if (outcomes.count() > most_rows_)
      io::write_line(out_, "  These are the deciles of ", outcomes.count(), " totals.");
  }

  void write(const List<risk::Posterior>& posteriors) const {
    if (posteriors.empty()) return;
    io::write_line(out_, "\nProbabilities under this policy");
    io::LabelledTable table{"", {"Node", "States"}};
    table.align("ll");
    for (Index k = 0; k < std::min(posteriors.count(), most_rows_); ++k) {
      const auto& [node, states, probabilities] = posteriors[k];
      Labels parts;
      for (Index s = 0; s < states.count(); ++s)
        parts.push_back(concat(states[s], ' ', io::percent(probabilities[s])));
      table.add({node, io::listed(parts)});
    }
    out_ << table;
    note_rest(posteriors.count(), "node");
  }

  void write(std::string_view title, const List<risk::InformationValue>& values, bool priced) const {
    if (values.empty()) return;
    io::write_line(out_, '\n', title, ", before ", values[0].before);
    io::LabelledTable table{"",
                            priced ? Labels{"Observe", "Value", "Cost", "Net"} : Labels{"Observe", "Value"}};
    for (Index k = 0; k < std::min(values.count(), most_rows_); ++k) {
      const risk::InformationValue& found = values[k];
      List<io::TableCell> row{join(found.observe, ", "),
                              concat(found.exact ? "" : "about ", amount(found.value))};
      if (priced) row.insert(row.end(), {amount(found.cost), amount(found.net())});
      table.add(std::move(row));
    }
    out_ << table;
    note_rest(values.count(), "row");
  }

  std::ostream& out_;
  Index most_rows_;
};

}  // namespace rankwise::detail::decision_wording

namespace rankwise::io {

RANKWISE_INLINE void write_text(std::ostream& out, const risk::DecisionAnalysis& analysis,
                                const std::optional<risk::FirstDecision>& first, const TextOptions& options) {
  using namespace detail::decision_wording;
  const DecisionText text{out, std::max<Index>(options.top, 1)};
  if (first) {
    write_line(out, weighed_headline(*first));
    for (const std::string& sentence : weighed_sentences(analysis, *first)) write_line(out, sentence);
    text.write(*first);
    out << '\n';
  }
  text.write(analysis);
}

}  // namespace rankwise::io
