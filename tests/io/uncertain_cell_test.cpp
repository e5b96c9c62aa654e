#include "rankwise/io/problem_file.hpp"
#include "rankwise/io/table_reader.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::uncertain_cell_test {

std::string cell_in(const std::string& row, char separator = ',') {
  const Table table = io::parse_table(detail::concat("name", separator, "x (max)", separator, "y (min)\nB",
                                                     separator, 1, separator, "2\n", row));
  return table.uncertain(1, 0) != nullptr ? table.uncertain(1, 0)->text() : "a number";
}

TEST_CASE("distributions and lotteries are read as people type them", "[io]") {
  CHECK(cell_in("A,\"normal(11.7, 2.5)\",3") == "normal(11.7, 2.5)");
  CHECK(cell_in("A, Normal (11.700,2.5) ,beta(2, 3)") == "normal(11.7, 2.5)");
  CHECK(cell_in("A;triangular(3; 4,5; 8);1,5", ';') == "triangular(3, 4.5, 8)");
  CHECK(cell_in("A,[3, 5],3") == "uniform(3, 5)");
  CHECK(cell_in("A,25%: $100 | 3/4: $20,3") == "0.25: 100 | 0.75: 20");
  CHECK(cell_in("A;0,250: 1,5 | 0,750: 2;3", ';') == "0.25: 1.5 | 0.75: 2");
  CHECK(cell_in("\"A,beta(1, 2),\",(4),3") == "a number");
}

TEST_CASE("a faulty distribution is refused with its cell", "[io]") {
  CHECK_THROWS_WITH(cell_in("A,normal(1, -2),3"),
                    mentions("table:3: column 'x (max)'") && mentions("standard deviation"));
  CHECK_THROWS_WITH(cell_in("A,normel(1, 2),3"), mentions("did you mean 'normal'"));
  CHECK_THROWS_WITH(cell_in("A;normal(1,5, 0,2);3", ';'), mentions("semicolons"));
  CHECK_THROWS_WITH(cell_in("A;0.5: 1,000 | 0.5: 2;3", ';'), mentions("may be"));
  CHECK_THROWS_WITH(cell_in("A,1:30,3"), mentions("not a finite number"));
}

TEST_CASE("joint draws are paired by their labels", "[io]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,0,1\nB,0,2\n");
  const auto problem = folder.write("p.toml", "table = 't.csv'\ndraws = 'd.csv'\n");
  folder.write("d.csv", "draw,name,x\n1,A,5\n2,A,7\n2,B,3\n1,B,1\n");
  const Table table = io::read_problem(problem).table;
  CHECK(table.uncertain(1, 0)->numbers() == List<double>{1, 3});
  CHECK(table.values()(0, 0) == 6);
  folder.write("d.csv", "name,x\nA,5\nA,7\nB,3\n");
  CHECK_THROWS_WITH(io::read_problem(problem), mentions("d.csv") && mentions("the same draws"));
}

}  // namespace rankwise::test::uncertain_cell_test
