#include "rankwise/io/problem_file.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"

#include <string>

#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::problem_file_test {

/// Reads p.toml, whose first line names a small table and whose other lines are `rest`.
io::ProblemFile read(const std::string& rest) {
  const ScratchFolder folder;
  folder.write("t.csv", "n,price (min),model (max)\nA,1,2\nB,3,4\n");
  return io::read_problem(folder.write("p.toml", "table = 't.csv'\n" + rest));
}

TEST_CASE("a problem file gives every setting", "[io]") {
  const ScratchFolder folder;
  folder.write("cars.csv",
               "car,price,reach,boot,comfort,notes\nAlba,31000,420,380,good,\nBrio,27000,310,350,Poor,new\n");
  const io::ProblemFile problem = io::read_problem(folder.write("cars.TOML", R"(version = 1
table = "cars.csv"
model = "Piecewise"
segments = 4
prior = "weights"
strictly_monotone = true
min_margin = 0.01
ignore = ["notes"]
statements = [
  "alba > Brio",   # it's [[[ ....................
  "0.1 <= w(reach) <= 0.4",
]
[criteria]
boot = "MAX"
price = { direction = "min", range = [20000, 45e3], segments = 3 }
reach = { direction = "max", breakpoints = [300, 400, 550] }
comfort = { levels = ["poor", "fair", "good"] }
)"));
  CHECK(problem.model == "piecewise");
  CHECK(problem.segments == 4);
  CHECK(problem.prior == "weights");
  CHECK(problem.strictly_monotone);
  CHECK(problem.min_margin == 0.01);
  CHECK(problem.table_path == folder.path() / "cars.csv");
  CHECK(problem.table.values() == Matrix{{31000, 420, 380, 2}, {27000, 310, 350, 0}});
  CHECK(problem.table.criteria()[0].direction == Direction::minimize);
  CHECK(problem.table.criteria()[0].scale.segments == 3);
  CHECK(problem.table.range(0) == Interval{20000, 45000});
  CHECK(problem.table.criteria()[1].scale.breakpoints == List<double>{300, 400, 550});
  REQUIRE(problem.statements.count() == 2);
  CHECK(problem.statements[0].text == "alba > Brio");
  CHECK(problem.statements[1].origin.ends_with("cars.TOML:11"));
}

TEST_CASE("a table can stand alone or replace the named one", "[io]") {
  const ScratchFolder folder;
  const auto table = folder.write("t.txt", "n\ta (max)\nA\t1\n");
  const io::ProblemFile bare = io::read_problem(table);
  CHECK(bare.model == "linear");
  CHECK(bare.layout.separator == '\t');
  const auto named = folder.write("named.toml", "\ntable = 'gone.csv'");
  const auto empty = folder.write("empty.toml", "");
  CHECK(io::read_problem(named, table).table_path == table);
  CHECK(io::read_problem(empty, table).table.rows() == 1);
  CHECK_THROWS_WITH(io::read_problem(named), mentions("named.toml:2") && mentions("gone.csv: no such file"));
  CHECK_THROWS_WITH(io::read_problem(empty), mentions("no table is named"));
  CHECK_THROWS_WITH(io::read_problem(table, table), mentions("only a problem file"));
}

TEST_CASE("a wrong separator gives no plausible answer", "[io]") {
  const ScratchFolder folder;
  folder.write("t.csv", "\uFEFF\"name\";price\r\n\"A; x\";1,5\r\nB;2\r\n");
  const auto stating = [&](const std::string& statement) {
    return folder.write("p.toml", "\uFEFFtable = 't.csv'\r\nstatements = [\r\n\"" + statement +
                                      "\"]\r\n[criteria]\r\nprice = 'min'\r\n");
  };
  const Table table = io::read_problem(stating("B > A; x")).table;
  CHECK(table.alternatives().labels() == Labels{"A; x", "B"});
  CHECK(table.values() == Matrix{{1.5}, {2.0}});
  CHECK_THROWS_WITH(io::read_problem(stating("B > Bb")),
                    mentions("p.toml:3") && mentions("unknown alternative 'Bb'"));
  CHECK_THROWS_WITH(
      io::read_problem(stating("B > A"), folder.write("gap.csv", "name;price\r\nA;1,5\r\nB;\r\n")),
      mentions("gap.csv:3: column 'price': the cell is empty"));
}

TEST_CASE("a faulty problem file is refused with its line", "[io]") {
  const auto [rest, message] = GENERATE(table<std::string, std::string>({
      {"statments = []", "p.toml:2: unknown key 'statments'; did you mean 'statements'?"},
      {"weight = 'min'", "p.toml:2: unknown key 'weight'; a criterion belongs below [criteria]"},
      {"[criteria]\nprice = { rang = [0, 9] }", "did you mean 'range'?"},
      {"[criteria]\nstatements = []", "p.toml:3: 'statements' stands below [criteria]"},
      {"[criteria]\nmodel = 'linear'", "p.toml:3: 'model' stands below [criteria]"},
      {"[criteria.price]\nstatements = []", "p.toml:3: 'statements' stands below [criteria]"},
      {"[criteria]\nprice = 'low'", "p.toml:3: the direction of 'price' must be"},
      {"[criteria]\nprise = 'min'", "p.toml:3: no column 'prise'"},
      {"[criteria]\nprice.range = [9, 0]", "p.toml:3: criterion 'price': the range must be"},
      {"[criteria]\nprice.range = [0, 1,5]", "p.toml:3: 'range' takes two numbers"},
      {"[criteria]\nprice.levels = []", "p.toml:3: 'levels' is empty"},
      {"ignore = ['price']\n[criteria]\nprice = 'min'", "p.toml:2: duplicate column 'price'"},
      {"version = 2\nnew_key = 1", "p.toml:2: this is a version 2 file"},
      {"model = 'piecewize'", "did you mean 'piecewise'?"},
      {"prior = 1", "p.toml:2: 'prior' takes text"},
      {"segments = 2.5", "p.toml:2: 'segments' must be a whole number"},
      {"min_margin = nan", "p.toml:2: 'min_margin' takes a finite number"},
      {"min_margin = -1", "p.toml:2: 'min_margin' cannot be negative"},
      {"strictly_monotone = 'no'", "p.toml:2: 'strictly_monotone' must be true or false"},
      {"statements = 'A > B'", "p.toml:2: 'statements' must be a list"},
      {"statements = ['A > B',\n'A >']", "p.toml:3: statement 2 'A >': nothing stands after"},
      {"[criteria]\nqualité = 'max'", "p.toml:3: an accent"},
      {"model = “linear”", "straight quotes"},
      {"ignore = [ }\n", "p.toml:2: this '}' does not match"},
      {"segments = 2024-01-01 3\n", "p.toml:2: '2024-01-01' is not a number"},
      {"segments = 1 000\n", "p.toml:2: a space stands between digits"},
      {"model = linear", "p.toml:2: not valid TOML"},
      {"[\n", "p.toml:2: expected a section's name"},
      {"[[[a]]]", "p.toml:2: expected a section's name"},
  }));
  CHECK_THROWS_WITH(read(rest), mentions(message));
}

TEST_CASE("segments need the model to be named", "[io]") {
  for (const std::string rest :
       {"segments = 3", "criteria.price.segments = 3", "criteria.price.breakpoints = [0, 2, 9]"}) {
    CHECK_THROWS_WITH(read(rest), mentions("p.toml:2") && mentions("no model"));
    CHECK(read("model = 'linear'\n" + rest).model == "linear");
  }
  CHECK(read("[criteria]\nmodel = 'max'\nprice.breakpoints = [0, 9]").table.range(0) == Interval{0, 9});
}

TEST_CASE("the problem file can state the decimal mark", "[io]") {
  const ScratchFolder folder;
  const auto table = folder.write("t.csv", "n;a (max)\nA;1.234\n");
  CHECK(io::read_problem(folder.write("p.toml", "decimal_mark = ','"), table).table.values()(0, 0) == 1234);
}

TEST_CASE("deep nesting in a problem file is refused", "[io]") {
  const auto repeated = [](const std::string& piece) { return detail::join(Labels(100'000, piece), ""); };
  for (const std::string& rest : {"a = " + repeated("["), "a = " + repeated("{a="), repeated("a.") + "a = 1",
                                  "[" + repeated("a.") + "a]", repeated("\",\".") + "a = 1",
                                  R"(a = { b = """x"""", )" + repeated("a.") + "a = 1 }"}) {
    CHECK_THROWS_WITH(read(rest), mentions("p.toml:2: nested too deeply"));
  }
}

}  // namespace rankwise::test::problem_file_test
