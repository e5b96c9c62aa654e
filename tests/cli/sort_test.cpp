#include <string>

#include "cli/program.hpp"
#include "support/catch.hpp"

namespace {

using namespace rankwise;
using Catch::Matchers::Contains;
using test::run_in;

const std::string bids =
    "bid,merit (max),cost "
    "(min),decision\nA,9,3,fund\nB,5,6,reserve\nC,2,8,reject\nD,8,2,\nE,1,9,NA\nF,6,7,reject..reserve\n";
const std::string head = "table = \"bids.csv\"\nclasses = [\"reject\", \"reserve\", \"fund\"]\n";

struct Files : test::ScratchFolder {
  explicit Files(const std::string& problem, const std::string& table = bids) {
    write("bids.csv", table);
    write("bids.toml", problem);
  }
};

}  // namespace

TEST_CASE("sort reads a class column, and writes JSON, tables and a report", "[cli]") {
  const Files files{head + "class_column = \"decision\"\n"};
  const auto run =
      run_in(files, "sort bids.toml --json --samples 2000 --explain B --csv out --report out.html");
  REQUIRE(run.status == 0);
  const auto json = run.json();
  CHECK(json["examples"] == 4);
  CHECK(json["assigned"][3] == "fund");
  CHECK(json["possible"][4] == nlohmann::json{true, false, false});
  CHECK(json["probabilities"][4][0] > 0.7);
  CHECK(json["explanations"][0]["target"] == "fund");
  CHECK_THAT(io::read_file(files.path() / "out" / "classes.csv"), Contains("E,reject,"));
  CHECK_THAT(io::read_file(files.path() / "out.html"), Contains("The odds of each class"));
}

TEST_CASE("conflicting labels are ordinary, and conflicting statements are not", "[cli]") {
  const auto labels = run_in(Files{head + "class_column = \"decision\"\n", bids + "G,1,10,fund\n"},
                             "sort bids.toml --json --samples 2000");
  CHECK(labels.status == 0);
  CHECK(labels.json()["possible"].is_null());
  CHECK(labels.json()["errors"]["suspects"][0]["alternative"] == "G");
  const auto typed =
      run_in(Files{head + "ignore = [\"decision\"]\nstatements = [\"A in reject\", \"C in fund\"]\n"},
             "sort bids.toml --json --samples 400");
  CHECK(typed.status == 3);
  CHECK(typed.json()["conflict"] == nlohmann::json{1, 2});
  CHECK(typed.json()["repairs"].size() == 2);
}

TEST_CASE("a saved rule sorts new rows", "[cli]") {
  const Files files{head + "class_column = \"decision\"\nmodel = \"piecewise\"\n"};
  files.write("new.csv", "bid,cost,merit\nX,2,9\nY,9,1\n");
  REQUIRE(run_in(files, "sort bids.toml --samples 80 --save rule.json").status == 0);
  CHECK(run_in(files, "apply rule.json new.csv --json").json()["assigned"] ==
        nlohmann::json{"fund", "reject"});
  const auto curved = run_in(Files{head + "class_column = \"decision\"\nmodel = \"geometric\"\n"},
                             "sort bids.toml --samples 80 --save rule.json");
  CHECK(curved.status == 2);
  CHECK_THAT(curved.errors, Contains("curve"));
}

TEST_CASE("faulty classes and thresholds are refused with their line", "[cli]") {
  const auto error_of = [](const std::string& problem, const std::string& table, const std::string& command) {
    const auto run = run_in(Files{problem, table}, command + " bids.toml");
    CHECK(run.status == 2);
    return run.errors;
  };
  const std::string plain = "table = \"bids.csv\"\nignore = [\"decision\"]\n";
  CHECK_THAT(error_of(head + "class_column = \"decision\"\n", bids + "G,3,3,maybe\n", "sort"),
             Contains("bids.csv:8") && Contains("'maybe'"));
  CHECK_THAT(error_of(plain + "classes = [\"one\"]\n", bids, "sort"), Contains("bids.toml:3"));
  CHECK_THAT(
      error_of(plain + "model = \"promethee\"\n[criteria]\ncost = { q = 3, p = 1 }\n", bids, "analyze"),
      Contains("bids.toml:5"));
  CHECK_THAT(error_of(plain + "model = \"geometric\"\n", bids + "G,0,3,\n", "analyze"), Contains("'G'"));
  CHECK_THAT(error_of(plain + "model = \"topsis\"\n", bids, "fit"), Contains("TOPSIS"));
}

TEST_CASE("TOPSIS gives odds alone, and the methods stand side by side", "[cli]") {
  const Files files{"table = \"bids.csv\"\nignore = [\"decision\"]\nmodel = \"topsis\"\n"};
  const auto json = run_in(files, "analyze bids.toml --json --with methods").json();
  CHECK(json["model"] == "topsis");
  CHECK_FALSE(json.contains("robust"));
  CHECK(json["methods"]["topsis"]["ranks"] == json["scores"]["ranks"]);
  CHECK(json["methods"]["promethee"]["ranks"][4] == 6);
  CHECK_THAT(run_in(files, "analyze bids.toml --report out.html").out, Contains("no exact results"));
}
