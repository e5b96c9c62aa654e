#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/decision_information.hpp>
#include <rankwise/io/decision_samples.hpp>
#include <rankwise/risk/sample_information.hpp>
#include <rankwise/risk/smaa_bridge.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Voi {
  ProblemArgument problem;
  Common common;
  NameList actions, parameters;
  io::SampleColumns columns;
  risk::BlockOptions blocks;
  std::optional<Index> samples;

  void add_to(Parser& command) {
    problem.add_to(command);
    auto* as_draws =
        command
            .add_list("--actions", actions,
                      "Read PROBLEM as a table of draws, with the actions' benefits in these columns")
            ->type_name("A,B");
    command.add_list("--parameters", parameters, "Its columns to value (default: all others)")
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
    common.add_to(command, Labels{"information"});
  }

  template <class Found>
  int print(const Found& found) const {
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text = [&](std::ostream& out) { io::write_text(out, found); },
                         .tables = [&] { return io::tables_of(found); }});
  }

  int run() {
    if (!actions.empty()) {
      if (problem.table) refuse("--table goes with a problem file, not with the draws that --actions names");
      columns.actions = actions.among_columns_of(problem.path);
      columns.parameters = parameters.among_columns_of(problem.path);
      blocks.control = common.control();
      return print(risk::sample_information(io::read_samples(problem.path, columns), blocks));
    }
    const io::ProblemFile file = problem.read();
    const SmaaOptions options =
        io::smaa_options(file, {.samples = samples, .seed = common.seed, .control = common.control()});
    return print(risk::what_to_learn(CompatibleSet{io::additive_problem(file)}, options));
  }
};

const Command<Voi> voi_command{
    "voi",
    "Say whether to ask the decision maker or measure better, or value the parameters of your own draws",
    "rankwise voi examples/pumps.csv\n  rankwise voi draws.csv --actions Usual,Novel"};

}  // namespace
}  // namespace rankwise::cli
