#include "oracles/random_problems.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/risk/smaa_bridge.hpp"
#include "rankwise/zones/winning_bridge.hpp"
#include "support/catch.hpp"

namespace rankwise::test::winning_test {

/// The limits that a box puts on the first of two weights.
Interval on_first_weight(const WinningBox& box) {
  Interval on_x{0, 1};
  for (const ZoneLimit& limit : box.limits) {
    const bool is_x = limit.input == "x";
    on_x = {std::max(on_x.low, is_x ? limit.low : 1 - limit.high),
            std::min(on_x.high, is_x ? limit.high : 1 - limit.low)};
  }
  return on_x;
}

TEST_CASE("with two criteria, winning weights are the known intervals", "[zones]") {
  // With w on x: A has w, B has 1 − w, and C has 0.645.
  const Table table{
      {maximize("x", {.range = Interval{0, 1}}), maximize("y", {.range = Interval{0, 1}})},
      {{"A", {1, 0}}, {"B", {0, 1}}, {"C", {0.645, 0.645}}, {"D", {0.2, 0.2}}, {"twin", {1, 0}}}};
  const CompatibleSet set{AdditiveProblem{table, Linear{}}};
  const WinningWeights found = winning_weights(set, {.samples = 2000});
  REQUIRE(found.alternatives.count() == 4);
  const List<Interval> expected{{0.65, 1}, {0, 0.35}, {0.36, 0.64}, {0.65, 1}};
  for (Index a = 0; a < 4; ++a) {
    const WinningBox& box = found.alternatives[a].boxes.at(0);
    const Interval on_x = on_first_weight(box);
    CHECK((box.certified && box.density == 1 && box.coverage > 0.94));
    CHECK(on_x.low == near(expected[a].low));
    CHECK(on_x.high == near(expected[a].high));
  }
  CHECK(winning_weights(set, {.alternatives = {"D"}, .samples = 100}).alternatives.at(0).boxes.empty());
  CHECK_THROWS_WITH(winning_weights(set, {.alternatives = {"E"}}), mentions("unknown alternative 'E'"));

  Statements said;
  said.prefer("A", "C");
  const WinningWeights sure =
      winning_weights(CompatibleSet{AdditiveProblem{table, Linear{}, said}}, {.samples = 100});
  CHECK((sure.alternatives.at(0).boxes.at(0).certified && sure.alternatives[0].boxes[0].limits.empty()));
}

TEST_CASE("no function inside a proved box has another winner", "[zones]") {
  for (const int segments : {1, 2}) {
    const CompatibleSet set{oracle::random_problem(7, 7, 3, PiecewiseLinear{segments}, 1)};
    const AdditiveProblem& problem = set.problem();
    Index proved = 0;
    const WinningWeights found = winning_weights(set, {.boxes = 1, .samples = 2000});
    for (const WinningAlternative& winner : found.alternatives) {
      for (const WinningBox& box : winner.boxes) {
        if (!box.certified && !box.is_conditional()) continue;
        ++proved;
        Polytope inside = set.polytope();
        for (const ZoneLimit& limit : box.limits) {
          const lp::Terms weight =
              lp::terms_of(problem.weight_map().row(problem.table().criterion_names().index_of(limit.input)));
          inside.add_at_least(weight, std::max(limit.low, -1.0));
          inside.add_at_most(weight, std::min(limit.high, 2.0));
        }
        // Random directions lead to the corners, where a wrong box would show first.
        lp::Solver solver{inside.program()};
        RandomStream random{1};
        const Index a = problem.table().alternatives().index_of(winner.name);
        double worst = 0;
        for (int corner = 0; corner < 200; ++corner) {
          lp::Terms direction;
          for (Index k = 0; k < problem.parameters(); ++k) direction.push_back({k, random.normal()});
          const Vector theta = solver.optimize(lp::Goal::maximize, direction).values();
          for (Index b = 0; b < problem.alternatives(); ++b)
            worst = std::min(worst, problem.difference(a, b).dot(theta));
        }
        CHECK(worst >= -1e-8);
      }
    }
    CHECK(proved >= 1);
  }
}

TEST_CASE("a box is certified only for every value of the cells, and otherwise holds on average", "[zones]") {
  // With w on x, A has from 0.5 w to w, and B has 1 - w.
  const List<Criterion> criteria{maximize("x", {.range = Interval{0, 1}}),
                                 maximize("y", {.range = Interval{0, 1}})};
  const auto boxes_of = [&](const UncertainValue& cell) {
    const Table table{criteria, {"A", "B"}, Matrix{{0, 0}, {0, 1}}, {{{0, 0}, cell}}};
    return winning_weights(CompatibleSet{{table, Linear{}}}, {.boxes = 1, .samples = 2000})
        .alternative("A")
        .boxes;
  };
  const List<WinningBox> bounded = boxes_of(UncertainValue::uniform(0.5, 1));
  REQUIRE(bounded.count() == 2);
  CHECK((bounded[0].certified && !bounded[0].on_average && bounded[0].density == 1));
  CHECK(on_first_weight(bounded[0]).low == near(0.67));
  CHECK((!bounded[1].certified && bounded[1].on_average && bounded[1].density < 1));
  CHECK(on_first_weight(bounded[1]).low == near(0.58));

  const List<WinningBox> unbounded = boxes_of(UncertainValue::normal(0.75, 0.1));
  REQUIRE(unbounded.count() == 1);
  CHECK((!unbounded[0].certified && unbounded[0].on_average));

  const List<WinningBox> risky = boxes_of(UncertainValue::lottery({{0.5, 0.5}, {0.5, 1}}));
  REQUIRE(risky.count() == 1);
  CHECK(risky[0].certified);
  CHECK(on_first_weight(risky[0]).low == near(0.58));
}

TEST_CASE("a box that a withdrawal overturns names the row, and its certified part survives", "[zones]") {
  // A beats B if w >= 0.2 / 1.2. Without C, y runs from 8 to 10, and it takes w >= 0.5.
  const Table table{{maximize("x"), maximize("y")}, {{"A", {1, 8}}, {"B", {0, 10}}, {"C", {0, 0}}}};
  const List<WinningBox> boxes =
      winning_weights(CompatibleSet{{table, Linear{}}}, {.boxes = 1, .samples = 2000}).alternative("A").boxes;
  REQUIRE(boxes.count() == 2);
  CHECK((!boxes[0].certified && boxes[0].hangs_on == Labels{"C"}));
  CHECK(on_first_weight(boxes[0]).low == near(0.17));
  CHECK((boxes[1].certified && boxes[1].hangs_on.empty()));
  CHECK(on_first_weight(boxes[1]).low == near(0.5));
}

TEST_CASE("a certified box holds in every table with one row fewer", "[zones]") {
  Index checked = 0;
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    RandomStream random{seed};
    const Matrix values = Matrix::NullaryExpr(6, 3, [&] { return random.uniform(); });
    const Table table{{maximize("x"), maximize("y"), maximize("z")}, {"A", "B", "C", "D", "E", "F"}, values};
    const WinningWeights found =
        winning_weights(CompatibleSet{{table, Linear{}}}, {.boxes = 1, .samples = 1000});
    for (const WinningAlternative& winner : found.alternatives) {
      const auto box = std::ranges::find_if(winner.boxes, &WinningBox::certified);
      if (box == winner.boxes.end()) continue;
      for (Index gone = 0; gone < table.rows(); ++gone) {
        if (table.alternatives()[gone] == winner.name) continue;
        const AdditiveProblem smaller{table.without({gone}), Linear{}};
        const Index a = smaller.table().alternatives().index_of(winner.name);
        double worst = 0;
        for (int draw = 0; draw < 300; ++draw) {
          Vector weights = Vector::NullaryExpr(3, [&] { return random.exponential(); });
          weights /= weights.sum();
          const auto excludes = [&](const ZoneLimit& limit) {
            return !Interval{limit.low, limit.high}.contains(
                weights[table.criterion_names().index_of(limit.input)]);
          };
          if (std::ranges::any_of(box->limits, excludes)) continue;
          const Vector scores = smaller.features() * weights;
          worst = std::max(worst, scores.maxCoeff() - scores[a]);
          ++checked;
        }
        CHECK(worst <= 1e-9);
      }
    }
  }
  CHECK(checked > 1000);
}

TEST_CASE("winning weights, SMAA and the value of information share one prior", "[zones]") {
  // Mirror images, but for the number of levels. Uniform parameters would give A 15/16.
  const Table table{{ordinal("x", {"a", "b", "c", "d", "e"}), ordinal("y", {"no", "yes"})},
                    {{"A", {4, 0}}, {"B", {0, 1}}}};
  const CompatibleSet set{{table, Linear{}}};
  CHECK(winning_weights(set, {.boxes = 1, .samples = 4000}).alternative("A").first == near(0.5, 0.04));
  CHECK(smaa(set, {.samples = 4000}).rank_acceptability(0, 0) == near(0.5, 0.04));
  CHECK(risk::what_to_learn(set, {.samples = 4000}).expected_value == near(0.5, 0.03));
  CHECK(winning_weights(set, {.boxes = 1, .samples = 4000, .prior = Prior::uniform}).alternative("A").first ==
        near(0.9375, 0.03));
}

}  // namespace rankwise::test::winning_test
