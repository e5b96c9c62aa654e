#include <stdexcept>

#include "lp/stubborn_programs.hpp"
#include "oracles/ordering.hpp"
#include "rankwise/lp/solver.hpp"
#include "support/catch.hpp"

namespace rankwise::test::lp_integer {

using lp::at_least, lp::at_most, lp::Goal, lp::Kind, lp::Limit, lp::Status;

TEST_CASE("A big-M row cannot switch itself off", "[lp]") {
  for (const double big : {1.0, 10.0, 100.0, 1e4, 1e7}) {
    for (const double gap : {1e-3, 1e-4, 1e-6}) {
      lp::Model model;
      const Index x = model.add_variable({0, 1});
      const Index y = model.add_variable({0, 1});
      model.add_row({{x, 1}, {y, -1}, {model.add_binary(), big}}, at_least(gap));
      model.add_row({{x, -1}, {y, 1}, {model.add_binary(), big}}, at_least(gap));
      model.set_objective(Goal::minimize, {{2, 1}, {3, 1}});
      const lp::Result result = lp::solve(model);
      CAPTURE(big, gap);
      if (gap / big >= 1e-6) CHECK(result.optimal());
      CHECK((result.optimal() ? result.objective() == near(1) : result.limit() == Limit::numerical));
      CHECK(result.bound().value_or(0) <= 1 + 1e-9);
    }
  }
}

TEST_CASE("Lazy rows hold in every optimum and stay in the model", "[lp]") {
  RandomStream random{4};
  for (int trial = 0; trial < 40; ++trial) {
    const RowMatrix scores = oracle::random_tournament(random, 12, 1);
    const lp::Model full = oracle::ordering_mip(scores);
    lp::Solver solver;
    for (Index j = 0; j < full.variables().count(); ++j) solver.model().add_binary();
    const auto all_rows = [&](const Vector&) { return full.rows(); };
    const lp::Result lazy = solver.optimize(Goal::maximize, full.objective(), {.lazy_rows = all_rows});
    REQUIRE(lazy.optimal());
    CHECK(full.violated(full.rows(), lazy.values(), 0).empty());
    CHECK(lazy.objective() == near(lp::solve(full).objective()));
    CHECK(solver.solve().objective() == near(lazy.objective()));
  }
}

TEST_CASE("A lazy row met only below the root is enforced", "[lp]") {
  lp::Solver solver{stubborn_knapsack(4)};
  const auto at_most_one = [](const Vector& x) {
    const bool whole = (x.head(4).array() == x.head(4).array().round()).all();
    return List<lp::Row>(whole ? 1 : 0, {lp::terms_of(Vector::Ones(4)), at_most(1)});
  };
  CHECK(solver.solve({.lazy_rows = at_most_one}).objective() == near(2.25));
  CHECK(solver.model().rows().count() == 2);
}

TEST_CASE("Integer programs with odd bounds or no optimum get the right status", "[lp]") {
  lp::Solver solver;
  const Index x = solver.model().add_variable({0.5, 2.5}, "x", Kind::integer);
  CHECK(solver.optimize(Goal::maximize, {{x, 1}}).objective() == 2);
  CHECK_THROWS_AS(solver.edges(), SolverError);
  const Index row = solver.model().add_row({{x, 2}}, lp::exactly(3));
  CHECK(solver.solve().status() == Status::infeasible);
  CHECK(solver.solve({.relax = true}).objective() == near(1.5));
  const Index y = solver.model().add_variable(at_least(0));
  CHECK(solver.optimize(Goal::maximize, {{y, 1}}).status() == Status::infeasible);
  solver.model().set_row_bounds(row, at_least(3));
  CHECK(solver.solve().status() == Status::unbounded);
  solver.model().set_row_bounds(row, at_least(9));
  CHECK(solver.solve().status() == Status::infeasible);
  solver.model().set_row_bounds(row, lp::unrestricted);
  solver.model().set_variable_bounds(x, {0.2, 0.8});
  CHECK(solver.solve().status() == Status::infeasible);
}

TEST_CASE("A stopped search says why, with its incumbent and a valid bound", "[lp]") {
  const lp::Model model = market_split();
  const lp::Result stopped = lp::solve(model, {.node_limit = 300});
  REQUIRE((stopped.status() == Status::feasible && stopped.limit() == Limit::nodes));
  CHECK(model.violated(model.rows(), stopped.values(), 1e-9).empty());
  CHECK(stopped.bound().value() == near(0));
  CHECK(stopped.objective() >= 1);
  CHECK(lp::solve(model, {.keep_going = [] { return false; }}).limit() == Limit::callback);
  const lp::Result timed = lp::solve(model, {.time_limit = 0.02});
  CHECK((!timed.optimal() && timed.limit() == Limit::time));
}

TEST_CASE("An exception from a callback reaches the caller and leaves the solver usable", "[lp]") {
  lp::Solver solver{stubborn_knapsack(6)};
  CHECK_THROWS_WITH(solver.solve({.keep_going = []() -> bool { throw std::runtime_error{"enough"}; }}),
                    "enough");
  for (int good_calls = 0; good_calls < 2; ++good_calls) {
    int calls = 0;
    const auto bad_row = [&](const Vector&) {
      return List<lp::Row>(calls++ < good_calls ? 0 : 1, {{{99, 1}}, {}});
    };
    CHECK_THROWS_AS(solver.solve({.lazy_rows = bad_row}), InputError);
  }
  const auto solve_another = [] { return lp::solve(stubborn_knapsack(2)).optimal(); };
  const lp::Result result = solver.solve({.keep_going = solve_another});
  CHECK((result.optimal() && result.objective() == near(6.25)));
}

}  // namespace rankwise::test::lp_integer
