#include <cmath>

#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::cli_rank {

using Json = nlohmann::json;

TEST_CASE("rank solves each model as its full program does", "[cli]") {
  const ScratchFolder folder;
  const std::string rai = " --rai " + example("sites_rai.csv");
  const std::string pwi = " --pwi " + example("sites_pwi.csv");
  for (const std::string& matrices : {rai, pwi, rai + pwi + " --rai-weight 0.8"}) {
    for (const std::string objective : {"sum", "product", "min"}) {
      for (const char* ties : {"", " --ties"}) {
        const std::string command = detail::concat("rank --json --objective ", objective, ties, matrices);
        CAPTURE(command);
        const CommandRun found = run_in(folder, command);
        REQUIRE(found.status == (objective == "min" && matrices.ends_with("0.8") ? 2 : 0));
        if (found.status != 0) continue;
        const Json reference = run_in(folder, command + " --mip").json();
        CHECK(found.json()["optimal"] == true);
        CHECK(found.json()["model"]["objective"] == objective);
        CHECK(found.json()["objective"].get<double>() == near(reference["objective"].get<double>()));
      }
    }
  }
}

TEST_CASE("rank prints ranks in the rows' order, as JSON, text and CSV", "[cli]") {
  const ScratchFolder folder;
  folder.write("p.csv", ",A,B,C\nA,-,60,30\nB,40,-,80\nC,70,20,-\n");
  const Json best = run_in(folder, "rank --pwi p.csv --objective product --json").json();
  CHECK(best["ranks"] == Json{3, 1, 2});
  CHECK(best["objective"].get<double>() == near(std::log(0.8 * 0.4 * 0.7)));
  CHECK_THAT(run_in(folder, "rank --pwi p.csv --csv out").out,
             mentions("1.9. Proved optimal") && mentions("in percent"));
  CHECK(io::read_file(folder.path() / "out/ranking.csv") == "alternative,rank\nA,3\nB,1\nC,2\n");

  folder.write("cycle.csv", ",A,B,C\nA,0,1,0\nB,0,0,1\nC,1,0,0\n");
  const Json zero = run_in(folder, "rank --pwi cycle.csv --objective product --json").json();
  CHECK((zero["objective"].is_null() && zero["zeros"] == 1 && zero["optimal"] == true));
}

TEST_CASE("rank takes counts only as counts, and never ties a pair for being unknown", "[cli]") {
  const ScratchFolder folder;
  folder.write("ranking.csv", "t,A,B,C\nA,-,9,8\nB,3,-,10\nC,4,2,-\n");
  const CommandRun bare = run_in(folder, "rank --pwi ranking.csv --ties");
  CHECK(bare.status == 2);
  CHECK_THAT(bare.errors, mentions("--counts"));
  CHECK(run_in(folder, "rank --pwi ranking.csv --ties --counts --json").json().at("ranks") == Json{1, 2, 3});
  CHECK(run_in(folder, "rank --pwi ranking.csv --counts --csv .").status == 2);

  folder.write("gap.csv", "t,A,B,C\nA,-,0.6,\nB,0.4,-,0.6\nC,,0.4,-\n");
  CHECK(run_in(folder, "rank --pwi gap.csv --ties --json").json().at("ranks") == Json{1, 2, 3});
}

TEST_CASE("rank gives status 2 for bad input", "[cli]") {
  const ScratchFolder folder;
  folder.write("bad.csv", ",A,B\nA,0,0.7\nB,0.7,0\n");
  for (const auto& [arguments, cause] : {std::pair{"rank", "--rai"},
                                         {"rank --pwi bad.csv", "'A' beats 'B'"},
                                         {"rank --rai none.csv", "no such file"},
                                         {"rank --pwi bad.csv --objective max", "max"}}) {
    const CommandRun outcome = run_in(folder, arguments);
    CHECK((outcome.status == 2 && outcome.out.empty()));
    CHECK_THAT(outcome.errors, mentions(cause));
  }
}

TEST_CASE("rank reads the matrices that analyze writes", "[cli]") {
  const ScratchFolder folder;
  const Json analysis = run_in(folder, "analyze --json --csv out " + example("cars.toml")).json();
  CHECK(run_in(folder, "rank --json --pwi out/pwi.csv").json()["ranks"] == analysis["ranking"]["ranks"]);
  CHECK(run_in(folder, "rank --json --rai out/rai.csv").json()["alternatives"] == analysis["alternatives"]);
}

}  // namespace rankwise::test::cli_rank
