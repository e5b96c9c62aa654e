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
  CHECK(run.json().at("zones").at(1).at("limits").at("minutes").at(0).is_null());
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

TEST_CASE("wins names the conditions of a claim on uncertain cells and fixed weights", "[cli]") {
  const ScratchFolder folder;
  folder.write("d.csv",
               "drug,Response (max),Nausea (min),Insomnia (min),Anxiety (min)\n"
               "Placebo,beta(38,65),beta(9,95),beta(15,89),beta(2,102)\n"
               "Fluoxetine,beta(46,56),beta(23,81),beta(16,88),beta(8,96)\n"
               "Venlafaxine,beta(52,46),beta(41,61),beta(23,79),beta(11,91)\n");
  const std::string said = R"toml(table = "d.csv"
statements = ["w(Response)=0.6", "w(Nausea)=0.15", "w(Anxiety)=0.15"]
)toml";
  folder.write("bare.toml", said);
  folder.write("fix.toml", said +
                               "[criteria]\nResponse = {range = [0.28, 0.63]}\nNausea = {range = [0.04, "
                               "0.5]}\nInsomnia = {range = [0.08, 0.31]}\nAnxiety = {range = [0, 0.17]}\n");
  CHECK(run_in(folder, "wins bare.toml").status == 2);
  const std::string text = run_in(folder, "wins fix.toml").out;
  CHECK_THAT(text, mentions("On average only: it is first under all the weights that the statements allow"));
  CHECK_THAT(text, !mentions("Proved") && !mentions("whatever the weights"));

  const json odds = run_in(folder, "analyze fix.toml --json").json().at("smaa").at("rai");
  const json found = run_in(folder, "wins fix.toml --json").json().at("alternatives");
  REQUIRE(found.size() == 3);
  for (std::size_t a = 0; a < 3; ++a) {
    CHECK(found[a].at("first").get<double>() == near(odds.at(a).at(0), 0.03));
    for (const json& box : found[a].at("boxes")) CHECK(box.at("certified") == false);
  }
}

TEST_CASE("the efficient rows have the same odds as in the whole problem", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "x,p,q\nA,10,4\nB,6,6\nD,0,0\n");
  folder.write("p.toml",
               "table = \"t.csv\"\n[criteria]\np = {direction = \"max\", range = [0, 100]}\nq = {direction = "
               "\"max\", range = [0, 10]}\n");
  folder.write("u.csv", "x,p (max),q (max)\nA,\"normal(10, 5)\",4\nB,6,6\nD,0,0\n");
  folder.write("l.csv", "x,p,q\nA,-1,fair\nB,-3,good\nD,-9,poor\n");
  folder.write("l.toml",
               "table = \"l.csv\"\n[criteria]\np = \"max\"\nq = {levels = [\"poor\", \"fair\", \"fine\", "
               "\"good\"], ordinal = true}\n");
  for (const std::string problem : {"p.toml", "u.csv", "l.toml"}) {
    CAPTURE(problem);
    REQUIRE(run_in(folder, "pareto " + problem + " --csv out").status == 0);
    const json whole = run_in(folder, "analyze " + problem + " --json").json();
    const json part = run_in(folder, "analyze out/efficient.csv --json").json();
    CHECK(part.at("alternatives") == json{"A", "B"});
    CHECK(part.at("smaa").at("rai").at(0).at(0).get<double>() ==
          near(whole.at("smaa").at("rai").at(0).at(0), 0.02));
  }
}

TEST_CASE("pareto tells certain dominance from that on average, and needs no saved answers", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,\"[0, 10]\",1\nB,4,1\nC,9,0\n");
  const json found = run_in(folder, "pareto t.csv --json").json();
  CHECK(found.at("efficient") == json{"A", "B", "C"});
  CHECK(found.at("on_average").at("efficient") == json{"A", "C"});

  folder.write("s.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  REQUIRE(run_in(folder, "ask s.csv", "1\n").status == 0);
  folder.write("s.csv", "name,x (max),y (max)\nRenamed,1,0\nB,0,1\n");
  REQUIRE(run_in(folder, "analyze s.csv").status == 2);
  CHECK(run_in(folder, "pareto s.csv --json").json().at("efficient") == json{"Renamed", "B"});
}

TEST_CASE("zones names a column that decides the target, in every form", "[cli]") {
  const ScratchFolder folder;
  std::string text = "heat,yield,pass\n";
  for (int i = 0; i < 100; ++i) {
    const int yield = i + i * 37 % 41;
    text += std::to_string(i) + ',' + std::to_string(yield) + (yield >= 90 ? ",1\n" : ",0\n");
  }
  folder.write("d.csv", text);
  const std::string command = "zones d.csv --target pass --good 1";
  CHECK_THAT(run_in(folder, command + " --report r.html").out,
             mentions("Left out: yield alone decides") && mentions("Zone 1: heat"));
  CHECK_THAT(io::read_file(folder.path() / "r.html"), mentions("yield alone decides"));
  CHECK(run_in(folder, command + " --json").json().at("left_out").at(0).at("column") == "yield");
}

TEST_CASE("no command on records, networks or efficient sets replaces a file that it reads", "[cli]") {
  const ScratchFolder folder;
  const std::string table = "name,x (max),y (max)\nA,1,0\nB,0,1\n";
  const std::string records = "x,y\n1,0\n2,0\n3,1\n4,1\n";
  const std::string network = io::read_file(RANKWISE_SOURCE_DIR "/examples/orchard.bifxml");
  for (const auto& [file, text, command] :
       {std::tuple{"efficient.csv", table, "pareto efficient.csv --csv ."},
        {"rules.csv", table, "wins rules.csv --csv ."},
        {"utilities.csv", table, "utility utilities.csv --constants 0.5,0.5 --csv ."},
        {"information.csv", records, "voi information.csv --actions x,y --csv ."},
        {"zones.csv", records, "zones zones.csv --target y --good 1 --csv ."},
        {"runs.csv", records, "tree runs.csv --target y --report runs.csv"},
        {"n.xml", network, "decide n.xml --write-bifxml ./n.xml"},
        {"n.xml", network, "decide n.xml --dot n.xml"}}) {
    CAPTURE(command);
    folder.write(file, text);
    CHECK(run_in(folder, command).status == 2);
    CHECK(io::read_file(folder.path() / file) == text);
  }
}

}  // namespace rankwise::test::zones_test
