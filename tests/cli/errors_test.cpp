#include "cli/program.hpp"
#include "support/catch.hpp"
#include "support/folder_contents.hpp"

// Statements that may err, and matrices of ratios, from the problem file to each output.
namespace rankwise::test::cli_errors {

using nlohmann::json;

CommandRun analyze_shops(const ScratchFolder& folder, const std::string& keys,
                         const std::string& options = "--json") {
  folder.write("t.csv", "shop,price (min),speed (max),care (max)\nA,10,1,5\nB,20,4,2\nC,30,5,9\n");
  folder.write("p.toml", "table = 't.csv'\nranges = 'observed'\n" + keys);
  return run_in(folder, "analyze p.toml " + options);
}

const std::string ratios =
    "statements = ['w(price) = 3 w(speed)', 'w(speed) = 2 w(care)', 'w(price) = 5 w(care)']\n";
const std::string matrix_head = "[ahp]\ncriteria = ['price', 'speed', 'care']\n";

TEST_CASE("slightly inconsistent ratios give a ranking, typed one by one or as a matrix", "[cli]") {
  const ScratchFolder folder;
  const auto check = [&](const std::string& keys, int status) {
    const CommandRun run = analyze_shops(folder, keys);
    CAPTURE(keys, run.errors);
    REQUIRE(run.status == status);
    const json found = run.json();
    const json& weights = found.at("smaa").at("mean_weights");
    CHECK(weights.at(0).get<double>() == near(0.65, 0.025));
    CHECK(weights.at(1).get<double>() == near(0.23, 0.025));
    CHECK(found.contains("ranking"));
    CHECK(found.at("errors").at("suspects").size() == 3);
    CHECK(found.at("errors").at("matrices").at(0).at("consistency_ratio").get<double>() ==
          near(0.0032, 1e-4));
  };
  check(ratios, 3);
  check("errors = 'estimated'\n" + ratios, 0);
  check(matrix_head + "matrix = [[1, 3, 5], ['1/3', 1, 2], [0.2, '1 / 2', 1]]", 0);
}

TEST_CASE("every output names the statement that is most likely mistaken", "[cli]") {
  const ScratchFolder folder;
  const std::string keys =
      "errors = 'estimated'\nstatements = ['A > B', 'A > C', 'C > A', 'certain: w(price) >= 0.7']";
  const CommandRun run = analyze_shops(folder, keys, "--csv out --report r.html");
  REQUIRE(run.status == 0);
  CHECK_THAT(run.out, mentions("most likely to be mistaken") && mentions("C > A"));
  CHECK_THAT(files_in(folder.path()).at("r.html"), mentions("most likely to be mistaken"));
  CHECK_THAT(visible_files(folder.path() / "out").at("suspects.csv"), mentions("3,C > A,1\n"));
  const json errors = analyze_shops(folder, keys).json().at("errors");
  CHECK(errors.at("suspects") == json::array({0, 0, 1, 0}));
  CHECK(errors.at("rate").get<double>() > 0.1);
}

TEST_CASE("certain statements that conflict, and a bad matrix, are refused with their line", "[cli]") {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& keys) {
    const CommandRun run = analyze_shops(folder, keys);
    CHECK(run.status == 2);
    return run.errors;
  };
  CHECK_THAT(refusal("errors = 'estimated'\nstatements = [\n'certain: A > B',\n'B > C',\n'certain: B > A']"),
             mentions("p.toml:5") && mentions("p.toml:7"));
  CHECK_THAT(refusal("errors = 'some'"), mentions("p.toml:3") && mentions("estimated"));
  CHECK_THAT(refusal(matrix_head), mentions("p.toml:3") && mentions("'matrix'"));
  CHECK_THAT(refusal(matrix_head + "matrix = [[1, 3, 5], [3, 1, 2], [0.2, 0.5, 1]]"),
             mentions("p.toml:5") && mentions("'price' to 'speed'"));
  CHECK_THAT(refusal(matrix_head + "matrix = [[1, 'much']]"), mentions("p.toml:5") && mentions("'much'"));
  CHECK_THAT(refusal("[ahp]\ncriteria = ['price', 'sped']"), mentions("p.toml:4") && mentions("'speed'"));
}

}  // namespace rankwise::test::cli_errors
