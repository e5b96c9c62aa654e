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

  void add_to(CLI::App& command) {
    problem.add_to(command);
    auto* places =
        command.add_option("--top", top, "Stop once this many places are settled")->capture_default_str();
    command.add_flag("--ranking", whole_ranking, "Go on until the whole ranking is")->excludes(places);
    command.add_option("--profiles", profiles,
                       "Learn an SRMP model with this many profiles, in place of an additive one");
    command.add_flag("--json", json, "Hold the interview on standard error, and print its outcome as JSON");
    command.add_option("--seed", seed, "Seed of the random draws")->capture_default_str();
    command.add_option("--threads", threads, "Threads to use")->capture_default_str();
  }

  int run() {
    io::ProblemFile file = problem.read();
    file.statements =
        file.statements.first(file.statements.count() - file.answers);  // The interview replays them.
    if (whole_ranking) top = file.table.rows();
    if (profiles)
      return hold(srmp::Learner{{file.table, file.statements, {.profiles = *profiles}},
                                {.seed = seed, .control = {threads}}});
    return hold(AdditiveLearner{
        io::additive_problem(file),
        {.top = top, .prior = io::smaa_options(file).prior, .seed = seed, .control = {threads}}});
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
