#include "rankwise/lp/model.hpp"

#include <limits>

#include "support/catch.hpp"

namespace rankwise::test::lp_model {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();

TEST_CASE("A model refuses numbers that are not finite, and names the place", "[lp]") {
  lp::Model model;
  const Index x = model.add_variable({0, 1}, "x");
  const Index row = model.add_row({{x, 1}}, lp::at_most(1), "cap");
  for (const double bad : {nan, infinity, -infinity}) {
    CHECK_THROWS_WITH(model.add_row({{x, bad}}, lp::at_most(1), "load"), mentions("row 'load'"));
    CHECK_THROWS_WITH(model.set_objective(lp::Goal::minimize, {{x, bad}}), mentions("objective"));
    CHECK_THROWS_WITH(model.set_variable_bounds(x, lp::exactly(bad)), mentions("variable 'x'"));
    CHECK_THROWS_WITH(model.set_row_bounds(row, lp::exactly(bad)), mentions("row 'cap'"));
    CHECK_THROWS_AS(model.set_row(row, {{x, bad}}, lp::at_most(7)), InputError);
  }
  CHECK_THROWS_AS(model.add_row({{x, 1e308}, {x, 1e308}}, lp::at_most(1)), InputError);
  CHECK(model.rows().count() == 1);
  CHECK(model.rows()[row].bounds == lp::at_most(1));
}

TEST_CASE("A model refuses unknown indices and names", "[lp]") {
  lp::Model model;
  model.add_variable({0, 1}, "x");
  model.add_row({}, lp::unrestricted, "spare");
  CHECK(model.variable_named("x") == 0);
  CHECK(model.row_named("spare") == 0);
  CHECK_THROWS_WITH(model.variable_named("y"), mentions("no variable 'y'"));
  for (const Index bad : {-1, 1}) {
    CHECK_THROWS_AS(model.add_row({{bad, 1}}, lp::at_most(1)), InputError);
    CHECK_THROWS_AS(model.set_variable_bounds(bad, {}), InputError);
    CHECK_THROWS_AS(model.set_row(bad, {}, {}), InputError);
  }
}

}  // namespace rankwise::test::lp_model
