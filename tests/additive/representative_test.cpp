#include "oracles/plain_relations.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/small_problems.hpp"

namespace rankwise::test::representative_test {

TEST_CASE("a conflict is inconsistent, and no part of it is", "[additive]") {
  Index conflicts = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem problem = small_problem(seed, 7);
    const auto conflict = find_conflict(problem);
    REQUIRE(conflict.has_value() != oracle::can_hold(problem));
    if (!conflict) continue;
    ++conflicts;
    const auto holds_without = [&](Index dropped) {
      return oracle::can_hold(problem, {}, [&](Index i) {
        return i != dropped && std::ranges::binary_search(conflict->statements, i);
      });
    };
    CHECK_FALSE(holds_without(-1));
    CHECK(std::ranges::all_of(conflict->statements, holds_without));
  }
  CHECK(conflicts > 100);
}

TEST_CASE("the representative attains its slack, whatever the order of the statements", "[additive]") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table table = oracle::random_table(random, 6, 3, seed % 2 == 0 ? 4 : 0);
    const Statements said = oracle::arbitrary_statements(random, table, random.below(5));
    Statements reversed_twice;
    for (Index i = 2 * said.count() - 1; i >= 0; --i) reversed_twice.add(said[i / 2]);
    const AdditiveProblem problem{table, PiecewiseLinear{2}, said};
    const Representative found = representative(problem);
    const Vector& theta = found.function.parameters();
    CHECK(distance(theta, representative({table, PiecewiseLinear{2}, reversed_twice}).function.parameters()) <
          1e-7);
    CHECK(problem.model_polytope().contains(theta));
    CHECK((found.slack.value_or(1) > 0) == oracle::can_hold(problem));
    if (found.slack.value_or(1) <= 0) continue;
    CHECK(problem.polytope(found.slack.value_or(0)).contains(theta));
    CHECK(affine_hull(problem.polytope(found.slack.value_or(0) + 1e-6)).has_value() !=
          found.slack.has_value());
  }
}

TEST_CASE("the slack is negative where statements are violated, and absent where none is strict",
          "[additive]") {
  const Table table = oracle::unit_table(Matrix{{0.9, 0.6}, {0.5, 0.5}});
  const Representative dominated = representative({table, Linear{}, Statements{}.prefer("a2", "a1")});
  CHECK(*dominated.slack == near(-0.1));
  CHECK(distance(dominated.weights, vector_of({0, 1})) < 1e-12);
  const Representative crossed =
      representative({table, Linear{}, Statements{}.weight_between("c1", 0.7, 0.5)});
  CHECK(*crossed.slack == near(-0.1));
  CHECK(crossed.weights[0] == near(0.6));
  const Representative free = representative({table, Linear{}});
  CHECK_FALSE(free.slack);
  CHECK(distance(free.weights, vector_of({0.5, 0.5})) < 1e-10);
}

}  // namespace rankwise::test::representative_test
