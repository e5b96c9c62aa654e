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
    CHECK_THROWS_WITH(decide(large, {.observe = {{"N3"}}, .solve = late}), mentions("stopped before"));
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
  CHECK_THROWS_AS(solve(large, {.control = stopping_at(2, reports)}), Error);
  CHECK(reports == 2);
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

}  // namespace rankwise::test::risk_control_test
