#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/zones_winning.hpp>
#include <rankwise/zones/winning_bridge.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Wins {
  ProblemArgument problem;
  Common common;
  std::vector<std::string> alternatives;
  WinningOptions options;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_option("ALTERNATIVES", alternatives, "Default: all that are first in some draw");
    command.add_option("--boxes", options.boxes, "The most regions of weights for each")
        ->capture_default_str();
    command.add_option("--steps", options.steps, "Limits are multiples of 1 / steps")->capture_default_str();
    command.add_option("--samples", options.samples, "Draws that guide the search")->capture_default_str();
    common.add_to(command, Labels{"rules", "limits", "figures"});
  }

  int run() {
    const io::ProblemFile file = problem.read();
    options.alternatives = alternatives;
    options.prior = io::smaa_options(file).prior;
    options.seed = common.seed;
    options.control = common.control();
    const WinningWeights found = winning_weights(CompatibleSet{io::additive_problem(file)}, options);
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text =
                             [&](std::ostream& out) {
                               io::write_text(out, found);
                               ProblemArgument::echo(out, file);
                             },
                         .tables = [&] { return io::tables_of(found); }});
  }
};

const Command<Wins> wins_command{"wins", "Find the boxes of weights in which an alternative is first",
                                 "rankwise wins examples/cars.toml Coda"};

}  // namespace
}  // namespace rankwise::cli
