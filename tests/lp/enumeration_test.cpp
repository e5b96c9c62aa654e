#include "lp/enumeration.hpp"

#include "rankwise/detail/lp/careful_simplex.hpp"
#include "rankwise/detail/lp/verify.hpp"
#include "rankwise/lp/solver.hpp"
#include "support/catch.hpp"

namespace rankwise::test::lp_enumeration {

TEST_CASE("Small linear and integer programs agree with enumeration", "[lp]") {
  RandomStream random{5};
  for (int trial = 0; trial < 600; ++trial) {
    const lp::Model model = enumeration::random_model(random, trial % 2 == 0, 0);
    const auto expected = enumeration::optimum(model, 1e-15L);
    const lp::Result result = lp::solve(model);
    CAPTURE(trial);
    REQUIRE(result.status() == (expected ? lp::Status::optimal : lp::Status::infeasible));
    if (expected) CHECK(result.objective() == near(static_cast<double>(*expected)));
  }
}

TEST_CASE("The careful simplex agrees with enumeration, and proves it", "[lp]") {
  namespace solving = detail::solving;
  RandomStream random{7};
  for (int trial = 0; trial < 400; ++trial) {
    const lp::Model model = enumeration::random_model(random, false, 0);
    const auto expected = enumeration::optimum(model, 1e-15L);
    const solving::LinearClaim claim = solving::CarefulSimplex{model}.solve(1000);
    CAPTURE(trial);
    REQUIRE(claim.status == (expected ? lp::Status::optimal : lp::Status::infeasible));
    if (!expected) {
      CHECK(solving::proves_infeasible(model, claim.dual_rays[0], claim.values));
      continue;
    }
    const double objective = lp::evaluate(model.objective(), claim.values).value;
    CHECK(objective == near(static_cast<double>(*expected)));
    CHECK(solving::proves_optimum(model, {objective, claim.values, claim.duals}));
  }
}

TEST_CASE("Extreme coefficients give the right answer or none", "[lp]") {
  constexpr int trials = 400;
  for (const Index exponent : {3, 6, 12, 30, 300}) {
    RandomStream random{6, static_cast<std::uint64_t>(exponent)};
    int undecided = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const lp::Model model = enumeration::random_model(random, trial % 2 == 0, exponent);
      const auto expected = enumeration::optimum(model, 0);
      const lp::Result result = lp::solve(model);
      CAPTURE(exponent, trial);
      CHECK(result.status() != lp::Status::unbounded);
      if (expected) CHECK(result.status() != lp::Status::infeasible);
      undecided += result.limit() == lp::Limit::numerical ? 1 : 0;
      if (!result.has_solution()) continue;
      const Vector& values = result.values();
      CHECK(enumeration::is_feasible(model, {values.begin(), values.end()}, 1e-8L, 1e-8L));
      if (!expected || !result.optimal()) continue;
      const long double shortfall =
          (model.goal() == lp::Goal::maximize ? 1 : -1) * (*expected - result.objective());
      CHECK(shortfall <= 1e-6 * lp::evaluate(model.objective(), values).size);
    }
    CHECK(undecided < trials / 4);
  }
}

}  // namespace rankwise::test::lp_enumeration
