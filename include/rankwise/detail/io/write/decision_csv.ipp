#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/decision_wording.hpp"
#include "rankwise/io/decision_csv.hpp"

namespace rankwise::io {

RANKWISE_INLINE Tables tables_of(const risk::DecisionAnalysis& analysis,
                                 const std::optional<risk::FirstDecision>& first) {
  using namespace detail::decision_wording;
  LabelledTable policy{"policy",
                       {"decision", "given", "action", "probability", "expected_utility", "chosen"}};
  for (const risk::Rule& rule : analysis.solution.policy) {
    for (const auto& [row, probability, utilities] : rule.situations) {
      const std::string given = findings_text(findings_of(rule, row), "=");
      for (Index a = 0; a < utilities.count(); ++a)
        policy.add(
            {rule.decision, given, rule.actions[a], probability, utilities[a], a == rule.choices[row]});
    }
  }
  LabelledTable posteriors{"posteriors", {"node", "state", "probability"}};
  for (const auto& [node, states, probabilities] : analysis.solution.posteriors) {
    for (Index s = 0; s < states.count(); ++s) posteriors.add({node, states[s], probabilities[s]});
  }
  LabelledTable profile{"risk_profile", {"utility", "probability"}};
  for (const auto& [probability, value] : known_totals(analysis)) profile.add({value, probability});

  LabelledTable information{"information", {"kind", "observe", "before", "value", "cost"}};
  const auto add = [&](const char* kind, const List<risk::InformationValue>& values) {
    for (const auto& found : values)
      information.add({kind, join(found.observe, ", "), found.before, found.value, found.cost});
  };
  add("perfect", analysis.vpi);
  add("test", analysis.tests);
  if (analysis.advice) add("offer", analysis.advice->candidates);

  Tables tables;
  for (LabelledTable* table : {&policy, &posteriors, &profile, &information})
    tables.push_back(std::move(*table));
  if (!first) return tables;
  LabelledTable& actions = tables.emplace_back(
      "first_decision", Labels{"given", "action", "necessary", "possible", "probability"});
  for (const risk::FirstSituation& situation : first->situations) {
    for (const risk::ActionOdds& odds : situation.actions)
      actions.add(
          {findings_text(situation.seen, "="), odds.action, odds.necessary, odds.possible, odds.probability});
  }
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const risk::DecisionAnalysis& analysis,
                               const std::optional<risk::FirstDecision>& first) {
  write_csv(folder, tables_of(analysis, first));
}

}  // namespace rankwise::io
