#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::fit_explain_test {

using nlohmann::json;

TEST_CASE("fit adds segments, and apply ranks new alternatives with what it saved", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,4,6\nB,5,5\nC,6,4\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['A > C > B']\n");
  json straight = run_in(folder, "fit p.toml --method uta --delta 0.05 --json").json();
  CHECK(straight["total_error"] > 0);
  CHECK(straight["min_weights"].size() == 2);
  json bent = run_in(folder, "fit p.toml --add-segments --save f.json --json").json();
  CHECK(bent["segments"] == 2);
  CHECK(bent["ranks"] == json{1, 3, 2});
  CHECK(bent["marginals"][0]["breakpoints"] == json{4, 5, 6});
  folder.write("new.csv", "name,y,x\nD,4,4\nE,6,6\n");
  json applied = run_in(folder, "apply f.json new.csv --json").json();
  CHECK(applied["values"][1].get<double>() == near(1));
  CHECK(applied["ranks"] == json{2, 1});
  CHECK(run_in(folder, "fit p.toml --delta 0").status == 2);
}

TEST_CASE("explain gives a reason or the odds, and check judges any statement", "[cli]") {
  const ScratchFolder folder;
  json why = run_in(folder, "explain " + example("cars.toml") + " coda 'Duna 1.6' --json").json();
  CHECK(why["necessary"] == true);
  CHECK(why["reason"] == json{2});
  json open = run_in(folder, "explain " + example("cars.toml") + " Gala Alba --prior uniform --json").json();
  CHECK(open["necessary"] == false);
  CHECK(open["probability"].get<double>() == near(0.72, 0.03));
  CHECK(open["gaps"][0]["enough"].get<double>() == near(31000, 0.01));
  CHECK(run_in(folder, "check " + example("cars.toml") + " 'Brio in the top 1' --json").json()["possible"] ==
        false);
  CHECK_THAT(run_in(folder, "explain " + example("cars.toml") + " Gale Alba").errors,
             mentions("did you mean 'Gala'"));
}

TEST_CASE("analyze lists repairs that spare certain statements, and takes every model and part", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\nC,normal(0.5, 0.1),0.5: 0.2 | 0.5: 0.6\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['w(x) < 0.4', 'certain: A > B', 'w(y) > 0.7']\n");
  CHECK(run_in(folder, "analyze p.toml --json").json()["repair"] == json{1, 3});
  for (const std::string model : {"linear", "piecewise", "general", "choquet"}) {
    folder.write("p.toml", "table = 't.csv'\nstatements = ['A > B']\nmodel = '" + model + "'\n");
    json found = run_in(folder, "analyze p.toml --with ranges,discriminating,volume --csv out --json").json();
    CHECK(found["extreme_ranks"]["best"][1] == 2);
    CHECK(found["ranges"]["potentially_optimal"][1] == false);
    CHECK(found["smaa"]["confidence"][0] > 0.5);
    CHECK(found["volume"]["share"] < 0.9);
  }
  CHECK(run_in(folder, "analyze t.csv --prior weights --json").json()["smaa"]["prior"] == "weights");
}

}  // namespace rankwise::test::fit_explain_test
