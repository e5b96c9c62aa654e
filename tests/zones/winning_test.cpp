#include "oracles/random_problems.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/zones/winning_bridge.hpp"
#include "support/catch.hpp"

namespace rankwise::test::winning_test {

TEST_CASE("with two criteria, winning weights are the known intervals", "[zones]") {
  // With w on x: A has w, B has 1 − w, and C has 0.645.
  const Table table{
      {maximize("x"), maximize("y")},
      {{"A", {1, 0}}, {"B", {0, 1}}, {"C", {0.645, 0.645}}, {"D", {0.2, 0.2}}, {"twin", {1, 0}}}};
  const CompatibleSet set{AdditiveProblem{table, Linear{}}};
  const WinningWeights found = winning_weights(set, {.samples = 2000});
  REQUIRE(found.alternatives.count() == 4);
  const List<Interval> expected{{0.65, 1}, {0, 0.35}, {0.36, 0.64}, {0.65, 1}};
  for (Index a = 0; a < 4; ++a) {
    const WinningBox& box = found.alternatives[a].boxes.at(0);
    Interval on_x{0, 1};
    for (const ZoneLimit& limit : box.limits) {
      const bool is_x = limit.input == "x";
      on_x = {std::max(on_x.low, is_x ? limit.low : 1 - limit.high),
              std::min(on_x.high, is_x ? limit.high : 1 - limit.low)};
    }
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

TEST_CASE("no function inside a certified box has another winner", "[zones]") {
  for (const int segments : {1, 2}) {
    const CompatibleSet set{oracle::random_problem(7, 7, 3, PiecewiseLinear{segments}, 1)};
    const AdditiveProblem& problem = set.problem();
    Index proved = 0;
    for (const WinningAlternative& winner :
         winning_weights(set, {.boxes = 1, .samples = 2000}).alternatives) {
      for (const WinningBox& box : winner.boxes) {
        if (!box.certified) continue;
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

}  // namespace rankwise::test::winning_test
