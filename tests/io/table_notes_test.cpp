#include "rankwise/io/table_notes.hpp"

#include "rankwise/io/table_reader.hpp"
#include "support/catch.hpp"

namespace rankwise::test::table_notes_test {

TEST_CASE("table notes agree with a comparison of all pairs", "[io]") {
  RandomStream random{3};
  for (const Index rows : {1, 2, 9, 40, 1100}) {
    const List<Criterion> criteria{minimize("p"), maximize("q"), maximize("r"), minimize("s")};
    List<Alternative> all;
    for (Index a = 0; a < rows; ++a) {
      all.push_back({detail::concat('a', a), {}});
      for (Index j = 0; j < 4; ++j) all.back().values.push_back(std::floor(random.uniform(0, 3)));
    }
    Labels dominated;
    List<Labels> duplicates;
    for (const Alternative& one : all) {
      const List<double>& x = one.values;
      Labels equal;
      bool is_dominated = false;
      for (const auto& [name, y] : all) {
        if (x == y) equal.push_back(name);
        is_dominated |= x != y && y[0] <= x[0] && y[1] >= x[1] && y[2] >= x[2] && y[3] <= x[3];
      }
      if (is_dominated) dominated.push_back(one.name);
      if (equal.count() > 1 && equal[0] == one.name) duplicates.push_back(equal);
    }
    const io::TableNotes notes = io::table_notes(Table{criteria, all});
    CHECK(notes.dominated == dominated);
    CHECK(notes.duplicates == duplicates);
  }
}

TEST_CASE("table notes never take an uncertain cell for its mean", "[io]") {
  const io::TableNotes notes =
      io::table_notes(io::parse_table("n;x (max);y (max)\nA;5;1\nB;[4, 6];1\nC;[4, 6];1\nD;[0, 10];1\nE;0.5: "
                                      "0 | 0.5: 8;1\nF;4.5;1\nG;[5, 5];1"));
  CHECK(io::describe(notes) ==
        "Constant, so uninformative: y.\nDuplicate rows: A, G.\nDuplicate rows: B, C.\n"
        "Dominated by another row: F (rows with uncertain cells were not compared).\n");
}

TEST_CASE("a stopped search calls no row dominated", "[io]") {
  const Table table = io::parse_table("n,x (max),y (max)\nA,1,2\nB,2,1\nC,0,0");
  const io::TableNotes notes =
      io::table_notes(table, {.control = {.progress = [](const Progress&) { return false; }}});
  CHECK(notes.stopped == Stopped::callback);
  CHECK(notes.dominated.empty());
}

TEST_CASE("numbers within uncertain cells follow the table's decimal mark", "[io]") {
  const auto first = [](const std::string& rows) {
    return io::parse_table("n;x (max);y (max)\n" + rows).values()(0, 0);
  };
  CHECK(first("A;0.5: 1.250 | 0.5: 3;2.5") == 2.125);
  CHECK(first("A;0,5: 1.250 | 0,5: 50;2,5") == 650);
  CHECK(first("A;[10%, 20%];2") == 15);
  CHECK_THROWS_WITH(first("A;[1.200, 1.500];2,5"), mentions("may be 1.2 or 1200"));
  CHECK_THROWS_WITH(first("A;normal(250, 10%);2"), mentions("mixes percentages"));
}

TEST_CASE("duplicate rows are found among many, and -0 equals 0", "[io]") {
  std::string text = "n,x (max),y (max)\nzero,0,7";
  for (Index a = 1; a < 3000; ++a) text += detail::concat("\na", a, ',', a % 2990, ',', a % 2990 % 7);
  const List<Labels> groups = io::table_notes(io::parse_table(text + "\nminus,-0,7")).duplicates;
  List<Labels> expected{{"zero", "minus"}};
  for (Index a = 1; a < 10; ++a) expected.push_back({detail::concat('a', a), detail::concat('a', a + 2990)});
  CHECK(groups == expected);
}

}  // namespace rankwise::test::table_notes_test
