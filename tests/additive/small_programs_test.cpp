#include <catch2/catch.hpp>
#include <cmath>
#include <rankwise/detail/additive/dense_simplex.hpp>
#include <rankwise/detail/additive/normal_rows.hpp>
#include <rankwise/rankwise.hpp>

#include "oracles/plain_relations.hpp"

namespace rankwise {
namespace {

Table uniform_table(RandomStream& random, Index rows, Index columns, double deviation = 0) {
  Matrix values(rows, columns);
  Labels names;
  List<Criterion> criteria;
  UncertainCells cells;
  for (Index j = 0; j < columns; ++j) criteria.push_back({detail::concat("c", j), Direction::maximize});
  for (Index a = 0; a < rows; ++a) {
    names.push_back(detail::concat("a", a));
    for (Index j = 0; j < columns; ++j) {
      values(a, j) = random.uniform();
      if (deviation > 0) cells.emplace(std::pair{a, j}, UncertainValue::normal(values(a, j), deviation));
    }
  }
  return {criteria, names, values, cells};
}

/// Comparisons by the sum of the cells, each reversed with some chance.
Statements comparisons(RandomStream& random, const Table& table, Index count, double slip = 0) {
  Statements said;
  while (said.count() < count) {
    const Index a = random.below(table.rows());
    const Index b = random.below(table.rows());
    if (a != b && (table.values().row(a).sum() > table.values().row(b).sum()) != (random.uniform() < slip))
      said.prefer(table.alternatives()[a], table.alternatives()[b]);
  }
  return said;
}

TEST_CASE("the dense simplex agrees with the solver as rows, bounds and costs change", "[additive]") {
  using Status = detail::DenseSimplex::Status;
  RandomStream random{1};
  Index optimal = 0, infeasible = 0, unknown = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Index size = 2 + random.below(12);
    const auto draw = [&] {  // Whole numbers make most vertices degenerate.
      Vector row(size);
      for (double& entry : row)
        entry = trial % 2 == 0 ? random.uniform(-1, 1) : std::floor(random.uniform(-1, 2));
      return row;
    };
    lp::Solver solver{Polytope::simplex(size).program()};
    detail::DenseSimplex dense = detail::DenseSimplex::of(solver.model()).value();
    for (int step = 0; step < 10; ++step) {
      const lp::Terms terms = lp::terms_of(draw());
      const Index row = solver.model().add_row(terms, lp::at_least(0));
      REQUIRE(dense.add_row(terms, lp::at_least(0)) == row);
      const Index moved = 1 + random.below(row);
      const lp::Bounds bounds = step % 3 == 0 ? lp::unrestricted : lp::Bounds{-0.2, random.uniform()};
      solver.model().set_row_bounds(moved, bounds);
      dense.set_row_bounds(moved, bounds);
      const Vector costs = draw();
      dense.set_objective(costs);
      const lp::Result expected = solver.optimize(lp::Goal::minimize, lp::terms_of(costs));
      const Status status = dense.solve();
      ++(status == Status::optimal ? optimal : status == Status::infeasible ? infeasible : unknown);
      if (status != Status::unknown) REQUIRE((status == Status::optimal) == expected.optimal());
      if (status == Status::optimal) CHECK(std::abs(dense.bound() - expected.objective()) < 1e-8);
    }
  }
  CHECK(optimal > 500);
  CHECK(infeasible > 20);
  CHECK(unknown < 10);
}

TEST_CASE("a large general model gives what its full programs give", "[additive]") {
  RandomStream random{GENERATE(1U, 2U)};
  const Table table = uniform_table(random, 55, 4);
  const AdditiveProblem problem{table, General{}, comparisons(random, table, 8)};
  const CompatibleSet set{problem};
  CHECK(set.dimension() == set.hull().dimension());
  CHECK(set.polytope().contains(set.interior()));
  CHECK(set.polytope().contains(representative(problem).function.parameters()));
  const RobustRelations robust = robust_relations(set);
  for (int trial = 0; trial < 150; ++trial) {
    const Index a = random.below(table.rows());
    const Index b = random.below(table.rows());
    CHECK(robust.necessary(a, b) == oracle::plainly_necessary(problem, a, b));
    CHECK(robust.possible(a, b) == oracle::plainly_possible(problem, a, b));
  }
}

TEST_CASE("relations under rank requirements stop at their limit on work, with only what is proved",
          "[additive]") {
  RandomStream random{3};
  const Table table = uniform_table(random, 30, 4);
  Index best = 0;
  table.values().rowwise().sum().maxCoeff(&best);
  const CompatibleSet set{{table, Linear{}, Statements{}.in_top(table.alternatives()[best], 3)}};
  const RobustRelations whole = robust_relations(set);
  const RobustRelations cut = robust_relations(set, {.work_limit = 5});
  CHECK(whole.stopped == Stopped::no);
  CHECK(cut.stopped == Stopped::work_limit);
  for (Index a = 0; a < table.rows(); ++a) {
    for (Index b = 0; b < table.rows(); ++b) {
      CHECK(cut.necessary(a, b) <= whole.necessary(a, b));
      CHECK(cut.possible(a, b) >= whole.possible(a, b));
    }
  }
}

TEST_CASE("a repair of many noisy pairs is valid, and no larger than sampled functions give", "[additive]") {
  RandomStream random{4};
  const Table table = uniform_table(random, 100, 4);
  const AdditiveProblem problem{table, Linear{}, comparisons(random, table, 1200, 0.1)};
  const List<Index> dropped = find_repairs(problem, {.most = 1}).repairs.at(0).statements;
  Statements kept;
  for (Index i = 0; i < problem.statements().count(); ++i) {
    if (!std::ranges::binary_search(dropped, i)) kept.add(problem.statements()[i]);
  }
  CHECK(!find_conflict(problem.with(kept)));
  for (int trial = 0; trial < 200; ++trial) {
    Vector theta(4);
    for (double& weight : theta) weight = random.uniform(0.9, 1.1);
    const auto breaks = [&](const PreferenceRow& row) { return lp::evaluate(row.terms, theta).value <= 0; };
    CHECK(dropped.count() <= std::ranges::count_if(problem.rows(), breaks));
  }
}

TEST_CASE("vector normals follow the normal law, independently", "[additive]") {
  RandomStream random{5};
  List<detail::Lanes<float>> rows(10'001);
  detail::fill_with_normals(random, rows, GENERATE(SimdWidth::bytes16, SimdWidth::widest));
  const auto count = static_cast<double>(rows.count() * detail::lanes);
  for (const double level : {-3.0, -1.0, 0.0, 0.3, 2.0, 3.5}) {
    double below = 0;
    for (const auto& row : rows)
      below += static_cast<double>(std::ranges::count_if(row.lane, [&](float z) { return z < level; }));
    const double p = std::erfc(-level / std::sqrt(2.0)) / 2;
    CHECK(std::abs(below / count - p) < 4 * std::sqrt(p * (1 - p) / count));
  }
  double products = 0;
  for (Index k = 1; k < rows.count(); ++k) {
    for (int l = 0; l < detail::lanes; ++l) products += rows[k].lane[l] * rows[k - 1].lane[l];
  }
  CHECK(std::abs(products) < 4 * std::sqrt(count));
}

TEST_CASE("one draw for each normal row gives the odds that drawing each cell gives", "[additive]") {
  RandomStream random{6};
  const CompatibleSet set{{uniform_table(random, 6, 3, 0.2), Linear{}}};
  const Smaa odds = smaa(set);
  const SmaaDraws draws = smaa_draws(set);
  for (Index a = 1; a < 6; ++a) {
    const Index wins = (draws.values.col(a).array() > draws.values.col(0).array()).count();
    CHECK(std::abs(odds.pairwise_winning(a, 0) - detail::share(wins, draws.values.rows())) < 0.03);
  }
}

}  // namespace
}  // namespace rankwise
