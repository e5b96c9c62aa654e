#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "cli/program.hpp"
#include "support/catch.hpp"

namespace rankwise::test::ask_test {

void write_problem(const ScratchFolder& folder) {
  folder.write("t.csv", "name,w (max),x (max),y (max),z (max)\nA,1,0,0,0\nB,0,1,0,0\nC,0,0,1,0\nD,0,0,0,1\n");
}

/// Gives `typed` to a running interview, and kills it when it shows `awaited`.
void kill_at(const ScratchFolder& folder, const std::string& typed, const std::string& awaited) {
  folder.write("typed", typed);
  // The pipe stays open, as a terminal would, and the shell prints the interview's process id first.
  const std::string command =
      "cd '" + folder.path().string() +
      "' && mkfifo keys && exec 3<>keys && cat typed >&3 && echo $$ && exec '" RANKWISE_CLI
      "' ask t.csv --ranking <&3";
  FILE* screen = popen(command.c_str(), "r");
  REQUIRE(screen != nullptr);
  std::string shown;
  for (int c = 0; shown.find(awaited) == std::string::npos && (c = std::fgetc(screen)) != EOF;)
    shown += static_cast<char>(c);
  CHECK(kill(std::stoi(shown), SIGKILL) == 0);
  const int status = pclose(screen);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
}

TEST_CASE("a killed interview resumes with nothing lost, and analyze uses its answers", "[cli]") {
  const ScratchFolder folder;
  write_problem(folder);
  kill_at(folder, "1\ns\n2\n", "Question 3");
  const std::string saved = io::read_file(folder.path() / "t.csv.answers.json");
  CHECK(nlohmann::json::parse(saved)["answers"].size() == 3);
  CHECK_THAT(run_in(folder, "analyze t.csv").out, mentions("2 statements"));

  const CommandRun resumed = run_in(folder, "ask t.csv --ranking", "q\n");
  CHECK_THAT(resumed.out, mentions("Resuming after 2 answers") && mentions("Question 3"));
  CHECK(io::read_file(folder.path() / "t.csv.answers.json") == saved);
  CHECK(run_in(folder, "ask t.csv --json", "undo\nundo\nundo\nwhat?\n1\n1\n1\n").json()["settled"] == true);
  CHECK_THAT(run_in(folder, "analyze t.csv").out, mentions("3 statements"));
  CHECK(run_in(folder, "analyze t.csv --json").json().at("verdict").at("certain") == true);
}

TEST_CASE("ask catches a contradiction when it is given", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  folder.write("t.csv.answers.json", R"({"format": "rankwise-answers", "version": 1, "answers": [
    {"first": "A", "second": "B", "answer": "first"}, {"first": "A", "second": "B", "answer": "indifferent"}]})");
  const CommandRun stale = run_in(folder, "ask t.csv");
  CHECK(stale.status == 2);
  CHECK_THAT(stale.errors, mentions("answer 2 'A ~ B' contradicts") && mentions("'A > B'"));
  CHECK_THAT(stale.errors, mentions("rankwise ask t.csv --drop 2"));
  CHECK_THAT(run_in(folder, "ask t.csv --drop 2").out, mentions("Dropped answer 2 'A ~ B'"));
  CHECK(run_in(folder, "ask t.csv --json").json().at("leaders")[0] == "A");

  // Equal values would make both first, which the rank requirement forbids, so only a strict answer can hold.
  folder.write("u.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\nC,0.5,0.5\n");
  folder.write("p.toml", "table = 'u.csv'\nstatements = ['rank(C) = 2']\n");
  const CommandRun run = run_in(folder, "ask p.toml", "i\n1\n");
  CHECK_THAT(run.out, mentions("not taken") && mentions("'rank(C) = 2'") && mentions("That settles it"));
}

TEST_CASE("the commands that a stale answer offers work, and pareto is not blocked by it", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nAsh tree,1,0\nBox,0,1\nC,0.6,0.6\n");
  folder.write("t.csv.answers.json", R"({"format": "rankwise-answers", "version": 1, "answers": [
    {"first": "Ash", "second": "C", "answer": "first"}, {"first": "C", "second": "Gone, too", "answer": "first"}]})");
  for (const std::string command : {"ask", "analyze"}) {
    const CommandRun blocked = run_in(folder, command + " t.csv");
    CHECK(blocked.status == 2);
    CHECK_THAT(blocked.errors, mentions("answer 1 'Ash > C'") &&
                                   mentions("ask t.csv --rename Ash NEW_NAME") &&
                                   mentions("--forget 'Gone, too'"));
  }
  CHECK(run_in(folder, "pareto t.csv").status == 0);
  CHECK(run_in(folder, "ask t.csv --rename Ash 'Ash tree' --forget 'Gone, too'").status == 0);
  const auto outcome = run_in(folder, "ask t.csv --json").json();
  CHECK(outcome.at("answers") == 1);
  CHECK(outcome.at("leaders")[0] == "Ash tree");
}

TEST_CASE("ask calls no winner certain that hangs on another row", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "bid,price (min),quality (max)\nAnn,100,80\nBob,130,82\nCid,200,50\n");
  folder.write("p.toml", "table = 't.csv'\nranges = 'observed'\nstatements = ['w(price) = 40%']\n");
  const CommandRun run = run_in(folder, "ask p.toml --json");
  CHECK_THAT(run.errors, mentions("hangs on Cid") && !mentions("Certain") && !mentions("settles it"));
  CHECK(run.json().at("settled") == false);
  CHECK(run.json().at("hangs_on") == nlohmann::json::array({"Cid"}));

  folder.write("q.toml",
               "table = 't.csv'\nstatements = ['w(price) = 40%']\n[criteria]\n"
               "price = { range = [100, 200] }\nquality = { range = [50, 82] }\n");
  CHECK(run_in(folder, "ask q.toml --json").json().at("settled") == true);
}

TEST_CASE("ask calls no winner certain that an uncertain cell can overturn", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max: 0 to 10),y (max: 0 to 1)\nA,\"[0, 10]\",1\nB,4.9,1\n");
  for (const std::string model : {"", " --profiles 1"}) {
    CAPTURE(model);
    const CommandRun run = run_in(folder, "ask t.csv --json" + model);
    CHECK_THAT(run.errors, !mentions("Certain") && !mentions("settles it"));
    CHECK_THAT(run.errors, mentions("place 1: A, B"));
    if (model.empty()) CHECK_THAT(run.errors, mentions("uncertain cells"));
  }
}

TEST_CASE("an indifferent answer on ordinal levels leaves a problem that every command takes", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,price,quality\nA,100,good\nB,70,fair\nC,50,poor\nD,85,fair\n");
  folder.write("p.toml",
               "table = 't.csv'\n[criteria]\nprice = 'min'\n"
               "quality = { levels = ['poor', 'fair', 'good'], ordinal = true }\n");
  const CommandRun asked = run_in(folder, "ask p.toml --ranking --json", "i\nq\n");
  CHECK(asked.json().at("answers") == 1);
  CHECK(run_in(folder, "analyze p.toml").status == 0);
}

TEST_CASE("ask learns an SRMP model too", "[cli]") {
  const ScratchFolder folder;
  write_problem(folder);
  CHECK(run_in(folder, "ask t.csv --profiles 1 --json", "1\n1\n1\n1\n1\n1\n").json()["leaders"].size() == 1);
  CHECK(run_in(folder, "srmp t.csv --profiles 1 --json").json()["restored"] >= 3);
}

}  // namespace rankwise::test::ask_test
