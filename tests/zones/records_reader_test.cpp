#include "rankwise/io/records_reader.hpp"
#include "rankwise/detail/io/read/records_stream.hpp"

#include <cstdlib>

#include "rankwise/zones/find_zones.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::records_reader_test {

TEST_CASE("records are read as people save them", "[zones]") {
  const io::RecordsFile file =
      io::parse_records("Trial bakes\n\n;heat;Oven;line\n0;1,5;Old;1\n\n1;2;\" old \";2\n2;3,25;new;1\n",
                        {.categorical = {"line"}});
  CHECK(file.records.names().labels() == Labels{"heat", "Oven", "line"});
  CHECK(file.records.column("heat").values == List<double>{1.5, 2, 3.25});
  CHECK(file.records.column("oven").values == List<double>{0, 0, 1});
  CHECK(file.records.column("line").levels == Labels{"1", "2"});
  CHECK(io::parse_records("run,x\na,1\nb,2\nc,3\nd,4\ne,5\n").row_names == Labels{"run"});
}

TEST_CASE("a missing value names its line and column", "[zones]") {
  const auto read = [](const char* text, const io::RecordsSpec& spec = {}) {
    return io::parse_records(text, spec, "f.csv");
  };
  CHECK_THROWS_WITH(read("x,y\n1,2\n3,\n"), mentions("f.csv:3: column 'y': the cell is empty"));
  CHECK_THROWS_WITH(read("x,y\n1,2\n3,NA\n4,NA\n"), mentions("f.csv:3: column 'y'"));
  CHECK_THROWS_WITH(read("x,y\n1,EU\n3,NA\n"), mentions("f.csv:3: column 'y'") && mentions("missing"));
  CHECK(read("x,y\n1,EU\n3,NA\n", {.categorical = {"y"}}).records.count() == 2);
  CHECK(read("x,y,z\n1,2,\n3,4,\n", {.ignore = {"z"}}).records.count() == 2);
  CHECK_THROWS_WITH(read("x,y\n1,2\n", {.required = {"z"}}), mentions("f.csv:1: unknown column 'z'"));
  CHECK_THROWS_WITH(read("x,y\n"), mentions("no records"));
}

TEST_CASE("a large file reads the same streamed as whole, or is left to the grid", "[zones]") {
  RandomStream random{1};
  std::string text = "id,x,\"kind\",y\r\n";
  for (int i = 0; i < 9000; ++i) {
    text += detail::concat('r', i, ',', random.normal(),
                           i % 3 == 0   ? ",\"a, b\","
                           : i % 3 == 1 ? ",É,"
                                        : ", c,",
                           i % 7, "\r\n");
  }
  const ScratchFolder folder;
  const auto is_streamed = [&](const std::string& all) {
    return detail::record_columns::PlainStream{}.read(folder.write("f.csv", all), {}).has_value();
  };
  for (const auto& [last, is_plain] : {std::pair{"", true},
                                       {"\nr0,1e3,C,2", true},
                                       {"r0, 5,c,\"2\"\n", true},
                                       {"r0,+5,\"c\nd\",2\n", false}}) {
    CHECK(is_streamed(text + last) == is_plain);
    const io::RecordsFile file = io::read_records(folder.path() / "f.csv");
    const Records whole = io::parse_records(text + last).records;
    REQUIRE(file.records.names().labels() == Labels{"x", "kind", "y"});
    for (const RecordColumn& column : whole.columns()) {
      CHECK((file.records.column(column.name).values == column.values &&
             file.records.column(column.name).levels == column.levels));
    }
  }
  CHECK_FALSE(is_streamed(text + "r\xFF,1,c,1\n"));  // It is no UTF-8, and has to be converted.
  for (const char* last :
       {"r0,,c,1\n", "r0,1,,1\n", "r0,1,c\n", "r0,1,c,1,1\n", "r0,nan,c,1\n", "Total,0,c,26995\n"}) {
    CHECK_THROWS_WITH(io::read_records(folder.write("f.csv", text + last)), mentions("f.csv:9002"));
  }
}

TEST_CASE("a large file with a title and decimal commas is streamed", "[zones]") {
  std::string text = "Runs\n\nx;y\n";
  for (int i = 0; i < 30'000; ++i) text += detail::concat(i, ",25;", i % 2, '\n');
  const ScratchFolder folder;
  CHECK(
      detail::record_columns::PlainStream{}.read(folder.write("f.csv", text + "1,234;0\n"), {}).has_value());
  const io::RecordsFile file = io::read_records(folder.path() / "f.csv");
  CHECK(file.records.column("x").values[29'999] == 29'999.25);
  CHECK(file.records.column("x").values.back() == 1.234);
  CHECK((file.layout.header_line == 3 && file.layout.decimal_mark == ','));
  CHECK(io::read_records(folder.write("f.csv", text + "1.234;0\n")).records.column("x").values.back() ==
        1234);
}

TEST_CASE("zones beat PRIM on the Bryant-Lempert data", "[cases]") {
  const char* folder = std::getenv("RANKWISE_CASES");
  REQUIRE(folder != nullptr);
  const Records records =
      io::read_records(std::filesystem::path{folder} / "zones/bryant_lempert_2010.csv").records;
  const Labels& names = records.names().labels();
  const Zones found = find_zones(records, class_probability(records, "Greater than 90%", "1"),
                                 {.inputs = {names.begin() + 2, names.begin() + 11}});
  for (const Interval& goal : {Interval{0.74, 0.8}, Interval{0.55, 1}}) {
    CHECK(std::ranges::any_of(found.zones, [&](const Zone& zone) {
      return zone.in_sample.coverage >= goal.low && zone.in_sample.mean >= goal.high && zone.holds_up;
    }));
  }
}

}  // namespace rankwise::test::records_reader_test
