#include "cli/program.hpp"
#include "support/catch.hpp"
#include "support/folder_contents.hpp"

// What each output of `analyze` calls certain, and the scores and cells that it shows.
namespace rankwise::test::cli_certainty {

using nlohmann::json;

struct Outputs {
  Outputs(const ScratchFolder& folder, const std::string& arguments) {
    const CommandRun run = run_in(folder, "analyze " + arguments + " --csv out --report r.html");
    REQUIRE(run.status == 0);
    text = run.out;
    tables = visible_files(folder.path() / "out");
    html = files_in(folder.path()).at("r.html");
    keys = run_in(folder, "analyze " + arguments + " --json").json();
  }

  std::string text, html;
  Files tables;
  json keys = json::object();
};

TEST_CASE("A winner on average is not called certain while its cells are uncertain", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max)\nA,\"[0, 100]\"\nB,49.5\n");
  const Outputs all{folder, "t.csv"};
  CHECK_THAT(all.text + all.html, !mentions("Always first") && !mentions("nothing can beat"));
  CHECK_THAT(all.text, mentions("Can be first: ") && mentions("On average") && !mentions("  certain\n"));
  CHECK_THAT(all.html, mentions("On average") && mentions("none is better than A"));
  CHECK(all.keys.at("verdict").at("certain") == false);
  CHECK(all.keys.at("verdict").at("contenders").size() == 2);
  CHECK(all.keys.at("robust").at("necessary").at(0).at(1) == false);
  CHECK(all.keys.at("robust").at("on_average").at("necessary").at(0).at(1) == true);
  CHECK(all.tables.at("necessary.csv") == "alternative,A,B\nA,1,0\nB,0,1\n");
  CHECK(all.tables.at("necessary_on_average.csv") == "alternative,A,B\nA,1,1\nB,0,1\n");

  folder.write("t.csv", "name,x (max)\nA,\"[50, 100]\"\nB,49.5\n");
  const Outputs apart{folder, "t.csv"};
  CHECK_THAT(apart.text, mentions("Always first: A."));
  CHECK_THAT(apart.html, mentions("Choose A"));
}

TEST_CASE("Every output names the row that a lead hangs on", "[cli]") {
  const ScratchFolder folder;
  // Cid stretches the range of price, so that Ann's dearer bid costs her little.
  folder.write("t.csv", "name,price (min),quality (max)\nAnn,110,9\nBob,100,7\nCid,200,7\n");
  const std::string said = "table = 't.csv'\nstatements = ['w(price) = 0.6']\n";
  folder.write("p.toml", "ranges = 'observed'\n" + said);
  const Outputs all{folder, "p.toml"};
  CHECK_THAT(all.text + all.html,
             !mentions("Always first") && !mentions("nothing can beat") && !mentions("What is certain"));
  CHECK_THAT(all.text, mentions("hangs on Cid") && mentions("observed in the table"));
  CHECK_THAT(all.html,
             mentions("Ann leads") && mentions("hangs on Cid") && mentions("observed in the table"));
  CHECK(all.keys.at("verdict").at("leader") == "Ann");
  CHECK(all.keys.at("verdict").at("hangs_on") == json::array({"Cid"}));
  CHECK(all.keys.at("scales").at(0) ==
        json{{"criterion", "price"}, {"range", {100, 200}}, {"declared", false}});
  CHECK(all.tables.at("verdict.csv") ==
        "alternative,leader,certain,contender,hangs on\nAnn,1,0,1,0\nBob,0,0,0,0\nCid,0,0,0,1\n");

  folder.write("p.toml", said + "[criteria]\nprice = {range = [100, 200]}\nquality = {range = [7, 9]}\n");
  const Outputs declared{folder, "p.toml"};
  CHECK_THAT(declared.text, mentions("Always first: Ann.") && mentions("Model: linear"));
  CHECK_THAT(declared.html, mentions("Choose Ann") && mentions("Model: linear"));
  CHECK(declared.tables.at("scales.csv") == "criterion,low,high,declared\nprice,100,200,1\nquality,7,9,1\n");
}

TEST_CASE("People see the scores of the mean function, and the others on request", "[cli]") {
  const ScratchFolder folder;
  // The widest slack is where x has all the weight, and A is first. On average x has 0.75, and B is.
  folder.write("t.csv", "name,x (max),y (max)\nA,10,0\nB,9,10\nC,0,10\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['A > C']\n");
  const Outputs all{folder, "p.toml"};
  CHECK(all.keys.at("representative").at("ranks") == json{1, 2, 3});
  CHECK(all.keys.at("scores").at("ranks") == json{2, 1, 3});
  CHECK(all.keys.at("scores").at("weights").at(0).get<double>() == near(0.75, 0.02));
  CHECK_THAT(all.tables.at("scores.csv"), mentions("\nB,1,0.9"));
  CHECK_THAT(all.text, mentions("Scores, under the mean") && mentions("1  B            0.9") &&
                           !mentions("Representative"));
  CHECK_THAT(all.html, mentions("Under the mean") && !mentions("representative"));
  CHECK_THAT(run_in(folder, "analyze p.toml --with representative").out, mentions("Representative function"));
}

TEST_CASE("A dominated car is no contender, and a proved place in the top 3 is 100%", "[cli]") {
  const ScratchFolder folder;
  const Outputs all{folder, example("cars.toml")};
  const auto list_in = [](const std::string& text) {
    const std::size_t start = text.find("Can be first: ");
    REQUIRE(start != std::string::npos);
    return text.substr(start, text.find('\n', start) - start);
  };
  CHECK_THAT(list_in(all.text), mentions("Coda") && !mentions("Elba"));
  CHECK_THAT(list_in(all.html), mentions("Coda") && !mentions("Elba"));
  CHECK_THAT(all.keys.at("verdict").at("contenders").dump(), !mentions("Elba"));

  // With three rows each is surely in the top 3, however the sum of its odds rounds.
  folder.write("t.csv", "name,x (max),y (max)\nA,10,0\nB,6,6\nC,0,10\n");
  for (const std::string seed : {"1", "2", "3", "4", "5", "6"})
    CHECK_THAT(Outputs(folder, "t.csv --samples 777 --seed " + seed).html, !mentions("99.9%"));
}

TEST_CASE("Every output says that rounded weights were rescaled", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max),z (max)\nA,1,0,1\nB,0,1,0\n");
  folder.write("p.toml",
               "table = 't.csv'\nranges = 'observed'\nstatements = ['w(x) = 33.3%', 'w(y) = 33.3%', 'w(z) = "
               "33.3%']\n");
  const Outputs all{folder, "p.toml"};
  CHECK_THAT(all.text, mentions("add up to 0.999 as typed"));
  CHECK_THAT(all.html, mentions("add up to 0.999 as typed"));
  CHECK(all.keys.at("stated_weight_sum").get<double>() == near(0.999));
}

TEST_CASE("An explanation says what holds only on average, and how far it looked for an improvement",
          "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max)\nA,\"[0, 100]\"\nB,49.5\n");
  const CommandRun uncertain = run_in(folder, "explain t.csv A B --report r.html");
  for (const std::string& output : {uncertain.out, files_in(folder.path()).at("r.html")}) {
    CHECK_THAT(output, mentions("leave it open") && mentions("Model: linear") &&
                           mentions("On average, by expected values, A is at least as good as B"));
  }
  CHECK(run_in(folder, "explain t.csv A B --json").json().at("on_average").at("necessary") == true);

  folder.write("t.csv", "name,x (max),y (max)\nA,1,1\nB,2,2\n");
  folder.write("p.toml", "table = 't.csv'\n[criteria]\nx = {range = [0, 9]}\ny = {range = [0, 9]}\n");
  CHECK_THAT(run_in(folder, "explain p.toml A B").out,
             mentions("No value on one criterion, up to the best tried") &&
                 mentions("x            1           9") && mentions("Mean"));
}

TEST_CASE("The volume share names the prior that it was taken under", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  folder.write("p.toml", "table = 't.csv'\nmodel = 'piecewise'\nstatements = ['A > B']\n");
  for (const std::string prior : {"weights", "uniform"}) {
    const Outputs all{folder, "p.toml --only volume --prior " + prior};
    CHECK(all.keys.at("volume").at("prior") == prior);
    CHECK_THAT(all.text, mentions("; " + prior + " prior)"));
    CHECK_THAT(all.tables.at("volume.csv"), mentions('\n' + prior + ",0."));
  }
}

TEST_CASE("Cells that differ by cents are shown as typed", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,price (min),quality (max)\nA,125000.49,8\nB,124999.51,7\n");
  const Outputs all{folder, "t.csv"};
  CHECK_THAT(all.text, mentions("125000.49: ") && mentions("124999.51: "));
  CHECK_THAT(all.html,
             mentions("<td>125000.49</td>") && mentions("<td>124999.51</td>") && !mentions(">125000<"));
  CHECK_THAT(run_in(folder, "explain t.csv A B").out, mentions("125000.49  124999.51"));
}

}  // namespace rankwise::test::cli_certainty
