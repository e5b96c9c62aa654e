#include "oracles/pareto.hpp"

#include "oracles/zones.hpp"
#include "rankwise/zones/evolve.hpp"
#include "support/catch.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::pareto_test {

using oracle::Cloud;

TEST_CASE("Pareto filter and sort equal the quadratic check, duplicates included", "[zones]") {
  for (const Index columns : {1, 2, 3, 4, 5, 9}) {
    for (const Cloud cloud : {Cloud::cube, Cloud::sphere, Cloud::grid}) {
      for (const Index rows : {1, 7, 1203}) {
        CAPTURE(columns, cloud, rows);
        Matrix costs =
            oracle::random_points(static_cast<std::uint64_t>(rows + columns), rows, columns, cloud);
        for (Index i = 5; i < rows; i += 5) costs.row(i) = costs.row(i / 2);
        const List<Index> expected = oracle::quadratic_fronts(costs);
        const List<Index> first = oracle::quadratic_filter(costs);
        Matrix values = costs;
        values.col(0) *= -1;
        List<Direction> directions(columns, Direction::minimize);
        directions[0] = Direction::maximize;
        for (const SimdWidth simd : simd_widths()) {
          CHECK(pareto_sort(values, {.directions = directions, .simd = simd}).front == expected);
          CHECK(pareto_sort(values, {.directions = directions, .fronts = 1, .simd = simd}).rows() == first);
        }
        List<Index> two = expected;
        std::ranges::replace_if(
            two, [](Index front) { return front > 2; }, 0);
        CHECK(pareto_sort(costs, {.fronts = 2, .control = {.threads = 2}}).front == two);
      }
    }
  }
}

TEST_CASE("long staircases and deep trees keep their fronts", "[zones]") {
  RandomStream random{2};
  for (const Index columns : {3, 4}) {
    // Points on a line across the later objectives, then a few that cover long stretches of it.
    Matrix costs = Matrix::Zero(5000, columns);
    for (Index i = 0; i < costs.rows(); ++i) {
      const double along = columns == 3 ? random.uniform() : detail::share(i, 5000);
      const double depth = i > 4500 ? 0.3 * random.uniform() : 0;
      costs.row(i).head(3) << static_cast<double>(i), along - depth, -along - depth;
    }
    CHECK(pareto_sort(costs).front == oracle::quadratic_fronts(costs));
  }
}

TEST_CASE("a Pareto set is a table, and bad values are refused", "[zones]") {
  const Table cars{{minimize("price"), maximize("reach")},
                   {{"A", {3, 4}}, {"B", {3, 3}}, {"C", {1, 1}}, {"D", {3, 4}}}};
  const Table efficient = pareto_set(cars);
  CHECK(efficient.alternatives().labels() == Labels{"A", "C", "D"});
  CHECK(efficient.values()(2, 1) == 4);
  CHECK(pareto_filter(Matrix(0, 2)).empty());
  Matrix values = Matrix::Constant(3, 2, 1e308);
  CHECK(pareto_filter(values).count() == 3);
  values(2, 1) = std::nan("");
  CHECK_THROWS_WITH(pareto_filter(values), mentions("row 3, objective 2"));
}

TEST_CASE("NSGA-II reaches the ZDT1 front", "[zones]") {
  DecisionSpace space{{}, {minimize("f1"), minimize("f2")}};
  for (int j = 0; j < 30; ++j) space.variables.push_back({detail::concat('x', j), {0, 1}});
  const EvolvedSet set = evolve(space, oracle::zdt1);
  const Matrix& f = set.objectives;
  REQUIRE(f.rows() > 90);
  CHECK((f(0, 0) < 0.001 && f(f.rows() - 1, 0) > 0.99));
  for (Index i = 0; i < f.rows(); ++i) {
    CHECK(f(i, 1) == near(1 - std::sqrt(f(i, 0)), 0.02));
    CHECK(f(i, 0) - f(std::max<Index>(i - 1, 0), 0) < 0.06);
  }
  CHECK(f(5, 1) == oracle::zdt1(set.decisions.row(5).transpose())[1]);
  CHECK(table_of(set).rows() == f.rows());
  CHECK(evolve(space, oracle::zdt1, {.generations = 5}).decisions ==
        evolve(space, oracle::zdt1, {.generations = 5, .control = {.threads = 3}}).decisions);
}

TEST_CASE("NSGA-II keeps to constraints and whole numbers", "[zones]") {
  const DecisionSpace space{{{"a", {0, 20}, true}, {"b", {0, 20}, true}}, {maximize("f"), maximize("g")}, 1};
  const EvolvedSet set = evolve(space,
                                [](const Vector& x) {
                                  return List<double>{x[0], x[1], x[0] + x[1] - 6};
                                },
                                {.population = 20, .generations = 40});
  REQUIRE(set.decisions.rows() == 7);
  for (Index i = 0; i < 7; ++i)
    CHECK((set.decisions(i, 0) == static_cast<double>(i) && set.decisions.row(i).sum() == 6));
  CHECK(evolve(space,
               [](const Vector&) {
                 return List<double>{0, 0, 1};
               },
               {.generations = 2})
            .decisions.rows() == 0);
  CHECK_THROWS_WITH(evolve(space, [](const Vector&) { return List<double>{0}; }),
                    mentions("gave 1 numbers, not 3"));
  CHECK_THROWS_WITH(evolve(space,
                           [](const Vector&) {
                             return List<double>{0, infinity, 0};
                           }),
                    mentions("'g'"));
}

TEST_CASE("a Pareto set keeps the whole table's scales, and a table takes no other directions", "[zones]") {
  const Table table{{maximize("p"), maximize("q")}, {{"A", {10, 4}}, {"B", {6, 6}}, {"D", {0, 0}}}};
  CHECK(pareto_set(table).range(0) == Interval{0, 10});
  CHECK(pareto_set(table).range(1) == Interval{0, 6});
  CHECK_THROWS_WITH(pareto_filter(table, {Direction::minimize, Direction::maximize}),
                    mentions("table's own"));
}

/// The fronts by comparing all pairs of boxes, where less is better.
List<Index> quadratic_fronts(const Matrix& best, const Matrix& worst) {
  List<Index> front(best.rows(), 1);
  for (Index pass = 0; pass < best.rows(); ++pass) {
    const List<Index> before = front;
    for (Index a = 0; a < best.rows(); ++a) {
      for (Index b = 0; b < best.rows(); ++b) {
        bool is_no_worse = true, is_better = false;
        for (Index j = 0; j < best.cols(); ++j) {
          is_no_worse = is_no_worse && worst(a, j) <= best(b, j);
          is_better = is_better || worst(a, j) < best(b, j);
        }
        if (is_no_worse && is_better) front[b] = std::max(front[b], front[a] + 1);
      }
    }
    if (front == before) break;
  }
  return front;
}

TEST_CASE("a row is dominated only for every value of its cells, as comparing all pairs finds", "[zones]") {
  for (Index columns = 1; columns <= 5; ++columns) {
    RandomStream random{static_cast<std::uint64_t>(columns)};
    constexpr Index rows = 80;
    Matrix best = Matrix::NullaryExpr(rows, columns, [&] { return static_cast<double>(random.below(5)); });
    Matrix worst = best;
    Matrix values = best;
    values.col(0) *= -1;
    List<Criterion> criteria{maximize("c0")};
    while (criteria.count() < columns) criteria.push_back(minimize("c" + std::to_string(criteria.count())));
    Labels names;
    UncertainCells cells;
    for (Index a = 0; a < rows; ++a) {
      names.push_back("r" + std::to_string(a));
      const Index j = random.below(columns);
      const double value = values(a, j);
      if (a % 10 == 0) {
        cells.emplace(std::pair{a, j}, UncertainValue::normal(value, 1));
        best(a, j) = -infinity;
        worst(a, j) = infinity;
      } else if (a % 10 == 1) {
        cells.emplace(std::pair{a, j}, UncertainValue::lottery({{0.5, value - 2}, {0.5, value + 2}}));
      } else if (a % 2 == 0) {
        cells.emplace(std::pair{a, j}, UncertainValue::uniform(value - 1, value + 1));
        --best(a, j);
        ++worst(a, j);
      }
    }
    const Table table{criteria, names, values, cells};
    const ParetoFronts sorted = pareto_sort(table);
    CAPTURE(columns);
    CHECK(sorted.front == quadratic_fronts(best, worst));
    CHECK(sorted.on_average == pareto_sort(Table{criteria, names, values}).front);
    CHECK(sorted.front != sorted.on_average);
    CHECK(pareto_filter(table) == sorted.rows());
  }
}

}  // namespace rankwise::test::pareto_test
