#include "rankwise/additive/sensitivity.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "oracles/random_problems.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/ranking/acceptability.hpp"
#include "support/catch.hpp"

namespace rankwise::test::sensitivity_test {

constexpr Interval unit{0, 1};

/// Five criteria, of which the first and the third are a group, within another that also holds the fourth.
Table random_tree(RandomStream& random, Index rows) {
  const Table flat = oracle::random_table(random, rows, 5);
  List<Criterion> criteria = flat.criteria();
  criteria[0].scale.group = criteria[2].scale.group = "inner";
  criteria[3].scale.group = "outer";
  return {criteria,
          flat.alternatives().labels(),
          flat.values(),
          {},
          {.groups = {{"inner", {}, "outer"}, {"outer"}}}};
}

/// The first alternative once a node has this weight, by rescaling each criterion's contributions.
std::string first_at(const Table& table, const Valuation& start, Index node, double weight) {
  const double was = table.tree().sum_under(node, start.weights);
  Vector factors = Vector::Constant(table.columns(), (1 - weight) / (1 - was));
  for (const Index j : table.tree().criteria_under(node)) factors[j] = weight / was;
  Index first = 0;
  Vector{start.contributions * factors}.maxCoeff(&first);
  return table.alternatives()[first];
}

TEST_CASE("Sensitivity limits equal a fine grid search", "[additive]") {
  constexpr int steps = 2000;
  RandomStream random{17};
  Index changes = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const Table table = random_tree(random, 2 + random.below(8));
    const AdditiveProblem problem =
        trial % 2 == 0 ? AdditiveProblem{table, Linear{}} : AdditiveProblem{table, PiecewiseLinear{3}};
    const Valuation start = problem.valuation(oracle::random_simplex_point(random, problem.parameters()));
    const Sensitivity found = sensitivity(problem, start.function.parameters());
    REQUIRE(found.sweeps.count() == 7);
    for (Index node = 0; node < 7; ++node) {
      const WeightSweep& sweep = found.sweeps[node];
      CHECK(sweep.weight == near(table.tree().sum_under(node, start.weights)));
      for (const double end : {0.0, 1.0}) {
        double limit = end;
        std::optional<std::string> taker;
        for (int step = 1; step <= steps && !taker; ++step) {
          limit = sweep.weight + (end - sweep.weight) * step / steps;
          if (const std::string first = first_at(table, start, node, limit); first != found.leader)
            taker = first;
        }
        CHECK((end == 0 ? sweep.low : sweep.high) == near(limit, 1.0 / steps));
        CHECK((end == 0 ? sweep.below : sweep.above) == taker);
        changes += taker ? 1 : 0;
      }
      double reached = 0;
      for (const auto& [alternative, from, to] : found.leaders_along(sweep)) {
        CHECK(from == near(reached));
        CHECK(first_at(table, start, node, (from + to) / 2) == table.alternatives()[alternative]);
        reached = to;
      }
      CHECK(reached == 1);
    }
  }
  CHECK(changes > 100);
}

/// The least weight to move for `rival` to draw level, by a linear program.
std::optional<double> least_move(const AdditiveProblem& problem, const Vector& weights, Index rival,
                                 Index leader) {
  lp::Model model;
  lp::Terms sum;
  lp::Terms lead;
  lp::Terms moved;
  for (Index j = 0; j < weights.size(); ++j) {
    const Index weight = model.add_variable(lp::at_least(0));
    const Index rise = model.add_variable(lp::at_least(0));
    model.add_row({{weight, 1}, {rise, -1}}, lp::at_most(weights[j]));
    sum.push_back({weight, 1});
    lead.push_back({weight, problem.features()(rival, j) - problem.features()(leader, j)});
    moved.push_back({rise, 1});
  }
  model.add_row(sum, lp::exactly(1));
  model.add_row(lead, lp::at_least(0));
  const lp::Result least = lp::Solver{model}.optimize(lp::Goal::minimize, moved);
  if (least.status() != lp::Status::optimal) return std::nullopt;
  return least.objective();
}

TEST_CASE("The smallest change of all weights equals that of a linear program", "[additive]") {
  RandomStream random{5};
  for (int trial = 0; trial < 40; ++trial) {
    const AdditiveProblem problem{oracle::random_table(random, 2 + random.below(5), 2 + random.below(4)),
                                  Linear{}};
    const Vector weights = oracle::random_simplex_point(random, problem.parameters());
    const Sensitivity found = sensitivity(problem, weights);
    const Names& names = problem.table().alternatives();
    const Index leader = names.index_of(found.leader);
    double least = infinity;
    for (Index rival = 0; rival < names.count(); ++rival) {
      if (rival != leader)
        least = std::min(least, least_move(problem, weights, rival, leader).value_or(infinity));
    }
    REQUIRE(found.smallest_change.has_value() == std::isfinite(least));
    if (!found.smallest_change) continue;
    const SmallestChange& change = *found.smallest_change;
    CHECK(change.moved == near(least, 1e-7));
    CHECK(change.weights.minCoeff() >= -1e-12);
    CHECK((change.weights - weights).lpNorm<1>() == near(2 * change.moved));
    CHECK(problem.difference(names.index_of(change.to), leader).dot(change.weights) == near(0));
  }
}

TEST_CASE("Sensitivity starts at the stated weights, even at one of 0", "[additive]") {
  const Table table{{maximize("x", {.range = unit, .weight = 3}), maximize("y", {.range = unit, .weight = 1}),
                     maximize("z", {.range = unit, .weight = 0})},
                    {{"A", {1, 0, 0}}, {"B", {0, 1, 0}}, {"C", {0, 0, 1}}},
                    {.weight_tolerance = 0.2}};
  const Sensitivity found = sensitivity({table, Linear{}}, Vector::Constant(3, 1.0 / 3));
  CHECK(found.starts_at_stated_weights);
  CHECK(found.of("x").weight == 0.75);
  CHECK(found.of("x").low == near(0.5));
  CHECK(found.of("x").below == "B");
  CHECK(!found.of("x").above);
  CHECK(found.of("z").high == near(3.0 / 7));
  CHECK(found.of("z").above == "C");
  CHECK_THROWS_WITH(found.of("w"), mentions("'w'"));
  CHECK_THROWS_WITH(sensitivity({table, Linear{}}, Vector::Ones(2)), mentions("3 parameters"));
}

TEST_CASE("Under Choquet the smallest change keeps the function monotone", "[additive]") {
  const Table table{{maximize("x", {.range = unit}), maximize("y", {.range = unit})},
                    {{"A", {1, 0}}, {"B", {0, 0.5}}}};
  const AdditiveProblem problem{table, Choquet{}};
  // A scores m(x) and B half of m(y). The redundancy keeps m(x) from falling below its size.
  const Sensitivity mild = sensitivity(problem, Vector{{0.6, 0.6, -0.2}});
  REQUIRE(mild.smallest_change);
  CHECK(mild.smallest_change->moved == near(0.2));
  CHECK(mild.values_at(mild.of("y"), 1)[1] == near(0.5));
  CHECK(!sensitivity(problem, Vector{{0.9, 0.9, -0.8}}).smallest_change);
}

TEST_CASE("A rank's quantile is the best rank that is reached with that probability", "[additive]") {
  RankAcceptability rai{{"A", "B", "C"},
                        RowMatrix{{0.05, 0.45, 0.5}, {0.04, 0.91, 0.05}, {0.91, 0.03, 0.06}}};
  const RankIntervals ranks = rank_intervals(rai);
  CHECK(ranks.low == List<int>{1, 2, 1});
  CHECK(ranks.median == List<int>{2, 2, 1});
  CHECK(ranks.high == List<int>{3, 2, 3});
  rai.probabilities.conservativeResize(3, 2);
  CHECK_THROWS_WITH(rank_intervals(rai), mentions("only 2"));
}

}  // namespace rankwise::test::sensitivity_test
