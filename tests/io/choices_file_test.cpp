#include "rankwise/io/choices_file.hpp"

#include "rankwise/detail/io/read/choice_options.hpp"
#include "support/catch.hpp"

namespace rankwise::test::choices_file_test {

io::ChoicesFile parsed(const std::string& text, const io::ChoicesSpec& spec = {}) {
  const Table trips{{minimize("price", {.range = Interval{0, 50}}), ordinal("seat", {"poor", "good"})},
                    {{"Bus", {2, 0}}, {"Taxi", {12, 1}}}};
  return io::parse_choices(text, trips, spec, "t.csv");
}

TEST_CASE("a task is the rows of one person and one name, wherever they stand", "[io]") {
  const io::ChoicesFile file = parsed(
      "Survey\n\nseat;Task;Person;Chosen;price (min);age\n"
      "good;1;Ann;FALSE;2,5;30\npoor;1;Bob;1;3;40\npoor;1;Ann;TRUE;1;30\ngood;1;Bob;;9;40\n");
  REQUIRE(file.choices.tasks.count() == 2);
  const ChoiceTask& ann = file.choices.tasks[0];
  CHECK(ann.person == "Ann");
  CHECK(ann.chosen == 1);
  CHECK(ann.options[0].values == List<double>{2.5, 1});
  CHECK(file.rows[2].task == 0);
  CHECK(file.rows[2].option == 1);
  CHECK(file.rows[2].line == 6);
  CHECK(parsed("task,alternative,chosen\n1,bus,0\n1,Taxi,1\n").choices.tasks[0].options[0].name == "Bus");
  CHECK_FALSE(parsed("task,alternative\n1,Bus\n1,Taxi\n", {.needs_picks = false}).choices.tasks[0].chosen);
}

TEST_CASE("faulty choices are refused with their line", "[io]") {
  const std::string head = "person,task,alternative,chosen\nAnn,1,Bus,1\nAnn,1,Taxi,0\n";
  CHECK_THROWS_WITH(parsed(head + "Ann,2,Bus,0\nAnn,2,Taxi,0\n"),
                    mentions("t.csv:4") && mentions("no chosen"));
  CHECK_THROWS_WITH(parsed(head + "Ann,2,Bus,1\nAnn,2,Taxi,1\n"),
                    mentions("t.csv:5") && mentions("two chosen"));
  CHECK_THROWS_WITH(parsed(head + "Ann,2,Bus,1\nAnn,2,Taxy,0\n"), mentions("t.csv:5") && mentions("'Taxi'"));
  CHECK_THROWS_WITH(parsed(head + "Ann,2,Bus,1\nAnn,2,Bus,0\n"), mentions("t.csv:5") && mentions("already"));
  CHECK_THROWS_WITH(parsed(head + "Ann,2,Bus,1\n"), mentions("t.csv:4") && mentions("one option"));
  CHECK_THROWS_WITH(parsed(head + "Ann,2,Bus,2\n"), mentions("t.csv:4") && mentions("neither 1"));
  CHECK_THROWS_WITH(parsed(head + ",2,Bus,1\n"), mentions("t.csv:4") && mentions("'person'"));
  CHECK_THROWS_WITH(parsed("id,task,alternative,chosen\n7,1,Bus,1\n7,1,Taxi,0\n"),
                    mentions("'id'") && mentions("'person'"));
  CHECK_THROWS_WITH(parsed("task,chosen,price\n1,1,2\n1,0,3\n"), mentions("t.csv:1") && mentions("'seat'"));
  CHECK_THROWS_WITH(parsed("task,chosen,price,seat\n1,1,2,good\n1,0,60,poor\n"), mentions("t.csv:3"));
  CHECK_THROWS_WITH(parsed("task,alternative\n1,Bus\n1,Taxi\n"), mentions("'chosen'"));
}

TEST_CASE("the table of a file's options keeps the commonest, and the whole ranges", "[io]") {
  std::string text = "task,chosen,price (min),speed (max)\n";
  for (int task = 0; task < 200; ++task)
    text += detail::concat(task, ",1,", 10 + task, ",5\n", task, ",0,100,", task == 150 ? 9 : 7, '\n');
  const Table table = io::table_of(detail::cells_of_options(text, {}, "t.csv"));
  CHECK(table.rows() == 52);
  CHECK(table.range(0) == Interval{10, 209});
  CHECK(table.range(1) == Interval{5, 9});
  CHECK(table.values()(table.alternatives().index_of("line 303"), 1) == 9);
  CHECK_THROWS_WITH(detail::cells_of_options(text + "200,1,cheap,5\n", {}, "t.csv"), mentions("t.csv:402"));
}

}  // namespace rankwise::test::choices_file_test
