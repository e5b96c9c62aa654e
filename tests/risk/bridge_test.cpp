#include "oracles/network_families.hpp"
#include "oracles/networks.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/risk/dominance.hpp"
#include "rankwise/risk/network_bridge.hpp"
#include "rankwise/risk/smaa_bridge.hpp"
#include "support/catch.hpp"

namespace rankwise::test::bridge_test {

using namespace risk;

TEST_CASE("stochastic dominance equals necessary preference", "[risk]") {
  std::map<Dominance, int> seen;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    RandomStream random{seed};
    List<Lottery> lotteries;
    Labels names;
    UncertainCells cells;
    for (Index a = 0; a < 10; ++a) {
      List<Outcome> outcomes;
      for (int k = 0; k < 4; ++k) outcomes.push_back({0.25, std::pow(random.below(7), 1.5)});
      cells.emplace(std::pair{a, Index{0}}, lotteries.emplace_back(outcomes).cell());
      names.push_back(detail::concat("L", a));
    }
    const Direction direction = seed % 2 == 0 ? Direction::maximize : Direction::minimize;
    for (const Dominance order : {Dominance::first_order, Dominance::second_order}) {
      Criterion money{"money", direction};
      if (order == Dominance::second_order) money.scale.shape = Shape::concave;
      const CompatibleSet set{AdditiveProblem{Table{{money}, names, Matrix::Zero(10, 1), cells}, General{}}};
      const Relation necessary = robust_relations(set).necessary;
      for (Index a = 0; a < 10; ++a) {
        for (Index b = 0; b < 10; ++b) {
          const Dominance found = dominance(lotteries[a], lotteries[b], direction);
          ++seen[found];
          REQUIRE(necessary(a, b) == (found >= order));
        }
      }
    }
  }
  for (const Dominance order :
       {Dominance::none, Dominance::second_order, Dominance::first_order, Dominance::strict})
    CHECK(seen[order] > 10);
}

/// Waiting is best only in the middle of the weights, and then only through two different policies.
Network wait_or_commit() {
  return Network{{decision("First", {"left", "right", "wait", "idle"}),
                  decision("Then", {"left", "right"}, {"First"}),
                  utility("A", {"First", "Then"}, {1, 1, 0, 0, 0.9, 0.4, 0.5, 0.5}),
                  utility("B", {"First", "Then"}, {0, 0, 1, 1, 0.4, 0.9, 0.5, 0.5})}};
}

TEST_CASE("first decisions under partly known weights meet a case worked by hand", "[risk]") {
  const FirstDecision open = first_decision(wait_or_commit());
  const List<ActionOdds>& odds = open.situations[0].actions;
  CHECK(open.exact);
  CHECK(open.max_error < 0.01);
  CHECK(odds[0].probability == near(0.2, 2 * open.max_error));
  CHECK(odds[2].probability == near(0.6, 2 * open.max_error));
  CHECK((*odds[0].central_weights)[0] == near(0.9, 0.01));
  CHECK((odds[2].possible && !odds[2].necessary && !odds[3].possible));

  const auto under = [](const Statements& said) {
    return first_decision(wait_or_commit(), said, {.samples = 1000}).situations[0].actions;
  };
  const List<ActionOdds> closed = under(Statements{}.weight_between("A", 0.2, 0.8));
  CHECK((closed[2].necessary && closed[0].possible));  // They tie at the end of the interval.
  const List<ActionOdds> strict = under(Statements{}.weights({{1, "A"}}, Sense::strict, 0.8));
  CHECK((strict[0].necessary && !strict[2].possible));
  CHECK(under(Statements{}.weight_order({"A", "B"}, Sense::equal))[2].probability == 1);
  CHECK_THROWS_AS(under(Statements{}.more_important("A", "B").more_important("B", "A")),
                  InconsistentStatements);
  CHECK_THROWS_WITH(under(Statements{}.prefer("left", "right")), mentions("weights only"));
}

TEST_CASE("first decisions under partly known weights equal those of all policies on a grid", "[risk]") {
  int contested = 0, settled = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Network network = oracle::random_network(seed, 5, 2, 3);
    const Node& first = network[network.decisions()[0]];
    if (!first.parents.empty() || first.states.count() < 2) continue;
    List<List<Vector>> policies(first.states.count());
    const auto keep = [&](const List<List<Index>>& choices, const Vector& means) {
      policies[choices[0][0]].push_back(means);
    };
    if (!oracle::for_each_policy(network, oracle::all_worlds(network), oracle::knowledge(network, true), 600,
                                 keep))
      continue;
    const Labels criteria = utility_criteria(network).criterion_names().labels();
    const FirstDecision found =
        first_decision(network, Statements{}.weight_ratio(criteria[0], 1, criteria[1]),
                       {.swing_weights = false, .samples = 8000});

    constexpr int steps = 90;
    List<double> wins(policies.count());
    double points = 0;
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; j <= std::min(i, steps - i); ++j, ++points) {
        List<double> values(policies.count(), -infinity);
        for (Index a = 0; a < values.count(); ++a) {
          for (const Vector& means : policies[a])
            values[a] = std::max(values[a], i * means[0] + j * means[1] + (steps - i - j) * means[2]);
        }
        for (Index a = 0; a < values.count(); ++a)
          wins[a] += values[a] >= std::ranges::max(values) - 1e-8 ? 1 : 0;
      }
    }
    for (Index a = 0; a < wins.count(); ++a) {
      const ActionOdds& odds = found.situations[0].actions[a];
      REQUIRE(odds.possible == (wins[a] > 0));
      REQUIRE(odds.necessary == (wins[a] == points));
      REQUIRE(odds.probability == near(wins[a] / points, 0.06));
      ++(odds.possible && !odds.necessary ? contested : settled);
    }
  }
  CHECK(contested > 20);
  CHECK(settled > 20);
}

TEST_CASE("a first decision that sees something is judged in each situation", "[risk]") {
  const Network network{{chance("Sky", {"grey", "blue", "green"}, {}, {0.3, 0.7, 0}),
                         decision("Take", {"coat", "hat"}, {"Sky"}),
                         utility("Dry", {"Sky", "Take"}, {400, 0, 400, 400, 0, 0}),
                         utility("Style", {"Take"}, {0, 1})}};
  const List<FirstSituation> swung = first_decision(network).situations;
  REQUIRE(swung.count() == 2);
  CHECK(swung[0].probability == near(0.3));
  CHECK(swung[0].actions[0].probability == near(0.5, 0.02));
  CHECK(swung[1].seen[0].state == "blue");
  CHECK(swung[1].actions[1].necessary);
  CHECK(first_decision(network, {}, {.swing_weights = false}).situations[0].actions[0].probability ==
        near(400.0 / 401, 0.002));
}

TEST_CASE("asking and measuring are valued as their closed forms say", "[risk]") {
  const List<Criterion> criteria{maximize("x", {.range = Interval{0, 1}}),
                                 maximize("y", {.range = Interval{0, 1}})};
  const auto learn = [&](const auto& model, double own_y, double rival_x, const UncertainValue& own_x,
                         const Statements& said = {}) {
    const Table table{
        criteria, {"own", "rival"}, (Matrix(2, 2) << 0, own_y, rival_x, 0.5).finished(), {{{0, 0}, own_x}}};
    return what_to_learn(CompatibleSet{AdditiveProblem{table, model, said}}, {.samples = 20'000});
  };
  // The lead of `own` is w·(X − ½), with w and X uniform.
  const WhatToLearn noisy = learn(Linear{}, 0.5, 0.5, UncertainValue::uniform(0, 1));
  CHECK(noisy.advice == WhatToLearn::Advice::measure);
  CHECK(noisy.weights.value == 0);
  CHECK(noisy.evaluations.value == near(1.0 / 16, 0.003));
  CHECK(noisy.each_evaluation[0].value == noisy.evaluations.value);
  CHECK(noisy.everything.value == near(1.0 / 16, 0.003));
  // Now it is w·X − ½(1 − w). That is w − ½ at the mean of X, and ½(X − ½) at the mean of w.
  const WhatToLearn split = learn(Linear{}, 0, 0, UncertainValue::uniform(0.4, 0.6));
  CHECK(split.advice == WhatToLearn::Advice::ask);
  CHECK(split.weights.value == near(1.0 / 8, 0.005));
  CHECK(split.each_weight[1].value == near(1.0 / 8, 0.005));
  CHECK(split.evaluations.value == near(1.0 / 80, 0.003));
  // A lottery is risk that no measurement removes.
  CHECK(learn(Linear{}, 0.5, 0.5, Lottery{{0.5, 0}, {0.5, 1}}.cell()).advice == WhatToLearn::Advice::nothing);
  // The mean capacity is additive, so measuring is worth the same under the Choquet model.
  CHECK(learn(Choquet{}, 0.5, 0.5, UncertainValue::uniform(0, 1)).evaluations.value == near(1.0 / 16, 0.004));
}

}  // namespace rankwise::test::bridge_test
