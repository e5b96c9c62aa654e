#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::decide_test {

using nlohmann::json;

json result_of(const ScratchFolder& folder, const std::string& arguments) {
  const auto run = run_in(folder, arguments + " --json");
  INFO(run.errors);
  REQUIRE(run.status == 0);
  return run.json();
}

TEST_CASE("decide prints the policy, the risk profile and the values of information", "[cli]") {
  const ScratchFolder folder;
  json found = result_of(folder, "decide " + example("orchard.bifxml") +
                                     " --vpi Frost --vpi Frost,Price --test Frost=100% --cost Frost=1 --cost "
                                     "Price=1 --write-bifxml copy.xml");
  // With the forecast: nothing if it is mild (59.5), heaters if it is cold (27.18), less its price.
  CHECK(found["meu"] == near(84.68));
  CHECK(found["policy"][0]["rules"][0]["best"] == "yes");
  CHECK(found["policy"][0]["rules"][0]["eu"]["no"] == near(81.5));
  double mean = 0;
  for (const json& pair : found["risk_profile"]) mean += pair[0].get<double>() * pair[1].get<double>();
  CHECK(mean == near(84.68));
  // Knowing the frost: 0.6 × 100 + 0.3 × 85 + 0.1 × 68.
  CHECK(found["vpi"][0]["value"] == near(92.3 - 84.68));
  CHECK(found["vpi"][0]["before"] == "Subscribe");
  CHECK(found["vpi"][1]["observe"] == json{"Frost", "Price"});
  CHECK(found["tests"][0]["value"] == near(92.3 - 84.68));
  CHECK(found["advice"]["observe"] == "Frost");
  found =
      result_of(folder, "decide copy.xml --limited-memory --evidence subscribe=YES --evidence Forecast=cold");
  CHECK(found["posteriors"]["Frost"]["hard"] == near(0.25));
  CHECK(found["optimal"] == true);
}

TEST_CASE("decide weighs utility nodes, and writes text and tables", "[cli]") {
  const ScratchFolder folder;
  const std::string command =
      "decide " + example("orchard.bifxml") + " --raw-utilities --weights 'w(Harvest) = w(Outlay)'";
  json actions = result_of(folder, command)["first_decision"]["situations"][0]["actions"];
  CHECK(actions[0]["possible"] == false);
  CHECK(actions[1]["necessary"] == true);
  CHECK_THAT(run_in(folder, command + " --csv out").out,
             mentions("Maximum expected utility: 84.68") && mentions("always"));
  CHECK_THAT(io::read_file(folder.path() / "out/policy.csv"), mentions("Subscribe,,yes,1,84.6"));
}

TEST_CASE("decide names what is wrong and exits with 2", "[cli]") {
  const ScratchFolder folder;
  for (const auto& [arguments, cause] : {std::pair{"--evidence Forecast=cold", "decision 'Subscribe'"},
                                         {"--evidence Subscribe=no --evidence Forecast=cold", "impossible"},
                                         {"--evidence Frost", "'='"},
                                         {"--vpi Frosty", "did you mean 'Frost'"},
                                         {"--weights 'w(Crop) > 0.5'", "Crop"}}) {
    const auto run = run_in(folder, "decide " + example("orchard.bifxml") + " --json " + arguments);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.errors, mentions(cause));
  }
}

TEST_CASE("voi values a table of draws, and a problem's weights and cells", "[cli]") {
  const ScratchFolder folder;
  folder.write("draws.csv", "run;Old;New;p\na;1;4,5;1\nb;1;0;1\nc;1;0;2\nd;1;-1;2\n");
  json found = result_of(folder, "voi draws.csv --actions old,new --blocks 2");
  CHECK(found["best"] == "Old");
  CHECK(found["evpi"]["value"] == near(3.5 / 4));
  CHECK(found["evppi"][0]["value"] == near(2.5 / 4));
  CHECK(result_of(folder, "voi draws.csv --actions Old,New --minimize")["best"] == "New");

  folder.write("sure.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  found = result_of(folder, "voi sure.csv");
  CHECK(found["advice"] == "ask");
  CHECK(found["weights"]["value"] == near(0.25, 0.02));
  CHECK_THAT(run_in(folder, "voi " + example("pumps.csv")).out, mentions("evaluations on flow"));
}

TEST_CASE("lottery and utility value gambles from the command line", "[cli]") {
  const ScratchFolder folder;
  json found = result_of(folder, "lottery 1500 '1/2: 0 | 1/2: 3000' --utility 'log(1000)'");
  CHECK(found["lotteries"][1]["risk_premium"] == near(500));
  CHECK(found["lotteries"][0]["dominates"][1] == "second_order");
  CHECK(found["best"] == 1);
  folder.write("t.csv", "name,x (max),y (min)\nA,4,9\nB,0.5: 0 | 0.5: 4,1\nC,1,9\n");
  found = result_of(folder, "utility t.csv --constants 0.2,0.3 --utility 'x=power(0.5)'");
  CHECK(found["expected_utilities"][1] == near(0.65));
  CHECK(found["expected_utilities"][2] == near(0.1));
  CHECK(found["dominates"][0][2] == true);
}

TEST_CASE("decide's headline and policy follow the user's weights, in every form", "[cli]") {
  const ScratchFolder folder;
  const std::string command = "decide " + example("orchard.bifxml") + " --weights 'w(Outlay) > w(Harvest)'";
  const json found = result_of(folder, command);
  CHECK(found.at("first_decision").at("situations").at(0).at("actions").at(1).at("possible") == false);
  CHECK(found.at("recommendation").at("action") == "no");
  CHECK(found.at("recommendation").at("necessary") == true);
  CHECK(found.at("policy").at(0).at("rules").at(0).at("best") == "no");
  CHECK(run_in(folder, command + " --report r.html").out.starts_with("Subscribe: choose no."));
  CHECK_THAT(io::read_file(folder.path() / "r.html"), mentions("<h1>Subscribe: choose no.</h1>"));
  CHECK(run_in(folder, "decide " + example("orchard.bifxml") + " --samples 100").status == 2);
}

}  // namespace rankwise::test::decide_test
