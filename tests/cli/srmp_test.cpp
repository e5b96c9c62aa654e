#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::srmp_command_test {

const std::string drone = "srmp " + example("drone.toml");

TEST_CASE("srmp learns, saves and applies a model", "[cli]") {
  const ScratchFolder folder;
  const CommandRun learned = run_in(folder, drone + " --profiles 2 --json --save m.json --csv out --robust");
  REQUIRE(learned.status == 0);
  const auto json = learned.json();
  CHECK((json["consistent"] == true && json["restored"] == 9 && json["upper_bound"] == 9 &&
         json["optimal"] == true));
  CHECK(json["ranks"][3] < json["ranks"][4]);
  CHECK(json["ranks"][0] == json["ranks"][1]);
  CHECK(json["model"]["weights"][2] > json["model"]["weights"][0]);
  CHECK(json["model"]["profiles"][0][0] >= json["model"]["profiles"][1][0]);
  CHECK(json["robust"]["necessary"][3][2] == true);
  CHECK(json["robust"]["possible"][2][3] == false);
  CHECK_THAT(io::read_file(folder.path() / "out/model.csv"),
             mentions("criterion,weight,rule 1,rule 2\nenergy,"));

  for (const std::string use : {" --model m.json", " --closest m.json"})
    CHECK(run_in(folder, drone + use + " --json").json()["model"] == json["model"]);
  for (const std::string way : {" --mip", " --centred", " --fewest --profiles 4"})
    CHECK(run_in(folder, drone + way + " --json").json()["restored"] == 9);
  CHECK_THAT(run_in(folder, drone + " --explain land Loiter").out,
             mentions("restores all 9 statements") && mentions("So Land is preferred to Loiter."));
}

TEST_CASE("srmp calls nothing sure that an uncertain cell can overturn", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,\"uniform(0, 10)\",1\nB,4.9,1\nC,-1,0\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['B > C']\n");
  const auto robust = run_in(folder, "srmp p.toml --robust --json --csv out").json().at("robust");
  CHECK((robust.at("necessary")[0][1] == false && robust.at("necessary")[0][2] == true));
  CHECK(robust.at("on_average").at("necessary")[0][1] == true);
  CHECK(robust.at("pairwise_votes")[1][0] > 0.05);
  CHECK_THAT(io::read_file(folder.path() / "out/necessary_on_average.csv"), mentions("\nA,1,1,1\n"));
  CHECK_THAT(run_in(folder, "srmp p.toml --robust").out, mentions("on average") && mentions("every value"));
}

TEST_CASE("srmp words a rule on levels by what is better, in every output", "[cli]") {
  const ScratchFolder folder;
  const std::string known = drone + " --profile 25,0,medium --profile 4,65,low";
  for (const std::string& output :
       {unwrapped(run_in(folder, known + " --csv out --report r.html").out),
        run_in(folder, known + " --json").out, io::read_file(folder.path() / "out/rules.csv"),
        io::read_file(folder.path() / "r.html")}) {
    CHECK_THAT(output, mentions("risk is medium or better") && !mentions("risk >") && !mentions("risk &gt;"));
  }
}

TEST_CASE("srmp replaces no file that it reads", "[cli]") {
  const ScratchFolder folder;
  REQUIRE(run_in(folder, drone + " --save m.json").status == 0);
  const std::string saved = io::read_file(folder.path() / "m.json");
  for (const std::string clash : {" --closest m.json --save m.json", " --model m.json --report ./m.json"})
    CHECK(run_in(folder, drone + clash).status == 2);
  CHECK(io::read_file(folder.path() / "m.json") == saved);
}

TEST_CASE("srmp takes known profiles, and reports a conflict", "[cli]") {
  const ScratchFolder folder;
  const auto known =
      run_in(folder, drone + " --profile 25,0,medium --profile 4,65,low --order 1,0 --json").json();
  CHECK(known["model"]["profiles"] == nlohmann::json::parse("[[25,0,1],[4,65,2]]"));
  CHECK(known["restored"] == 9);

  folder.write("t.csv", "name,x (max),y (max)\nA,1,3\nB,2,2\nC,3,1\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['A > B', 'A >= A', 'B > C', 'C > A']\n");
  const CommandRun cycle = run_in(folder, "srmp p.toml --json");
  CHECK(cycle.status == 0);
  CHECK((cycle.json()["consistent"] == false && cycle.json()["restored"] == 3 &&
         cycle.json()["optimal"] == true));
  CHECK(cycle.json()["conflict"] == nlohmann::json::parse("[1,3,4]"));
  CHECK(run_in(folder, "srmp p.toml --json --time-limit 0").json()["optimal"] == false);

  const List<std::pair<std::string, std::string>> refusals{{"t.csv", "no statements"},
                                                           {"p.toml --profiles 0", "at least one profile"},
                                                           {"p.toml --profiles 99", "the limit is 8"},
                                                           {"p.toml --mip", "has no solution"},
                                                           {"p.toml --explain A Z", "'Z'"},
                                                           {"p.toml --model t.csv", "t.csv:1"}};
  for (const auto& [arguments, cause] : refusals) {
    const CommandRun refused = run_in(folder, "srmp " + arguments);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, mentions(cause));
  }
}

}  // namespace rankwise::test::srmp_command_test
