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
  CHECK(
      run_in(folder, "ask t.csv --certain --json", "undo\nundo\nundo\nwhat?\n1\n1\n1\n").json()["settled"] ==
      true);
  CHECK_THAT(run_in(folder, "analyze t.csv").out, mentions("3 statements"));
}

TEST_CASE("ask --certain catches a contradiction when it is given", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  folder.write("t.csv.answers.json", R"({"format": "rankwise-answers", "version": 1, "answers": [
    {"first": "A", "second": "B", "answer": "first"}, {"first": "A", "second": "B", "answer": "indifferent"}]})");
  const CommandRun stale = run_in(folder, "ask t.csv --certain");
  CHECK(stale.status == 2);
  CHECK_THAT(stale.errors, mentions("answer 2 'A ~ B' contradicts") && mentions("'A > B'"));
  CHECK_THAT(stale.errors, mentions("rankwise ask t.csv --drop 2"));
  CHECK_THAT(run_in(folder, "ask t.csv --drop 2").out, mentions("Dropped answer 2 'A ~ B'"));
  CHECK(run_in(folder, "ask t.csv --certain --json").json().at("leaders")[0] == "A");

  // Equal values would make both first, which the rank requirement forbids, so only a strict answer can hold.
  folder.write("u.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\nC,0.5,0.5\n");
  folder.write("p.toml", "table = 'u.csv'\nstatements = ['rank(C) = 2']\n");
  const CommandRun run = run_in(folder, "ask p.toml --certain", "i\n1\n");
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
  CHECK(outcome.at("leader") == "Ash tree");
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
    CHECK_THAT(run.errors, mentions("place 1: ") && mentions(model.empty() ? "%), " : "A, B"));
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
  CHECK(run_in(folder, "ask t.csv --profiles 1 --json", "1\n1\n1\n1\n1\n1\n1\n1\n1\n")
            .json()["leaders"]
            .size() == 1);
  CHECK(run_in(folder, "srmp t.csv --profiles 1 --json").json()["restored"] >= 3);
}

TEST_CASE("ask takes a contradiction as evidence, and says probable", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,x (max),y (max)\nA,1,0\nB,0,1\n");
  const CommandRun run = run_in(folder, "ask t.csv --json", "1\n2\n2\n2\n2\n");
  CHECK_THAT(run.errors, mentions("here it is again") && mentions("'A > B', was probably a slip") &&
                             mentions("Probable, from first place on: B") && !mentions("Certain"));
  CHECK(run.json().at("settled") == true);
  CHECK(run.json().at("doubted") == nlohmann::json::array({1}));
}

TEST_CASE("a script holds an interview by trade-offs, one call at a time", "[cli]") {
  const ScratchFolder folder;
  folder.write("t.csv", "name,price,comfort,reach\nA,100,good,300\nB,70,fair,420\nC,50,poor,350\n");
  folder.write("p.toml",
               "table = 't.csv'\n[criteria]\nprice = 'min'\nreach = 'max'\n"
               "comfort = { levels = ['poor', 'fair', 'good'], ordinal = true }\n");
  const auto worth = [](const nlohmann::json& side) {
    const nlohmann::json& cells = side.at("cells");
    return (cells[1] == "good"   ? 200
            : cells[1] == "fair" ? 10
                                 : 0) -
           cells[0].get<double>() + cells[2].get<double>() / 20;
  };
  nlohmann::json state = run_in(folder, "ask p.toml --next --tradeoffs --json").json();
  CHECK(state == run_in(folder, "ask p.toml --next --tradeoffs --json").json());
  CHECK_FALSE(std::filesystem::exists(folder.path() / "p.toml.answers.json"));
  while (state.at("done") == false) {
    const nlohmann::json question = state.at("question");
    REQUIRE(question.at("first").at("name").is_null());
    const std::string answer =
        worth(question.at("first")) > worth(question.at("second")) ? "first" : "second";
    state = run_in(folder, "ask p.toml --tradeoffs --json --answer " + answer).json();
  }
  CHECK(state.at("leader") == "A");
  CHECK(state.at("probability") >= 0.95);
  CHECK_THAT(run_in(folder, "ask p.toml --tradeoffs --answer first").errors, mentions("is over"));
  const auto later = run_in(folder, "analyze p.toml --json").json();
  CHECK(std::abs(later.at("smaa").at("rai")[0][0].get<double>() - state.at("probability").get<double>()) <
        0.025);
}

TEST_CASE("an answer goes to the question that was shown, or is refused", "[cli]") {
  const ScratchFolder folder;
  write_problem(folder);
  const auto shown = run_in(folder, "ask t.csv --next --json").json().at("question");
  CHECK(run_in(folder, "ask t.csv --answer maybe").status == 2);
  CHECK(run_in(folder, "ask t.csv --answer second --tradeoffs --seed 9").status == 0);
  const std::string saved = io::read_file(folder.path() / "t.csv.answers.json");
  CHECK(nlohmann::json::parse(saved).at("version") == 1);
  CHECK(nlohmann::json::parse(saved).at("answers")[0].at("second") == shown.at("second").at("name"));

  CHECK(run_in(folder, "ask t.csv", "1\n").status == 0);
  const CommandRun late = run_in(folder, "ask t.csv --answer first");
  CHECK(late.status == 2);
  CHECK_THAT(late.errors, mentions("not saved") && mentions("ask t.csv --next"));
}

TEST_CASE("ask has rows put in classes, and sort counts the answers", "[cli]") {
  const ScratchFolder folder;
  write_problem(folder);
  folder.write("p.toml", "table = 't.csv'\nclasses = ['reject', 'fund']\n");
  const auto first =
      run_in(folder, "ask p.toml --next --json").json().at("question").at("alternative").at("name");
  CHECK_THAT(run_in(folder, "ask p.toml --answer first").errors, mentions("reject, fund or skip"));
  const auto state = run_in(folder, "ask p.toml --answer Fund --json").json();
  CHECK(state.at("question").at("alternative").at("name") != first);
  CHECK(run_in(folder, "ask p.toml --json", "1\ns\n").json().at("answers") == 2);
  const auto sorted = run_in(folder, "sort p.toml --json").json();
  CHECK(sorted.at("assigned")[static_cast<std::size_t>(first.get<std::string>()[0] - 'A')] == "fund");
}

}  // namespace rankwise::test::ask_test
