// `pareto` and `evolve`: efficient sets of a table, and of a program's output.
#include <rankwise/io/pareto_output.hpp>
#include <rankwise/zones/evolve.hpp>
#include <rankwise/zones/pareto.hpp>

#include "command.hpp"
#include "pareto_program.hpp"

namespace rankwise::cli {
namespace {

struct SortFronts {
  ProblemArgument problem;
  Common common;
  ParetoOptions options;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_option("--fronts", options.fronts, "Find only so many fronts (default: all)");
    common.add_to(command, Labels{"fronts", "efficient"});
  }

  int run() {
    const io::ProblemFile file = problem.read_without_answers();
    options.control = common.control();
    const ParetoFronts fronts = pareto_sort(file.table, options);
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, file.table, fronts); },
                         .text =
                             [&](std::ostream& out) {
                               io::write_text(out, file.table, fronts);
                               ProblemArgument::echo(out, file);
                             },
                         .tables = [&] { return io::tables_of(file.table, fronts); }});
  }
};

struct Evolve {
  Common common;
  std::string program;
  std::vector<std::tuple<std::string, double, double>> variables;
  NameList integers;
  std::vector<std::pair<std::string, std::string>> objectives;
  DecisionSpace space;
  EvolveOptions options;

  void add_to(Parser& command) {
    command
        .add_option("--program", program,
                    "A shell command that turns each line of variables into a line of objectives")
        ->required();
    command.add_option("--variable", variables, "A variable and its range; repeat it")
        ->type_name("NAME LOW HIGH")
        ->required();
    command.add_list("--integer", integers, "Variables that take whole numbers")->type_name("A,B");
    command.add_option("--objective", objectives, "An objective; repeat it")
        ->type_name("NAME min|max")
        ->required();
    command.add_option("--constraints", space.constraints,
                       "Further numbers on each line, which must be 0 or less");
    command.add_option("--population", options.population, "Decisions in a generation")
        ->capture_default_str();
    command.add_option("--generations", options.generations, "After the first")->capture_default_str();
    common.add_to(command, Labels{"decisions", "efficient"});
  }

  int run() {
    for (const auto& [name, low, high] : variables) space.variables.push_back({name, {low, high}});
    const Names names{"variable", space.variable_names()};
    for (const std::string& name : integers.among(names.labels()))
      space.variables[names.index_of(name)].is_integer = true;
    for (const auto& [name, direction] : objectives) {
      if (direction != "min" && direction != "max") {
        refuse("objective ", io::quote(name), " must be min or max, not ", io::quote(direction));
      }
      space.objectives.push_back(direction == "min" ? minimize(name) : maximize(name));
    }
    options.seed = common.seed;
    options.control = common.control();
    const EvolvedSet found = evolve_in_batches(space, program_function(program), options);
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text = [&](std::ostream& out) { io::write_text(out, found); },
                         .tables = [&] { return io::tables_of(found); }});
  }
};

const Command<SortFronts> pareto_command{"pareto", "Sort alternatives into non-dominated fronts",
                                         "rankwise pareto examples/cars.toml"};
const Command<Evolve> evolve_command{
    "evolve", "Search a program's inputs for its efficient set (NSGA-II)",
    "rankwise evolve --variable x -5 5 --objective near min --objective far min \\\n"
    "    --program \"awk '{ print \\$1 ^ 2, (\\$1 - 2) ^ 2 }'\""};

}  // namespace
}  // namespace rankwise::cli
