#include <algorithm>
#include <utility>

#include "oracles/plain_relations.hpp"
#include "rankwise/additive/analysis.hpp"
#include "support/catch.hpp"
#include "support/small_problems.hpp"

// What is certain must hold for every value that the cells can take.
namespace rankwise::test::uncertain_cells_test {

/// One criterion, on which A is uncertain and B is not.
Table against(const UncertainValue& a, double b) {
  return {{maximize("gain")}, {"A", "B"}, Matrix{{0}, {b}}, {{{0, 0}, a}}};
}

TEST_CASE("an interval that is better on average is not certain to be", "[additive]") {
  const Analysis found = analyze({against(UncertainValue::uniform(0, 10), 4.9), Linear{}},
                                 {Parts{}.with({"ranges", "discriminating"})});
  CHECK_FALSE(found.verdict->certain);
  CHECK(found.verdict->contenders.count() == 2);
  CHECK_FALSE(found.robust->necessary("A", "B"));
  CHECK(found.robust->possible("B", "A"));
  CHECK(found.robust->on_average.value().necessary("A", "B"));
  CHECK_FALSE(found.robust->on_average->possible("B", "A"));
  CHECK(found.extreme_ranks->best == List<int>{1, 1});
  CHECK(found.extreme_ranks->worst == List<int>{2, 2});
  CHECK(found.ranges->value_of("A").low == near(0));
  CHECK(found.ranges->value_of("A").high == near(1));
  CHECK(found.ranges->max_regret_of("A") == near(0.49));
  CHECK(found.ranges->max_regret_of("B") == near(0.51));
  CHECK(found.discriminating->least_necessary_gap.value() == near(0.01));
}

TEST_CASE("a cell is certain to win only from its least value on", "[additive]") {
  const auto is_certain = [](const UncertainValue& a, double b) {
    const Conclusion verdict = *analyze({against(a, b), Linear{}}).verdict;
    return verdict.certain && verdict.leader == "A";
  };
  CHECK(is_certain(UncertainValue::uniform(5, 10), 5));
  CHECK(is_certain(UncertainValue::triangular(5, 6, 10), 4.9));
  CHECK(is_certain(UncertainValue::lognormal(3, 1), 0));
  CHECK_FALSE(is_certain(UncertainValue::lognormal(3, 0.01), 0.1));
  CHECK_FALSE(is_certain(UncertainValue::normal(1000, 1), 0));
  CHECK_FALSE(is_certain(UncertainValue::beta(900, 100), 0.1));
  CHECK_FALSE(is_certain(UncertainValue::draws({9, 9, 1}), 2));
  CHECK(is_certain(UncertainValue::lottery({{0.5, 0}, {0.5, 10}}), 4.9));
}

TEST_CASE("a cell without ends makes regrets infinite, unless its criterion has no weight", "[additive]") {
  const Table table{
      {maximize("gain", {.range = Interval{0, 1}}), maximize("ease", {.range = Interval{0, 1}})},
      {"A", "B"},
      Matrix{{0.2, 0.3}, {0, 0.8}},
      {{{1, 0}, UncertainValue::normal(0.5, 0.1)}}};
  const ValueRanges open = value_ranges(CompatibleSet{{table, Linear{}}});
  CHECK(open.value_of("B") == Interval{-infinity, infinity});
  CHECK(open.max_regret_of("A") == infinity);
  CHECK(open.max_regret_of("B") == infinity);
  CHECK(open.max_regret_on_average.value()[0] == near(0.5));
  CHECK(open.minimax_regret() == 1);

  const CompatibleSet weightless{{table, Linear{}, Statements{}.weight_between("gain", 0, 0)}};
  CHECK(analyze(weightless).verdict->certain);
  CHECK(value_ranges(weightless).max_regret_of("A") == near(0.5));
}

/// The problem with up to four of its cells made uncertain by make(random, value).
template <class Make>
AdditiveProblem blurred(const AdditiveProblem& problem, std::uint64_t seed, const Make& make) {
  RandomStream random{seed, 5};
  const Table& table = problem.table();
  UncertainCells cells;
  for (Index left = 1 + random.below(4); left > 0; --left) {
    const Index a = random.below(table.rows());
    const Index j = random.below(table.columns());
    cells.insert_or_assign({a, j}, make(random, table.values()(a, j)));
  }
  return problem.with(Table{table.criteria(), table.alternatives().labels(), table.values(), cells});
}

/// Its ends are often another cell's value.
UncertainValue interval_around(RandomStream& random, double value) {
  const double reach = List<double>{0.1, 0.5, 1.0 / 3}[random.below(3)];
  return UncertainValue::uniform(std::max(0.0, value - reach), std::min(1.0, value + reach));
}

UncertainValue any_cell_around(RandomStream& random, double value) {
  const double inside = std::clamp(value, 0.1, 0.9);
  switch (random.below(7)) {
    case 0: return UncertainValue::normal(value, 0.3);
    case 1: return UncertainValue::lognormal(std::log(inside) - 0.2, 0.5);
    case 2: return UncertainValue::beta(4 * inside, 4 * (1 - inside));
    case 3: return UncertainValue::triangular(inside - 0.1, inside, inside + 0.1);
    case 4: return UncertainValue::draws({inside - 0.1, inside, 1});
    case 5: return UncertainValue::lottery({{0.5, inside}, {0.5, 1}});
    default: return interval_around(random, value);
  }
}

/// Calls visit(values) for each way to put every interval of a table at one of its ends.
template <class Visit>
void for_each_corner(const Table& table, const Visit& visit) {
  for (unsigned corner = 0; corner < 1U << table.uncertain_cells().size(); ++corner) {
    Matrix values = table.values();
    unsigned bits = corner;
    for (const auto& [place, cell] : table.uncertain_cells()) {
      values(place.first, place.second) = cell.numbers()[bits % 2];
      bits /= 2;
    }
    visit(values);
  }
}

TEST_CASE("exact results with intervals equal enumeration of their ends, under every model", "[additive]") {
  Index checked = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem problem = blurred(small_problem(seed, 3, seed % 4 == 1), seed, interval_around);
    if (find_conflict(problem)) continue;
    ++checked;
    const CompatibleSet set{problem};
    const Names& names = problem.table().alternatives();
    const Index n = names.count();
    Relation can_lose{names};
    Relation possible{names};
    List<int> best(n, static_cast<int>(n));
    List<int> worst(n, 1);
    List<Interval> values(n, {infinity, -infinity});
    Vector regret = Vector::Zero(n);
    for_each_corner(problem.table(), [&](const Matrix& cells) {
      RowMatrix features(n, problem.parameters());
      for (Index a = 0; a < n; ++a) features.row(a) = problem.feature_map()(Vector{cells.row(a)});
      const View corner{set, names, features};
      const RobustRelations robust = robust_relations(corner);
      const ExtremeRanks ranks = extreme_ranks(corner, robust);
      const ValueRanges ranges = value_ranges(corner, robust);
      regret = regret.cwiseMax(ranges.max_regret);
      for (Index a = 0; a < n; ++a) {
        best[a] = std::min(best[a], ranks.best[a]);
        worst[a] = std::max(worst[a], ranks.worst[a]);
        values[a] = {std::min(values[a].low, ranges.values[a].low),
                     std::max(values[a].high, ranges.values[a].high)};
        for (Index b = 0; b < n; ++b) {
          if (!robust.necessary(a, b)) can_lose.set(a, b);
          if (robust.possible(a, b)) possible.set(a, b);
        }
      }
    });
    const Analysis found = analyze(set, {Parts::only({"extreme_ranks", "ranges"})});
    CHECK(found.robust->possible == possible);
    CHECK(found.extreme_ranks->proved());
    CHECK(found.extreme_ranks->best == best);
    CHECK(found.extreme_ranks->worst == worst);
    for (Index a = 0; a < n; ++a) {
      CHECK(found.ranges->values[a].low == near(values[a].low, 1e-7));
      CHECK(found.ranges->values[a].high == near(values[a].high, 1e-7));
      CHECK(found.ranges->max_regret[a] == near(regret[a], 1e-7));
      CHECK(found.ranges->potentially_optimal[a] == (best[a] == 1));
      for (Index b = 0; b < n; ++b) CHECK(found.robust->necessary(a, b) == !can_lose(a, b));
    }
  }
  CHECK(checked > 80);
}

TEST_CASE("relations with intervals equal plain programs on each table of their ends", "[additive]") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    // Statements on weights mean the same whatever the cells hold.
    const Statements said = Statements{}.more_important("c1", "c2").weight_between("c2", 0.2, 0.45);
    const AdditiveProblem problem = blurred(small_problem(seed, 0).with(said), seed, interval_around);
    const Table& table = problem.table();
    const Index n = table.rows();
    BitMatrix can_lose{n};
    BitMatrix possible{n};
    for_each_corner(table, [&](const Matrix& cells) {
      const AdditiveProblem corner =
          problem.with(Table{table.criteria(), table.alternatives().labels(), cells});
      for (Index pair = 0; pair < n * n; ++pair) {
        const auto [a, b] = std::pair{pair / n, pair % n};
        if (!can_lose(a, b) && !oracle::plainly_necessary(corner, a, b)) can_lose.set(a, b);
        if (!possible(a, b) && oracle::plainly_possible(corner, a, b)) possible.set(a, b);
      }
    });
    const RobustRelations found = robust_relations(CompatibleSet{problem});
    for (Index pair = 0; pair < n * n; ++pair) {
      const auto [a, b] = std::pair{pair / n, pair % n};
      CAPTURE(a, b);
      CHECK(found.necessary(a, b) == !can_lose(a, b));
      CHECK(found.possible(a, b) == possible(a, b));
      CHECK(found.on_average.value().necessary(a, b) == oracle::plainly_necessary(problem, a, b));
      CHECK(found.on_average->possible(a, b) == oracle::plainly_possible(problem, a, b));
    }
  }
}

void check_that_the_odds_contradict_nothing(const Analysis& found) {
  const Index n = found.table.rows();
  for (Index a = 0; a < n; ++a) {
    const int best = found.extreme_ranks->best[a];
    const int worst = found.extreme_ranks->worst[a];
    CAPTURE(a);
    CHECK(found.smaa->rank_acceptability.probabilities.row(a).segment(best - 1, worst - best + 1).sum() ==
          near(1));
    for (Index b = 0; b < n; ++b) {
      CAPTURE(b);
      if (found.robust->necessary(a, b)) CHECK(found.smaa->pairwise_winning(b, a) == 0);
      if (!found.robust->possible(b, a)) CHECK(found.smaa->pairwise_winning(a, b) == 1);
    }
  }
  const Ranking& ranking = found.ranking.value().ranking;
  for (const Statement& statement : found.statements) {
    const auto* pair = std::get_if<Comparison>(&statement.claims[0]);
    if (pair == nullptr) continue;
    const int lead = ranking.rank_of(pair->right) - ranking.rank_of(pair->left);
    CHECK((pair->sense == Sense::strict ? lead > 0 : pair->sense == Sense::weak ? lead >= 0 : lead == 0));
  }
}

TEST_CASE("under every model, no sample goes against a certainty, nor the ranking against a statement",
          "[additive]") {
  Index checked = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const AdditiveProblem plain = small_problem(seed, 3);
    for (const AdditiveProblem& problem : {plain, blurred(plain, seed, any_cell_around)}) {
      CAPTURE(seed, problem.table().uncertain_cells().size());
      const Analysis found = analyze(problem, {Parts::only({"extreme_ranks", "ranking"}), {.samples = 256}});
      if (!found.consistent()) continue;
      check_that_the_odds_contradict_nothing(found);
      ++checked;
    }
  }
  CHECK(checked > 250);
}

}  // namespace rankwise::test::uncertain_cells_test
