#include <rankwise/core/random.hpp>
#include <rankwise/io/table_reader.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/io/workbook_writer.hpp>
#include <string>

#include "harness.hpp"

namespace rankwise::bench::workbooks {

void run(const Settings& settings) {
  constexpr Index rows = 100'000;
  constexpr Index columns = 10;
  Labels header{"name"};
  for (Index j = 0; j < columns; ++j) header.push_back(io::concat("c", j, " (max)"));
  RandomStream random{settings.seed};
  const io::Tables tables{{"table", header, rows, [&](Index a, Index j) {
                             return j == 0 ? io::TableCell{io::concat("a", a)}
                                           : io::TableCell{100 * random.uniform()};
                           }}};
  const std::string path = settings.path("table.xlsx");
  const std::string size = io::concat(", ", rows, " x ", columns);
  time_alone("write a workbook" + size,
             [&] { io::write_file(path, [&](std::ostream& out) { io::write_xlsx(out, tables); }); });
  time_alone("read a workbook" + size, [&] { (void)io::read_table(path); });
}

const Suite suite{"workbooks", run};

}  // namespace rankwise::bench::workbooks
