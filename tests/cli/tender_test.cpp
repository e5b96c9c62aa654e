#include <filesystem>
#include <string>

#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::tender_test {

TEST_CASE("A tender's every result is in its JSON, text, tables and report", "[cli]") {
  const ScratchFolder folder;
  const nlohmann::json found = run_in(folder, "analyze " + example("tender.toml") + " --json").json();
  CHECK(found["excluded"] == nlohmann::json{"Faro"});
  CHECK(found["alternatives"].size() == 4);
  const double quality = (2 * 25.0 / 3 + 2 * 23.0 / 3 + 23.0 / 3) / 50;
  CHECK(found["groups"]["quality"]["values"][0].get<double>() == near(quality));
  CHECK(found["scores"]["values"][0].get<double>() == near(0.45 * 365 / 412 + 0.05 * 0.76 + 0.5 * quality));
  CHECK(found["judges"]["Jon"]["ranks"][1] == 1);
  CHECK(found["judging"]["hangs_on"] == nlohmann::json{"Kim"});
  CHECK(found["sensitivity"][0]["name"] == "price");
  CHECK(found["sensitivity"][0]["above"] == "Brio");
  CHECK(found["smaa"]["rank_intervals"]["high"][0] == 1);

  const CommandRun run =
      run_in(folder, "analyze " + example("tender.toml") + " --csv out --report page.html");
  for (const std::string& output : {run.out, io::read_file(folder.path() / "page.html")})
    CHECK_THAT(output, mentions("delivery is 45") && mentions("Without the judge Kim") &&
                           mentions("smallest change"));
  for (const std::string name : {"excluded", "group_values", "sensitivity", "mean_table", "rank_intervals"})
    CHECK(std::filesystem::exists(folder.path() / "out" / (name + ".csv")));
}

TEST_CASE("A losing bidder's explanation speaks of no lead and no probability", "[cli]") {
  const ScratchFolder folder;
  const CommandRun run =
      run_in(folder, "explain " + example("tender.toml") + " Brio Alba --report page.html");
  for (const std::string& output : {run.out, io::read_file(folder.path() / "page.html")}) {
    CHECK_THAT(output, mentions("behind") && mentions("Brio loses most on quality") &&
                           mentions("would make Brio level with Alba"));
    CHECK_THAT(output, !mentions("lead of") && !mentions("robabilit"));
  }
  const CommandRun excluded = run_in(folder, "explain " + example("tender.toml") + " Faro Alba");
  CHECK(excluded.status == 2);
  CHECK_THAT(excluded.errors, mentions("delivery is 45"));
}

TEST_CASE("An open pair that one side never wins says why it is open", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv",
               "name,x (max),y (max),z (max),w (max)\nA,0.501,0,0,0\nB,0.5,1,1,1\nC,0,0,0,0\nD,1,0,0,0\n");
  CHECK_THAT(run_in(folder, "explain t.csv A B").out,
             mentions("A was better in no draw") && mentions("on x against a mean"));
}

TEST_CASE("A faulty table of judges is refused by name", "[cli]") {
  const ScratchFolder folder;
  folder.write("p.toml", "table = 't.csv'\njudge = 'who'\nrequire = ['ok = yes']\n");
  const auto refusal = [&](const std::string& rows) {
    folder.write("t.csv",
                 "bid,who,x (max),y (max),ok\nA,Ines,1,5,yes\nB,Ines,2,4,yes\nA,Jon,3,3,yes\n" + rows);
    const CommandRun run = run_in(folder, "analyze p.toml");
    CHECK(run.status == 2);
    return run.errors;
  };
  CHECK_THAT(refusal(""), mentions("t.csv") && mentions("'Jon' did not score 'B'"));
  CHECK_THAT(refusal("A,Jon,1,1,yes\n"), mentions("t.csv:5") && mentions("already"));
  CHECK_THAT(refusal("B,,1,1,yes\n"), mentions("t.csv:5") && mentions("names no judge"));
  CHECK_THAT(refusal("B,Jon,1,1,no\n"), mentions("t.csv:5") && mentions("'ok'"));
}

TEST_CASE("A panel is analysed as a whole, and explained for one member", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nX,1,0\nY,0,1\n");
  const std::string people = "[people]\nann = ['w(x) > w(y)']\nbob = ['X > Y']\ncyd = ['Y > X']\n";
  folder.write("p.toml", "table = 't.csv'\n" + people);
  const nlohmann::json found = run_in(folder, "analyze p.toml --json --report page.html").json();
  CHECK(found["people"]["cyd"]["ranks"] == nlohmann::json{2, 1});
  CHECK(found["people"]["ann"]["necessary"][0][1] == true);
  CHECK(found["smaa"]["rai"][0][0].get<double>() == near(2.0 / 3));
  CHECK(run_in(folder, "explain p.toml X Y").status == 2);
  CHECK(run_in(folder, "explain p.toml X Y --person bob --json").json()["necessary"] == true);
  CHECK_THAT(run_in(folder, "check p.toml 'X > Y' --person dan").errors, mentions("'dan'"));

  folder.write("p.toml", "table = 't.csv'\n" + people + "dan = ['X > Z']\n");
  CHECK_THAT(run_in(folder, "analyze p.toml").errors, mentions("p.toml:6") && mentions("'Z'"));
}

}  // namespace rankwise::test::tender_test
