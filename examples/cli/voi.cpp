#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/decision_information.hpp>
#include <rankwise/io/decision_samples.hpp>
#include <rankwise/io/decision_terms.hpp>

#include "print_result.hpp"

namespace rankwise::cli {
namespace {

struct Voi {
  ProblemArgument problem;
  Common common;
  std::optional<std::string> actions, parameters;
  io::SampleColumns columns;
  risk::BlockOptions blocks;
  std::optional<Index> samples;

  void add_to(CLI::App& command) {
    problem.add_to(command);
    auto* as_draws =
        command
            .add_option("--actions", actions,
                        "Read PROBLEM as a table of draws, with the actions' benefits in these columns")
            ->type_name("A,B");
    command.add_option("--parameters", parameters, "Its columns to value (default: all others)")
        ->type_name("P,Q")
        ->needs(as_draws);
    command.add_flag("--minimize", columns.minimize, "The actions' columns are costs")->needs(as_draws);
    command
        .add_option("--decimal-mark", columns.numbers.decimal_mark,
                    "'.' or ',', where the draws leave it open")
        ->needs(as_draws);
    command
        .add_option("--blocks", blocks.blocks,
                    "Blocks along a parameter (default: the cube root of the draws)")
        ->needs(as_draws);
    command.add_option("--samples", samples, "Draws of the weights and cells (default: 10000)")
        ->excludes(as_draws);
    common.add_to(command);
  }

  int run() {
    if (actions) {
      columns.actions = io::parse_names(*actions);
      if (parameters) columns.parameters = io::parse_names(*parameters);
      blocks.control = common.control();
      return print_result(common, risk::sample_information(io::read_samples(problem.path, columns), blocks));
    }
    const io::ProblemFile file = problem.read();
    const SmaaOptions options =
        io::smaa_options(file, {.samples = samples, .seed = common.seed, .control = common.control()});
    return print_result(common, risk::what_to_learn(CompatibleSet{io::additive_problem(file)}, options));
  }
};

const Command<Voi> voi_command{
    "voi",
    "Say whether to ask the decision maker or measure better, or value the parameters of your own draws",
    "rankwise voi examples/pumps.csv\n  rankwise voi draws.csv --actions Usual,Novel"};

}  // namespace
}  // namespace rankwise::cli
