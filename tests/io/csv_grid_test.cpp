#include "rankwise/io/csv_grid.hpp"

#include <random>
#include <string>

#include "rankwise/detail/io/read/csv_rows.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/number_columns.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::csv_grid_test {

std::string cells_of(std::string_view text) {
  const io::CsvGrid grid{text, "t.csv"};
  std::string out = detail::join(grid.header(), "|");
  for (Index row = 0; row < grid.rows(); ++row) {
    for (Index column = 0; column < grid.columns(); ++column) {
      out += detail::concat(column == 0 ? "/" : "|", grid.cell(row, column));
    }
  }
  return out;
}

/// Every column but the first, in column order.
List<double> numbers_of(std::string_view text, const io::NumberOptions& options = {}) {
  const io::CsvGrid grid{text, "t.csv"};
  List<Index> columns = detail::indices(grid.columns());
  columns.erase(columns.begin());
  const Matrix values = io::read_numbers(grid, columns, options).values;
  return {values.data(), values.data() + values.size()};
}

TEST_CASE("rows give back their cells, quoted or not, with their inch marks and line numbers", "[io]") {
  const Labels pieces{" ", "\"", "\"", "a", "1", "é", std::string(600, 'x')};
  const Labels ends{"\n", "\r\n", "\r", "\n\n"};
  std::mt19937 random{1};
  for (int trial = 0; trial < 1000; ++trial) {
    const char separator = ",;\t"[trial % 3];
    std::string text;
    std::string expected;
    for (int row = 0, line = 1; row < 4; ++row) {
      for (int column = 0; column < 3; ++column) {
        std::string cell = "7";
        for (auto left = random() % 5; left > 0; --left) cell += pieces[random() % pieces.size()];
        expected += detail::concat(line, ':', detail::trim(cell), '|');
        std::string quoted = "\"";
        for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
        if (column > 0) text += separator;
        text += random() % 2 == 0 ? cell : quoted + "\" ";
      }
      const std::string& end = ends[random() % ends.size()];
      if (row < 3 || trial % 2 == 0) text += end;
      line += end == "\n\n" ? 2 : 1;
    }
    const detail::CsvRows rows{text, separator, 1, 100};
    std::string found;
    for (Index row = 0; row < rows.count(); ++row) {
      for (Index column = 0; column < rows.width(row); ++column)
        found += detail::concat(rows.line(row), ':', rows.cell(row, column), '|');
    }
    REQUIRE(found == expected);
    REQUIRE(rows.faulty_line() == 0);
  }
}

TEST_CASE("text or a quote after a closing quote is no inch mark", "[io]") {
  for (const char* cell : {"\"a\"b", "\"a\" \"b\"", "\"a\"\t\"", "\"a\nb\" c", "27\",\"x\" \""}) {
    CAPTURE(cell);
    CHECK(detail::CsvRows{detail::concat("n,a\nx,", cell, "\ny,2\n"), ',', 1, 100}.faulty_line() == 2);
  }
}

TEST_CASE("a line's end and a bad byte are found at any distance", "[io]") {
  for (std::size_t length = 0; length < 600; ++length) {
    const std::string start(length, 'x');
    for (const std::string end : {"\n", "\r", "\r\n"}) {
      const std::string text = start + end + "é\n";
      std::string_view rest = io::utf8_text(text, "t.csv");
      REQUIRE(detail::take_line(rest) == start + end);
    }
    REQUIRE_THROWS_WITH(io::utf8_text(start + "\n\xE9" + start, "t.csv"), mentions("t.csv:2"));
  }
}

TEST_CASE("a file that cannot be read as text is named", "[io]") {
  using namespace std::string_view_literals;
  const ScratchFolder folder;
  CHECK(io::read_file(folder.write("a.csv", "12345"), 5) == "12345");
  CHECK_THROWS_WITH(io::read_file(folder.path() / "a.csv", 4), mentions("a.csv: the file is too large"));
  CHECK_THROWS_WITH(io::read_grid(folder.path() / "b.csv"), mentions("b.csv: no such file"));
  CHECK_THROWS_WITH(io::read_grid(folder.path()), mentions("directory"));
  CHECK_THROWS_WITH(cells_of(std::string{"a,b\r\nx\0,1", 9}), mentions("t.csv:2") && mentions("CSV UTF-8"));
}

TEST_CASE("a grid is the same however it was saved", "[io]") {
  const std::string text =
      GENERATE(as<std::string>{}, "n,a,b\nx,1,2\ny,3,4\n", "n;a;b\rx;1;2\ry;3;4",
               "\uFEFFn\ta\tb\r\nx\t1\t2\r\ny\t3\t4\r\n", "sep=|\nn|a|b\nx|1|2\ny|3|4",
               "\"sep=;\"\nn;a;b\nx;1;2\ny;3;4", " n , \"a\" ,\" b \"\nx,\u00A01 ,2\n\"y\",3,4",
               "n,\ta,\tb\nx,\t1,\t2\ny,\t3,\t4", "\n,,,,,\n,n,,a,b,\n,x,,1,2,\n  \n,y,,3,4,,,\n,,,,,\n",
               "Cars, vans, and more;;\n\nn;a;b\nx;1;2\ny;3;4", "# made on 1, 2\nTitle\nn,a,b\nx,1,2\ny,3,4");
  CAPTURE(text);
  CHECK(cells_of(text) == "n|a|b/x|1|2/y|3|4");
}

TEST_CASE("a grid keeps quoted text, empty cells and line numbers", "[io]") {
  CHECK(cells_of(",a\n27\" screen,\n\"say \"\"x\"\", y\",2\n#3,4") == "|a/27\" screen|/say \"x\", y|2/#3|4");
  CHECK(cells_of("n,note\nx,a;b\ny,c;d") == "n|note/x|a;b/y|c;d");
  const io::CsvGrid grid{"sep=;\r\nTitle\r\n\r\nn;\"a\r\nb\"\r\n\"x\ny\";1\r\rz;2", "t.csv"};
  CHECK(grid.line(0) == 6);
  CHECK(grid.place(1, 1) == "t.csv:9: column 'a b'");
  CHECK(describe(grid.layout()) ==
        "separated by semicolons, decimal point, header on line 4, line 2 skipped");
}

TEST_CASE("random cells survive quoting and reading", "[io]") {
  std::mt19937 random{1};
  for (int trial = 0; trial < 300; ++trial) {
    const char separator = ",;\t"[trial % 3];
    std::string text = detail::concat('n', separator, 'a');
    std::string expected = "n|a";
    for (int cell = 0; cell < 8; ++cell) {
      std::string content = "<";
      for (int i = 0; i < 4; ++i) content += "a,;\t\"\n\r 1"[random() % 9];
      expected += detail::concat(cell % 2 == 0 ? '/' : '|', content += '>');
      text += detail::concat(cell % 2 == 0 ? '\n' : separator, '"');
      for (const char c : content) text.append(c == '"' ? 2 : 1, c);
      text += '"';
    }
    REQUIRE(cells_of(text) == expected);
  }
}

TEST_CASE("a grid that would lose data is refused", "[io]") {
  CHECK_THROWS_WITH(cells_of(" \n,,\n"), mentions("t.csv: the file is empty"));
  CHECK_THROWS_WITH(cells_of("n,a\nx,1\n\"y,2\nz,3\n"), mentions("t.csv:3") && mentions("not closed"));
  CHECK_THROWS_WITH(cells_of("n,a\n\"x,1\n\"y\",2\n"), mentions("t.csv:2") && mentions("quote"));
  CHECK_THROWS_WITH(cells_of("n,a\nx,1\ny,2,5\n"), mentions("t.csv:3") && mentions("column 3"));
  CHECK_THROWS_WITH(cells_of("n,,b\nx,1,2\ny,2,5\n"), mentions("t.csv:2") && mentions("no name"));
  CHECK_THROWS_WITH(cells_of("n,a\nx,1,5,2,5\ny,2,5,3,5\n"), mentions("t.csv:2") && mentions("no name"));
  CHECK_THROWS_WITH(cells_of(std::string(200'000, ',') + "a"), mentions("too many columns"));
}

TEST_CASE("numbers are read as people write them", "[io]") {
  const auto [cell, value] = GENERATE(table<std::string, double>({
      {"1,5", 1.5},
      {"+.5", 0.5},
      {"−2,5e3", -2500},
      {"0,125", 0.125},
      {"1234.567", 1234.567},
      {"1,234.5", 1234.5},
      {"1.234,5", 1234.5},
      {"1.234.567", 1234567},
      {"12,34,567", 1234567},
      {"1'234.5", 1234.5},
      {"1\u202F234,5\u00A0€", 1234.5},
      {"1 234", 1234},
      {"-$5", -5},
      {"$-5", -5},
      {"($1,200.00)", -1200},
      {"$ (5)", -5},
      {"CHF 12", 12},
      {"12,5 %", 12.5},
  }));
  CHECK(numbers_of("n;a\nx;" + cell) == List<double>{value});
}

TEST_CASE("what is not a number is refused with its place", "[io]") {
  for (const char* cell :
       {"NaN",      "inf", "-Infinity", "1e999", "n/a", "#DIV/0!", "-",     ".",   "$",  "1.2.3",   "1 2",
        "12,34,56", "--5", "(-5)",      "5-",    "3-4", "0x10",    "12 kg", "$5%", "1e", "1.2.2024"}) {
    CAPTURE(cell);
    CHECK_THROWS_WITH(numbers_of(detail::concat("n;a\nx;1\ny;", cell)),
                      mentions("t.csv:3: column 'a'") && mentions("not a finite number"));
  }
  CHECK_THROWS_WITH(numbers_of("n,a,b\nx,1,2\ny,3"), mentions("t.csv:3: column 'b': the cell is empty"));
}

TEST_CASE("1,234 is settled by evidence or refused", "[io]") {
  CHECK(numbers_of("n;a\nx;1,234\ny;2,5") == List<double>{1.234, 2.5});
  CHECK(numbers_of("n;a\nx;1,234\ny;2.5") == List<double>{1234, 2.5});
  CHECK(numbers_of("n;a;b\nx;-1.234;2,5") == List<double>{-1234, 2.5});
  CHECK(numbers_of("n,a\nx,1.234") == List<double>{1.234});
  CHECK(numbers_of("n;a\nx;1,234", {','}) == List<double>{1.234});
  CHECK(numbers_of("n;a\nx;1,234", {'.'}) == List<double>{1234});
  for (const char* text :
       {"n;a\nx;1,234", "n\ta\nx\t1.234", "n,a\nx,\"1,234\"", "n;a;b;c\nx;1,234;1,5;1.5"}) {
    CHECK_THROWS_WITH(numbers_of(text), mentions("t.csv:2: column 'a'") && mentions("may be"));
  }
  CHECK_THROWS_WITH(numbers_of("n;a\nx;1,5\ny;2.5"), mentions("t.csv:3") && mentions("line 2"));
  CHECK_THROWS_WITH(numbers_of("n;a\nx;1,5", {'.'}), mentions("stated decimal mark"));
}

TEST_CASE("a column cannot mix units", "[io]") {
  CHECK(numbers_of("n,a,b\nx,30%,$5\ny,0,6") == List<double>{30, 0, 5, 6});
  for (const char* text : {"n,a\nx,30%\ny,0.4", "n,a\nx,0.4\ny,30%", "n,a\nx,$5\ny,5 €"}) {
    CHECK_THROWS_WITH(numbers_of(text), mentions("t.csv:3") && mentions("line 2") && mentions("unit"));
  }
}

}  // namespace rankwise::test::csv_grid_test
