#include "rankwise/models/choquet.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/models/value_function.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::expectation_test {

TEST_CASE("expected features equal the mean over draws, for each family, shape and direction", "[models]") {
  const List<UncertainValue> cells{
      UncertainValue::normal(0.5, 0.3),   UncertainValue::lognormal(-0.9, 0.5),
      UncertainValue::beta(0.6, 2),       UncertainValue::beta(30, 20),
      UncertainValue::uniform(0.2, 1.1),  UncertainValue::triangular(0.1, 0.5, 0.8),
      UncertainValue::triangular(0, 0, 1)};
  const Interval unit{0, 1};
  const Table table{{maximize("x", {.range = unit, .shape = Shape::concave}), minimize("y", {.range = unit}),
                     minimize("z", {.range = unit, .shape = Shape::convex})},
                    {{"A", {0, 0, 0}}}};
  RandomStream random{1};
  for (const FeatureMap<>& map :
       {PiecewiseLinear{3}.feature_map(table), Choquet{.straighten = true}.feature_map(table)}) {
    for (Index first = 0; first < cells.count(); ++first) {
      const auto cell_of = [&](Index j) { return &cells[(first + j) % cells.count()]; };
      constexpr int draws = 60'000;
      Vector mean = Vector::Zero(map.parameters());
      for (int s = 0; s < draws; ++s)
        mean +=
            map(List<double>{cell_of(0)->draw(random), cell_of(1)->draw(random), cell_of(2)->draw(random)}) /
            draws;
      CAPTURE(first, map.interacts());
      CHECK(distance(map.expected(List<double>{0, 0, 0}, cell_of), mean) < 0.006);
    }
  }
}

TEST_CASE("a concave marginal prefers a sure thing to a lottery of the same mean", "[models]") {
  const auto lottery = UncertainValue::lottery({{0.5, 0}, {0.5, 100}});
  const Table table{{maximize("gain", {.shape = Shape::concave})},
                    {"sure", "risky"},
                    Matrix::Constant(2, 1, 50),
                    {{{1, 0}, lottery}}};
  const ValueFunction<> value{PiecewiseLinear{2}.feature_map(table), Eigen::Vector2d{0.4, 0.6}};
  CHECK(distance(value.values_in(table), vector_of({0.7, 0.5})) < 1e-15);
}

TEST_CASE("the Choquet integral and its Shapley values", "[models]") {
  const Table table{{maximize("x"), maximize("y")}, {{"A", {0, 0}}, {"B", {10, 10}}}};
  // The capacity is 0.1 on x, 0.3 on y and 1 on both.
  const ValueFunction<> value{Choquet{}.feature_map(table), Eigen::Vector3d{0.1, 0.3, 0.6}};
  CHECK(value({4, 9}) == near(0.4 * 1 + 0.5 * 0.3));
  CHECK(distance(value.weights(), vector_of({0.4, 0.6})) < 1e-15);
}

TEST_CASE("impossible parameters are refused", "[models]") {
  CHECK_THROWS_WITH(UncertainValue::normal(1, -1),
                    mentions("normal(1, -1)") && mentions("standard deviation"));
  CHECK_THROWS_WITH(UncertainValue::lognormal(900, 1), mentions("too large"));
  CHECK_THROWS_WITH(UncertainValue::beta(0, 1), mentions("above 0"));
  CHECK_THROWS_WITH(UncertainValue::uniform(5, 3), mentions("below"));
  CHECK_THROWS_WITH(UncertainValue::triangular(3, 9, 8), mentions("mode"));
  CHECK_THROWS_WITH(UncertainValue::lottery({{0.5, 1}, {0.4, 2}}), mentions("add up to 1"));
  CHECK_THROWS_WITH(UncertainValue::lottery({{1.5, 1}, {-0.5, 2}}), mentions("0 or more"));
}

}  // namespace rankwise::test::expectation_test
