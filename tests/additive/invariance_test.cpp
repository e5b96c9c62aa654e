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
  values.col(1) *= -1;
  criteria[1].direction = Direction::minimize;
  if (criteria[0].scale.range) {
    criteria[0].scale.range = Interval{0, unit};
    criteria[1].scale.range = Interval{-1, 0};
  }
  UncertainCells cells;
  for (const auto& [place, cell] : table.uncertain_cells()) {
    const double factor = place.second == 0 ? unit : place.second == 1 ? -1 : 1;
    const auto [low, high] = std::minmax({factor * cell.numbers()[0], factor * cell.numbers()[1]});
    cells.emplace(std::pair{table.rows() - 1 - place.first, table.columns() - 1 - place.second},
                  UncertainValue::uniform(low, high));
  }
  std::ranges::reverse(criteria);
  std::ranges::reverse(names);
  Statements said;
  for (Index i = problem.statements().count() - 1; i >= 0; --i) said.add(problem.statements()[i]);
  return problem.with(said).with(Table{criteria, names, values.reverse(), cells});
}

/// Five alternatives under any model. Some tables have observed ranges, and some an interval.
AdditiveProblem problem_to_disguise(std::uint64_t seed) {
  RandomStream random{seed};
  const Table drawn = oracle::random_table(random, 5, 3, seed % 3 == 0 ? 0 : 6);
  List<Criterion> criteria = drawn.criteria();
  if (random.below(2) == 0) {
    for (Criterion& criterion : criteria) criterion.scale = {.observed = true};
  }
  UncertainCells cells;
  if (random.below(4) == 0)
    cells.emplace(std::pair{Index{0}, random.below(3)}, UncertainValue::uniform(0.25, 0.75));
  const Table table{criteria, drawn.alternatives().labels(), drawn.values(), cells};
  const Statements said = oracle::arbitrary_statements(random, table, 2);
  switch (seed % 4) {
    case 0: return {table, Linear{}, said};
    case 1: return {table, PiecewiseLinear{3}, said};
    case 2: return {table, General{}, said};
    default: return {table, Choquet{}, said};
  }
}

void check_exact_parts(const Analysis& one, const Analysis& other) {
  const Index last = one.table.rows() - 1;
  CHECK(distance(one.representative->values, other.representative->values.reverse()) < 1e-7);
  CHECK(distance(one.ranges->max_regret, other.ranges->max_regret.reverse()) < 1e-7);
  CHECK(one.verdict->certain == other.verdict->certain);
  CHECK(std::ranges::is_permutation(one.verdict->contenders, other.verdict->contenders));
  CHECK(std::ranges::is_permutation(one.verdict->hangs_on, other.verdict->hangs_on));
  if (one.verdict->unbeaten) CHECK(one.verdict->leader == other.verdict->leader);
  for (Index a = 0; a <= last; ++a) {
    CHECK(one.extreme_ranks->best[a] == other.extreme_ranks->best[last - a]);
    CHECK(one.extreme_ranks->worst[a] == other.extreme_ranks->worst[last - a]);
    CHECK(one.ranges->values[a].low == near(other.ranges->values[last - a].low, 1e-7));
    CHECK(one.ranges->values[a].high == near(other.ranges->values[last - a].high, 1e-7));
    for (Index b = 0; b <= last; ++b) {
      CHECK(one.robust->necessary(a, b) == other.robust->necessary(last - a, last - b));
      CHECK(one.robust->possible(a, b) == other.robust->possible(last - a, last - b));
    }
  }
}

TEST_CASE("order, units and signs change no exact result, under every model", "[additive]") {
  Index consistent = 0;
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem problem = problem_to_disguise(seed);
    const AnalysisOptions exact_parts{Parts::only({"representative", "robust", "extreme_ranks", "ranges"})};
    const Analysis one = analyze(problem, exact_parts);
    const Analysis other = analyze(disguised(problem, seed % 5 < 2 ? 1e9 : 1e-9), exact_parts);
    REQUIRE(one.consistent() == other.consistent());
    if (!one.consistent()) continue;
    ++consistent;
    check_exact_parts(one, other);
  }
  CHECK(consistent > 60);
}

TEST_CASE("order, units and signs change sampled results by no more than their error", "[additive]") {
  Index consistent = 0;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem problem = problem_to_disguise(seed);
    const AnalysisOptions options{Parts::only({"ranking"}), {.precision = 0.025}};
    const Analysis one = analyze(problem, options);
    if (!one.consistent()) continue;
    ++consistent;
    const Analysis other = analyze(disguised(problem, seed % 5 < 2 ? 1e9 : 1e-9), options);
    // Four standard errors of a difference, since some two thousand are compared.
    const double error = 2.05 * std::hypot(one.smaa->max_error, other.smaa->max_error);
    const RowMatrix& wins = one.smaa->pairwise_winning.probabilities;
    CHECK(distance(wins, other.smaa->pairwise_winning.probabilities.reverse()) <= error);
    CHECK(distance(one.smaa->rank_acceptability.probabilities,
                   other.smaa->rank_acceptability.probabilities.colwise().reverse()) <= error);
    CHECK(distance(one.scores->weights, other.scores->weights.reverse()) < 0.05);
    CHECK(distance(one.scores->values, other.scores->values.reverse()) < 0.05);
    // The rankings can differ only where two pairs or orders are too close to call.
    const Index last = problem.alternatives() - 1;
    double others_objective = 0;
    double own_objective = 0;
    for (Index a = 0; a <= last; ++a) {
      for (Index b = 0; b <= last; ++b) {
        own_objective += one.ranking->ranking.ranks[a] < one.ranking->ranking.ranks[b] ? wins(a, b) : 0;
        others_objective +=
            other.ranking->ranking.ranks[last - a] < other.ranking->ranking.ranks[last - b] ? wins(a, b) : 0;
      }
    }
    CHECK(others_objective == near(own_objective, 2 * error));
  }
  CHECK(consistent > 20);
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
