#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::cli_options {

using nlohmann::json;

const std::string people = "name,x (max),y (max)\n\"Smith, J.\",4,7\nSmith,5,5\nJones,7,4\n";

TEST_CASE("Whole numbers in options are decimal, whatever zeros they start with", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", people);
  const json odds = run_in(folder, "analyze t.csv --samples 0100 --seed 010 --json").json().at("smaa");
  CHECK(odds.at("samples") == 100);
  CHECK(odds.at("seed") == 10);
  CHECK(run_in(folder, "srmp " + example("drone.toml") + " --seed 09 --json").json().at("seed") == 9);
  for (const std::string option : {"--seed 0x10", "--seed -1", "--samples 1.5", "--samples ''", "--top 0",
                                   "--seed 99999999999999999999", "--time-limit 0x1", "--precision nan"}) {
    CAPTURE(option);
    const CommandRun run = run_in(folder, "analyze t.csv " + option);
    CHECK(run.status == 2);
    CHECK_THAT(run.errors, mentions(option.substr(0, option.find(' '))));
  }
}

TEST_CASE("A list option takes a name with a comma in it", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", people);
  const auto ranked = [&](const std::string& options) {
    return run_in(folder, "analyze t.csv --json " + options).json().at("smaa").at("alternatives");
  };
  CHECK(ranked("--among 'Smith, J.' --among Jones") == json::array({"Smith, J.", "Jones"}));
  CHECK(ranked("--among 'Smith, J.,Jones'") == json::array({"Smith, J.", "Jones"}));
  CHECK(ranked("--among 'Smith, Jones'") == json::array({"Smith", "Jones"}));

  folder.write("p.toml", "table = 't.csv'\nstatements = ['Jones > Smith']\n");
  REQUIRE(run_in(folder, "fit p.toml --save f.json").status == 0);
  folder.write("new.csv", "name,x,y,\"notes, old\",more\nA,4,7,a,b\nB,7,4,c,d\n");
  CHECK(run_in(folder, "apply f.json new.csv --ignore 'notes, old,more'").status == 0);
}

}  // namespace rankwise::test::cli_options
