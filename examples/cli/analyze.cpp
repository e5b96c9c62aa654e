#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/analysis_csv.hpp>
#include <rankwise/io/analysis_json.hpp>
#include <rankwise/io/analysis_text.hpp>

#include "command.hpp"

namespace rankwise::cli {
namespace {

struct Analyze {
  ProblemArgument problem;
  Common common;
  std::vector<std::string> only;
  AnalysisOptions options;
  io::TextOptions text;

  void add_to(CLI::App& command) {
    problem.add_to(command);
    command.add_option("--only", only, "Some of representative, robust, smaa, ranking")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("PARTS");
    auto* precision = command
                          .add_option("--precision", options.smaa.precision,
                                      "Sample until no probability's 95% half-width is above this")
                          ->capture_default_str();
    command.add_option("--samples", options.smaa.samples, "Draw this many samples instead")
        ->excludes(precision);
    command
        .add_option("--effort", options.ranking_effort,
                    "Multiplies the work allowed for proving the ranking optimal")
        ->capture_default_str();
    command.add_option("--top", text.top, "Alternatives to list in text")
        ->capture_default_str()
        ->check(CLI::PositiveNumber);
    common.add_to(command);
  }

  int run() {
    if (!only.empty()) options.parts = Parts::only(only);
    const io::ProblemFile file = problem.read();
    options.smaa.seed = common.seed;
    options.control = common.control();
    const Analysis analysis = analyze(io::additive_problem(file), options);
    common.emit([&](std::ostream& out) { io::write_json(out, analysis); },
                [&](std::ostream& out) {
                  io::write_text(out, analysis, text);
                  ProblemArgument::echo(out, file);
                },
                [&](const std::string& folder) { io::write_csv(folder, analysis); });
    return analysis.consistent() ? result : inconsistent;
  }
};

const Command<Analyze> analyze_command{"analyze",
                                       "Rank alternatives, and say what is certain and what is probable",
                                       "rankwise analyze examples/cars.toml --precision 0.005 --json"};

}  // namespace
}  // namespace rankwise::cli
