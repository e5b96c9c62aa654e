#include <rankwise/additive/uta.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/class_rule_file.hpp>
#include <rankwise/io/fit_output.hpp>
#include <rankwise/io/report_fit.hpp>
#include <rankwise/io/sorting_output.hpp>
#include <rankwise/io/table_reader.hpp>
#include <rankwise/io/valuation_output.hpp>
#include <rankwise/io/value_function_file.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct FitArguments {
  ProblemArgument problem;
  Common common;
  FitOptions options;
  std::string method = "utastar";
  bool add_segments = false;
  SegmentOptions segments;
  std::optional<std::string> function_path;
  std::optional<std::string> best_tau_path;
  io::TextOptions text;

  void add_to(Parser& command) {
    problem.add_to(command);
    command
        .add_option("--method", method,
                    "Errors of alternatives on one side or on both, or of each comparison")
        ->one_of({"uta", "utastar", "pairs"})
        ->capture_default_str();
    command.add_option("--delta", options.delta, "The least difference in value that > asks for")
        ->capture_default_str();
    command
        .add_option("--tolerance", options.tolerance,
                    "Post-optimality covers total errors within this of the least")
        ->capture_default_str();
    auto* adding =
        command.add_flag("--add-segments", add_segments, "Add segments until Kendall's tau is acceptable");
    command.add_option("--acceptable-tau", segments.acceptable_tau, "For --add-segments")
        ->capture_default_str()
        ->needs(adding);
    command.add_output("--save", function_path, "Save the fitted function, for 'rankwise apply'")
        ->type_name("FILE.json");
    command
        .add_output("--save-best-tau", best_tau_path,
                    "Save the function with the best tau within the tolerance")
        ->type_name("FILE.json");
    add_top_option(command, text);
    common.add_to(command, io::fit_table_names());
    common.add_report_to(command);
  }

  int run() {
    const io::ProblemFile file = problem.read();
    options.method = method == "uta"     ? UtaMethod::uta
                     : method == "pairs" ? UtaMethod::pairs
                                         : UtaMethod::utastar;
    options.control = common.control();
    const AdditiveProblem stated = io::additive_problem(file);
    if (!add_segments) return print(fit(stated, options), file, {});
    if (file.model != "linear" && file.model != "piecewise")
      refuse("the model ", io::quote(file.model), " has no segments to add");
    segments.first = file.model == "linear" ? 1 : file.segments;
    const SegmentedFit found =
        fit_adding_segments(file.table, file.statements, segments, options, stated.options());
    return print(found, file, found.segments);
  }

  int print(const Fit& found, const io::ProblemFile& file, std::optional<int> count) const {
    save(function_path, [&](std::ostream& out) { io::write_value_function(out, found.function); });
    save(best_tau_path, [&](std::ostream& out) { io::write_value_function(out, found.best_tau->function); });
    const auto write_text = [&](std::ostream& out) {
      if (count)
        out << "With " << io::counted(*count, "segment")
            << " for each criterion that gives none of its own.\n";
      io::write_text(out, found, file.table, text);
      ProblemArgument::echo(out, file);
    };
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found, count); },
                         .text = write_text,
                         .tables = [&] { return io::tables_of(found); },
                         .report = [&] { return io::html_report(found, file.table, file.statements); }});
  }
};

struct ApplyArguments {
  std::string function_path;
  std::string table_path;
  NameList ignore;
  Common common;
  io::TextOptions text;

  void add_to(Parser& command) {
    command.add_input("FUNCTION", function_path, "A file that 'rankwise fit --save' wrote")->required();
    command.add_input("TABLE", table_path, "The alternatives to rank")->required();
    command.add_list("--ignore", ignore, "Columns that are not criteria");
    add_top_option(command, text);
    Labels tables = io::valuation_table_names("ranking");
    tables.insert(tables.end(), {"classes", "classes_thresholds"});
    common.add_to(command, tables);
  }

  int run() const {
    const ValueFunction<> function = io::load_value_function(function_path);
    io::TableSpec spec = io::table_spec_of(function);
    spec.ignore = ignore.among_columns_of(table_path);
    const Table table = io::read_table(table_path, spec);
    if (const auto rule = io::find_class_rule(function_path)) {
      const Classification sorted = rule->classify(table);
      return common.print({.json = [&](std::ostream& out) { io::write_json(out, sorted); },
                           .text = [&](std::ostream& out) { io::write_text(out, sorted, text); },
                           .tables = [&] { return io::tables_of(sorted); }});
    }
    const Valuation found{function, table};
    return common.print({.json = [&](std::ostream& out) { io::write_json(out, found); },
                         .text = [&](std::ostream& out) { io::write_text(out, found, table, text); },
                         .tables = [&] { return io::tables_of(found, "ranking"); }});
  }
};

const Command<FitArguments> fit_command{"fit", "Fit one value function to the comparisons, by UTA or UTASTAR",
                                        "rankwise fit examples/cars.toml --delta 0.05 --save function.json"};
const Command<ApplyArguments> apply_command{"apply", "Rank new alternatives with a saved value function",
                                            "rankwise apply function.json examples/cars.csv --ignore notes"};

}  // namespace
}  // namespace rankwise::cli
