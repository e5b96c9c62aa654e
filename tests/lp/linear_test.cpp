#include <string>

#include "rankwise/core/random.hpp"
#include "rankwise/lp/solver.hpp"
#include "support/catch.hpp"

namespace rankwise::test::lp_linear {

using lp::at_least, lp::at_most, lp::exactly, lp::Goal, lp::Limit, lp::Status;

lp::Model with_variables(Index count, lp::Bounds bounds) {
  lp::Model model;
  for (Index j = 0; j < count; ++j) model.add_variable(bounds);
  return model;
}

Vector random_direction(RandomStream& random, Index size) {
  return Vector::NullaryExpr(size, [&] { return random.uniform(-1, 1); });
}

/// Weights on the simplex, cut by comparisons that its centre keeps.
lp::Model cut_simplex(RandomStream& random, Index weights, Index cuts) {
  lp::Model model = with_variables(weights, at_least(0));
  model.add_row(lp::terms_of(Vector::Ones(weights)), exactly(1));
  for (Index i = 0; i < cuts; ++i) {
    const Vector row = random_direction(random, weights);
    model.add_row(lp::terms_of(row), row.sum() > 0 ? at_least(0) : at_most(0));
  }
  return model;
}

TEST_CASE("Small bounds survive, which presolve would drop", "[lp]") {
  lp::Solver solver{with_variables(1, {0, 1})};
  solver.model().add_row({{0, 1}}, at_least(0.0009));
  CHECK(solver.optimize(Goal::minimize, {{0, 1}}).objective() == near(0.0009, 1e-15));
  solver.model().set_row_bounds(0, at_most(-1e-5));
  CHECK(solver.solve().status() == Status::infeasible);
}

TEST_CASE("Rows that contradict each other narrowly are infeasible", "[lp]") {
  for (const double gap : {1e-6, 1e-7, 1e-8}) {
    lp::Model model = with_variables(2, {0, 1});
    model.add_row({{0, 1}, {1, -1}}, at_least(gap));
    model.add_row({{0, -1}, {1, 1}}, at_least(0));
    CHECK(lp::solve(model).status() == Status::infeasible);
  }
}

TEST_CASE("Tiny costs and tiny or huge rows count", "[lp]") {
  lp::Solver solver{with_variables(2, {0, 1})};
  CHECK(solver.optimize(Goal::maximize, {{0, 5e-8}}).values()[0] == 1);
  solver.model().add_row({{0, 1}, {1, 1}}, at_most(5));
  CHECK(solver.optimize(Goal::maximize, {{0, -1e12}, {1, 1}}).values()[1] == 1);
  for (const double size : {1e-10, 1e-200, 1e200}) {
    solver.model().set_row(0, {{0, size}, {1, size}}, at_most(size / 2));
    CHECK(solver.optimize(Goal::maximize, {{0, 1}, {1, 1}}).objective() == near(0.5));
  }
}

TEST_CASE("A status that rests on a tiny coefficient is right or unknown", "[lp]") {
  lp::Solver solver{with_variables(1, {0, 1})};
  solver.model().add_variable({0, 1e30});
  solver.model().add_row({{0, 1}, {1, 1e-20}}, at_least(2));
  CHECK(solver.solve().status() != Status::infeasible);
  solver.model().set_row_bounds(0, at_most(2));
  const lp::Result most = solver.optimize(Goal::maximize, {{1, 1}});
  CHECK((most.optimal() ? most.objective() == near(2e20, 1e12) : most.limit() == Limit::numerical));
}

TEST_CASE("Input on which GLPK would abort is solved", "[lp]") {
  CHECK(lp::solve({}).objective() == 0);
  lp::Model model;
  const Index x = model.add_variable(lp::unrestricted, std::string(300, 'x') + "\t");
  model.add_row({{x, 1}, {x, 0}, {x, 3}}, exactly(2), "a\tb");
  model.add_row({{x, 1}, {x, -1}}, at_most(0));
  model.add_row({}, {-1, 1});
  CHECK(lp::solve(model).values()[x] == near(0.5));
  CHECK(lp::solve(model, {.time_limit = -1}).limit() == Limit::time);
  CHECK(lp::solve(model, {.time_limit = 1e300}).optimal());
  CHECK(lp::solve(model, {.iteration_limit = -1}).limit() == Limit::iterations);
  model.add_row({}, at_least(1));
  CHECK(lp::solve(model).status() == Status::infeasible);
}

TEST_CASE("A failed solve has its own status and never the last solve's values", "[lp]") {
  lp::Solver solver{with_variables(1, {2, 2})};
  solver.model().add_row({{0, 1}}, at_least(0));
  CHECK(solver.optimize(Goal::maximize, {{0, 1}}).objective() == 2);
  const auto fails_as = [&](Status status) {
    const lp::Result result = solver.solve();
    CHECK(result.status() == status);
    CHECK_THROWS_AS(result.values(), SolverError);
    CHECK_THROWS_AS(solver.edges(), SolverError);
    CHECK_THROWS_WITH(solver.solve().expect_optimal("a test"), mentions("a test"));
  };
  solver.model().set_variable_bounds(0, {3, 2});
  fails_as(Status::infeasible);
  solver.model().set_variable_bounds(0, at_least(0));
  fails_as(Status::unbounded);
  solver.model().set_row_bounds(0, {1, 0});
  fails_as(Status::infeasible);
  solver.model().set_row_bounds(0, {0, 1});
  CHECK(solver.solve().objective() == near(1));
}

TEST_CASE("A warm start survives a binding row being dropped or made dependent", "[lp]") {
  lp::Solver solver{with_variables(2, {0, 10})};
  solver.model().add_row({{0, 1}, {1, 2}}, at_most(3));
  solver.model().add_row({{0, 2}, {1, 1}}, at_most(3));
  CHECK(solver.optimize(Goal::maximize, {{0, 1}, {1, 1}}).objective() == near(2));
  solver.model().set_row(1, {{0, 2}, {1, 4}}, at_most(5));
  CHECK(solver.solve().objective() == near(2.5));
  solver.model().set_row_bounds(1, lp::unrestricted);
  CHECK(solver.solve().objective() == near(3));
  solver.model() = with_variables(3, {0, 4});
  solver.model().add_row({{2, 1}}, at_most(1));
  CHECK(solver.optimize(Goal::maximize, {{0, 1}, {2, 1}}).objective() == near(5));
}

TEST_CASE("Warm solves equal cold ones, in fewer pivots", "[lp]") {
  RandomStream random{1};
  lp::Solver warm{cut_simplex(random, 10, 30)};
  Index cold_pivots = 0;
  Index infeasible = 0;
  for (Index step = 0; step < 300; ++step) {
    if (step % 2 == 0) warm.model().set_objective(Goal::minimize, lp::terms_of(random_direction(random, 10)));
    warm.model().set_variable_bounds(0, at_least(random.uniform(0, 0.3)));
    lp::Solver cold{warm.model()};
    const lp::Result expected = cold.solve();
    const lp::Result result = warm.solve();
    REQUIRE(result.solved_or_infeasible("warm") == expected.solved_or_infeasible("cold"));
    if (result.optimal()) CHECK(result.objective() == near(expected.objective()));
    infeasible += result.optimal() ? 0 : 1;
    cold_pivots += cold.pivots();
  }
  CHECK((infeasible > 0 && infeasible < 250));
  CHECK(warm.pivots() < cold_pivots);
  CHECK(lp::solve(warm.model(), {.iteration_limit = 1}).limit() == Limit::iterations);
}

TEST_CASE("Beale's cycling example is solved", "[lp]") {
  lp::Solver solver{with_variables(4, at_least(0))};
  solver.model().add_row({{0, 0.25}, {1, -8}, {2, -1}, {3, 9}}, at_most(0));
  solver.model().add_row({{0, 0.5}, {1, -12}, {2, -0.5}, {3, 3}}, at_most(0));
  solver.model().add_row({{2, 1}}, at_most(1));
  CHECK(solver.optimize(Goal::minimize, {{0, -0.75}, {1, 20}, {2, -0.5}, {3, 6}}).objective() == near(-1.25));
}

TEST_CASE("Equalities that depend on each other up to rounding are feasible", "[lp]") {
  RandomStream random{2};
  for (int trial = 0; trial < 100; ++trial) {
    lp::Model model = cut_simplex(random, 3, 0);
    List<Vector> equals;
    for (int i = 0; i < 3; ++i) {
      const Vector values = random_direction(random, 3);
      equals.push_back(values.array() - values.mean());
    }
    for (int i = 0; i < 3; ++i) model.add_row(lp::terms_of(equals[i] - equals[(i + 1) % 3]), exactly(0));
    CHECK(lp::solve(model).optimal());
  }
}

TEST_CASE("Duals are in the model's units, and name a cycle of statements", "[lp]") {
  lp::Solver solver{with_variables(4, {0, 1})};
  const Index margin = solver.model().add_variable(lp::unrestricted);
  for (Index i = 0; i < 3; ++i) {
    solver.model().add_row({{i, 1000}, {(i + 1) % 3, -1000}, {margin, -1000}}, at_least(0));
  }
  solver.model().add_row({{0, 1}, {3, -1}, {margin, -1}}, at_least(-1));
  for (const double sign : {1, -1}) {
    const lp::Result result =
        solver.optimize(sign > 0 ? Goal::maximize : Goal::minimize, {{margin, sign * 30}});
    for (Index i = 0; i < 4; ++i) CHECK(result.duals()[i] == near(i < 3 ? -sign * 0.01 : 0, 1e-12));
  }
}

TEST_CASE("A vertex minimises the objectives that fall along none of its edges", "[lp]") {
  RandomStream random{3};
  Index kept = 0;
  for (int trial = 0; trial < 300; ++trial) {
    lp::Solver solver{cut_simplex(random, 4, trial % 6)};
    solver.model().set_variable_bounds(0, {0, 0.4});
    const Vector cost = random_direction(random, 4);
    const Vector vertex = solver.optimize(Goal::minimize, lp::terms_of(cost)).values();
    const Matrix edges = solver.edges();
    REQUIRE(edges.cols() == 3);
    const Vector other = cost + 0.5 * random_direction(random, 4);
    bool falls = false;
    for (Index edge = 0; edge < 3; ++edge) {
      CHECK(cost.dot(edges.col(edge)) >= -1e-9);
      CHECK(edges.col(edge).sum() == near(0));
      falls = falls || other.dot(edges.col(edge)) < 0;
    }
    const double gain = other.dot(vertex) - solver.optimize(Goal::minimize, lp::terms_of(other)).objective();
    if (!falls) CHECK(gain == near(0));
    kept += falls ? 0 : 1;
  }
  CHECK((kept > 50 && kept < 280));
}

TEST_CASE("A free variable has an edge each way, also without rows", "[lp]") {
  lp::Solver solver{with_variables(1, {0, 1})};
  solver.model().add_variable(lp::unrestricted);
  CHECK_THROWS_AS(solver.edges(), SolverError);
  REQUIRE(solver.optimize(Goal::maximize, {{0, 1}}).optimal());
  CHECK((solver.edges() == Matrix{{-1, 0, 0}, {0, 1, -1}}));
}

TEST_CASE("Lazy rows cut a square down to a disc", "[lp]") {
  lp::Model square = with_variables(2, {-1, 1});
  square.set_objective(Goal::maximize, {{0, 3}, {1, 4}});
  lp::Options options{.lazy_rows = [](const Vector& x) {
    return List<lp::Row>{{lp::terms_of(x), at_most(x.norm())}};
  }};
  CHECK(lp::solve(square, options).objective() == near(5, 1e-7));
  options.keep_going = [] { return false; };
  const lp::Result stopped = lp::solve(square, options);
  CHECK(stopped.limit() == Limit::callback);
  CHECK(stopped.bound() == 7);
}

TEST_CASE("A tiny entry neither hides an unbounded ray nor opens one", "[lp]") {
  lp::Solver solver;
  const Index x = solver.model().add_variable(at_least(0));
  const Index y = solver.model().add_variable(at_least(0));
  solver.model().add_row({{x, 1}, {y, -1e-8}}, at_least(0));
  CHECK(solver.optimize(Goal::maximize, {{x, 1}}).status() == Status::unbounded);
  CHECK(solver.solve().status() == Status::unbounded);
  solver.model().set_variable_bounds(x, {0, 1e-8});
  CHECK(solver.optimize(Goal::maximize, {{y, 1}}).objective() == near(1));
}

}  // namespace rankwise::test::lp_linear
