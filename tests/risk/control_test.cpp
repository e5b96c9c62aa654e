#include <atomic>

#include "oracles/network_families.hpp"
#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/network_bridge.hpp"
#include "support/catch.hpp"

namespace rankwise::test::risk_control_test {

using namespace risk;

/// Stops a run at one of the reports from within its eliminations, counted from 1.
Control stopping_at(int report, std::atomic<int>& reports) {
  reports = 0;
  return {.progress = [report, &reports](const Progress& now) {
    return now.stage != "eliminating" || ++reports < report;
  }};
}

TEST_CASE("a stop interrupts a large elimination, and keeps what is known", "[risk]") {
  const Network large = oracle::lattice_network(1, 8, 10);
  for (const Memory memory : {Memory::no_forgetting, Memory::limited}) {
    const SolveOptions late{.memory = memory, .control = {.time_limit = 0}};
    CHECK_THROWS_WITH(solve(large, late), mentions("stopped before"));
    const DecisionAnalysis nothing = decide(large, {.observe = {{"N3"}}, .solve = late});
    CHECK((!nothing.solution.is_solved() && nothing.solution.policy.empty() && nothing.vpi.empty()));
    CHECK(nothing.stopped == Stopped::time_limit);
  }
  const SolveOptions late{.control = {.time_limit = 0}};
  CHECK_THROWS_WITH(value_of_information(large, {"N3"}, {.solve = late}), mentions("stopped before"));
  CHECK(next_observation(large, {{"N3", 0}}, {.information = {.solve = late}}).stopped ==
        Stopped::time_limit);
  CHECK(first_decision(large, {}, {.samples = 300, .solve = late}).stopped == Stopped::time_limit);
  CHECK(std::isnan(gather_information(large, {}, {}, {.information = {.solve = late}}).solution.meu));
  CHECK_FALSE(solve_each(large, {{}}, late)[0]);

  std::atomic<int> reports;
  const Solution whole = solve(large, {.control = stopping_at(1000, reports)});
  const int in_solve = reports;
  REQUIRE(in_solve > 2);
  CHECK_THROWS_AS(solve(large, {.control = stopping_at(1, reports)}), Error);
  CHECK(reports == 1);
  const RiskProfile bounds = decide(large, {.solve = late}).risk_profile;
  CHECK(std::abs(whole.meu - bounds.lottery.mean()) <= bounds.max_error);

  const Solution early =
      solve(large, {.all_posteriors = false, .control = stopping_at(in_solve - 1, reports)});
  CHECK((early.stopped == Stopped::callback && early.meu == whole.meu && early.posteriors.empty()));
  REQUIRE(early.policy.count() == whole.policy.count());
  for (const Rule& rule : whole.policy) {
    CHECK(early.rule(rule.decision).choices == rule.choices);
    CHECK_FALSE(early.rule(rule.decision).situations.empty());
  }
  const DecisionAnalysis cut = decide(large, {.solve = {.control = stopping_at(in_solve + 1, reports)}});
  CHECK(cut.stopped == Stopped::callback);
  CHECK(cut.solution.meu == whole.meu);
  CHECK(cut.risk_profile.lottery.mean() == whole.meu);
  CHECK(cut.risk_profile.max_error > 100);

  const Network small = oracle::lattice_network(1, 3, 3);
  CHECK(solve(small, late).meu == solve(small).meu);
}

TEST_CASE("queries on one network give the same on any number of threads, in any memory that fits",
          "[risk]") {
  const Network network = oracle::lattice_network(2, 5, 6);
  SolveOptions shared{.memory_limit = 1 << 16, .control = {3}};
  DecideOptions asked{{{"N2"}, {"N3", "N4"}}, {{"N2", {0.8}}}, {{"N2", 0}, {"N3", 0}, {"N4", 0.1}}, true};
  const DecisionAnalysis alone = decide(network, asked);
  CHECK(alone.vpi[1].value == value_of_information(network, {"N3", "N4"}).value);
  CHECK(alone.tests[0].value == value_of_test(network, {"N2", {0.8}}).value);

  // The least memory that serves leaves room for only one of the larger eliminations at a time.
  std::optional<DecisionAnalysis> together;
  for (; !together; shared.memory_limit += shared.memory_limit / 2) {
    asked.solve = shared;
    try {
      together = decide(network, asked);
    } catch (const InputError& error) {
      REQUIRE_THAT(error.what(), mentions("memory limit"));
    }
  }
  REQUIRE(together->advice->candidates.count() == 6);
  for (Index k = 0; k < 6; ++k) {
    CHECK(together->advice->candidates[k].observe == alone.advice->candidates[k].observe);
    CHECK(together->advice->candidates[k].value == alone.advice->candidates[k].value);
  }

  const List<List<Finding>> cases{{{"N2", "s0"}}, {{"N2", "s1"}}, {{"N3", "s2"}, {"N4", "s0"}}};
  const auto each = solve_each(network, cases, {.control = {3}});
  for (Index c = 0; c < cases.count(); ++c) CHECK(each[c]->meu == solve(network, {.evidence = cases[c]}).meu);
  CHECK_THROWS_WITH(solve_each(network, {{}, {{"N2", "first"}}, {{"N2", "second"}}}, {.control = {3}}),
                    mentions("first"));

  const Network staged = oracle::staged_network(3, 3, false);
  const FirstDecision one = first_decision(staged, {}, {.samples = 1000});
  for (const int threads : {2, 3}) {
    const FirstDecision more = first_decision(staged, {}, {.samples = 1000, .solve = {.control = {threads}}});
    REQUIRE(more.situations.count() == one.situations.count());
    for (Index s = 0; s < one.situations.count(); ++s)
      CHECK(more.situations[s].actions[0].probability == one.situations[s].actions[0].probability);
  }
}

TEST_CASE("a network's results take names, and an option that would do nothing is refused", "[risk]") {
  const Network fair{{chance("Weather", {"rain", "sun"}, {}, {0.3, 0.7}),
                      chance("Forecast", {"wet", "dry"}, {"Weather"}, {0.8, 0.2, 0.1, 0.9}),
                      decision("Stall", {"open air", "tent"}, {"Forecast"}),
                      utility("Takings", {"Stall", "Weather"}, {100, 900, 600, 700})}};
  const Solution best = solve(fair);
  CHECK(best.rule("Stall").action_given({"wet"}) == "tent");
  CHECK(best.rule("Stall").action_given({"dry"}) == "open air");
  CHECK(best.posterior("Forecast").probability("wet") == near(0.31));
  CHECK(fair["Takings"].table.count() == 4);
  CHECK_THROWS_WITH(best.rule("Stal"), mentions("did you mean 'Stall'"));
  CHECK(decide(fair, {.multipliers = {2}}).solution.meu == near(2 * best.meu));
  CHECK_THROWS_WITH(decide(fair, {.multipliers = {1, 1}}), mentions("2 multipliers for 1"));
  CHECK_THROWS_WITH(decide(fair, {.pairs = true}), mentions("no offer"));
  CHECK_THROWS_WITH(decide(fair, {.before = "Stall"}), mentions("none is named"));
}

}  // namespace rankwise::test::risk_control_test
