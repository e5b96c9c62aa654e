#include <sstream>

#include "rankwise/io/value_function_file.hpp"
#include "rankwise/models/linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::saved_rules_test {

TEST_CASE("a saved function keeps its scoring rules", "[io]") {
  const Table bids{
      {minimize("price", {.ratio = true}), maximize("acidity", {.range = Interval{5, 9}, .target = 6}),
       minimize("delay", {.points = {{0, 1}, {10, 0.8}, {30, 0}}})},
      {{"A", {100, 5.5, 3}}, {"B", {180, 8, 20}}}};
  const ValueFunction<> original{Linear{}.feature_map(bids), Vector{{0.5, 0.3, 0.2}}};
  std::ostringstream saved;
  io::write_value_function(saved, original);
  const ValueFunction<> loaded = io::parse_value_function(saved.str());
  CHECK(loaded({125, 7.5, 20}) == near(0.5 * 0.8 + 0.3 * 0.5 + 0.2 * 0.4));
  CHECK(loaded.weights() == original.weights());
}

TEST_CASE("a function with a curve of its own is not saved as straight lines", "[io]") {
  const Scale<> curved{maximize("reach"), {0, 1}, [](double km) { return km * km * km; }};
  std::ostringstream saved;
  CHECK_THROWS_WITH(io::write_value_function(saved, {FeatureMap<>{{curved}}, Vector::Ones(1)}),
                    mentions("'reach'"));
  const Scale<> bent_rule{
      maximize("reach", {.points = {{0, 0}, {1, 1}}}), {0, 1}, [](double km) { return km * km; }};
  CHECK_THROWS_WITH(io::write_value_function(saved, {FeatureMap<>{{bent_rule}}, Vector::Ones(1)}),
                    mentions("curve"));
}

}  // namespace rankwise::test::saved_rules_test
