#include "rankwise/models/value_function.hpp"

#include <array>

#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::value_function_test {

Table offers() {
  return {{minimize("price"), maximize("quality")}, {{"A", {10, 0}}, {"B", {20, 0.6}}, {"C", {40, 1}}}};
}

TEST_CASE("values come split by criterion", "[models]") {
  const ValueFunction<> value{Linear{}.feature_map(offers()), Eigen::Vector2d{0.5, 0.5}};
  CHECK(distance(value.contributions_in(offers()), Matrix{{0.5, 0}, {1.0 / 3, 0.3}, {0, 0.5}}) < 1e-15);
  CHECK(distance(value.values_in(offers()), vector_of({0.5, 19.0 / 30, 0.5})) < 1e-15);
  CHECK(value.rank(offers()).ranks == List<int>{2, 1, 2});
}

TEST_CASE("segments run from a criterion's worst end, and carry on beyond it", "[models]") {
  const auto map = PiecewiseLinear{.segments = 3}.feature_map(offers());
  CHECK(distance(map(std::array{25.0, 0.0}), vector_of({1, 0.5, 0, 0, 0, 0})) < 1e-15);
  CHECK(distance(map(std::array{45.0, 2.0}), vector_of({-0.5, 0, 0, 1, 1, 4})) < 1e-14);
  CHECK(General{}.feature_map(offers()).scales()[0].breakpoints() == List<double>{40, 20, 10});
}

TEST_CASE("a model takes any scalar, range or Eigen expression", "[models]") {
  const ValueFunction<float> value{PiecewiseLinear{}.feature_map<float>(offers()),
                                   Eigen::Vector4f{0.1F, 0.2F, 0.3F, 0.4F}};
  CHECK(value({25, 0.75F}) == near(0.6, 1e-6));
  CHECK(value(std::vector<int>{10, 1}) == near(1, 1e-6));
  CHECK(value(2 * Eigen::RowVector2d{12.5, 0.375}) == near(0.6, 1e-6));
  CHECK(value.weights()[1] == near(0.7, 1e-6));
  CHECK_THROWS_WITH(value({1, 2, 3}), mentions("3 values for 2"));
}

}  // namespace rankwise::test::value_function_test
