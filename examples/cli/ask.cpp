#include <rankwise/additive/learner.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/interview.hpp>
#include <rankwise/srmp/learner.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Ask {
  ProblemArgument problem;
  Index top = 1;
  bool whole_ranking = false;
  std::optional<int> profiles;
  bool json = false;
  std::uint64_t seed = 1;
  int threads = 1;
  std::vector<std::pair<std::string, std::string>> rename;
  std::vector<std::string> forget;
  std::vector<Index> drop;

  void add_to(Parser& command) {
    problem.add_to(command);
    auto* places =
        command.add_option("--top", top, "Stop once this many places are settled")->capture_default_str();
    command.add_flag("--ranking", whole_ranking, "Go on until the whole ranking is")->excludes(places);
    command.add_option("--profiles", profiles,
                       "Learn an SRMP model with this many profiles, in place of an additive one");
    command.add_flag("--json", json, "Hold the interview on standard error, and print its outcome as JSON");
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
    if (profiles)
      return hold(srmp::Learner{{file.table, file.statements, {.profiles = *profiles}},
                                {.seed = seed, .control = {threads}}});
    return hold(AdditiveLearner{
        io::additive_problem(file),
        {.top = top, .prior = io::smaa_options(file).prior, .seed = seed, .control = {threads}}});
  }

  int mend_answers(const Table& table) const {
    if (json) refuse("--rename, --forget and --drop hold no interview, so there is no outcome for --json");
    io::AnswerEdits edits{drop, forget};
    for (const auto& [old_name, new_name] : rename) edits.rename.push_back({old_name, new_name});
    for (const std::string& change : io::edit_answers(io::answers_path(problem.path), table, edits))
      std::cout << io::printable(change) << ".\n";
    return result;
  }

  template <class Learner>
  int hold(Learner learner) const {
    elicit::Session session{std::move(learner)};
    const auto outcome =
        io::interview(session, std::cin, json ? std::cerr : std::cout, {top, io::answers_path(problem.path)});
    if (json) io::write_json(std::cout, outcome);
    return result;
  }
};

const Command<Ask> ask_command{"ask", "Ask the most telling comparisons until the winner is certain",
                               "rankwise ask examples/cars.toml --top 3"};

}  // namespace
}  // namespace rankwise::cli
