#include "rankwise/io/table_reader.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"

#include <cstdlib>
#include <fstream>
#include <string>

#include "support/catch.hpp"

namespace rankwise::test::table_reader_test {

Table read(std::string_view text, const io::TableSpec& spec = {}) {
  return io::parse_table(text, spec, "t.csv");
}

TEST_CASE("a header gives names and directions", "[io]") {
  const Table table =
      read(",price (MIN),reach[ max ],\"time (min)\n(Minimise)\"\nAlba\u00A0 GT,31,420,5\n208,27,310,6");
  CHECK(table.criterion_names().labels() == Labels{"price", "reach", "time (min)"});
  CHECK(table.alternatives().labels() == Labels{"Alba GT", "208"});
  CHECK(table.criteria()[0].direction == Direction::minimize);
  CHECK(table.criteria()[1].direction == Direction::maximize);
  CHECK(table.values() == Matrix{{31, 420, 5}, {27, 310, 6}});
}

TEST_CASE("a declared name keeps its brackets", "[io]") {
  const std::string text = "n,time (min)\nA,1";
  const Criterion time = read(text, {.criteria = {{"time (min)", Direction::maximize}}}).criteria()[0];
  CHECK(time.name == "time (min)");
  CHECK(time.direction == Direction::maximize);
  CHECK(read(text, {.criteria = {{"Time", {}, {.range = Interval{0, 9}}}}}).range(0) == Interval{0, 9});
  CHECK_THROWS_WITH(read(text, {.criteria = {{"time (min)"}}}), mentions("no direction"));
  CHECK_THROWS_WITH(read(text, {.criteria = {{"time", Direction::maximize}}}), mentions("contradicts"));
}

TEST_CASE("levels and ignored columns are read", "[io]") {
  const io::TableSpec spec{.criteria = {{"comfort", {}, {.levels = {"poor", "very good"}}}},
                           .ignore = {"id", "notes"}};
  const Table table =
      read("ID;name;Comfort;notes;price (min)\n1;A;VERY GOOD;v1.5;1,5\n2;B;poor;;1.250", spec);
  CHECK(table.alternatives().labels() == Labels{"A", "B"});
  CHECK(table.values() == Matrix{{1, 1.5}, {0, 1250}});
  CHECK_THROWS_WITH(read("id,name,comfort,notes\n1,A,pour,", spec),
                    mentions("t.csv:2: column 'comfort'") && mentions("did you mean 'poor'"));
  CHECK_THROWS_WITH(read("id,name,comfort,notes\n1,A,,x", spec), mentions("the cell is empty"));
}

TEST_CASE("the names may stand in a later column", "[io]") {
  CHECK(read("a (min),name\n1,A\n2,B").alternatives().labels() == Labels{"A", "B"});
  CHECK_THROWS_WITH(read("a (min),b\n1,3\n2,4"), mentions("the first column must hold"));
}

TEST_CASE("the layout that was understood is reported", "[io]") {
  const auto [table, layout] =
      io::parse_table_file("Price (min)\nSource;ADAC;web\n\nn;a (max);b (max)\nA;1,5;2");
  CHECK(table.rows() == 1);
  CHECK(describe(layout) == "separated by semicolons, decimal comma, header on line 4, lines 1, 2 skipped");
}

TEST_CASE("a faulty table is refused with its place", "[io]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"n,a\nA,1", "t.csv:1: column 'a' has no direction"},
      {"Title\nn,a (min),b\nA,1,2", "t.csv:2: column 'b' has no direction"},
      {"n,a (min),a (max)\nA,1,2", "t.csv:1: duplicate criterion 'a'"},
      {"a (min),b (max)\n1,2", "t.csv:1: the first column must hold"},
      {"n a (min)\nA 1", "t.csv:1: the header has one column"},
      {"n,a (min)\n", "t.csv:1: no alternatives"},
      {"n,a (min)\nA,1\n\nA ,2", "t.csv:4: duplicate alternative 'A' (first on line 2)"},
      {"n,a (min)\nA,1\n,2", "t.csv:3: the alternative has no name"},
      {"n,a (min)\n\x1B[1mA,1", "t.csv:2: the alternative's name holds a control character"},
      {"n,a (min),b (min)\nA,1,2\nSource: web", "t.csv:3: 'Source: web' has no values"},
      {"n,a (min)\nA,1\nB,", "t.csv:3: column 'a (min)': the cell is empty"},
      {"A,1\nn,a (min)\nZ,2", "t.csv:1: this looks like data"},
      {"n,a (min)\nA,1\nB,2\nTotal:,3", "t.csv:4: 'Total:' looks like a sum"},
      {"n,a (min)\nA,1e308\nB,-1e308", "t.csv: criterion 'a'"},
  }));
  CHECK_THROWS_WITH(read(text), mentions(message));
  CHECK(read("n,a (min)\nShell,1\nBP,2\nTotal,4").rows() == 3);
}

TEST_CASE("a table must agree with what is declared", "[io]") {
  const io::TableSpec spec{
      .criteria = {{"price", Direction::minimize, {.range = Interval{0, 1}}, "p.toml:4"}}};
  CHECK_THROWS_WITH(read("n,price\nA,1\nB,2", spec), mentions("t.csv:3: column 'price': 2 is outside"));
  CHECK_THROWS_WITH(read("n,price\nA,30%", spec), mentions("counts as 30"));
  CHECK_THROWS_WITH(read("n,prices\nA,1", spec),
                    mentions("p.toml:4: no column 'price'") && mentions("'prices'?"));
  CHECK_THROWS_WITH(read("n,a (min),b (min)\nA,1,2", {.ignore = {"c"}}), mentions("no column 'c'"));
  CHECK_THROWS_WITH(read("n,a (min),notes\nA,1,5,", {.ignore = {"notes"}}),
                    mentions("t.csv:2: the row has more"));
}

TEST_CASE("the published tables read as a plain split does", "[cases]") {
  const char* cases = std::getenv("RANKWISE_CASES");
  REQUIRE(cases != nullptr);
  Index tables = 0;
  for (const auto& folder : std::filesystem::directory_iterator{std::filesystem::path{cases} / "additive"}) {
    const auto path = folder.path() / "table.csv";
    if (!std::filesystem::exists(path)) continue;
    CAPTURE(path);
    const io::CsvGrid grid = io::read_grid(path);
    io::TableSpec spec;
    for (Index j = 1; j < grid.columns(); ++j)
      spec.criteria.push_back({grid.header()[j], Direction::maximize});
    const Table table = io::read_table(path, spec);

    std::ifstream file{path};
    std::string line;
    std::getline(file, line);
    Index row = 0;
    for (; std::getline(file, line); ++row) {
      std::size_t comma = line.find(',');
      REQUIRE(table.alternatives().find(line.substr(0, comma)) == row);
      for (Index j = 0; j < table.columns(); ++j, comma = line.find(',', comma + 1)) {
        REQUIRE(table.values()(row, j) == std::stod(line.substr(comma + 1)));
      }
    }
    CHECK(row == table.rows());
    ++tables;
  }
  CHECK(tables >= 10);
}

}  // namespace rankwise::test::table_reader_test
