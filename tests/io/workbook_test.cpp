#include <sstream>
#include <string>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/io/table_reader.hpp"
#include "rankwise/io/workbook_writer.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/workbook_parts.hpp"

namespace rankwise::test::workbook_test {

using namespace std::string_literals;

const std::string fixtures = RANKWISE_SOURCE_DIR "/tests/fixtures/";

/// A workbook whose only price is this cell.
WorkbookParts with_price(const std::string& cell) {
  return workbook_parts(R"(<row r="3"><c r="B3" t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)"
                        R"(<row><c r="B4" t="inlineStr"><is><t>Alba</t></is></c>)" +
                        cell + "</row>");
}

Table read(const WorkbookParts& parts) { return io::parse_table(zipped(parts), {}, "b.xlsx"); }

TEST_CASE("a workbook saved by LibreOffice equals its CSV", "[io]") {
  const auto [book, layout] = io::read_table_file(fixtures + "workbooks/bids.xlsx");
  const Table text = io::read_table(fixtures + "workbooks/bids.csv");
  CHECK(book.alternatives().labels() == Labels{"Škoda", "Müller & Co", "007"});
  CHECK(book.values() == Matrix{{31000, 12.5, 7750}, {27000.5, 7, 3375.0625}, {1.234, 33.5, 0.3}});
  CHECK(book.alternatives().labels() == text.alternatives().labels());
  CHECK(book.criterion_names().labels() == text.criterion_names().labels());
  CHECK(book.values() == text.values());
  CHECK(describe(layout) == "sheet 'Bids' of 2, header on line 3, line 1 skipped");
}

TEST_CASE("a sheet is chosen by name, and its error cells are all named", "[io]") {
  const auto sheet = [](const std::string& name) {
    return io::read_table(fixtures + "workbooks/bids.xlsx", {.arrangement = {.sheet = name}});
  };
  CHECK_THROWS_WITH(sheet("faulty"), mentions(":2: column 'price (min)': '#DIV/0!'") &&
                                         mentions(":3: column 'life (max)': '#N/A'") &&
                                         mentions("spreadsheet's error"));
  CHECK_THROWS_WITH(sheet("Bid"), mentions("no sheet 'Bid'") && mentions("did you mean 'Bids'"));
  CHECK_THROWS_WITH(io::parse_table("n,a (min)\nA,1", {.arrangement = {.sheet = "Bids"}}),
                    mentions("no workbook"));
}

TEST_CASE("a cell counts as it is shown", "[io]") {
  CHECK(read(with_price("<c><f>1+1</f><v>2</v></c>")).values()(0, 0) == 2);
  CHECK(read(with_price(R"(<c s="1"><v>0.07</v></c>)")).values()(0, 0) == 7);
  CHECK(read(with_price("<c><v>4.0999999999999996</v></c>")).values()(0, 0) == 4.1);
  CHECK(read(with_price(R"(<c t="str"><v>1,5</v></c>)")).values()(0, 0) == 1.5);
  CHECK_THROWS_WITH(read(with_price(R"(<c s="2"><v>45352</v></c>)")),
                    mentions("b.xlsx:4") && mentions("'2024-03-01'"));
}

TEST_CASE("text with a decimal comma never turns a stored 1.234 into a thousand", "[io]") {
  const std::string second = R"(</row><row><c r="B5" t="str"><v>Brio</v></c><c t="str"><v>2,5</v></c>)";
  CHECK_THROWS_WITH(read(with_price("<c><v>1.234</v></c>" + second)),
                    mentions("differ in their decimal mark"));
}

TEST_CASE("a formula that was never computed is named", "[io]") {
  CHECK_THROWS_WITH(read(with_price("<c><f>1+1</f><v/></c>")),
                    mentions("b.xlsx:4") && mentions("no stored value"));
  WorkbookParts parts = with_price("<c><f>1+1</f><v>0</v></c>");
  CHECK(read(parts).values()(0, 0) == 0);
  std::string& book = parts["xl/workbook.xml"];
  book.insert(book.find("</workbook>"), R"(<calcPr fullCalcOnLoad="1"/>)");
  CHECK_THROWS_WITH(read(parts), mentions("no stored value"));
}

TEST_CASE("a workbook that cannot be read is named for what it is", "[io]") {
  const std::string whole = zipped(with_price("<c><v>1</v></c>"));
  const std::string compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
  CHECK_THROWS_WITH(io::parse_table(whole.substr(0, whole.size() / 2)), mentions("damaged"));
  CHECK_THROWS_WITH(io::parse_table(compound), mentions("old binary workbook"));
  CHECK_THROWS_WITH(io::parse_table(compound + "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"s),
                    mentions("encrypted"));
  CHECK_THROWS_WITH(read({{"content.xml", "<a/>"}}), mentions("OpenDocument"));
  CHECK_THROWS_WITH(read(with_price(R"(<c t="s"><v>2</v></c>)")), mentions("text is missing"));
  CHECK_THROWS_WITH(read(with_price(R"(<c r="A4"><v>2</v></c>)")), mentions("out of order"));
  CHECK_THROWS_WITH(read(with_price("<c><v>2</c>")), mentions("damaged") && mentions("sheet.xml"));
  std::string changed = whole;
  changed[changed.find("<v>1</v></c></row></sheetData>") + 3] = '7';
  CHECK_THROWS_WITH(io::parse_table(changed), mentions("damaged"));
}

TEST_CASE("a workbook that would unpack past the limit is refused unread", "[io]") {
  std::string bytes = zipped(with_price("<c><v>1</v></c>"));
  constexpr std::size_t size_before_name = 22;  // In the central directory's entry.
  bytes.replace(bytes.rfind("xl/sheet.xml") - size_before_name, 4, "\0\0\0\x70"s);
  CHECK_THROWS_WITH(io::parse_table(bytes), mentions("unpacks to more than"));
  WorkbookParts parts = with_price("<c><v>1</v></c>");
  parts["xl/sheet.xml"].insert(0, R"(<!DOCTYPE a [<!ENTITY b "c">]>)");
  CHECK_THROWS_WITH(read(parts), mentions("document type"));
}

TEST_CASE("a written workbook has a sheet for each table, with names as text", "[io]") {
  io::Tables tables;
  tables.emplace_back("notes", Labels{"topic", "value"}).add({"seed", 7});
  io::LabelledTable& scores = tables.emplace_back("scores", Labels{"name", "value (max)"});
  scores.add({"=1+1", 0.006});
  scores.add({"007", -2});
  std::ostringstream out;
  io::write_xlsx(out, tables);
  const Table back = io::parse_table(out.str(), {.arrangement = {.sheet = "scores"}});
  CHECK(back.alternatives().labels() == Labels{"=1+1", "007"});
  CHECK(back.values() == Matrix{{0.006}, {-2}});
  CHECK_THROWS_WITH(io::write_xlsx(out, {{"wide", Labels(20'000, "x")}}),
                    mentions("'wide'") && mentions("CSV"));
}

TEST_CASE("Excel's other exports are read with their accents", "[io]") {
  for (const std::string name : {"windows-1252.csv", "utf-16.txt"}) {
    const Table table = io::read_table(fixtures + "layouts/" + name);
    CHECK(table.alternatives().labels() == Labels{"Citroën", "Müller"});
    CHECK(table.values() == Matrix{{31000, 420.5}, {27000, 310}});
  }
  CHECK(io::parse_table("\xFE\xFF\0n\0,\0a\0(\0m\0i\0n\0)\0\n\0\xE9\0,\0001"s).alternatives()[0] == "é");
  const std::string polish =
      "n,a (min)\n\xA3\xF3"
      "d\x9F,1";
  CHECK(io::parse_table(polish, {.arrangement = {.encoding = "windows-1250"}}).alternatives()[0] == "Łódź");
  CHECK_THROWS_WITH(io::parse_table(polish, {.arrangement = {.encoding = "none"}}),
                    mentions("no encoding 'none'"));
}

TEST_CASE("names match whatever their case or the form of their accents", "[io]") {
  const Table table = io::parse_table(
      "n,GRO\u0308SSE,état\nCitroe\u0308n,1,ÉLEVÉ",
      {.criteria = {{"größe", Direction::maximize}, {"État", {}, {.levels = {"bas", "élevé"}}}}});
  CHECK(table.alternatives()[0] == "Citroën");
  CHECK(table.values() == Matrix{{1, 1}});
  CHECK_THROWS_WITH(io::parse_table("n,a (min)\ne\u0301,1\né,2"), mentions("duplicate alternative"));
  CHECK(detail::respelled("éMILE > Ørn", {"Émile", "ørn", "Ørn"}) == "Émile > Ørn");
  CHECK(detail::display_width("東京 e\u0301") == 6);
}

TEST_CASE("CSV is written in the dialect of the input", "[io]") {
  const ScratchFolder folder;
  const auto answer = [&](const std::string& input) {
    io::LabelledTable table{"t", Labels{"name", "odds"}};
    table.add({"v1.5", 0.006});
    std::ostringstream out;
    io::write_csv(out, table, io::dialect_of(folder.write("in.csv", input)));
    return out.str();
  };
  CHECK(answer(io::read_file(fixtures + "layouts/decimal-comma.csv")) == "name;odds\nv1.5;0,006\n");
  CHECK(answer("n;a\nA;1") == "name;odds\nv1.5;0,006\n");
  CHECK(answer("n;a\nA;1.5") == "name;odds\nv1.5;0.006\n");
  CHECK(answer("n,a\nA,\"1,5\"") == "name,odds\nv1.5,\"0,006\"\n");
  CHECK(answer("n\ta\nA\t1") == "name\todds\nv1.5\t0.006\n");
  CHECK(answer("n,a\n\xE9,1") == "\uFEFFname,odds\nv1.5,0.006\n");
}

}  // namespace rankwise::test::workbook_test
