#include "oracles/random_problems.hpp"
#include "rankwise/additive/uta.hpp"
#include "rankwise/detail/additive/function_distance.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::uta_invariance_test {

AdditiveProblem under(std::uint64_t model, const Table& table, const Statements& said,
                      ProblemOptions options) {
  switch (model % 4) {
    case 0: return {table, Linear{.straighten = true}, said, options};
    case 1: return {table, PiecewiseLinear{3}, said, options};
    case 2: return {table, General{}, said, options};
    default: return {table, Choquet{.straighten = true}, said, options};
  }
}

TEST_CASE("a fit is the same in any units, and any order of rows, columns and statements", "[additive]") {
  Index with_errors = 0;
  Index with_choice = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Index n = 9;
    const Index k = 3 + random.below(2);
    const Table drawn = oracle::random_table(random, n, k, random.below(3) == 0 ? 0 : 4);
    List<Criterion> criteria;
    for (const std::string& name : drawn.criterion_names().labels())
      criteria.push_back(maximize(name, {.shape = List<Shape>{Shape::any, Shape::any, Shape::concave,
                                                              Shape::convex}[random.below(4)]}));
    Labels names = drawn.alternatives().labels();
    const Table table{criteria, names, drawn.values()};
    List<Statement> list;
    for (Index count = 1 + random.below(8); count > 0; --count) {
      const Index a = random.below(n - 1);
      list.push_back(Statements{}.prefer(names[a], names[a + 1 + random.below(n - 1 - a)])[0]);
    }
    if (random.below(3) == 0) list.push_back(Statements{}.more_important("c1", "c2")[0]);
    const auto in_order = [&] {
      Statements said;
      for (const Statement& statement : list) said.add(statement);
      return said;
    };
    const ProblemOptions options{.strictly_monotone = random.below(5) == 0};
    const FitOptions how{.method = random.below(3) == 0 ? UtaMethod::uta : UtaMethod::utastar,
                         .tolerance = random.below(2) == 0 ? 0 : 0.02,
                         .work_limit = 0};
    const Fit one = fit(under(seed, table, in_order(), options), how);

    Matrix values = drawn.values() * 0.1;
    values.col(0) = 7 - 1e6 * values.col(0).array();
    criteria[0].direction = Direction::minimize;
    std::ranges::reverse(criteria);
    std::ranges::reverse(names);
    random.shuffle(list);
    const Fit other = fit(under(seed, {criteria, names, values.reverse()}, in_order(), options), how);

    CHECK(distance(one.contributions, other.contributions.reverse()) < 1e-7);
    CHECK(distance(one.mean->values, other.mean->values.reverse()) < 1e-7);
    CHECK(one.kendall_tau == other.kendall_tau);
    double total = 0;
    for (const std::string& name : names) {
      CHECK(one.ranking.rank_of(name) == other.ranking.rank_of(name));
      CHECK(one.error_of(name).value_or(0) == near(other.error_of(name).value_or(0), 1e-7));
      total += std::abs(one.error_of(name).value_or(0));
    }
    CHECK(total == near(one.total_error, 1e-7));
    with_errors += one.total_error > 1e-6 ? 1 : 0;
    with_choice += one.weight_ranges[0].high > one.weight_ranges[0].low + 0.1 ? 1 : 0;
  }
  CHECK(with_errors > 50);
  CHECK(with_choice > 50);
}

TEST_CASE("dividing every cell by ten moves no rank of a fit", "[additive]") {
  const Matrix marks{{1, 2, 4, 3}, {2, 1, 4, 3}, {2, 4, 1, 5}, {1, 2, 4, 1}, {1, 2, 4, 3}, {1, 2, 2, 4},
                     {4, 5, 4, 2}, {2, 3, 3, 4}, {4, 4, 2, 4}, {2, 3, 4, 5}, {4, 1, 3, 3}};
  const auto fit_of = [](const Matrix& cells) {
    const Table table{{maximize("c0"), maximize("c1"), maximize("c2"), maximize("c3")},
                      {"a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9", "a10"},
                      cells};
    return fit({table, PiecewiseLinear{3},
                Statements{}
                    .prefer("a10", "a2")
                    .prefer("a7", "a3")
                    .prefer("a6", "a2")
                    .prefer("a10", "a1")
                    .prefer("a9", "a10")});
  };
  CHECK(fit_of(marks).ranking.ranks == fit_of(marks / 10).ranking.ranks);
  CHECK(distance(fit_of(marks).values, fit_of(marks / 10).values) < 1e-9);
}

TEST_CASE("a fit bends no marginal that the comparisons leave free", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{1, 1}, {0, 0}, {0.2, 0.9}, {0.7, 0.4}});
  const Fit found = fit({table, General{}, Statements{}.prefer("a1", "a2")});
  CHECK(distance(found.values, vector_of({1, 0, 0.55, 0.55})) < 1e-10);
}

TEST_CASE("the nearest solution on a simplex equals the projection by sorting", "[additive]") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Index p = 2 + random.below(40);
    const double spread = random.uniform(0, 3) / static_cast<double>(p);
    const Vector target = Vector::NullaryExpr(p, [&] { return spread * random.normal(); });
    Vector sorted = target;
    std::sort(sorted.begin(), sorted.end(), std::greater{});
    double shift = -infinity;
    for (Index k = 1; k <= p; ++k)
      shift = std::max(shift, (sorted.head(k).sum() - 1) / static_cast<double>(k));
    List<lp::Terms> coordinates;
    for (Index k = 0; k < p; ++k) coordinates.push_back({{k, 1}});
    lp::Solver solver{Polytope::simplex(p).program()};
    Watch watch{{}};
    const Vector found =
        detail::nearest_solution(solver, coordinates, target, oracle::random_simplex_point(random, p), watch);
    CHECK(distance(found, Vector{(target.array() - shift).max(0)}) < 1e-10);
  }
}

}  // namespace rankwise::test::uta_invariance_test
