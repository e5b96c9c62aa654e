#include <sstream>
#include <string>

#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/problem_template.hpp"
#include "rankwise/io/problem_writer.hpp"
#include "rankwise/io/xmcda_writer.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::scales_test {

const std::string sheet = "tool,speed (max),support (max),price (max)\nOak,4,5,4\nPine,5,2,3\nElm,4,4,5\n";
const std::string weights = "statements = ['w(speed) = 0.55', 'w(support) = 0.3', 'w(price) = 0.15']\n";

io::ProblemFile read(const std::string& problem, const std::string& table = sheet) {
  const ScratchFolder folder;
  folder.write("t.csv", table);
  return io::read_problem(folder.write("p.toml", "table = 't.csv'\n" + problem));
}

/// Under the sheet's weights.
Vector scores(const io::ProblemFile& file) {
  return io::additive_problem(file).features() * Vector{{0.55, 0.3, 0.15}};
}

std::string refusal(const io::ProblemFile& file) {
  try {
    (void)io::additive_problem(file);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no refusal";
}

TEST_CASE("exact weights without scales are refused with lines that mend the file", "[io]") {
  const std::string message = refusal(read(weights));
  REQUIRE_THAT(message, mentions("p.toml:2: statement 1") &&
                            mentions("speed, support, price have no scale") &&
                            mentions("support = { direction = \"max\", range = [2, 5] }") &&
                            mentions("\n  ranges = \"observed\""));
  const std::size_t first = message.find("[criteria]");
  const io::ProblemFile pasted = read(weights + message.substr(first, message.find("Or, ") - first));
  CHECK(scores(pasted) == scores(read("ranges = 'observed'\n" + weights)));

  const std::string partly =
      refusal(read(weights + "[criteria]\nspeed = { range = [1, 5] }\nprice = { range = 'observed' }"));
  CHECK_THAT(partly, mentions("support has no scale") && !mentions("speed = {"));
  CHECK(refusal(read("statements = ['w(speed) >= 0.55']")) == "no refusal");
}

TEST_CASE("a scoring sheet on its own scale gives the sheet's order", "[io]") {
  const Vector found = scores(read(
      weights +
      "[criteria]\nspeed = { range = [1, 5] }\nsupport = { range = [1, 5] }\nprice = { range = [1, 5] }"));
  CHECK(1 + 4 * found[0] == near(4.3, 1e-12));
  CHECK(1 + 4 * found[1] == near(3.8, 1e-12));
  CHECK(1 + 4 * found[2] == near(4.15, 1e-12));
}

TEST_CASE("observed ranges are for the criteria that declare none", "[io]") {
  const io::ProblemFile file = read(
      "ranges = 'Observed'\nstatements = ['w(a) = w(d)']\n[criteria]\nb = { range = [0, 9] }\n"
      "c = { levels = ['no', 'yes'] }\nd = { direction = 'min', ordinal = true }",
      "n,a (min),b (max),c,d\nA,1,2,no,1\nB,3,4,yes,7\n");
  CHECK(file.table.range_source(0) == RangeSource::observed);
  CHECK(file.table.range_source(1) == RangeSource::declared);
  CHECK(file.table.range_source(2) == RangeSource::declared);
  CHECK(refusal(file) == "no refusal");
  CHECK_THROWS_WITH(read("ranges = 'seen'"), mentions("p.toml:2") && mentions("\"observed\""));
  CHECK_THROWS_WITH(read("[criteria]\nspeed = { range = 'seen' }"),
                    mentions("p.toml:3") && mentions("\"observed\""));
  CHECK_THROWS_WITH(read("[criteria]\nranges = 'observed'"), mentions("move it above"));
}

TEST_CASE("the lines that are offered fit a constant and an ordinal column too", "[io]") {
  const std::string table = "n,a (min),same (max),d\nA,1,2,1\nB,3,2,7\nC,2,2,4\n";
  const std::string said = "statements = ['w(a) = 0.5']\n";
  const io::ProblemFile before = read(said + "[criteria]\nd = { direction = 'min', ordinal = true }", table);
  const std::string message = refusal(before);
  const std::size_t first = message.find("[criteria]");
  REQUIRE(first != std::string::npos);
  const io::ProblemFile after = read(said + message.substr(first, message.find("Or, ") - first), table);
  CHECK(refusal(after) == "no refusal");
  CHECK(after.table.values() == before.table.values());
}

TEST_CASE("a draft declares each range, so exact weights need nothing more", "[io]") {
  const ScratchFolder folder;
  const std::string table = "n,cost (min),same (max),gain (max)\nA,100000,1,\"[0.5, 2]\"\nB,125000.49,1,3\n";
  const io::ProblemTemplate made = io::save_problem_template(folder.write("t.csv", table));
  CHECK_THAT(made.text, mentions("cost = { direction = \"min\", range = [100000, 125000.49] }") &&
                            mentions("same = { direction = \"max\", range = \"observed\" }") &&
                            mentions("range = [0.5, 3]") && mentions("A weight is the worth"));
  CHECK_THAT(describe(made), mentions("ranges of cost, same, gain"));
  io::ProblemFile file = io::read_problem(made.path);
  file.statements.weights({{1, "cost"}}, Sense::equal, 0.5);
  CHECK(refusal(file) == "no refusal");
}

TEST_CASE("the problem writer and XMCDA keep declared, observed and absent ranges apart", "[io]") {
  const io::ProblemFile file =
      read("[criteria]\nspeed = { range = [1, 5] }\nsupport = { range = 'observed' }");
  const ScratchFolder folder;
  io::save_problem(folder.path() / "saved.toml", file);
  std::ostringstream xml;
  io::write_xmcda(xml, file.table);
  for (const auto& path : {folder.path() / "saved.toml", folder.write("saved.xml", xml.str())}) {
    CAPTURE(path);
    const Table back = io::read_problem(path).table;
    CHECK(back.range(0) == Interval{1, 5});
    CHECK(back.range_source(1) == RangeSource::observed);
    CHECK(back.range_source(2) == RangeSource::absent);
  }
}

TEST_CASE("a heading carries a range or levels, unless the problem file gives its own", "[io]") {
  const Criterion comfort = ordinal("comfort (seats)", {"<5 (poor)", "fair", "good"});
  const std::string table = "n," + io::heading_with_scale(minimize("time (min)"), {-0.5, 1e20}) + "," +
                            io::heading_with_scale(comfort, {0, 2}) +
                            ",size (Levels: S < M)\nA,1,good,M\nB,3,<5 (poor),s\n";
  const Table bare = io::parse_table(table);
  CHECK(bare.criterion_names().labels() == Labels{"time (min)", "comfort (seats)", "size"});
  CHECK(bare.criteria()[0].direction == Direction::minimize);
  CHECK(bare.range(0) == Interval{-0.5, 1e20});
  CHECK(bare.criteria()[1].scale.levels == comfort.scale.levels);
  CHECK(bare.criteria()[1].scale.ordinal);
  CHECK_FALSE(bare.criteria()[2].scale.ordinal);
  CHECK(bare.values() == Matrix{{1, 2, 1}, {3, 0, 0}});

  CHECK(read("[criteria]\n'time (min)' = 'min'", table).table.range(0) == Interval{-0.5, 1e20});
  CHECK(read("[criteria]\n'time (min)' = { range = [0, 9] }", table).table.range(0) == Interval{0, 9});
  CHECK(read("[criteria]\nsize = { levels = ['M', 'S'] }", table).table.values()(0, 2) == 0);
  CHECK(io::parse_table("n,X [MAX: 0 TO 9],y （levels: a < b）\nA,3,b").range(0) == Interval{0, 9});
  CHECK_THROWS_WITH(io::parse_table("n,x (max: 0 to 2)\nA,3"), mentions("table:2") && mentions("outside"));
  CHECK_THROWS_WITH(io::parse_table("n,x (max: 5)\nA,3"), mentions("no direction"));
  CHECK_THROWS_WITH(io::heading_with_scale(ordinal("x", {"a < b", "c"}), {0, 1}), mentions("told apart"));

  const ScratchFolder folder;
  const io::ProblemTemplate made = io::save_problem_template(folder.write("t.csv", table));
  CHECK(io::read_problem(made.path).table.values() == bare.values());
}

TEST_CASE("a problem lists every file that it was read from", "[io]") {
  using Paths = List<std::filesystem::path>;
  const ScratchFolder folder;
  const auto table = folder.write("t.csv", sheet);
  const auto other = folder.write("other.csv", sheet);
  const auto draws = folder.write("d.csv", "tool,speed\nOak,3\nOak,5\n");
  const auto problem = folder.write("p.toml", "table = 't.csv'\ndraws = 'd.csv'");
  CHECK(io::read_problem(table).files == Paths{table});
  CHECK(io::read_problem(problem, other).files == Paths{problem, other, draws});
  const auto answers =
      folder.write("p.toml.answers.json", R"({"format": "rankwise-answers", "version": 1, "answers": []})");
  CHECK(io::read_problem(problem).files == Paths{problem, table, draws, answers});
  CHECK(io::read_problem_without_answers(problem).files == Paths{problem, table, draws, answers});

  std::ostringstream xml;
  io::write_xmcda(xml, io::read_table(table));
  const auto one = folder.write("a.xml", xml.str());
  const auto two = folder.write("b.xml", "<xmcda/>");
  CHECK(io::read_problem(folder.path()).files == Paths{one, two});
}

}  // namespace rankwise::test::scales_test
