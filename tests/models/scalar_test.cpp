#include <Eigen/Core>
#include <unsupported/Eigen/AutoDiff>

#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/models/value_function.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::scalar_test {

Table offers() {
  return {{minimize("price"), maximize("quality")},
          {"A", "B", "C"},
          Matrix{{10, 0}, {20, 0.6}, {40, 1}},
          {{{1, 1}, UncertainValue::lottery({{0.5, 0.4}, {0.5, 0.8}})}}};
}

template <class Dual, class Model>
void check_derivatives(const Model& model) {
  using Duals = Eigen::Matrix<Dual, Eigen::Dynamic, 1>;
  const Vector theta = Vector::LinSpaced(model.feature_map(offers()).parameters(), 0.1, 0.4);
  const ValueFunction<> plain{model.feature_map(offers()), theta};
  const ValueFunction<Dual> dual{model.template feature_map<Dual>(offers()), theta.cast<Dual>()};
  const Vector at = vector_of({17, 0.3});
  const Dual value = dual(std::array{Dual{at[0], 2, 0}, Dual{at[1], 2, 1}});
  CHECK(value.value() == near(plain(at)));
  for (Index j = 0; j < 2; ++j) {
    const Vector step = 1e-6 * Vector::Unit(2, j);
    CHECK(value.derivatives()[j] == near((plain(Vector{at + step}) - plain(Vector{at - step})) / 2e-6, 1e-8));
  }
  CHECK(dual.marginal("price", Dual{17, 2, 0}).value() == near(plain.marginal(0, 17)));
  CHECK(dual.weights()[1].value() == near(plain.weights()[1]));
  CHECK(distance(dual.values_in(offers()), plain.values_in(offers())) < 1e-15);

  // By the first two parameters.
  Duals variable = theta.cast<Dual>();
  for (int k = 0; k < 2; ++k) variable[k] = Dual{theta[k], 2, k};
  const Dual by_theta = ValueFunction<Dual>{dual.feature_map(), variable}(at);
  CHECK(distance(by_theta.derivatives(), plain.feature_map()(at).head(2)) < 1e-15);
}

TEMPLATE_TEST_CASE("every model gives derivatives with AutoDiffScalar", "[models]", Eigen::Vector2d,
                   Eigen::VectorXd) {
  using Dual = Eigen::AutoDiffScalar<TestType>;
  check_derivatives<Dual>(Linear{});
  check_derivatives<Dual>(PiecewiseLinear{3});
  check_derivatives<Dual>(General{});
  check_derivatives<Dual>(Choquet{});
}

TEST_CASE("a derivative at a breakpoint is that of one segment", "[models]") {
  using Dual = Eigen::AutoDiffScalar<Eigen::Vector2d>;
  const ValueFunction<Dual> value{PiecewiseLinear{2}.feature_map<Dual>(offers()),
                                  vector_of({0.1, 0.2, 0.3, 0.4}).cast<Dual>()};
  CHECK(value.marginal(1, Dual{0.5, 2, 0}).derivatives()[0] == near(0.6));
}

TEST_CASE("a model keeps the precision of long double", "[models]") {
  const ValueFunction<long double> value{Linear{}.feature_map<long double>(offers()),
                                         Eigen::Matrix<long double, 2, 1>{0, 1}};
  CHECK(value({10, 1.0L / 3}) == 1.0L / 3);
}

TEST_CASE("straight models refuse what they would drop", "[models]") {
  for (const ScaleOptions& scale :
       List<ScaleOptions>{{.segments = 2}, {.breakpoints = {0, 1, 3}}, {.shape = Shape::concave}}) {
    const Table table{{maximize("x"), maximize("y", scale)}, {{"A", {0, 0}}, {"B", {1, 3}}}};
    CHECK_THROWS_WITH(Linear{}.feature_map(table), mentions("'y'") && mentions("PiecewiseLinear"));
    CHECK_THROWS_WITH(Choquet{}.feature_map(table), mentions("'y'"));
    CHECK(Linear{.straighten = true}.feature_map(table).parameters() == 2);
  }
}

}  // namespace rankwise::test::scalar_test
