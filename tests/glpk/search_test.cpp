#include "lp/stubborn_programs.hpp"
#include "support/catch.hpp"

namespace rankwise::test::glpk_search {

using lp::Limit, lp::Status;

TEST_CASE("GLPK's search stops at the very node that it is told to", "[glpk]") {
  const lp::Model model = stubborn_knapsack(60);
  const lp::Result early = lp::solve(model, {.node_limit = 1});
  CHECK((early.status() == Status::unknown && early.limit() == Limit::nodes));
  CHECK_THROWS_AS(early.objective(), SolverError);
  const lp::Result later = lp::solve(model, {.node_limit = 300});
  REQUIRE((later.status() == Status::feasible && later.limit() == Limit::nodes));
  CHECK(later.objective() == near(60.25));
  CHECK(later.bound().value() == near(61.25));
  CHECK(lp::solve(model, {.keep_going = [] { return false; }}).limit() == Limit::callback);
  const lp::Result timed = lp::solve(model, {.time_limit = 0.02});
  CHECK((!timed.optimal() && timed.limit() == Limit::time));
}

TEST_CASE("A bad lazy row is refused at any depth of GLPK's search", "[glpk]") {
  lp::Solver solver{stubborn_knapsack(6)};
  for (int good_calls = 0; good_calls < 4; ++good_calls) {
    int calls = 0;
    const auto bad_row = [&](const Vector&) {
      return List<lp::Row>(calls++ < good_calls ? 0 : 1, {{{99, 1}}, {}});
    };
    CHECK_THROWS_AS(solver.solve({.lazy_rows = bad_row}), InputError);
  }
  CHECK(solver.solve().objective() == near(6.25));
}

}  // namespace rankwise::test::glpk_search
