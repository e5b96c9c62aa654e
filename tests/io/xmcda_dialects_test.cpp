#include <sstream>
#include <string>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/network_file.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/xmcda_writer.hpp"
#include "rankwise/risk/solve.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::xmcda_dialects_test {

const std::string fixtures = RANKWISE_SOURCE_DIR "/tests/fixtures/xml/";

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  return text.replace(text.find(old), old.size(), with);
}

Labels texts(const io::ProblemFile& file) {
  Labels all;
  for (const Statement& said : file.statements) all.push_back(said.text);
  return all;
}

/// A, B and C on x and y, with more blocks in a file of their own.
io::ProblemFile with_blocks(const std::string& blocks, const std::string& name = "more.xml",
                            const std::string& table = io::read_file(fixtures + "words/table.xml")) {
  const ScratchFolder folder;
  folder.write("table.xml", table);
  folder.write(name, "<xmcda>" + blocks + "</xmcda>");
  return io::read_xmcda({folder.path()});
}

std::string pair_of_type(const std::string& type, const std::string& value = "") {
  return "<alternativesComparisons><comparisonType>" + type +
         "</comparisonType><pairs><pair><initial><alternativeID>A</alternativeID></initial><terminal>"
         "<alternativeID>B</alternativeID></terminal>" +
         value + "</pair></pairs></alternativesComparisons>";
}

TEST_CASE("skipping a tag keeps those of its blocks that can be read", "[io]") {
  CHECK_THROWS_WITH(io::read_xmcda({fixtures + "skip"}), mentions("--skip alternativesComparisons"));
  for (const std::string skipped : {"alternativesComparisons", "target.xml"})
    CHECK(texts(io::read_xmcda({fixtures + "skip"}, {{skipped}})) == Labels{"A > B"});
}

TEST_CASE("comparisons without characteristic points are under the general model", "[io]") {
  CHECK(io::read_xmcda({fixtures + "no-points"}).model == "general");
}

TEST_CASE("the ranks of a set's elements order an intensity", "[io]") {
  CHECK(texts(io::read_xmcda({fixtures + "ordered-set"})) == Labels{"A - B > C - B"});
}

TEST_CASE("the schema's words for comparisons are read", "[io]") {
  CHECK(texts(io::read_xmcda({fixtures + "words"})) == Labels{"A > B"});
  const auto [type, text] = GENERATE(table<std::string, std::string>({{"outranking", "A >= B"},
                                                                      {"geq", "A >= B"},
                                                                      {"gtr", "A > B"},
                                                                      {"eq", "A ~ B"},
                                                                      {"leq", "B >= A"},
                                                                      {"less", "B > A"}}));
  CHECK(texts(with_blocks(pair_of_type(type))) == Labels{text});
}

TEST_CASE("shared scales and declared encodings are read", "[io]") {
  CHECK(io::read_xmcda({fixtures + "scale-id.xml"}).table.criteria()[1].direction == Direction::maximize);
  CHECK(io::read_xmcda({fixtures + "windows-1252.xml"}).table.alternatives()[0] == "Citroën");
}

TEST_CASE("a range with one end does not pass for declared", "[io]") {
  const std::string table = replaced(io::read_file(fixtures + "words/table.xml"), "</quantitative>",
                                     "<minimum><real>-5</real></minimum></quantitative>");
  CHECK(with_blocks("", "more.xml", table).table.range_source(0) == RangeSource::absent);
}

TEST_CASE("weights, gaps, hierarchies and assignments are read", "[io]") {
  const std::string weights =
      "<criteriaValues><criterionValue><criterionID>x</criterionID><value><real>3</real></value></"
      "criterionValue>"
      "<criterionValue><criterionID>y</criterionID><value><real>1</real></value></criterionValue></"
      "criteriaValues>";
  const io::ProblemFile weighed = with_blocks(weights, "weights.xml");
  CHECK(weighed.table.tree().local_weight(0) == 0.75);
  CHECK(weighed.model == "linear");
  CHECK_THROWS_WITH(with_blocks(weights), mentions("mcdaConcept=\"weights\""));

  const std::string gapped = replaced(io::read_file(fixtures + "words/table.xml"), "<real>4</real>", "<NA/>");
  CHECK(with_blocks("", "more.xml", gapped).table.gaps() == List<std::pair<Index, Index>>{{2, 0}});

  const io::ProblemFile tree = with_blocks(
      R"(<hierarchy><node id="all"><node id="g"><criteriaSet><element><criterionID>x</criterionID></element></criteriaSet></node>)"
      R"(<node id="h"><criteriaSet><element><criterionID>y</criterionID></element></criteriaSet></node></node></hierarchy>)" +
      pair_of_type("strong", "<value><label>g</label></value>") +
      pair_of_type("weak", "<value><label>all</label></value>"));
  CHECK(tree.table.criteria()[1].scale.group == "h");
  CHECK(texts(tree) == Labels{"A > B on g", "A >= B"});

  const std::string example =
      "<alternativesAffectations><alternativeAffectation><alternativeID>A</alternativeID>"
      "<categoryID>good</categoryID></alternativeAffectation></alternativesAffectations>";
  const io::ProblemFile sorted =
      with_blocks(R"(<categories><category id="good"><rank><integer>1</integer></rank></category>)"
                  R"(<category id="poor"><rank><integer>2</integer></rank></category></categories>)" +
                  example);
  CHECK(sorted.classes == Labels{"poor", "good"});
  CHECK(texts(sorted) == Labels{"A in good"});
  CHECK_THROWS_WITH(
      with_blocks(R"(<categories><category id="good"/><category id="poor"/></categories>)" + example),
      mentions("no order"));
}

TEST_CASE("a problem written as XMCDA reads back with its statements, tree and gaps", "[io]") {
  const ScratchFolder folder;
  folder.write("t.csv", "n,x (max: 0 to 9),y (min: 0 to 9),z (max: 0 to 9)\nA,1,2,3\nB,3,,1\nC,2,1,2");
  io::ProblemFile problem = io::read_problem(folder.write("p.toml", R"toml(table = "t.csv"
    model = "piecewise"
    segments = 3
    missing = "unknown"
    statements = ["A > B", "A - B >= C - B", "C in the top 2", "w(g) > w(z)", "certain: B ~ C", "A > C on g"]
    [criteria]
    x = { group = "g", weight = 3 }
    y = { group = "g", weight = 1 })toml"));
  problem.classes = {"poor", "good"};
  std::ostringstream out;
  CHECK(io::write_xmcda(out, problem).empty());
  const io::ProblemFile back = io::read_xmcda({folder.write("p.xml", out.str())});
  REQUIRE(back.statements.count() == 6);
  for (Index s = 0; s < 6; ++s)
    CHECK(back.statements[s].claims[0].index() == problem.statements[s].claims[0].index());
  CHECK(back.statements[4].certain);
  CHECK(back.statements[5].text == "A > C on g");
  CHECK(back.model == "piecewise");
  CHECK(back.classes == problem.classes);
  CHECK(back.table.criteria()[0].scale.segments == 3);
  CHECK(back.table.gaps() == problem.table.gaps());
  CHECK(back.table.tree().local_weight(0) == 0.75);
  CHECK_FALSE(back.table.tree().local_weight(3));
  problem.min_margin = 0.01;
  CHECK(io::write_xmcda(out, problem) == Labels{"min_margin"});
}

TEST_CASE("a maux node that is a weighted sum is read", "[io]") {
  const auto solved = [](const std::string& expression) {
    const std::string text =
        replaced(io::read_file(fixtures + "weighted-sum.xdsl"), "COST+200*U", expression);
    return risk::solve(io::parse_network(text, "n.xdsl")).meu;
  };
  CHECK(solved("COST+200*U") == Approx(500));
  CHECK(solved("(U * 4e2 + 2 * COST) / 2 - -7") == Approx(507));
  CHECK(solved("U") == Approx(3));
  CHECK_THROWS_WITH(solved("COST*U"), mentions("'V'") && mentions("not a weighted sum"));
  CHECK_THROWS_WITH(solved("Max(COST,U)"), mentions("not a weighted sum"));
  CHECK_THROWS_WITH(solved("COSTS+U"), mentions("did you mean 'COST'"));
}

}  // namespace rankwise::test::xmcda_dialects_test
