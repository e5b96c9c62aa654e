#include "rankwise/risk/solve.hpp"

#include "oracles/network_families.hpp"
#include "oracles/networks.hpp"
#include "rankwise/risk/risk_profile.hpp"
#include "support/catch.hpp"

namespace rankwise::test::solve_test {

using namespace risk;
using oracle::World;

/// The row of a rule that a world falls in.
Index row_of(const Network& network, const Rule& rule, const World& world) {
  List<Index> given;
  for (const std::string& name : rule.given) given.push_back(network.names().index_of(name));
  return oracle::row_in(network, world.states, given);
}

/// The worlds in which all rules but `except` are kept.
List<World> following(const Network& network, List<World> worlds, const List<Rule>& policy,
                      const Rule* except = nullptr) {
  for (const Rule& rule : policy) {
    const Index d = network.names().index_of(rule.decision);
    if (&rule != except)
      std::erase_if(worlds, [&](const World& world) {
        return world.states[d] != rule.choices[row_of(network, rule, world)];
      });
  }
  return worlds;
}

template <class Counts>
std::pair<double, double> mass_and_mean(const List<World>& worlds, const Counts& counts) {
  double mass = 0, sum = 0;
  for (const World& world : worlds) {
    if (!counts(world)) continue;
    mass += world.probability;
    sum += world.probability * world.total();
  }
  return {mass, sum / mass};
}

/// Checks all that a solution says of its own policy.
void check_against_worlds(const Network& network, const List<World>& worlds, const SolveOptions& options,
                          const Solution& solution) {
  const List<World> met = following(network, worlds, solution.policy);
  const auto [mass, mean] = mass_and_mean(met, [](const World&) { return true; });
  REQUIRE(solution.meu == near(mean));
  REQUIRE(solution.evidence_probability == near(mass));
  double shares = 0;
  for (const UtilityShare& share : solution.utilities) shares += share.expected;
  REQUIRE(shares == near(mean));
  REQUIRE(solution.posteriors.count() + solution.utilities.count() == network.count());
  for (const Posterior& posterior : solution.posteriors) {
    const Index v = network.names().index_of(posterior.node);
    for (Index s = 0; s < posterior.states.count(); ++s) {
      REQUIRE(posterior.probabilities[s] ==
              near(mass_and_mean(met, [&](const World& w) { return w.states[v] == s; }).first / mass));
    }
  }
  for (const Rule& rule : solution.policy) {
    const List<World> free = following(network, worlds, solution.policy, &rule);
    const Index d = network.names().index_of(rule.decision);
    for (const Situation& situation : rule.situations) {
      for (Index a = 0; a < rule.actions.count(); ++a) {
        const auto [here, utility] = mass_and_mean(free, [&](const World& w) {
          return w.states[d] == a && row_of(network, rule, w) == situation.row;
        });
        REQUIRE(situation.probability == near(here / mass));
        REQUIRE(situation.expected_utilities[a] == near(utility));
        REQUIRE(utility <= situation.expected_utilities[rule.choices[situation.row]] + 1e-9);
      }
    }
  }
  const RiskProfile profile = risk_profile(network, solution.policy, options);
  REQUIRE(profile.max_error == 0);
  for (const Outcome& outcome : profile.lottery.outcomes()) {
    REQUIRE(
        outcome.probability ==
        near(mass_and_mean(met, [&](const World& w) { return std::abs(w.total() - outcome.value) < 1e-6; })
                 .first /
             mass));
  }
}

TEST_CASE("random networks equal the enumeration of all policies", "[risk]") {
  int enumerated = 0, forgetting_costs = 0, with_evidence = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const Network network = oracle::random_network(seed, 7, 1 + static_cast<Index>(seed % 3));
    List<World> worlds = oracle::all_worlds(network);
    SolveOptions options;
    List<bool> is_affected(network.count(), false);
    for (const Index v : network.sorted()) {
      is_affected[v] = network[v].kind != NodeKind::chance ||
                       std::ranges::any_of(network.parents(v), [&](Index u) { return bool{is_affected[u]}; });
      if (is_affected[v] || (seed + static_cast<std::uint64_t>(v)) % 4 != 0) continue;
      const Index state = worlds.back().states[v];
      options.evidence.push_back({network[v].name, network[v].states[state]});
      std::erase_if(worlds, [&](const World& world) { return world.states[v] != state; });
      ++with_evidence;
    }
    const double with_memory = oracle::rolled_back(network, worlds);
    for (const Memory memory : {Memory::no_forgetting, Memory::limited}) {
      options.memory = memory;
      const Solution solution = solve(network, options);
      check_against_worlds(network, worlds, options, solution);
      if (memory == Memory::no_forgetting) REQUIRE(solution.meu == near(with_memory));
      forgetting_costs += solution.meu < with_memory - 1e-6 ? 1 : 0;
      double best = -infinity;
      const auto known = oracle::knowledge(network, memory == Memory::no_forgetting);
      if (!oracle::for_each_policy(network, worlds, known, 600, [&](const auto&, const Vector& means) {
            best = std::max(best, means.sum());
          }))
        continue;
      ++enumerated;
      REQUIRE(solution.optimal);
      REQUIRE(solution.meu == near(best));
    }
  }
  CHECK(enumerated > 500);
  CHECK(forgetting_costs > 10);
  CHECK(with_evidence > 100);
}

TEST_CASE("an imposed action is taken, and what it saw is still remembered", "[risk]") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    const Network network = oracle::random_network(seed, 7, 3);
    const Index d = network.decisions()[seed % 3];
    List<World> worlds = oracle::all_worlds(network);
    std::erase_if(worlds, [&](const World& world) { return world.states[d] != 0; });
    const SolveOptions options{.evidence = {{network[d].name, "s0"}}};
    const Solution solution = solve(network, options);
    REQUIRE(solution.meu == near(oracle::rolled_back(network, worlds)));
    check_against_worlds(network, worlds, options, solution);
  }
}

TEST_CASE("limited memory says when its policy is only a local optimum", "[risk]") {
  const Solution searched = solve(oracle::staged_network(1, 30, false), {.memory = Memory::limited});
  CHECK_FALSE(searched.optimal);
  const Network seen = oracle::staged_network(1, 300, true);
  const Solution soluble = solve(seen, {.memory = Memory::limited});
  CHECK(soluble.optimal);
  CHECK(soluble.meu == near(solve(seen).meu, 1e-8));

  // Neither gains by moving alone from (a, a), but both do by moving together.
  const Network meeting{{decision("One", {"a", "b"}), decision("Two", {"a", "b"}),
                         utility("Meet", {"One", "Two"}, {5, 0, -20, 6})}};
  CHECK(solve(meeting, {.memory = Memory::limited}).meu == 6);
  const Solution stopped = solve(meeting, {.memory = Memory::limited, .control = {.time_limit = 0}});
  CHECK_FALSE(stopped.optimal);
  CHECK(stopped.stopped == Stopped::time_limit);
}

TEST_CASE("the order of unlinked decisions is reported, and can be stated", "[risk]") {
  const Network network{{chance("Coin", {"h", "t"}, {}, {0.5, 0.5}), decision("Guess", {"h", "t"}),
                         decision("Peek", {"on", "off"}, {"Coin"}),
                         utility("Win", {"Guess", "Coin"}, {1, 0, 0, 1})}};
  CHECK(solve(network).order_assumed);
  CHECK(solve(network).meu == 0.5);
  CHECK(solve(network, {.order = {"Peek", "Guess"}}).meu == 1);
  CHECK_THROWS_WITH(solve(network, {.order = {"Peek"}}), mentions("'Guess'"));
  CHECK_THROWS_WITH(solve(oracle::staged_network(1, 2, true), {.order = {"N4", "N1"}}),
                    mentions("impossible"));
  const Network linked{{decision("A", {"x", "y"}), decision("B", {"x", "y"}, {"A"})}};
  CHECK_THROWS_WITH(solve(linked, {.order = {"B", "A"}}), mentions("impossible"));
}

TEST_CASE("thousands of findings do not underflow", "[risk]") {
  List<Node> nodes{chance("Fault", {"no", "yes"}, {}, {0.5, 0.5}), decision("Fix", {"no", "yes"}),
                   utility("Loss", {"Fix", "Fault"}, {0, -10, -4, -4})};
  SolveOptions options;
  for (int k = 0; k < 2001; ++k) {
    nodes.push_back(
        chance(detail::concat("Sensor", k), {"a", "b", "c"}, {"Fault"}, {0.1, 0.2, 0.7, 0.2, 0.1, 0.7}));
    options.evidence.push_back({nodes.back().name, k % 2 == 0 ? "b" : "a"});
  }
  const Network network{nodes};
  const Solution solution = solve(network, options);
  CHECK(solution.meu == near(-10.0 / 3));
  CHECK(solution.posteriors[0].probabilities[1] == near(1.0 / 3));
  CHECK(risk_profile(network, solution.policy, options).lottery.mean() == near(-10.0 / 3));
}

TEST_CASE("a shuffled lattice gets an order as narrow as its side", "[risk]") {
  const Network network = oracle::lattice_network(3, 6, 12);
  const Solution solution = solve(network, {.memory_limit = 32 << 20});
  const RiskProfile profile = risk_profile(network, solution.policy);
  CHECK(profile.max_error == 0);
  CHECK(profile.lottery.mean() == near(solution.meu));
}

TEST_CASE("a risk profile with too many totals keeps its mean and bounds its error", "[risk]") {
  List<Node> nodes;
  for (int k = 0; k < 20; ++k) {
    nodes.push_back(chance(detail::concat("Bit", k), {"0", "1"}, {}, {0.5, 0.5}));
    nodes.push_back(utility(detail::concat("Worth", k), {nodes.back().name}, {0, std::ldexp(1, k)}));
  }
  const auto [totals, error] = risk_profile(Network{nodes}, {});
  const double count = std::ldexp(1, 20);  // The total is uniform on the integers below this.
  CHECK(totals.mean() == near((count - 1) / 2, 1e-3));
  CHECK((error > 0 && error < count / 1000));
  double below = 0, furthest = 0;
  for (const auto& [probability, value] : totals.outcomes())
    furthest = std::max(furthest, std::abs((below += probability) * count - 1 - value));
  CHECK(furthest <= error);
}

TEST_CASE("a faulty network is refused with its node named", "[risk]") {
  const Node coin = chance("Coin", {"h", "t"}, {}, {0.5, 0.5});
  const auto with = [&](const Node& node) { return Network{{coin, node}}; };
  CHECK_THROWS_WITH((Network{{coin, decision("A", {"x"}, {"B"}), decision("B", {"x"}, {"Coin", "A"})}}),
                    mentions("cycle") && mentions("A -> B -> A"));
  CHECK_THROWS_WITH(with(decision("A", {"x"}, {"A"})), mentions("A -> A"));
  CHECK_THROWS_WITH(with(utility("Pay", {"Coin"}, {1, 2, 3})), mentions("'Pay'") && mentions("3 numbers"));
  CHECK_THROWS_WITH(with(utility("Pay", {"Coim"}, {1, 2})),
                    mentions("'Pay'") && mentions("did you mean 'Coin'"));
  CHECK_THROWS_WITH(with(utility("Pay", {"Coin", "Coin"}, {1, 2, 3, 4})), mentions("twice"));
  CHECK_THROWS_WITH(with(utility("Pay", {"Coin"}, {1, infinity})), mentions("'Pay'"));
  CHECK_THROWS_WITH(with(chance("X", {"a", "b"}, {"Coin"}, {1, 0, 1.2, -0.2})),
                    mentions("'X'") && mentions("negative given Coin = t"));
  CHECK_THROWS_WITH(with(chance("X", {"a", "b"}, {}, {0.5, 0.4})), mentions("'X'") && mentions("0.9"));
  CHECK_THROWS_WITH(with(chance("X", {"a", "b"}, {"Coin"}, {1, 0, 0, 0})),
                    mentions("'X'") && mentions("all 0 given Coin = t"));
  CHECK_NOTHROW(
      (Network{{chance("Sure", {"h", "t"}, {}, {1, 0}), chance("X", {"a", "b"}, {"Sure"}, {1, 0, 0, 0})}}));
  CHECK(with(chance("X", {"a", "b", "c"}, {}, {0.333333, 0.333333, 0.333333}))[1].table[0] ==
        near(1.0 / 3, 1e-15));
  CHECK(with(chance("X", {"a", "b"}, {}, {30, 70}))[1].table[0] == near(0.3, 1e-15));
}

TEST_CASE("faulty evidence and oversized networks are refused", "[risk]") {
  const Network network{{chance("A", {"x", "y"}, {}, {0.5, 0.5}),
                         chance("B", {"x", "y"}, {"A"}, {1, 0, 0, 1}),
                         chance("C", {"x", "y"}, {}, {0.5, 0.5}), decision("D", {"x", "y"}),
                         chance("E", {"x", "y"}, {"D"}, {1, 0, 0.5, 0.5})}};
  for (const Memory memory : {Memory::no_forgetting, Memory::limited}) {
    CHECK_THROWS_WITH(solve(network, {{{"A", "x"}, {"B", "y"}, {"C", "x"}}, memory}),
                      mentions("impossible") && mentions("'B'"));
    CHECK_THROWS_WITH(solve(oracle::lattice_network(1, 25, 25), {.memory = memory}),
                      mentions("memory limit is 2048 MB") && mentions("node 'N"));
  }
  CHECK_THROWS_WITH(solve(network, {{{"E", "y"}}}), mentions("'E'") && mentions("decision 'D'"));
  CHECK_THROWS_WITH(solve(network, {{{"D", "x"}, {"E", "y"}}}), mentions("impossible") && mentions("'E'"));
  CHECK_THROWS_WITH(solve(network, {{{"A", "z"}}}), mentions("'A' has no state 'z'"));
  CHECK_THROWS_WITH(solve(oracle::staged_network(1, 100, false)), mentions("memory limit"));
  CHECK_THROWS_WITH(risk_profile(network, {Rule{"D", {"x", "y"}, {"E"}, {}, {0, 1}, {}}}),
                    mentions("does not fit"));
}

}  // namespace rankwise::test::solve_test
