#include "rankwise/io/labelled_table.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <sstream>

#include "rankwise/core/random.hpp"
#include "rankwise/io/html_page.hpp"
#include "rankwise/io/text_table.hpp"
#include "support/catch.hpp"

namespace rankwise::test::labelled_table_test {

std::string csv_of(const io::LabelledTable& table) {
  std::ostringstream out;
  io::write_csv(out, table);
  return out.str();
}

TEST_CASE("One table is written as CSV, as text and as HTML", "[io]") {
  io::LabelledTable table{"bids", {"name", "score", "count", "won"}};
  table.add({"Smith, J.", 0.12345, 100000, true});
  table.add({"=<é>", std::nan(""), std::optional<int>{}, std::optional{false}});
  table.add({"seed", {}, std::numeric_limits<std::uint64_t>::max()});
  CHECK(csv_of(table) ==
        "name,score,count,won\n\"Smith, J.\",0.12345,100000,1\n\"'=<é>\",,,0\nseed,,18446744073709551615,\n");

  std::ostringstream text;
  io::write_text(text, table, {.top = 2});
  CHECK(text.str() ==
        "  name       score   count  won\n"
        "  Smith, J.  0.123  100000    1\n"
        "  =<é>                        0\n"
        "  ... and 1 more\n");

  io::HtmlPage page{"Bids"};
  page.table(table);
  CHECK_THAT(page.str(), mentions("<td class=\"l\">=&lt;é&gt;</td>") && mentions("<td>0.123</td>"));
  CHECK_THROWS_AS(table.add({1, 2, 3, 4, 5}), InputError);
}

TEST_CASE("A wide table fits the width in blocks, and loses no cell", "[io]") {
  const Labels names{std::string(70, 'n'), "東京", "two words"};
  Labels columns;
  for (Index c = 0; c < 30; ++c) columns.push_back(io::concat("a rather long heading ", c));
  const io::LabelledTable table{"", "Name", names, columns,
                                [](Index r, Index c) { return 1000 * (r + 1) + c; }};
  for (const Index width : {40, 80, 120}) {
    std::ostringstream out;
    io::set_text_width(out, width);
    out << table;
    CHECK(io::wrapped(out.str(), width) == out.str());
    for (Index r = 1; r <= 3; ++r) {
      for (Index c = 0; c < 30; ++c)
        CHECK(out.str().find(io::concat(' ', 1000 * r + c)) != std::string::npos);
    }
  }
  std::ostringstream out;
  out << io::LabelledTable{"", "Name", {"東京", "Oslo"}, {"x"}, [](Index r, Index) { return r; }};
  CHECK(out.str() == "  Name  x\n  東京  0\n  Oslo  1\n");
}

TEST_CASE("Long lines break between words, and keep their indent", "[io]") {
  CHECK(io::wrapped("  one two three\n\nfour\n", 9) == "  one two\n  three\n\nfour\n");
  CHECK(io::wrapped("abcdefgh", 3) == "abc\ndef\ngh");
  CHECK(io::wrapped("東京東京", 5) == "東京\n東京");
}

TEST_CASE("Only the cells that are shown are made", "[io]") {
  Index made = 0;
  const io::LabelledTable table{"big", "row", io::numerals(1000), io::numerals(10),
                                [&](Index, Index) { return ++made; }};
  std::ostringstream text;
  io::write_text(text, table, {.top = 3});
  CHECK(made == 30);
}

TEST_CASE("A large matrix has the same digits as numbers written one by one", "[io]") {
  RandomStream random{1};
  Matrix shares(120, 120);
  for (double& share : shares.reshaped()) share = std::floor(3000 * random.uniform()) / 2999;
  const Labels names = io::numerals(shares.rows());
  std::string plain = "a," + io::join(names, ",") + '\n';
  for (Index r = 0; r < shares.rows(); ++r)
    plain += io::concat(r + 1, ',', io::join(shares.row(r), ","), '\n');
  CHECK(csv_of({"pwi", "a", names, names, [&](Index r, Index c) { return shares(r, c); }}) == plain);
}

TEST_CASE("Cells are shown with all their digits, and worked-out values with enough", "[io]") {
  const Criterion price = minimize("price");
  const Table table{{price}, {{"A", {125000.49}}, {"B", {1e6}}, {"C", {0.000012345678}}, {"D", {-0.0}}}};
  const Labels shown{"125000.49", "1000000", "0.000012345678", "0"};
  for (Index a = 0; a < shown.count(); ++a) CHECK(io::cell_text(table, a, 0) == shown[a]);
  CHECK(io::value_text(price, 124999.51) == "124999.51");
  CHECK(io::value_text(price, 0.1 + 0.2) == "0.3");
  CHECK(io::value_text(price, 2.0 / 3) == "0.666667");
  CHECK(io::value_text(price, 2e6 / 3) == "666666.67");
  CHECK(io::sufficient_value_text(price, 2e6 / 3) == "666666.66");
  CHECK(io::sufficient_value_text(maximize("reach"), 1.0 / 3) == "0.333334");
}

TEST_CASE("A sum of probabilities that is 1 but for rounding is 100%", "[io]") {
  CHECK(io::percent(0.7 + 0.2 + 0.1) == "100%");
  CHECK(io::percent(1 - (0.7 + 0.2 + 0.1)) == "0%");
  CHECK(io::percent(1 - 1e-9) == ">99.9%");
  CHECK(io::percent(1e-9) == "<0.1%");
}

TEST_CASE("A list of names keeps the commas that belong to a name", "[io]") {
  const Labels known{"Smith, J.", "Smith", "Lee, A., Jr.", "Jones", "5\" disk"};
  CHECK(io::split_names("Smith, J.", known) == Labels{"Smith, J."});
  CHECK(io::split_names("Smith, Jones", known) == Labels{"Smith", "Jones"});
  CHECK(io::split_names("Jones,smith,j., Lee, A., Jr.,Smith", known) ==
        Labels{"Jones", "Smith, J.", "Lee, A., Jr.", "Smith"});
  CHECK(io::split_names("5\" disk,Nobody,", known) == Labels{"5\" disk", "Nobody"});
  CHECK(io::split_names("a, \"b, c\" ,d") == Labels{"a", "b, c", "d"});
  CHECK(io::split_names(" , ").empty());
}

}  // namespace rankwise::test::labelled_table_test
