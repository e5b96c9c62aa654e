#include <string>

#include "program.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "support/catch.hpp"

namespace rankwise::test::workbook_command_test {

TEST_CASE("--xlsx holds the tables that --csv writes, and CSV follows the input", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", io::read_file(RANKWISE_SOURCE_DIR "/tests/fixtures/layouts/decimal-comma.csv"));
  REQUIRE(run_in(folder, "analyze t.csv --samples 500 --csv out --xlsx r.xlsx").status == 0);
  const io::CsvGrid text = io::read_grid(folder.path() / "out/pwi.csv");
  const io::CsvGrid sheet = io::read_grid(folder.path() / "r.xlsx", {.sheet = "pwi"});
  CHECK(text.layout().separator == ';');
  CHECK(sheet.header() == text.header());
  std::string odds{text.cell(0, 2)};
  REQUIRE(odds.starts_with("0,"));
  CHECK(sheet.cell(0, 2) == odds.replace(1, 1, "."));
}

TEST_CASE("--xlsx never replaces the workbook that was read", "[cli]") {
  const ScratchFolder folder;
  const std::string book = io::read_file(RANKWISE_SOURCE_DIR "/tests/fixtures/workbooks/bids.xlsx");
  folder.write("bids.xlsx", book);
  CHECK(run_in(folder, "pareto bids.xlsx --xlsx ./bids.xlsx").status == 2);
  CHECK(io::read_file(folder.path() / "bids.xlsx") == book);
  CHECK(run_in(folder, "pareto bids.xlsx --xlsx front.xlsx").status == 0);
  CHECK_THAT(run_in(folder, "init bids.xlsx --sheet Faulty").out, mentions("#DIV/0!"));
}

}  // namespace rankwise::test::workbook_command_test
