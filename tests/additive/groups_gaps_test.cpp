#include <cmath>
#include <string>

#include "oracles/random_problems.hpp"
#include "rankwise/additive/explain.hpp"
#include "rankwise/additive/gaps.hpp"
#include "rankwise/additive/groups.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/detail/additive/sparse_confidence.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::groups_gaps_test {

constexpr Interval marks{0, 10};

Table with_gaps() {
  constexpr double gap = missing_value;
  return {{maximize("x", {.range = marks, .group = "odd"}), minimize("y", {.range = marks, .group = "even"}),
           maximize("z", {.range = marks, .group = "odd"}), maximize("w", {.range = marks, .group = "even"})},
          {{"A", {8, gap, 3, 6}},
           {"B", {gap, 2, gap, 5}},
           {"C", {4, 4, 9, 7}},
           {"D", {8, 9, 3, 1}},
           {"E", {1, 7, 2, gap}}},
          {.missing = Missing::unknown}};
}

AdditiveProblem under_model(int model, const Table& table, const Statements& said = {}) {
  if (model == 0) return {table, Linear{}, said};
  if (model == 1) return {table, PiecewiseLinear{2}, said};
  if (model == 2) return {table, General{}, said};
  return {table, Choquet{}, said};
}

/// The table's cells in one stored draw.
Matrix cells_of(const Table& table, const SmaaDraws& draws, Index s) {
  Matrix cells = table.values();
  for (Index c = 0; c < draws.redrawn_cells.count(); ++c)
    cells(draws.redrawn_cells[c].first, draws.redrawn_cells[c].second) = draws.cells(s, c);
  return cells;
}

Index rank_in(const Vector& values, Index a) { return (values.array() > values[a] + 1e-9).count(); }

TEST_CASE("The groups' rank odds equal a count over stored draws, under every model", "[additive]") {
  constexpr Index samples = 3000;
  const Table table = with_gaps();
  const CompatibleSet set{under_model(GENERATE(0, 1, 2, 3), table, Statements{}.prefer("C", "A"))};
  const AdditiveProblem& problem = set.problem();
  const SmaaDraws draws = smaa_draws(set, {.samples = samples, .seed = 9});
  const GroupResults found = group_results(set, set.hull().interior, {.smaa = {.precision = 0.015}});
  CHECK(found.max_error <= 0.015);
  for (const Index node : table.tree().groups()) {
    const Vector is_inside = problem.full_value_row(node);
    Matrix expected = Matrix::Zero(5, 5);
    for (Index s = 0; s < samples; ++s) {
      const Matrix cells = cells_of(table, draws, s);
      const Vector theta = is_inside.cwiseProduct(draws.parameters.row(s).transpose());
      Vector values(5);
      for (Index a = 0; a < 5; ++a) values[a] = problem.feature_map()(cells.row(a)).dot(theta);
      for (Index a = 0; a < 5; ++a) expected(a, rank_in(values, a)) += 1.0 / samples;
    }
    const GroupResult& group = found.of(table.tree().names()[node]);
    CHECK((group.rank_acceptability->probabilities - expected).cwiseAbs().maxCoeff() < 0.05);
    const RobustRelations plain = robust_relations(View{set, {group.name}});
    CHECK(group.robust->necessary == plain.necessary);
    CHECK(group.robust->possible == plain.possible);
  }
  // A and D are alike on this group.
  CHECK(found.of("odd").rank_acceptability->probabilities.row(0) ==
        found.of("odd").rank_acceptability->probabilities.row(3));
}

TEST_CASE("A group's scores run from 0 to 1, and its odds do not depend on the threads", "[additive]") {
  const CompatibleSet set{{with_gaps(), Linear{}}};
  const Vector theta{{0.1, 0.2, 0.3, 0.4}};
  const GroupResults one = group_results(set, theta);
  CHECK(one.of("odd").weight == near(0.4));
  CHECK(one.of("odd").values[2] == near((0.1 * 0.4 + 0.3 * 0.9) / 0.4));
  CHECK(one.of("odd").ranking.rank_of("C") == 1);
  CHECK(group_results(set, theta, {.control = {.threads = 2}}).of("even").rank_acceptability->probabilities ==
        one.of("even").rank_acceptability->probabilities);
  const GroupResults stopped = group_results(set, theta, {.control = {.time_limit = 0}});
  CHECK(stopped.stopped == Stopped::time_limit);
  CHECK(stopped.of("odd").values == one.of("odd").values);
}

TEST_CASE("What hangs on a gap equals the odds with its ends filled in", "[additive]") {
  constexpr Index samples = 2000;
  const Table table = with_gaps();
  const CompatibleSet set{under_model(GENERATE(0, 1), table)};
  const FeatureMap<>& map = set.problem().feature_map();
  const SmaaDraws draws = smaa_draws(set, {.samples = samples, .seed = 4});
  const GapPriorities found = gap_priorities(set, set.hull().interior);
  REQUIRE(found.gaps.count() == 4);
  CHECK(found.gaps.back().alternative == "E");
  for (const GapPriority& gap : found.gaps) {
    const Index a = table.alternatives().index_of(gap.alternative);
    const Index j = table.criterion_names().index_of(gap.criterion);
    for (const bool at_best : {false, true}) {
      double firsts = 0;
      for (Index s = 0; s < samples; ++s) {
        Matrix cells = cells_of(table, draws, s);
        cells(a, j) = at_best == (gap.criterion == "y") ? 0 : 10;
        Vector values(5);
        for (Index b = 0; b < 5; ++b) values[b] = map(cells.row(b)).dot(draws.parameters.row(s));
        firsts += rank_in(values, a) == 0 ? 1 : 0;
      }
      CHECK((at_best ? gap.first.high : gap.first.low) == near(firsts / samples, 0.05));
    }
  }
}

TEST_CASE("Redrawing only the gaps gives the confidence of counting every filling", "[additive]") {
  const Table table{{maximize("x", {.range = marks}), maximize("y", {.range = marks})},
                    {{"A", {missing_value, 6}}, {"B", {7, missing_value}}, {"C", {2, 9}}, {"D", {5, 1}}},
                    {.missing = Missing::unknown}};
  const AdditiveProblem problem{table, Linear{}};
  const Vector even{{0.5, 0.5}};
  Watch watch{{}};
  const auto factors =
      detail::sparse_confidence_factors(problem, {0, 1, 2, 3}, {even, even, even, {}}, 20'000, {}, watch);
  // A's sum is 13, 8 or 11, B's is 13, 16 or 8, and C's is 11.
  CHECK(factors[0].value() == near(3.0 / 9, 0.015));
  CHECK(factors[1].value() == near(6.0 / 9, 0.015));
  CHECK(factors[2].value() == near(2.0 / 9, 0.015));
  CHECK(!factors[3]);
}

TEST_CASE("An explanation goes by group, and finds what is enough under each scoring rule", "[additive]") {
  const Table bids{{minimize("price", {.ratio = true, .weight = 40}),
                    maximize("design", {.range = marks, .group = "quality", .weight = 1}),
                    aim_at("acidity", 7, {.range = Interval{5, 9}, .group = "quality", .weight = 1})},
                   {{"Alba", {120, 9, 7}}, {"Brio", {100, 8, 8}}, {"Coda", {90, 2, 5}}},
                   {.groups = {{"quality", 60}}, .excluded = {{"Coda", "it came late"}}}};
  const AdditiveProblem problem{bids, Linear{}};
  const Explanation why = explain(CompatibleSet{problem}, "Brio", "Alba");
  CHECK(why.is_score_sheet);
  CHECK(why.gap_on_group("quality").mean.value() == near(-0.03 - 0.15));
  CHECK(why.gap_on_group("quality").reverse_necessary);
  CHECK(!why.gap_on_group("quality").necessary);
  CHECK(!why.gap_on("design").enough);
  // Brio scores 0.79, and Alba 0.57 + 0.4 × the lowest price / 120.
  CHECK(why.gap_on("price").enough.value() == near(66, 1e-6));
  const double acidity = why.gap_on("acidity").enough.value();
  const Vector values =
      problem.with(bids.with_cell(1, 2, acidity)).valuation(*problem.fixed_parameters()).values;
  CHECK(values[0] == near(values[1]));
  CHECK_THROWS_WITH(explain(CompatibleSet{problem}, "Coda", "Alba"),
                    mentions("excluded") && mentions("it came late"));
}

}  // namespace rankwise::test::groups_gaps_test
