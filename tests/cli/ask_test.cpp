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
  CHECK_THAT(run_in(folder, "analyze t.csv").out, mentions("Always first") && mentions("3 statements"));
}

TEST_CASE("ask catches a contradiction when it is given", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  folder.write("t.csv.answers.json", R"({"format": "rankwise-answers", "version": 1, "answers": [
    {"first": "A", "second": "B", "answer": "first"}, {"first": "A", "second": "B", "answer": "indifferent"}]})");
  const CommandRun stale = run_in(folder, "ask t.csv");
  CHECK(stale.status == 2);
  CHECK_THAT(stale.errors, mentions("answer 2 'A ~ B' contradicts") && mentions("'A > B'"));

  // Equal values would make both first, which the rank requirement forbids, so only a strict answer can hold.
  folder.write("u.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\nC,0.5,0.5\n");
  folder.write("p.toml", "table = 'u.csv'\nstatements = ['rank(C) = 2']\n");
  const CommandRun run = run_in(folder, "ask p.toml", "i\n1\n");
  CHECK_THAT(run.out, mentions("not taken") && mentions("'rank(C) = 2'") && mentions("That settles it"));
}

TEST_CASE("ask learns an SRMP model too", "[cli]") {
  const ScratchFolder folder;
  write_problem(folder);
  CHECK(run_in(folder, "ask t.csv --profiles 1 --json", "1\n1\n1\n1\n1\n1\n").json()["leaders"].size() == 1);
  CHECK(run_in(folder, "srmp t.csv --profiles 1 --json").json()["restored"] >= 3);
}

}  // namespace rankwise::test::ask_test
