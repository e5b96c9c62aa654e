#include <pugixml.hpp>

#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::init_xmcda_test {

TEST_CASE("init writes a problem file once, and says what stands out", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "n,x (min),y (max),z (max)\nA,1,2,0\nB,2,1,0\nC,1,2,0\n");
  const std::string notes =
      "Constant, so uninformative: z.\nDuplicate rows: A, C.\nDominated by another row: B.\n";
  CHECK_THAT(run_in(folder, "init t.csv").out, mentions("Wrote t.toml") && mentions(notes));
  CHECK_THAT(run_in(folder, "analyze t.toml").out, mentions(notes));

  folder.write("t.toml", "mine");
  const CommandRun again = run_in(folder, "init t.csv");
  CHECK(again.status == 2);
  CHECK_THAT(again.errors, mentions("t.toml") && mentions("exists"));
  CHECK(io::read_file(folder.path() / "t.toml") == "mine");
}

TEST_CASE("upgrade mends a file that is refused for want of scales, once", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "x,a (max),b (max),c (max)\nP,1,2,3\nQ,3,2,1\nR,2,3,2\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['w(a) = 33.3%', 'w(b) = 33.3%', 'w(c) = 33.3%']\n");
  const CommandRun refused = run_in(folder, "analyze p.toml");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.errors, mentions("b = { direction = \"max\", range = [2, 3] }"));
  CHECK_THAT(run_in(folder, "upgrade p.toml").out, mentions("Upgraded p.toml") && mentions("p.toml.bak"));
  CHECK(run_in(folder, "analyze p.toml --json").json().at("consistent") == true);
  CHECK_THAT(run_in(folder, "upgrade p.toml").out, mentions("needs no upgrade"));
  CHECK(run_in(folder, "upgrade gone.toml").status == 2);
}

TEST_CASE("a table gives one analysis before and after a trip through XMCDA", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "n,x (min),y (max)\n=A,1.5,2\nB & C,2,7\nD,1,1\n");
  REQUIRE(run_in(folder, "xmcda t.csv --to t.xml").status == 0);
  REQUIRE(run_in(folder, "xmcda t.xml --to back.toml").status == 0);
  const auto expected = run_in(folder, "analyze t.csv --json").json();
  CHECK(run_in(folder, "analyze t.xml --json").json() == expected);
  CHECK(run_in(folder, "analyze back.toml --json").json() == expected);
  CHECK_THAT(run_in(folder, "xmcda back.toml --to t.xml").errors, mentions("exists"));
  CHECK_THAT(run_in(folder, "xmcda t.xml --to t.toml").errors, mentions("t.csv") && mentions("exists"));
}

TEST_CASE("XMCDA results keep the input's ids, and are never read as preferences", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "n,x (min),y (max)\nA,1,5\nB,3,7\nC,2,1\n");
  REQUIRE(run_in(folder, "xmcda t.csv --to t.xml").status == 0);
  std::string text = io::read_file(folder.path() / "t.xml");
  folder.write("t.xml", text.replace(text.find("name=\"A\""), 8, "name=\"Alba\""));
  const auto found = run_in(folder, "analyze . --json --xmcda .").json();
  CHECK(found["alternatives"][0] == "Alba");

  const auto at = [&](const std::string& name, const char* query) {
    pugi::xml_document file;
    REQUIRE(file.load_file((folder.path() / ("result_" + name + ".xml")).c_str()));
    return std::string{file.select_node(query).node().text().get()};
  };
  CHECK(at("ranks", "//alternativeValues[alternativeID='C']//integer") == "3");
  CHECK(at("worst_ranks", "//alternativeValues[alternativeID='A']//integer") == "2");
  CHECK(at("necessary", "//row[alternativeID='A']/column[alternativeID='C']//boolean") == "true");
  CHECK(at("possible", "//row[alternativeID='C']/column[alternativeID='A']//boolean") == "false");
  // A beats B when w(x) > (1 - w(x)) / 3.
  CHECK(std::stod(at("pairwise_winning", "//row[alternativeID='A']/column[alternativeID='B']//real")) ==
        near(0.75, 0.02));
  CHECK(std::stod(at("rank_acceptabilities", "//*[alternativeID='B']//value[@name='rank 1']/real")) ==
        near(0.25, 0.02));
  CHECK(at("functions", "//*[criterionID='x']//head[abscissa/real=1]/ordinate/real") ==
        at("weights", "//*[criterionID='x']//real"));
  CHECK(at("status", "//status") == "ok");
  CHECK(run_in(folder, "analyze . --json").json() == found);
}

}  // namespace rankwise::test::init_xmcda_test
