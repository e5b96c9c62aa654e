#include "oracles/plain_relations.hpp"
#include "oracles/random_problems.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/small_problems.hpp"

namespace rankwise::test::robust_relations_test {

Index disagreements(const AdditiveProblem& problem, const RobustRelations& found) {
  Index count = 0;
  for (Index a = 0; a < problem.alternatives(); ++a) {
    for (Index b = 0; b < problem.alternatives(); ++b) {
      count += found.necessary(a, b) != oracle::plainly_necessary(problem, a, b) ? 1 : 0;
      count += found.possible(a, b) != oracle::plainly_possible(problem, a, b) ? 1 : 0;
    }
  }
  return count;
}

TEST_CASE("the relations equal one plain program per pair on small, degenerate problems", "[additive]") {
  const Index checked = for_each_consistent_problem(
      400, [](const CompatibleSet& set) { CHECK(disagreements(set.problem(), robust_relations(set)) == 0); });
  CHECK(checked > 100);
}

TEST_CASE("the relations equal one plain program per pair where most pairs are pruned", "[additive]") {
  for (const AdditiveProblem& problem :
       {oracle::random_problem(1, 90, 5, Linear{}, 12),
        oracle::random_problem(2, 70, 3, PiecewiseLinear{3}, 25),
        oracle::random_problem(3, 25, 3, General{}, 12), oracle::random_problem(4, 40, 4, Linear{}, 200)}) {
    const CompatibleSet set{problem};
    const RobustRelations found = robust_relations(set, {.control = {.threads = 2}});
    CHECK(disagreements(problem, found) == 0);
    CHECK(found.programs_solved < problem.alternatives() * problem.alternatives() / 3);
  }
}

TEST_CASE("stopped relations claim only what was proved", "[additive]") {
  const CompatibleSet set{oracle::random_problem(4, 60, 6, Linear{}, 15)};
  const RobustRelations full = robust_relations(set);
  int polls = 0;
  const RobustRelations part =
      robust_relations(set, {.control = {.progress = [&](const Progress&) { return ++polls < 60; }}});
  CHECK(part.stopped == Stopped::callback);
  CHECK_FALSE(part.necessary == full.necessary);
  Index wrong = 0;
  for (Index a = 0; a < 60; ++a) {
    for (Index b = 0; b < 60; ++b) {
      wrong +=
          (part.necessary(a, b) && !full.necessary(a, b)) || (full.possible(a, b) && !part.possible(a, b))
              ? 1
              : 0;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace rankwise::test::robust_relations_test
