#include "rankwise/io/value_function_file.hpp"
#include "rankwise/io/table_reader.hpp"

#include <sstream>

#include "rankwise/models/choquet.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::value_function_file_test {

TEST_CASE("a saved function scores new alternatives as the original does", "[io]") {
  const Table table{{minimize("price \"net\"", {.shape = Shape::convex}),
                     maximize("look", {.levels = {"bad", "fair", "good"}}), maximize("same")},
                    {{"A", {10, 0, 1}}, {"B", {25, 2, 1}}}};
  for (const FeatureMap<>& map :
       {PiecewiseLinear{3}.feature_map(table), Choquet{.straighten = true}.feature_map(table)}) {
    const ValueFunction<> original{map, Vector::LinSpaced(6, 1, 6) / 21};
    std::ostringstream saved;
    io::write_value_function(saved, original);
    const ValueFunction<> loaded = io::parse_value_function(saved.str());
    const Table fresh = io::parse_table("name,look,same,\"price \"\"net\"\"\"\nC,fair,1,12\nD,good,3,40\n",
                                        io::table_spec_of(loaded));
    CHECK(distance(loaded.values_in(fresh), original.values_in(fresh)) < 1e-14);
    CHECK(distance(loaded.weights(), original.weights()) < 1e-14);
  }
}

TEST_CASE("version 1 of the function file keeps opening", "[io]") {
  const std::string saved = R"({"format": "rankwise-value-function", "version": 1, "marginals": [
    {"criterion": "price", "direction": "min", "breakpoints": [10, 20, 40], "values": [0.6, 0.5, 0]},
    {"criterion": "look", "direction": "max", "levels": ["bad", "good"], "breakpoints": [0, 1], "values": [0, 0.4]}]})";
  CHECK(io::parse_value_function(saved)({30, 1}) == near(0.65));
  const auto with = [&](const std::string& old, const std::string& text) {
    return io::parse_value_function(std::string{saved}.replace(saved.find(old), old.size(), text), "f.json");
  };
  CHECK_THROWS_WITH(with("\"version\": 1", "\"version\": 2"), mentions("f.json") && mentions("version 2"));
  CHECK_THROWS_WITH(with("[10, 20, 40]", "[10, 50, 40]"), mentions("f.json") && mentions("ascending"));
  CHECK_THROWS_WITH(with("[0, 0.4]", "[0, \"x\"]"), mentions("marginals[1].values[1]"));
  CHECK_THROWS_WITH(with("[0, 0.4]", "[0, 0.4"), mentions("f.json:3"));
  CHECK_THROWS_WITH(with("[0, 0.4]", std::string(100'000, '[')), mentions("nested"));
}

}  // namespace rankwise::test::value_function_file_test
