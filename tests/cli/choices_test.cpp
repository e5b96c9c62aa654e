#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::choices_test {

using nlohmann::json;

/// Ann always takes the cheaper of two trips, and Bob the faster.
std::string picks() {
  std::string text = "person,task,chosen,price,time\n";
  for (int task = 0; task < 24; ++task) {
    const std::string start = (task % 2 == 0 ? "Ann," : "Bob,") + std::to_string(task);
    text += start + (task % 2 == 0 ? ",1," : ",0,") + std::to_string(20 + task % 5) + ",100\n";
    text += start + (task % 2 == 0 ? ",0,30," : ",1,30,") + std::to_string(80 + task % 7) + "\n";
  }
  return text;
}

const std::string criteria = "choices = 'c.csv'\n[criteria]\nprice = 'min'\ntime = 'min'\n";

TEST_CASE("analyze ranks for each person who chose, and predict goes row by row", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "trip,price,time\nCheap,20,100\nFast,30,80\n");
  folder.write("c.csv", picks());
  folder.write("p.toml", "table = 't.csv'\n" + criteria);
  json found = run_in(folder, "analyze p.toml --precision 0.03 --json --csv out --report r.html").json();
  CHECK(found["people"]["Ann"]["ranks"] == json{1, 2});
  CHECK(found["people"]["Bob"]["ranks"] == json{2, 1});
  CHECK(found["smaa"]["pwi"][0][1].get<double>() == near(0.5, 0.05));
  CHECK(found["choices"]["trade_offs"].size() == 2);
  CHECK_THAT(io::read_file(folder.path() / "out" / "choice_people_ranks.csv"), mentions("Bob,2,1"));
  CHECK_THAT(io::read_file(folder.path() / "r.html"), mentions("What the choices show"));

  folder.write("n.csv", "person,task,alternative\nAnn,1,Cheap\nBob,1,Cheap\nAnn,1,Fast\nBob,1,Fast\n");
  json foreseen = run_in(folder, "predict p.toml n.csv --precision 0.03 --json").json();
  CHECK(foreseen["probability"][0] > 0.85);
  CHECK(foreseen["probability"][1] < 0.15);
  CHECK_FALSE(foreseen.contains("log_loss"));
  CHECK(run_in(folder, "predict p.toml c.csv --precision 0.03 --json").json()["hit_rate"] == 1);
  folder.write("n.csv", "person,task,alternative\nCy,1,Cheap\nCy,1,Fast\n");
  const CommandRun unknown = run_in(folder, "predict p.toml n.csv --precision 0.1");
  CHECK(unknown.status == 2);
  CHECK_THAT(unknown.errors, mentions("n.csv:2") && mentions("'Cy'"));
  CHECK(run_in(folder, "analyze p.toml --report c.csv").status == 2);
  CHECK_THAT(run_in(folder, "fit p.toml").errors, mentions("choices"));
}

TEST_CASE("choices with cells need no table", "[cli]") {
  const ScratchFolder folder;
  folder.write("c.csv", picks());
  folder.write("p.toml", criteria);
  json found = run_in(folder, "analyze p.toml --precision 0.05 --json").json();
  CHECK(found["alternatives"][0] == "line 2");
  CHECK(found["people"]["Ann"]["weights"][0] > 0.6);
}

TEST_CASE("fit takes votes, and shows no ranges of a single optimum", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "trip,price (min),time (min)\nA,20,100\nB,30,80\n");
  folder.write("p.toml", "table = 't.csv'\nstatements = ['A > B', 'A > B', 'A > B', 'B > A']\n");
  CHECK(run_in(folder, "fit p.toml --json").json()["ranks"] == json{1, 2});
  CHECK_THAT(run_in(folder, "fit p.toml").out, mentions("no ranges") && !mentions("Greatest"));
  CHECK_THAT(run_in(folder, "fit p.toml --tolerance 0.1").out, mentions("Greatest"));
}

}  // namespace rankwise::test::choices_test
