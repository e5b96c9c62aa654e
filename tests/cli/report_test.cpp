#include <sstream>
#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::cli_report {

std::string report_of(const ScratchFolder& folder, const std::string& arguments, int status = 0) {
  CAPTURE(arguments);
  std::filesystem::remove(folder.path() / "r.html");
  REQUIRE(run_in(folder, arguments + " --report r.html").status == status);
  std::string html = io::read_file(folder.path() / "r.html");
  CHECK_THAT(html, mentions("</html>") && !mentions("<script"));
  return html;
}

TEST_CASE("analyze writes a report and a Hasse diagram beside its usual output", "[cli]") {
  const ScratchFolder folder;
  const std::string arguments = "analyze " + example("cars.toml") + " --json --seed 7";
  const nlohmann::json plain = run_in(folder, arguments).json();
  const std::string html = report_of(folder, arguments + " --threads 1 --dot r.dot");
  CHECK(nlohmann::json::parse(io::read_file(folder.path() / "stdout"))["smaa"] == plain["smaa"]);
  for (const std::string part : {"Ranking", "What is certain", "Rank ranges", "Probability of each rank",
                                 "Pairwise probabilities", "Weights", "Marginal value functions",
                                 "Value by criterion", "The next question", "Scales", "Inputs", "Method"}) {
    CHECK_THAT(html, mentions(">" + part + "</h2>"));
  }
  CHECK_THAT(html, mentions("weights prior") && mentions("seed 7") && mentions("Made by rankwise"));
  CHECK(report_of(folder, arguments + " --threads 2") == html);
  CHECK_THAT(io::read_file(folder.path() / "r.dot"), mentions("label=\"Duna 1.6\"") && mentions(" -> "));

  const CommandRun astray = run_in(folder, arguments + " --report missing/r.html");
  CHECK(astray.status == 2);
  CHECK_THAT(astray.errors, mentions("missing/r.html"));
}

TEST_CASE("the text on a wide table with long names fits 120 columns", "[cli]") {
  const ScratchFolder folder;
  std::string table = "name";
  for (int j = 0; j < 30; ++j) table += ",a criterion with a long name " + std::to_string(j) + " (max)";
  for (int a = 0; a < 12; ++a) {
    table += "\n" + std::string(60, 'n') + std::to_string(a);
    for (int j = 0; j < 30; ++j) table += "," + std::to_string((a * a + 7 * a * j + j) % 23);
  }
  folder.write("wide.csv", table);
  const CommandRun run = run_in(folder, "analyze wide.csv --samples 500");
  REQUIRE(run.status == 0);
  std::istringstream lines{run.out};
  for (std::string line; std::getline(lines, line);) CHECK(line.size() <= 120);
}

TEST_CASE("conflicting statements get a report, and no diagram", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,4,6\nB,5,5\nC,6,4\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['A > C', 'C > B']\n");
  CHECK_THAT(report_of(folder, "analyze p.toml --dot r.dot", 3),
             mentions("Statement 2: C &gt; B") && mentions("Repairs"));
  CHECK_THAT(io::read_file(folder.path() / "stderr"), mentions("--dot wrote nothing"));
  CHECK(!std::filesystem::exists(folder.path() / "r.dot"));
  CHECK_THAT(report_of(folder, "fit p.toml"), mentions("Comparisons to revise first"));
}

TEST_CASE("each other command's report leads with its answer", "[cli]") {
  const ScratchFolder folder;
  const auto diagram = [&] { return io::read_file(folder.path() / "r.dot"); };
  CHECK_THAT(report_of(folder, "fit " + example("cars.toml")),
             mentions("under the fitted function.</h1>") && mentions("restores every comparison"));
  CHECK_THAT(report_of(folder, "explain " + example("cars.toml") + " Elba Coda"),
             mentions("<h1>Coda is surely at least as good as Elba."));
  CHECK_THAT(
      report_of(folder, "rank --rai " + example("sites_rai.csv") + " --pwi " + example("sites_pwi.csv")),
      mentions("<h1>Mill ranks first."));
  CHECK_THAT(report_of(folder, "srmp " + example("drone.toml") + " --dot r.dot"),
             mentions("under these rules.</h1>") && mentions("not probabilities"));
  CHECK_THAT(diagram(), mentions("Land\\nReturn home"));
  CHECK_THAT(
      report_of(folder, "decide " + example("orchard.bifxml") + " --vpi Frost --unknown-weights --dot r.dot"),
      mentions("<h1>Subscribe: choose no.") && mentions("Value of perfect information") &&
          mentions("weights partly known"));
  CHECK_THAT(diagram(), mentions("shape=hexagon, label=\"Harvest\""));
  const std::string bakes = example("bakes.csv");
  CHECK_THAT(report_of(folder, "zones " + bakes + " --target grade --good good --inputs heat,minutes,flour"),
             mentions("<h1>Work where ") && mentions("holds up"));
  CHECK_THAT(report_of(folder, "zones " + bakes + " --at-least moisture=1000 --ignore grade"),
             mentions("<h1>Too few records") && mentions("Relax moisture"));
  CHECK_THAT(report_of(folder, "tree " + bakes + " --target grade --ignore moisture,cost"),
             mentions("records that it did not see.</h1>"));
}

}  // namespace rankwise::test::cli_report
