#include <filesystem>

#include "cli/program.hpp"
#include "support/catch.hpp"
#include "support/folder_contents.hpp"

namespace rankwise::test::cli_files {

namespace fs = std::filesystem;

const std::string bids = "name,x (max),y (max)\nA,4,7\nB,5,5\nC,7,4\n";

Files users_files(const ScratchFolder& folder) {
  Files all = files_in(folder.path());
  for (const char* stream : {"stdin", "stdout", "stderr"}) all.erase(stream);
  return all;
}

void check_refused(const ScratchFolder& folder, const std::string& arguments, const std::string& cause) {
  CAPTURE(arguments);
  const Files before = users_files(folder);
  const CommandRun run = run_in(folder, arguments);
  CHECK(run.status == 2);
  CHECK(run.out.empty());
  CHECK_THAT(run.errors, mentions(cause));
  CHECK(users_files(folder) == before);
}

void copy_examples(const ScratchFolder& folder) {
  for (const char* name : {"cars.toml", "cars.csv", "drone.toml", "drone.csv", "orchard.bifxml", "bakes.csv",
                           "sites_pwi.csv", "sites_rai.csv", "pumps.csv"}) {
    fs::copy_file(fs::path{RANKWISE_SOURCE_DIR} / "examples" / name, folder.path() / name);
  }
}

TEST_CASE("No command replaces a file that it reads", "[cli]") {
  const ScratchFolder folder;
  copy_examples(folder);
  folder.write("ranking.csv", bids);
  REQUIRE(run_in(folder, "ask ranking.csv", "s\nq\n").status == 0);
  REQUIRE(run_in(folder, "srmp drone.toml --save model.json").status == 0);
  REQUIRE(run_in(folder, "fit cars.toml --save function.json").status == 0);
  fs::create_directory(folder.path() / "xml");
  REQUIRE(run_in(folder, "xmcda cars.toml --to xml/cars.xml").status == 0);
  fs::create_symlink("cars.csv", folder.path() / "soft");
  fs::create_hard_link(folder.path() / "cars.csv", folder.path() / "hard");
  for (const char* arguments : {"analyze ranking.csv --csv .",
                                "analyze cars.toml --report cars.csv",
                                "analyze cars.toml --dot ./cars.toml",
                                "analyze cars.toml --report soft",
                                "analyze cars.toml --report hard --csv new",
                                "analyze cars.toml --table soft --dot xml/../cars.csv",
                                "analyze ranking.csv --report ranking.csv.answers.json",
                                "analyze xml --report xml/cars.xml",
                                "explain cars.toml Coda Elba --report cars.csv",
                                "fit cars.toml --save cars.toml",
                                "fit cars.toml --save-best-tau cars.csv",
                                "apply function.json ranking.csv --csv .",
                                "rank --pwi sites_pwi.csv --report sites_pwi.csv",
                                "rank --rai sites_rai.csv --report sites_rai.csv",
                                "srmp drone.toml --save drone.csv",
                                "srmp drone.toml --model model.json --report model.json",
                                "srmp drone.toml --closest model.json --save model.json",
                                "decide orchard.bifxml --write-bifxml orchard.bifxml",
                                "decide orchard.bifxml --dot orchard.bifxml",
                                "zones bakes.csv --target grade --good good --report bakes.csv",
                                "tree bakes.csv --target grade --report bakes.csv"}) {
    check_refused(folder, arguments, "this run reads that file");
  }
}

TEST_CASE("An input with the name of any of a command's tables is refused before it is read", "[cli]") {
  const ScratchFolder folder;
  copy_examples(folder);
  folder.write("t.csv", bids);
  REQUIRE(run_in(folder, "fit cars.toml --save f.json").status == 0);
  struct Use {
    std::string before, input, after;
  };
  for (const auto& [before, input, after] :
       {Use{"analyze", "t.csv", "--with ranges,discriminating,volume"},
        {"analyze", "pumps.csv", "--samples 200"},
        {"fit", "cars.toml", ""},
        {"explain", "t.csv", "A B"},
        {"check", "t.csv", "'A > B'"},
        {"apply f.json", "cars.csv", "--ignore notes"},
        {"rank --pwi", "sites_pwi.csv", ""},
        {"srmp", "drone.toml", "--robust --pool 5"},
        {"pareto", "t.csv", ""},
        {"wins", "t.csv", ""},
        {"voi", "pumps.csv", "--samples 500"},
        {"utility", "pumps.csv", "--constants 0.5,0.4,0.3"},
        {"decide", "orchard.bifxml", "--unknown-weights"},
        {"zones", "bakes.csv", "--target grade --good good --inputs heat --folds 0 --first"},
        {"tree", "bakes.csv", "--target grade --inputs heat"}}) {
    CAPTURE(before);
    REQUIRE(run_in(folder, before + ' ' + input + ' ' + after + " --csv out").status == 0);
    const Files tables = visible_files(folder.path() / "out");
    CHECK_FALSE(tables.empty());
    for (const auto& [name, contents] : tables) {
      CAPTURE(name);
      folder.write(name, "");  // Reading it would give another message.
      const CommandRun run = run_in(folder, before + ' ' + name + ' ' + after + " --csv .");
      CHECK_THAT(run.errors, mentions("this run reads that file"));
    }
  }
}

TEST_CASE("An earlier result that a run reads is not removed by it", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", bids);
  REQUIRE(run_in(folder, "analyze t.csv --csv out").status == 0);
  check_refused(folder, "rank --pwi out/pwi.csv --csv out", "would remove it");
}

TEST_CASE("Outputs that clash or cannot be written are refused, and none is written", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", bids);
  check_refused(folder, "analyze t.csv --report r --dot ./r", "two outputs");
  check_refused(folder, "analyze t.csv --csv out --report out/rai.csv", "has this name too");
  check_refused(folder, "analyze t.csv --csv out --report missing/r.html", "missing/r.html");
  check_refused(folder, "analyze t.csv --report r.html --csv t.csv", "is not a folder");
  check_refused(folder, "analyze t.csv --report r.html --csv out --among Nobody", "Nobody");
  folder.write("pwi.csv", "mine");
  check_refused(folder, "analyze t.csv --report r.html --csv .", "pwi.csv");
  CHECK(run_in(folder, "analyze t.csv --csv . --only robust").status == 0);
  CHECK(run_in(folder, "analyze t.csv --csv new/out --report new/out/r.html").status == 0);
}

TEST_CASE("A folder of results holds the last run's, and the user's other files", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", bids);
  folder.write("p.toml", "table = 't.csv'\nstatements = ['A > B', 'B > A']\n");
  for (const std::string option : {"--csv", "--xmcda"}) {
    CAPTURE(option);
    REQUIRE(run_in(folder, "analyze t.csv " + option + " out").status == 0);
    folder.write("out/volume.csv", "mine");
    REQUIRE(run_in(folder, "analyze p.toml " + option + " out").status == 3);
    REQUIRE(run_in(folder, "analyze p.toml " + option + " fresh").status == 3);
    folder.write("fresh/volume.csv", "mine");
    CHECK(files_in(folder.path() / "out") == files_in(folder.path() / "fresh"));
  }
  REQUIRE(run_in(folder, "analyze t.csv --csv out --xmcda ./out/").status == 0);
  const Files both = visible_files(folder.path() / "out");
  CHECK((both.contains("ranking.csv") && both.contains("result_ranks.xml")));
}

}  // namespace rankwise::test::cli_files
