#include <sstream>
#include <type_traits>
#include <unsupported/Eigen/AutoDiff>

#include "../../benchmarks/studies/srmp_study_tau.hpp"
#include "oracles/srmp_instances.hpp"
#include "rankwise/io/srmp_model.hpp"
#include "rankwise/models/srmp_rules.hpp"
#include "support/catch.hpp"

namespace rankwise::test::srmp_model_test {

SrmpParameters drone() {
  return {{minimize("energy"), maximize("cover"), ordinal("risk", {"high", "medium", "low"})},
          {2, 3, 5},
          {{70, 0.3, 1}, {40, 0.6, 2}},
          {1, 0}};
}

TEST_CASE("an SRMP model consults its profiles in order", "[srmp]") {
  const SrmpModel<float, 3> model{drone()};
  // 2 + 3 ties with 5 at the upper profile, and a value on a profile reaches it.
  const std::array<std::array<float, 3>, 4> actions{
      {{80, 0.1F, 2}, {40, 0.6F, 1}, {10, 0.9F, 1}, {41, 0.59F, 1}}};
  static_assert(noexcept(model.compare(actions[0], actions[1]))&& noexcept(model.choose(actions)));
  CHECK(std::is_lt(model.compare(actions[0], actions[1])));
  CHECK(std::is_eq(model.compare(actions[1], actions[2])));
  CHECK(std::is_gt(model.compare(actions[0], actions[3])));
  CHECK(model.choose(actions) == 1);
  CHECK(!model.choose(List<std::array<float, 3>>{}));
  CHECK(std::is_gt(SrmpModel<>{drone()}.compare(Eigen::Vector3d{40, 0.6, 1}, std::vector{80.0, 0.1, 2.0})));
  CHECK(std::is_gt(SrmpModel<int>{drone()}.compare({80, 1, 0}, {80, 0, 0})));
  CHECK_THROWS_WITH(SrmpModel<>{drone()}.compare({1, 2}, {1, 2, 3}), mentions("2 values for 3"));
}

TEST_CASE("an SRMP model takes any scalar type, and a temporary one hands out copies", "[srmp]") {
  using Dual = Eigen::AutoDiffScalar<Eigen::Vector2d>;
  const SrmpModel<Dual, 3> model{drone()};
  CHECK(std::is_gt(model.compare({Dual{40}, Dual{0.6}, Dual{1}}, {Dual{80}, Dual{0.1}, Dual{2}})));
  CHECK(model.parameters().weight_of("cover") == 3);
  STATIC_REQUIRE(!std::is_reference_v<decltype(SrmpModel<>{drone()}.weights())>);
  STATIC_REQUIRE(!std::is_reference_v<decltype(std::declval<srmp::Problem>().table())>);
}

TEST_CASE("an SRMP model ranks and explains a table by its names", "[srmp]") {
  const SrmpModel<> model{drone()};
  const Table table{{drone().criteria[2], maximize("other"), maximize("cover"), minimize("energy")},
                    {{"Land", {2, 0, 0.1, 80}}, {"Go", {1, 0, 0.6, 40}}, {"Dash", {1, 0, 0.9, 10}}}};
  CHECK(model.rank(table).ranks == List<int>{3, 1, 1});
  const SrmpExplanation why = explain_pair(model, table, "land", "Go");
  REQUIRE(why.steps.count() == 2);
  CHECK(why.steps[1].second_support == 10);
  CHECK(why.sentences[0] ==
        "Rule 1: Land scores 5 (5 as risk is low); Go scores 5 (2 as energy <= 40, 3 as cover >= 0.6).");
  CHECK(why.sentences[2] == "So Go is preferred to Land.");
  CHECK(explain_pair(model, table, "Go", "Dash").sentences.back() == "No rule separates Go and Dash.");
  CHECK_THAT(rules_of(model)[1], mentions("on a tie") && mentions("5 if risk is medium or better"));
  CHECK(requirement_text(drone().criteria[2], 3) == "risk is better than low");
  const Table reversed{{maximize("energy"), maximize("cover"), drone().criteria[2]}, {{"A", {1, 1, 1}}}};
  CHECK_THROWS_WITH(model.rank(reversed), mentions("'energy' has another direction"));
}

TEST_CASE("a saved SRMP model reads back, and a damaged one is refused", "[srmp]") {
  std::ostringstream out;
  io::write_json(out, drone());
  const SrmpParameters read = io::parse_srmp(out.str(), "m.json");
  CHECK(rules_of(SrmpModel<>{read}) == rules_of(SrmpModel<>{drone()}));
  const auto edited = [&](const std::string& from, const std::string& to) {
    std::string text = out.str();
    return io::parse_srmp(text.replace(text.find(from), from.size(), to), "m.json");
  };
  CHECK_THROWS_WITH(edited("\"version\":1", "\"version\":2"), mentions("version 2"));
  CHECK_THROWS_WITH(edited("[2,3,5]", "[2,0,5]"), mentions("weights[1]"));
  CHECK_THROWS_WITH(edited("[2,3,5]", "[2,3]"), mentions("m.json") && mentions("2 weights for 3"));
  CHECK_THROWS_WITH(edited("[2,3,5]", "[2,3,1000000000]"), mentions("add up"));
  CHECK_THROWS_WITH(edited("[40,", "[90,"), mentions("profile 2 is worse than profile 1 on 'energy'"));
  CHECK_THROWS_WITH(edited("[1,0]", "[1,1]"), mentions("each profile"));
  CHECK_THROWS_WITH(edited("\"cover\"", "\"energy\""), mentions("duplicate"));
  CHECK_THROWS_WITH((SrmpModel<float, 2>{drone()}), mentions("compiled for 2"));
  CHECK(io::parse_profile(read.criteria, "40, 0.5,Low") == List<double>{40, 0.5, 2});
  CHECK_THROWS_WITH(io::parse_profile(read.criteria, "40,0,5,low"), mentions("give 3 values"));
}

TEST_CASE("the SRMP study's tau equals a count over all pairs", "[srmp]") {
  RandomStream random{3};
  for (int trial = 0; trial < 20; ++trial) {
    const Table table = oracle::srmp_table(random, 60, 4, 20);
    const Ranking hidden = oracle::srmp_model(random, table.criteria(), 2, 20, true).rank(table);
    const srmp::Model model = oracle::srmp_model(random, table.criteria(), 1 + trial % 3, 20, trial % 2 == 0);
    double distance = 0;
    for (Index a = 0; a < 60; ++a) {
      for (Index b = 0; b < a; ++b) {
        const auto own = model.compare(table.values().row(a), table.values().row(b));
        const double truth = hidden.ranks[a] < hidden.ranks[b]    ? 1
                             : hidden.ranks[a] == hidden.ranks[b] ? 0.5
                                                                  : 0;
        distance += std::abs(truth - (own > 0 ? 1 : own == 0 ? 0.5 : 0));
      }
    }
    CHECK(study::SrmpTau(table, hidden)(model) == near(1 - 4 * distance / (60 * 59)));
  }
}

}  // namespace rankwise::test::srmp_model_test
