#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/io/decision_csv.hpp"
#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/network_bridge.hpp"

namespace rankwise::detail {

/// A long table: some columns of text, and then some of numbers.
class RecordSheet {
 public:
  explicit RecordSheet(const Labels& header) : text_{join(header, ",") + '\n'} {}

  void add(const Labels& words, std::initializer_list<double> numbers) {
    for (const std::string& word : words) (text_ += io::csv_field(word)) += ',';
    (text_ += join(numbers, ",")) += '\n';
  }
  void save(const std::filesystem::path& path) const {
    io::write_file(path, [&](std::ostream& out) { out << text_; });
  }

 private:
  std::string text_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::DecisionAnalysis& analysis,
                               const std::optional<risk::FirstDecision>& first) {
  using detail::join;
  make_folder(folder);
  detail::RecordSheet policy{{"decision", "given", "action", "probability", "expected_utility", "chosen"}};
  for (const risk::Rule& rule : analysis.solution.policy) {
    for (const auto& [row, probability, utilities] : rule.situations) {
      Labels seen = rule.seen(row);
      for (Index k = 0; k < seen.count(); ++k) seen[k] = rule.given[k] + '=' + seen[k];
      for (Index a = 0; a < utilities.count(); ++a) {
        policy.add({rule.decision, join(seen, ", "), rule.actions[a]},
                   {probability, utilities[a], a == rule.choices[row] ? 1.0 : 0.0});
      }
    }
  }
  policy.save(folder / "policy.csv");

  detail::RecordSheet posteriors{{"node", "state", "probability"}};
  for (const auto& [node, states, probabilities] : analysis.solution.posteriors) {
    for (Index s = 0; s < states.count(); ++s) posteriors.add({node, states[s]}, {probabilities[s]});
  }
  posteriors.save(folder / "posteriors.csv");

  detail::RecordSheet profile{{"utility", "probability"}};
  for (const auto& [probability, value] : analysis.risk_profile.lottery.outcomes())
    profile.add({}, {value, probability});
  profile.save(folder / "risk_profile.csv");

  detail::RecordSheet information{{"kind", "observe", "before", "value", "cost"}};
  const auto add = [&](const std::string& kind, const List<risk::InformationValue>& values) {
    for (const auto& found : values)
      information.add({kind, join(found.observe, ", "), found.before}, {found.value, found.cost});
  };
  add("perfect", analysis.vpi);
  add("test", analysis.tests);
  if (analysis.advice) add("offer", analysis.advice->candidates);
  information.save(folder / "information.csv");

  if (!first) return;
  detail::RecordSheet actions{{"given", "action", "necessary", "possible", "probability"}};
  for (const risk::FirstSituation& situation : first->situations) {
    Labels seen;
    for (const auto& [node, state] : situation.seen) seen.push_back(node + '=' + state);
    for (const risk::ActionOdds& odds : situation.actions) {
      actions.add({join(seen, ", "), odds.action},
                  {odds.necessary ? 1.0 : 0.0, odds.possible ? 1.0 : 0.0, odds.probability});
    }
  }
  actions.save(folder / "first_decision.csv");
}

}  // namespace rankwise::io
