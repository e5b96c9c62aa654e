#include "rankwise/io/problem_template.hpp"
#include "rankwise/io/problem_writer.hpp"

#include "rankwise/detail/io/read/text_file.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace rankwise::test::problem_template_test {

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

TEST_CASE("a template assumes nothing, and reads back once it is filled in", "[io]") {
  const ScratchFolder folder;
  const auto table = folder.write("the \"offers\".csv",
                                  "Offers, May\n\nfirm;cost (min);\"größe \"\"x\"\" = 1 # \\\";model;notes\n"
                                  "O'Neill;1,5;3;Plus;\nB > C;2,5;4;basic;late\nD;2,5;4;BASIC;\n");
  const io::ProblemTemplate made = io::save_problem_template(table);
  CHECK(made.undirected == Labels{"größe \"x\" = 1 # \\"});
  CHECK(made.unordered == Labels{"model"});
  CHECK(made.ignored == Labels{"notes"});
  CHECK(made.notes.duplicates == List<Labels>{{"B > C", "D"}});
  CHECK(made.notes.dominated.empty());
  CHECK(made.layout.decimal_mark == ',');
  CHECK_THROWS_WITH(io::read_problem(made.path), mentions("direction of 'größe"));

  std::string text = replaced(io::read_file(made.path), "= \"?\"", "= \"max\"");
  CHECK_THROWS_WITH(io::read_problem(folder.write("half.toml", text)), mentions("'model' has no direction"));
  text = replaced(replaced(text, "# model = {", "model = {"), R"("Plus", "basic")", R"("basic", "Plus")");
  const io::ProblemFile problem =
      io::read_problem(folder.write("full.toml", replaced(text, "  # \"", "  \"")));
  CHECK(problem.table.criterion_names().labels() == Labels{"cost", made.undirected[0], "model"});
  CHECK(problem.table.criteria()[0].direction == Direction::minimize);
  CHECK(problem.table.values()(0, 0) == 1.5);
  CHECK(problem.table.values()(0, 2) == 1);
  CHECK(problem.statements.count() == 2);
}

TEST_CASE("a template is written for faulty cells, but not for a file that is no table", "[io]") {
  const ScratchFolder folder;
  const auto draft = [&](const std::string& text) {
    return io::problem_template(folder.write("t.csv", text));
  };
  CHECK_THAT(draft("n,x\nA,1\nB,2 kg\nC,3").fault.value_or(""), mentions("t.csv:3") && mentions("'2 kg'"));
  CHECK_THAT(draft("n;x\nA;1,234\nB;2").fault.value_or(""), mentions("decimal_mark"));
  CHECK(draft("n,x (min),y (max)\nA,1,2\nB,2,1").notes.dominated == Labels{"B"});
  CHECK(draft("n,t (min),t (max)\nA,1,2\nB,2,1").undirected == Labels{"t (min)", "t (max)"});
  const io::ProblemTemplate shuffled = draft("price,notes,size,car\n3,,S,A\n4,new,S,B\n5,,L,C");
  CHECK(shuffled.names == "car");
  CHECK(shuffled.undirected == Labels{"price"});
  CHECK_FALSE(shuffled.fault);
  CHECK_THROWS_WITH(draft("n,x\n"), mentions("t.csv:1") && mentions("no alternatives"));
  CHECK_THROWS_WITH(draft("n\nA\n"), mentions("one column"));
  CHECK_THROWS_WITH(draft("n,x,x\nA,1,2\n"), mentions("duplicate column 'x'"));
}

TEST_CASE("a saved problem reads back whole, and its names are no formulas", "[io]") {
  const ScratchFolder folder;
  Matrix values(2, 3);
  values << 1.234, 0, 0, -5e19, 2, 7;
  io::ProblemFile problem{
      {{minimize("=cost (max)", {.range = Interval{-1e20, 2}, .segments = 3, .shape = Shape::convex}),
        ordinal("alternative", {"-", "o", "+"}), maximize("gain", {.breakpoints = {0, 2.5, 9}})},
       {"@home", "B, \"the\" other"},
       values,
       {{{0, 2}, UncertainValue::lottery({{0.25, 1}, {0.75, 5}})}}}};
  problem.statements.prefer("@home", "B, \"the\" other").certainly().more_important("=cost (max)", "gain");
  problem.model = "piecewise";
  problem.min_margin = 1e-4;
  const auto table = io::save_problem(folder.path() / "p.toml", problem);
  CHECK_THAT(io::read_file(table), mentions("\"'=cost") && mentions("\"'@home\""));

  const io::ProblemFile back = io::read_problem(folder.path() / "p.toml");
  CHECK(back.table.alternatives().labels() == problem.table.alternatives().labels());
  CHECK(back.table.values() == problem.table.values());
  CHECK(back.table.uncertain(0, 2)->text() == "0.25: 1 | 0.75: 5");
  CHECK(back.table.criteria()[0].direction == Direction::minimize);
  CHECK(back.table.criteria()[0].scale.shape == Shape::convex);
  CHECK(back.table.range(0) == Interval{-1e20, 2});
  CHECK(back.table.criteria()[1].scale.ordinal);
  CHECK(back.table.criteria()[2].scale.breakpoints == List<double>{0, 2.5, 9});
  CHECK(back.min_margin == 1e-4);
  REQUIRE(back.statements.count() == 2);
  CHECK(back.statements[0].certain);

  std::filesystem::remove(folder.path() / "p.toml");
  CHECK_THROWS_WITH(io::save_problem(folder.path() / "p.toml", problem),
                    mentions("p.csv") && mentions("exists"));
}

}  // namespace rankwise::test::problem_template_test
