#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/zones_winning.hpp>

#include "print_result.hpp"

namespace rankwise::cli {
namespace {

struct Wins {
  ProblemArgument problem;
  Common common;
  std::vector<std::string> alternatives;
  WinningOptions options;

  void add_to(CLI::App& command) {
    problem.add_to(command);
    command.add_option("ALTERNATIVES", alternatives, "Default: all that are first in some draw");
    command.add_option("--boxes", options.boxes, "The most boxes for each")->capture_default_str();
    command.add_option("--steps", options.steps, "Limits are multiples of 1 / steps")->capture_default_str();
    command.add_option("--samples", options.samples, "Draws that guide the search")->capture_default_str();
    common.add_to(command);
  }

  int run() {
    const io::ProblemFile file = problem.read();
    options.alternatives = alternatives;
    options.seed = common.seed;
    options.control = common.control();
    const WinningWeights found = winning_weights(CompatibleSet{io::additive_problem(file)}, options);
    return print_result(common, found, &file);
  }
};

const Command<Wins> wins_command{"wins", "Find the boxes of weights in which an alternative is first",
                                 "rankwise wins examples/cars.toml Coda"};

}  // namespace
}  // namespace rankwise::cli
