#include <rankwise/additive/choice_model.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/prediction_output.hpp>
#include <utility>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Predict {
  ProblemArgument problem;
  std::string tasks_path;
  Common common;
  ChoiceOptions options;
  io::TextOptions text;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_input("TASKS", tasks_path, "Tasks like those of 'choices'; 'chosen' is optional")->required();
    command.add_option("--precision", options.precision, "The error to aim at in the odds")
        ->capture_default_str();
    add_top_option(command, text);
    common.add_to(command, Labels{"prediction"});
  }

  int run() {
    io::ProblemFile file = problem.read();
    const std::optional<Choices> choices = std::exchange(file.choices, {});
    if (!choices)
      refuse(problem.path, ": there are no choices to learn from; add choices = \"FILE.csv\" at the top");
    io::ChoicesSpec spec = file.choices_spec;
    spec.needs_picks = false;
    const io::ChoicesFile tasks = io::read_choices(tasks_path, file.table, spec);
    options.seed = common.seed;
    options.prior = io::smaa_options(file).prior;
    options.control = common.control();
    const CompatibleSet set{io::additive_problem(file)};
    const Prediction found = predict(learn_choices(set, *choices, options), tasks.choices);
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found, tasks); },
                         .text = [&](std::ostream& out) { io::write_text(out, found, tasks, text); },
                         .tables = [&] { return io::tables_of(found, tasks); }});
  }
};

const Command<Predict> predict_command{"predict",
                                       "Give the odds of each option in new tasks, from past choices",
                                       "rankwise predict examples/commute.toml examples/commute_new.csv"};

}  // namespace
}  // namespace rankwise::cli
