#include <rankwise/additive/class_interviewer.hpp>
#include <rankwise/additive/interviewer.hpp>
#include <rankwise/additive/learner.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/interview.hpp>
#include <rankwise/io/sorting_problem.hpp>
#include <rankwise/srmp/interviewer.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

/// Enough to choose a row, and quick enough for a dialogue.
constexpr double class_precision = 0.03;

struct Ask {
  ProblemArgument problem;
  Index top = 1;
  bool whole_ranking = false;
  double confidence = InterviewerOptions{}.confidence;
  std::optional<Index> most_questions;
  bool tradeoffs = false;
  bool pairs = false;
  bool until_certain = false;
  bool next = false;
  std::optional<std::string> answer;
  std::optional<int> profiles;
  double time_limit = infinity;
  bool json = false;
  std::uint64_t seed = 1;
  int threads = 1;
  std::vector<std::pair<std::string, std::string>> rename;
  std::vector<std::string> forget;
  std::vector<Index> drop;

  void add_to(Parser& command) {
    problem.add_to(command);
    auto* places = command.add_option("--top", top, "Find this many places")->capture_default_str();
    command.add_flag("--ranking", whole_ranking, "Find the whole ranking")->excludes(places);
    auto* odds = command.add_option("--confidence", confidence, "Stop once those places are this probable")
                     ->capture_default_str();
    auto* most = command.add_option("--max-questions", most_questions,
                                    "Stop after this many at the latest (default: 60 for each place)");
    auto* made_up = command.add_flag("--tradeoffs", tradeoffs,
                                     "Ask about made-up alternatives that differ on two criteria");
    command.add_flag("--pairs", pairs, "Compare rows, even if the problem has classes to put them in")
        ->excludes(made_up);
    auto* shown = command.add_flag("--next", next, "Print the pending question, and exit");
    auto* given = command.add_option("--answer", answer, "Save the answer to it, then do as --next")
                      ->type_name("first|second|indifferent|skip|CLASS");
    command
        .add_flag("--certain", until_certain, "Take every answer as true, and go on until no doubt is left")
        ->excludes(odds, most, made_up, shown, given);
    command
        .add_option("--profiles", profiles,
                    "Learn an SRMP model with this many profiles, in place of an additive one")
        ->excludes(odds, most, made_up);
    command.add_flag("--json", json, "Print JSON. A dialogue is then held on standard error");
    command.add_option("--time-limit", time_limit, "Take no longer than this to choose each question")
        ->type_name("SECONDS");
    command.add_option("--seed", seed, "Seed of the random draws")->capture_default_str();
    command.add_option("--threads", threads, "Threads to use")->capture_default_str();
    command
        .add_repeated("--rename", rename, "Ask nothing, but give a renamed row's saved answers its new name")
        ->type_name("OLD NEW");
    command.add_repeated("--forget", forget, "Ask nothing, but drop the saved answers that name this row")
        ->type_name("NAME");
    command.add_list("--drop", drop, "Ask nothing, but drop the saved answers with these numbers")
        ->type_name("NUMBERS");
  }

  int run() {
    // The interview replays the saved answers itself.
    const io::ProblemFile file = problem.read_without_answers();
    if (!rename.empty() || !forget.empty() || !drop.empty()) return mend_answers(file.table);
    if (whole_ranking) top = file.table.rows();
    const Control control{threads, time_limit};
    if (profiles) {
      const srmp::Problem stated{file.table, file.statements, {.profiles = *profiles}};
      if (until_certain) return hold_until_certain(srmp::Learner{stated, {.seed = seed, .control = control}});
      return hold(srmp::Interviewer{stated, top, {.seed = seed, .control = control}});
    }
    const std::optional<Prior> prior = io::smaa_options(file).prior;
    if (!file.classes.empty() && !pairs && !tradeoffs && !until_certain) {
      if (top != 1) refuse("a problem with classes is asked for those; add --pairs to find places");
      return hold(ClassInterviewer{io::sorting_problem(file),
                                   {.confidence = confidence,
                                    .most_questions = most_questions,
                                    .odds = {.precision = class_precision, .seed = seed, .prior = prior},
                                    .control = control}});
    }
    const AdditiveProblem stated = io::additive_problem(file);
    if (until_certain)
      return hold_until_certain(
          AdditiveLearner{stated, {.top = top, .prior = prior, .seed = seed, .control = control}});
    return hold(AdditiveInterviewer{stated,
                                    {.top = top,
                                     .confidence = confidence,
                                     .tradeoffs = tradeoffs,
                                     .most_questions = most_questions,
                                     .prior = prior,
                                     .seed = seed,
                                     .control = control}});
  }

  int mend_answers(const Table& table) const {
    if (json) refuse("--rename, --forget and --drop hold no interview, so there is no outcome for --json");
    if (next || answer) refuse("--rename, --forget and --drop ask nothing, so leave out --next and --answer");
    io::AnswerEdits edits{drop, forget};
    for (const auto& [old_name, new_name] : rename) edits.rename.push_back({old_name, new_name});
    for (const std::string& change : io::edit_answers(io::answers_path(problem.path), table, edits))
      std::cout << io::printable(change) << ".\n";
    return result;
  }

  int hold(elicit::Interviewer&& interviewer) const {
    const std::filesystem::path saved = io::answers_path(problem.path);
    if (!next && !answer) {
      const io::InterviewState state =
          io::interview(interviewer, std::cin, json ? std::cerr : std::cout, saved);
      if (json) io::write_json(std::cout, state);
      return result;
    }
    const io::InterviewState state =
        answer ? io::answer_question(interviewer, saved, *answer) : io::pose_question(interviewer, saved);
    json ? io::write_json(std::cout, state) : io::write_text(std::cout, state);
    return result;
  }

  template <class Learner>
  int hold_until_certain(Learner learner) const {
    elicit::Session session{std::move(learner)};
    const auto outcome =
        io::interview(session, std::cin, json ? std::cerr : std::cout, {top, io::answers_path(problem.path)});
    if (json) io::write_json(std::cout, outcome);
    return result;
  }
};

const Command<Ask> ask_command{"ask", "Ask the most telling questions until the winner is clear",
                               "rankwise ask examples/cars.toml --top 3"};

}  // namespace
}  // namespace rankwise::cli
