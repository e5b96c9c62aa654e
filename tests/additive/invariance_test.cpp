#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/small_problems.hpp"

namespace rankwise::test::invariance_test {

/// Rows, columns and statements reversed, the first criterion's unit changed, and the second one's sign.
AdditiveProblem disguised(const AdditiveProblem& problem, double unit) {
  const Table& table = problem.table();
  List<Criterion> criteria = table.criteria();
  Labels names = table.alternatives().labels();
  Matrix values = table.values();
  values.col(0) *= unit;
  criteria[0].scale.range = Interval{0, unit};
  values.col(1) *= -1;
  criteria[1] = minimize(criteria[1].name, {.range = Interval{-1, 0}});
  std::ranges::reverse(criteria);
  std::ranges::reverse(names);
  Statements said;
  for (Index i = problem.statements().count() - 1; i >= 0; --i) said.add(problem.statements()[i]);
  return {{criteria, names, values.reverse()}, PiecewiseLinear{3}, said};
}

TEST_CASE("order, units and signs change nothing", "[additive]") {
  Index consistent = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table table = oracle::random_table(random, 6, 3, seed % 3 == 0 ? 0 : 6);
    const AdditiveProblem problem{table, PiecewiseLinear{3}, oracle::arbitrary_statements(random, table, 2)};
    const AnalysisOptions exact_parts{Parts::only({"representative", "robust", "extreme_ranks"})};
    const Analysis one = analyze(problem, exact_parts);
    const Analysis other = analyze(disguised(problem, seed % 2 == 0 ? 1e9 : 1e-9), exact_parts);
    REQUIRE(one.consistent() == other.consistent());
    if (!one.consistent()) continue;
    ++consistent;
    CHECK(distance(one.representative->values, other.representative->values.reverse()) < 1e-7);
    for (Index a = 0; a < 6; ++a) {
      CHECK(one.extreme_ranks->best[a] == other.extreme_ranks->best[5 - a]);
      CHECK(one.extreme_ranks->worst[a] == other.extreme_ranks->worst[5 - a]);
      for (Index b = 0; b < 6; ++b) {
        CHECK(one.robust->necessary(a, b) == other.robust->necessary(5 - a, 5 - b));
        CHECK(one.robust->possible(a, b) == other.robust->possible(5 - a, 5 - b));
      }
    }
  }
  CHECK(consistent > 60);
}

TEST_CASE("a statement only adds necessary pairs, and samples stay within the extreme ranks", "[additive]") {
  for_each_consistent_problem(200, [](const CompatibleSet& set) {
    const AdditiveProblem& problem = set.problem();
    const Relation before =
        robust_relations(
            CompatibleSet{problem.with(problem.statements().first(problem.statements().count() - 1))})
            .necessary;
    const RobustRelations after = robust_relations(set);
    const ExtremeRanks ranks = extreme_ranks(set, after);
    const Smaa odds = smaa(set, {.samples = 256});
    for (Index a = 0; a < before.size(); ++a) {
      CHECK(odds.rank_acceptability.probabilities.row(a)
                .segment(ranks.best[a] - 1, ranks.worst[a] - ranks.best[a] + 1)
                .sum() == near(1));
      for (Index b = 0; b < before.size(); ++b)
        CHECK((before(a, b) <= after.necessary(a, b) && after.necessary(a, b) <= after.possible(a, b)));
    }
  });
}

}  // namespace rankwise::test::invariance_test
