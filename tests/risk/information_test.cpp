#include "rankwise/risk/information.hpp"

#include <numbers>

#include "oracles/network_families.hpp"
#include "oracles/networks.hpp"
#include "rankwise/risk/sample_information.hpp"
#include "support/catch.hpp"

namespace rankwise::test::information_test {

using namespace risk;

/// A bet on whether two fair coins agree.
Network parity() {
  return Network{{chance("A", {"h", "t"}, {}, {0.5, 0.5}), chance("B", {"h", "t"}, {}, {0.5, 0.5}),
                  decision("Bet", {"same", "differ"}),
                  utility("Win", {"Bet", "A", "B"}, {10, 0, 0, 10, 0, 10, 10, 0})}};
}

TEST_CASE("the value of information equals a rollback with the arcs added, and is independent of order",
          "[risk]") {
  int positive = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Network network = oracle::random_network(seed, 7, 2, 3);
    const Index first = network.decisions()[0];
    Labels early;  // All that the sort puts before the first decision is unaffected by any.
    for (auto v = network.sorted().begin(); *v != first; ++v) {
      if (network[*v].kind == NodeKind::chance && std::ranges::count(network.parents(first), *v) == 0)
        early.push_back(network[*v].name);
    }
    if (early.count() < 2 || network[first].states.count() < 2) continue;
    early.resize(2);
    const double both = value_of_information(network, early).value;
    List<Node> nodes = network.nodes();
    nodes[first].parents.insert(nodes[first].parents.end(), early.begin(), early.end());
    const Network informed{nodes};
    REQUIRE(informed.decisions() == network.decisions());
    const double gain = oracle::rolled_back(informed, oracle::all_worlds(informed)) -
                        oracle::rolled_back(network, oracle::all_worlds(network));
    REQUIRE(gain >= -1e-9);
    REQUIRE(both == near(gain));
    positive += both > 1e-6 ? 1 : 0;

    for (const Index one : {0, 1}) {
      double in_turn = value_of_information(network, {early[one]}).value;
      const Solution prior = solve(network);
      const Posterior& seen = *std::ranges::find(prior.posteriors, early[one], &Posterior::node);
      for (Index s = 0; s < seen.states.count(); ++s) {
        if (seen.probabilities[s] == 0) continue;
        in_turn +=
            seen.probabilities[s] *
            value_of_information(network, {early[1 - one]}, {.solve = {{{seen.node, seen.states[s]}}}}).value;
      }
      REQUIRE(in_turn == near(both));
    }
  }
  CHECK(positive > 30);
}

TEST_CASE("the value of information is not additive", "[risk]") {
  CHECK(value_of_information(parity(), {"A"}).value == 0);
  CHECK(value_of_information(parity(), {"B"}).value == 0);
  CHECK(value_of_information(parity(), {"A", "B"}).value == 5);
  CHECK(value_of_information(parity(), {"A", "B"}, {.solve = {.memory = Memory::limited}}).value == 5);
}

TEST_CASE("information cannot come before its cause", "[risk]") {
  const Network network = oracle::staged_network(2, 2, false);
  CHECK_THROWS_WITH(value_of_information(network, {"N3"}), mentions("'N3' cannot be observed before 'N2'"));
  CHECK(value_of_information(network, {"N3"}, {"N6"}).before == "N6");
  CHECK_THROWS_WITH(value_of_information(network, {"N2"}), mentions("not a chance node"));
  CHECK_THROWS_WITH(value_of_information(network, {"N0"}, {"N1"}), mentions("not an open decision"));
}

TEST_CASE("a test is worth between nothing and perfect information", "[risk]") {
  const InformationOptions knowing_a{.solve = {{{"A", "h"}}}};
  CHECK(value_of_test(parity(), {"B", {0.5}}, knowing_a).value == 0);
  CHECK(value_of_test(parity(), {"B", {0.8}}, knowing_a).value == near(3));
  CHECK(value_of_test(parity(), {"B", {1}}, knowing_a).value == near(5));
  // It tells the truth with probability 0.6, and otherwise nothing.
  CHECK(value_of_test(parity(), {"B", {0.6, 0.4, 0, 0, 0.4, 0.6}}, knowing_a).value == near(3));
  CHECK_THROWS_WITH(value_of_test(parity(), {"B", {0.6, 0.4, 0}}), mentions("test of B"));
}

TEST_CASE("the myopic agent buys what is worth its cost, and sees pairs if asked", "[risk]") {
  const auto tails = [](const std::string&) { return "t"; };
  const List<Offer> offers{{"A", 2}, {"B", 1}};
  CHECK(gather_information(parity(), offers, tails).findings.empty());
  const Inquiry inquiry = gather_information(parity(), offers, tails, {.pairs = true});
  REQUIRE(inquiry.findings.count() == 2);
  CHECK(inquiry.findings[0].node == "B");
  CHECK(inquiry.cost == 3);
  CHECK(inquiry.solution.meu == 10);
  CHECK_FALSE(next_observation(parity(), {{"A", 3}, {"B", 2.5}}, {.pairs = true}).observe);
  CHECK_THROWS_WITH(next_observation(parity(), {{"A", -1}}), mentions("'A'"));
}

TEST_CASE("EVPI and EVPPI from draws meet the normal model's closed form", "[risk]") {
  constexpr Index draws = 40'000;
  RandomStream random{4};
  SampleMatrix matrix{
      {"keep", "switch"}, Matrix::Zero(draws, 2), {"x", "y", "noise", "sign of x"}, Matrix(draws, 4)};
  for (Index s = 0; s < draws; ++s) {
    const double x = random.normal(), y = random.normal();
    matrix.parameters.row(s) << x, y, random.normal(), x > 0 ? 1 : 0;
    matrix.benefits(s, 1) = 3 * x + 4 * y - 1;
  }
  const auto mean_excess = [](double deviation) {  // E max(0, N(-1, deviation²))
    return deviation * std::exp(-0.5 / deviation / deviation) / std::sqrt(2 * std::numbers::pi) -
           std::erfc(1 / deviation / std::numbers::sqrt2) / 2;
  };
  const SampleInformation found = sample_information(matrix, {.control = {.threads = 2}});
  CHECK(found.best == 0);
  CHECK(found.evpi.value == near(mean_excess(5), 4 * found.evpi.standard_error));
  CHECK(found.evpi.standard_error < 0.02);
  CHECK(found.evppi[0].value == near(mean_excess(3), 4 * found.evppi[0].standard_error));
  CHECK(found.evppi[1].held_out == near(mean_excess(4), 4 * found.evppi[1].standard_error));
  CHECK(found.evppi[2].value < 0.005);
  CHECK(found.evppi[3].blocks == 2);
  CHECK(found.evppi[3].value == near(3 / std::sqrt(2 * std::numbers::pi) - 0.5, 0.06));
  CHECK(evppi(matrix.benefits, matrix.parameters.col(2), {.blocks = draws}).value == near(found.evpi.value));
  CHECK_THROWS_WITH(evppi(matrix.benefits, Vector::Zero(3)), mentions("3 draws"));
}

}  // namespace rankwise::test::information_test
