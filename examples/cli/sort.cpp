#include <rankwise/additive/sorting.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/class_rule_file.hpp>
#include <rankwise/io/sorting_output.hpp>
#include <rankwise/io/sorting_problem.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Sort {
  ProblemArgument problem;
  Common common;
  SortingOptions options;
  std::optional<std::string> prior;
  NameList explained;
  bool odds_only = false;
  bool wants_utadis = false;
  std::optional<double> delta;
  std::optional<std::string> rule_path;
  std::optional<std::string> mean_path;
  io::TextOptions text;

  void add_to(Parser& command) {
    problem.add_to(command);
    auto* precision = command
                          .add_option("--precision", options.odds.precision,
                                      "Sample until no probability's 95% half-width is above this")
                          ->capture_default_str();
    command.add_option("--samples", options.odds.samples, "Draw this many samples instead")
        ->excludes(precision);
    command.add_option("--prior", prior, "In place of the problem file's")->one_of({"uniform", "weights"});
    command.add_flag("--odds-only", odds_only, "Leave out the possible and necessary classes");
    command
        .add_list("--explain", explained, "Say why these rows are in their classes, and what would lift them")
        ->type_name("NAMES");
    command.add_option("--repairs", options.repairs, "Repairs to list if the statements conflict")
        ->capture_default_str();
    command.add_flag("--utadis", wants_utadis, "Also fit the one function of least total error");
    command.add_option("--delta", delta, "The margin of UTADIS, 0.01 by default; implies --utadis");
    command
        .add_output("--save", rule_path, "Save the UTADIS function and its thresholds, for 'rankwise apply'")
        ->type_name("FILE.json");
    command
        .add_output("--save-mean", mean_path,
                    "Save the mean function instead, which suits noisy labels better")
        ->type_name("FILE.json");
    add_top_option(command, text);
    common.add_to(command, io::sorting_table_names());
    common.add_report_to(command);
  }

  int run() {
    const io::ProblemFile file = problem.read();
    options.exact = !odds_only;
    options.odds.seed = common.seed;
    options.odds.prior = io::smaa_options(file).prior;
    if (prior) options.odds.prior = prior == "weights" ? Prior::weights : Prior::uniform;
    options.explained = explained.among(file.table.alternatives().labels());
    if (wants_utadis || delta || rule_path)
      options.utadis = UtadisOptions{delta.value_or(UtadisOptions{}.delta)};
    options.control = common.control();
    const Sorting found = sort_into_classes(io::sorting_problem(file), options);
    if (mean_path && !found.odds) refuse("there is no mean function to save, since none was drawn");
    if (found.utadis)
      save(rule_path, [&](std::ostream& out) { io::write_class_rule(out, found.utadis->rule); });
    if (found.odds) save(mean_path, [&](std::ostream& out) { io::write_class_rule(out, found.odds->mean); });
    const auto write_text = [&](std::ostream& out) {
      io::write_text(out, found, text);
      ProblemArgument::echo(out, file);
    };
    common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                  .text = write_text,
                  .tables = [&] { return io::tables_of(found); },
                  .report = [&] { return io::html_report(found); }});
    return found.inconsistent ? inconsistent : result;
  }
};

const Command<Sort> sort_command{"sort", "Sort alternatives into ordered classes, from examples",
                                 "rankwise sort examples/grants.toml --explain Faro"};

}  // namespace
}  // namespace rankwise::cli
