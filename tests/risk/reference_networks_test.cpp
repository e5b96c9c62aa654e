#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/decision_samples.hpp"
#include "rankwise/io/network_file.hpp"
#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/sample_information.hpp"
#include "support/catch.hpp"

namespace rankwise::test::reference_networks_test {

using namespace risk;
using nlohmann::json;

std::filesystem::path cases(const std::string& name) {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  return std::filesystem::path{folder} / name;
}

void check_rule(const Rule& rule, const json& on_optimal_path) {
  for (const json& expected : on_optimal_path) {
    const auto found = std::ranges::find_if(rule.situations, [&](const Situation& situation) {
      Labels seen;
      for (const std::string& node : rule.given) seen.push_back(expected.at("given").at(node));
      return seen == rule.seen(situation.row);
    });
    REQUIRE(found != rule.situations.end());
    CHECK(rule.action(found->row) == expected.at("best")[0]);
    for (Index a = 0; a < rule.actions.count(); ++a)
      CHECK(found->expected_utilities[a] == near(expected.at("eu").at(rule.actions[a]), 1e-5));
  }
}

void check_enumerated(const Network& network, const json& expected) {
  const Solution solution = solve(network);
  CHECK(solution.meu == near(expected.at("no_forgetting").at("brute_force_meu_rows_normalised")));
  for (Index turn = 0; turn < solution.policy.count(); ++turn) {
    const Rule& rule = solution.policy[turn];
    CHECK(rule.decision == expected.at("decision_order")[static_cast<std::size_t>(turn)]);
    check_rule(rule, expected.at("no_forgetting").at("policy_on_optimal_path").at(rule.decision));
  }
  for (const json& vpi : expected.at("vpi_no_forgetting")) {
    const Labels observe = vpi.at("observe").get<std::vector<std::string>>();
    CHECK(value_of_information(network, observe, {vpi.at("before").get<std::string>()}).value ==
          near(vpi.at("brute_force_rows_normalised")));
  }
  const json& forgetful = expected.at("limited_memory");
  const DecisionAnalysis limited = decide(network, {.solve = {.memory = Memory::limited}});
  CHECK(limited.solution.optimal);
  CHECK(limited.solution.meu == near(forgetful.at("brute_force_meu")));
  CHECK(limited.risk_profile.lottery.variance() == near(forgetful.at("brute_force_variance"), 1e-6));
  const std::vector<Outcome>& outcomes = limited.risk_profile.lottery.outcomes();
  REQUIRE(outcomes.size() == forgetful.at("risk_profile").size());
  for (std::size_t k = 0; k < outcomes.size(); ++k) {
    CHECK(outcomes[k].value == near(forgetful.at("risk_profile")[k][0]));
    CHECK(outcomes[k].probability == near(forgetful.at("risk_profile")[k][1]));
  }
}

TEST_CASE("published decision networks give their recorded values", "[cases]") {
  const json all = json::parse(io::read_file(cases("networks/expected.json")));
  for (const auto& [file, expected] : all.items()) {
    INFO(file);
    const std::filesystem::path path = cases("networks") / file;
    if (expected.contains("no_forgetting")) {
      check_enumerated(io::read_network(path), expected);
    } else if (expected.contains("forward_sweep_meu")) {
      CHECK(solve(io::read_network(path)).meu == near(expected.at("forward_sweep_meu")));
    } else if (expected.contains("einsum_eu_per_action_rows_normalised")) {
      const List<double> found = solve(io::read_network(path)).policy[0].situations[0].expected_utilities;
      for (std::size_t a = 0; a < found.size(); ++a)
        CHECK(found[a] == near(expected.at("einsum_eu_per_action_rows_normalised")[a]));
    } else {
      CHECK_THROWS_WITH(io::read_network(path), mentions("node 'V'") && mentions("expression"));
    }
  }
  std::ifstream timings{cases("networks/timings.jsonl")};
  for (std::string line; std::getline(timings, line);) {
    const json run = json::parse(line);
    CHECK(solve(io::read_network(cases("networks") / run.at("file").get<std::string>())).meu ==
          near(run.at("pyagrum_meu")));
  }
}

TEST_CASE("the chemotherapy model's draws give their recorded EVPI and EVPPI", "[cases]") {
  const json expected = json::parse(io::read_file(cases("voi/expected.json")));
  const SampleInformation found =
      sample_information(io::read_samples(cases("voi/chemo.csv"), {{"SoC", "Novel"}}), {.blocks = 20});
  CHECK(found.evpi.value == near(expected.at("evpi"), 1e-6));
  CHECK(found.evppi[1].parameter == "p_side_effects_t2");
  CHECK(found.evppi[1].value ==
        near(expected.at("evppi_p_side_effects_t2").at("own_strong_oakley_20_blocks"), 1e-6));
}

}  // namespace rankwise::test::reference_networks_test
