#pragma once

#include <array>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/decision_wording.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/decision_json.hpp"

namespace rankwise::detail {

/// Writes the members of an object that maps each key to its value.
template <class Values>
auto keyed(JsonWriter& json, const Labels& keys, Values values) {
  return [&json, &keys, values = std::move(values)] {
    for (Index k = 0; k < keys.count(); ++k) json.member(keys[k], values[k]);
  };
}

inline void write_solution(JsonWriter& json, const risk::Solution& solution) {
  json.member("meu", solution.meu)
      .member("optimal", solution.optimal)
      .member("order_assumed", solution.order_assumed);
  json.member("evidence_probability", solution.evidence_probability);
  json.objects("policy", solution.policy, [&](const risk::Rule& rule) {
    json.member("decision", rule.decision).member("actions", rule.actions).member("given", rule.given);
    json.objects("rules", rule.situations, [&](const risk::Situation& situation) {
      json.member("given", keyed(json, rule.given, rule.seen(situation.row)))
          .member("probability", situation.probability);
      json.member("best", rule.action(situation.row))
          .member("eu", keyed(json, rule.actions, situation.expected_utilities));
    });
  });
  json.member("utilities", [&] {
    for (const auto& [node, expected] : solution.utilities) json.member(node, expected);
  });
  json.member("posteriors", [&] {
    for (const risk::Posterior& one : solution.posteriors)
      json.member(one.node, keyed(json, one.states, one.probabilities));
  });
}

inline void write_first_decision(JsonWriter& json, const risk::FirstDecision& first) {
  json.member("decision", first.decision)
      .member("criteria", first.criteria)
      .member("mean_weights", first.mean_weights);
  json.objects("situations", first.situations, [&](const risk::FirstSituation& situation) {
    json.member("given", [&] {
      for (const auto& [node, state] : situation.seen) json.member(node, state);
    });
    json.member("probability", situation.probability)
        .member("best", situation.actions[situation.best].action);
    json.objects("actions", situation.actions, [&](const risk::ActionOdds& odds) {
      json.member("action", odds.action)
          .member("necessary", odds.necessary)
          .member("possible", odds.possible);
      json.member("probability", odds.probability).member("central_weights", odds.central_weights);
    });
  });
  json.member("samples", first.samples).member("max_error", first.max_error).member("exact", first.exact);
  json.member("stopped", name_of(first.stopped));
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_json(std::ostream& out, const risk::DecisionAnalysis& analysis,
                                const std::optional<risk::FirstDecision>& first) {
  detail::JsonWriter json{out};
  const auto information = [&](const risk::InformationValue& found) {
    json.member("observe", found.observe)
        .member("before", found.before)
        .member("value", found.value)
        .member("exact", found.exact);
  };
  json.object([&] {
    if (first && !first->situations.empty()) {
      const detail::decision_wording::Recommendation advice{*first};
      json.member("recommendation", [&] {
        json.member("decision", first->decision)
            .member("action", advice.action != nullptr ? std::optional{advice.action->action} : std::nullopt);
        json.member("necessary", advice.is_necessary).member("probability", advice.probability);
      });
    }
    if (!analysis.multipliers.empty()) json.member("multipliers", analysis.multipliers);
    detail::write_solution(json, analysis.solution);
    const risk::Lottery& totals = analysis.risk_profile.lottery;
    List<std::array<double, 2>> pairs;
    for (const auto& [probability, value] : detail::decision_wording::known_totals(analysis))
      pairs.push_back({value, probability});
    json.member("risk_profile", pairs)
        .member("risk_profile_error", analysis.risk_profile.max_error)
        .member("variance", pairs.empty() ? std::nullopt : std::optional{totals.variance()});
    json.objects("vpi", analysis.vpi, information).objects("tests", analysis.tests, information);
    if (const auto& advice = analysis.advice) {
      json.member("advice", [&] {
        json.member("observe", advice->observe);
        json.objects("candidates", advice->candidates, [&](const risk::InformationValue& found) {
          information(found);
          json.member("cost", found.cost);
        });
      });
    }
    if (first) json.member("first_decision", [&] { detail::write_first_decision(json, *first); });
    json.member("stopped", name_of(analysis.stopped));
  });
}

}  // namespace rankwise::io
