#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::zones_test {

using nlohmann::json;

TEST_CASE("zones prints limits and held-out figures, and tables to rank", "[cli]") {
  const ScratchFolder folder;
  const std::string command =
      "zones " + example("bakes.csv") + " --target grade --good Good --inputs heat,minutes,water,flour";
  const CommandRun run = run_in(folder, command + " --json --csv out --threads 1");
  REQUIRE(run.status == 0);
  json first = run.json()["zones"][0];
  CHECK(first["limits"] == json::parse(R"({"heat":[190,230],"minutes":[30,50],"flour":["wheat","spelt"]})"));
  CHECK(first["records"] == 65);
  CHECK(first["coverage"] == 60.0 / 64);
  CHECK(first["density"] == 60.0 / 65);
  CHECK(first["held_out"]["density"] > 0.8);
  CHECK(run.json()["zones"][1]["limits"]["minutes"][0].is_null());
  CHECK(run_in(folder, command + " --json --threads 2").out == run.out);
  CHECK_THAT(run_in(folder, command).out, mentions("Zone 1: 190 <= heat <= 230") && mentions("held out"));
  CHECK(run_in(folder, "pareto out/zones.csv --json").json()["efficient"][0] == "zone 1");
}

TEST_CASE("zones takes losses, costs and aspiration levels", "[cli]") {
  const ScratchFolder folder;
  const std::string command = "zones " + example("bakes.csv") + " --inputs heat,minutes,flour --json ";
  json cost =
      run_in(
          folder,
          command + "--target moisture --nominal 38 --loss-coefficient 0.05 --cost cost --min-width heat=20")
          .json();
  CHECK(cost["zones"][cost["best"].get<std::size_t>()]["held_out"]["mean"] <
        0.7 * cost["overall"]["mean"].get<double>());
  CHECK(run_in(folder, command + "--target cost --maximize --first").json()["zones"][0]["mean"] > 1.5);
  json met = run_in(folder, command + "--at-least moisture=42 --at-most cost=1.3").json();
  CHECK(met["zones"][0]["means"][0] >= 42);
  json unmet = run_in(folder, command + "--at-most moisture=34 --at-most cost=1.3").json();
  CHECK(unmet["can_be_met"] == false);
  CHECK(unmet["relax_one"][0]["to"] == 34.7);
}

TEST_CASE("zones refuses bad input by column", "[cli]") {
  const ScratchFolder folder;
  folder.write("d.csv", "x,gap,flat,y\n1,1,7,0\n2,,7,1\n3,1,7,0\n");
  for (const auto& [arguments, message] :
       {std::pair{"--target z --good 1", "unknown column 'z'"},
        {"--target y --good 1", "d.csv:3: column 'gap'"},
        {"--target flat --good 7 --inputs x", "'flat' is constant"},
        {"--target y --good 2 --inputs x", "column 'y': no record is good"},
        {"--target y", "one of --good"},
        {"--at-least y", "COLUMN=NUMBER"}}) {
    const CommandRun run = run_in(folder, std::string{"zones d.csv --json "} + arguments);
    CHECK((run.status == 2 && run.out.empty()));
    CHECK_THAT(run.errors, mentions(message));
  }
}

TEST_CASE("tree, pareto, wins and evolve run from the command line", "[cli]") {
  const ScratchFolder folder;
  json tree = run_in(folder, "tree " + example("bakes.csv") +
                                 " --target grade --ignore moisture,cost --json --csv tree")
                  .json();
  CHECK(tree["held_out_accuracy"] > 0.9);
  CHECK(tree["classes"].size() == 3);

  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\nC,0,0.5\n");
  CHECK(run_in(folder, "pareto t.csv --json").json()["fronts"] == json::parse("[1,1,2]"));
  json box = run_in(folder, "wins t.csv A --json").json()["alternatives"][0]["boxes"][0];
  CHECK((box["rule"] == "x >= 0.5" || box["rule"] == "y <= 0.5"));
  CHECK_THAT(run_in(folder, "wins t.csv --csv wins").out, mentions("Proved: it is first whenever"));

  const std::string evolve =
      "evolve --variable x -5 5 --integer x --objective f min --objective g min --population 8 --generations "
      "6 --json --program ";
  CHECK(
      run_in(folder, evolve + R"("awk '{ print \$1 * \$1, (\$1 - 2) * (\$1 - 2) }'")").json()["decisions"] ==
      json::parse("[[0],[1],[2]]"));
  CHECK_THAT(run_in(folder, evolve + "'exit 4'").errors, mentions("failed with status 4"));
  CHECK_THAT(run_in(folder, evolve + "'echo 1 oops'").errors, mentions("'oops' is not a finite number"));
}

}  // namespace rankwise::test::zones_test
