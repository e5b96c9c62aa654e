#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::analyze_test {

using nlohmann::json;

TEST_CASE("analyze prints every part as JSON, the same at any thread count", "[cli]") {
  const ScratchFolder folder;
  const CommandRun run = run_in(folder, "analyze " + example("cars.toml") + " --json --seed 5 --threads 1");
  REQUIRE(run.status == 0);
  json found = run.json();
  CHECK(found["alternatives"][3] == "Duna 1.6");
  CHECK(found["consistent"] == true);
  CHECK(found["robust"]["necessary"][0][1] == true);
  CHECK(found["robust"]["possible"][1][0] == false);
  CHECK(found["smaa"]["pwi"][0][1] == 1);
  CHECK(found["smaa"]["central_weights"][1].is_null());
  CHECK(found["smaa"]["seed"] == 5);
  CHECK(found["smaa"]["max_error"] <= 0.01);
  CHECK(found["ranking"]["ranks"][2] == 1);
  CHECK(found["ranking"]["optimal"] == true);
  CHECK(found["representative"]["slack"] > 0);
  CHECK(run_in(folder, "analyze " + example("cars.toml") + " --json --seed 5 --threads 2").out == run.out);
}

TEST_CASE("analyze takes a bare table, and puts the ranking and the certainties first", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name;price (min);reach (max)\n=A1;1,5;9\nB;2;7\n");
  const CommandRun run = run_in(folder, "analyze t.csv --csv tables");
  CHECK(run.out.starts_with("Ranking"));
  CHECK_THAT(run.out, mentions("Always first: =A1.") && mentions("seed 1") && mentions("decimal comma"));
  CHECK(io::read_file(folder.path() / "tables/pwi.csv") == "alternative;\"'=A1\";B\n\"'=A1\";0;1\nB;0;0\n");

  json part = run_in(folder, "analyze --only smaa,representative t.csv --samples 777 --json").json();
  CHECK(part["smaa"]["samples"] == 777);
  CHECK(part["representative"]["slack"].is_null());
  CHECK_FALSE((part.contains("robust") || part.contains("ranking")));
  json derived = run_in(folder, "analyze t.csv --only ranking,extreme_ranks --json").json();
  CHECK(derived["ranking"]["ranks"] == derived["extreme_ranks"]["best"]);
  CHECK_FALSE((derived.contains("robust") || derived.contains("smaa")));
}

TEST_CASE("analyze quotes a conflict and exits with 3", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = [\n'w(x) > 0.1',\n'A  > B',\n'w(y) >= 60%']\n");
  const CommandRun text = run_in(folder, "analyze p.toml");
  CHECK(text.status == 3);
  CHECK_THAT(text.out, mentions("p.toml:4: statement 2 'A  > B'") && !mentions("statement 1"));
  json found = run_in(folder, "analyze p.toml --json --only robust").json();
  CHECK(found["conflict"] == json{2, 3});
  CHECK(found["representative"]["slack"].get<double>() == near(-0.2));
}

TEST_CASE("analyze names bad input and exits with 2", "[cli]") {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& table, const std::string& problem = {},
                           const std::string& options = {}) {
    folder.write("t.csv", table);
    folder.write("p.toml", "table = 't.csv'\n" + problem);
    const CommandRun run = run_in(folder, "analyze p.toml --json " + options);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    return run.errors;
  };
  const std::string good = "name,x (max),y (min)\nA,1,2\nB,3,4\n";
  CHECK_THAT(refusal(good + "C,NaN,1\n"), mentions("t.csv:4") && mentions("x"));
  CHECK_THAT(refusal(good + "C,,1\n"), mentions("t.csv:4") && mentions("empty"));
  CHECK_THAT(refusal(good + "A,1,1\n"), mentions("t.csv:4") && mentions("duplicate"));
  CHECK_THAT(refusal("name,x\nA,1\nB,2\n"), mentions("'x'") && mentions("direction"));
  CHECK_THAT(refusal(good, "statements = ['A > Z']"), mentions("p.toml:2") && mentions("'Z'"));
  CHECK_THAT(refusal(good, "[criteria]\nx = {range = [0, 2]}"), mentions("t.csv:3") && mentions("range"));
  CHECK_THAT(refusal(good, "", "--only smaaa"), mentions("did you mean 'smaa'"));
  CHECK_THAT(refusal(good, "", "--precision 0"), mentions("precision"));
  CHECK_THAT(refusal(good, "", "--colour"), mentions("--colour"));
}

TEST_CASE("analyze runs on the webometrics and Auto MPG tables", "[cases]") {
  const ScratchFolder folder;
  const auto analyzed = [&](const std::string& name, const std::string& problem) {
    folder.write("p.toml", problem);
    const CommandRun run =
        run_in(folder, "analyze p.toml --json --table \"$RANKWISE_CASES/additive/" + name + "/table.csv\"");
    REQUIRE(run.status == 0);
    return run.json();
  };
  const std::string general =
      "model = 'general'\nstatements = ['DEN > AUT', 'SPA > SWE', 'FRA > CZE']\n"
      "[criteria]\nSystem = 'max'\nAccess = 'max'\nFlag = 'max'\nEconomy = 'max'\n";
  const json by_default = analyzed("webometrics-20", general).at("smaa");
  CHECK(by_default.at("prior") == "weights");
  CHECK(by_default.at("max_error") <= 0.01);
  const json uniform = analyzed("webometrics-20", "prior = 'uniform'\n" + general).at("smaa");
  CHECK(uniform.at("rai").at(0).at(0).get<double>() == near(0.46, 0.02));
  json cars = analyzed(
      "autompg-392",
      "[criteria]\nc1 = 'min'\nc2 = 'min'\nc3 = 'min'\nc4 = 'min'\nc5 = 'max'\nc6 = 'max'\nc7 = 'max'\n");
  CHECK(cars["ranking"]["ranks"].size() == 392);
  CHECK(cars["smaa"]["max_error"] <= 0.01);
}

}  // namespace rankwise::test::analyze_test
