#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/analysis_csv.hpp>
#include <rankwise/io/analysis_json.hpp>
#include <rankwise/io/analysis_text.hpp>
#include <rankwise/io/dot.hpp>
#include <rankwise/io/ranking_csv.hpp>
#include <rankwise/io/ranking_json.hpp>
#include <rankwise/io/report_analysis.hpp>
#include <rankwise/io/sampled_models.hpp>
#include <rankwise/io/smaa_output.hpp>
#include <rankwise/io/valuation_output.hpp>
#include <rankwise/io/xmcda_results.hpp>
#include <rankwise/io/xmcda_writer.hpp>

#include "command.hpp"
#include "sampling_arguments.hpp"

namespace rankwise::cli {
namespace {

struct Analyze {
  ProblemArgument problem;
  Common common;
  SamplingArguments sampling;
  std::vector<std::string> only;
  std::vector<std::string> with;
  NameList compared;
  bool no_pairs = false;
  std::optional<std::string> xmcda;
  AnalysisOptions options;
  io::TextOptions text;

  void add_to(Parser& command) {
    problem.add_to(command);
    command.add_list("--only", only, "Some of " + io::join(Parts::names(), ", "))->type_name("PARTS");
    command.add_list("--with", with, "Parts to add to the default ones")->type_name("PARTS");
    sampling.add_to(command);
    command.add_list("--among", compared, "Have SMAA rank only these alternatives, against each other")
        ->type_name("NAMES");
    command.add_option("--ranks", sampling.options.ranks,
                       "Keep the probabilities of only this many of the best ranks");
    command.add_option(
        "--leaders", sampling.options.leaders,
        "Rank all, but keep the odds of only this many (default: all, or 500 in the text on a long table)");
    command.add_flag("--no-pairs", no_pairs, "Leave out the pairwise winning indices, and so the ranking");
    command.add_option("--top-k", options.top_k, "The k of the top-k acceptability")->capture_default_str();
    command.add_option("--repairs", options.repairs, "Repairs to list if the statements conflict")
        ->capture_default_str();
    command
        .add_option("--effort", options.ranking_effort,
                    "Multiplies the work allowed for proving the ranking optimal")
        ->capture_default_str();
    command.add_output_folder("--xmcda", xmcda, "Also write the results as XMCDA 4 to this folder",
                              io::xmcda_file_names);
    add_top_option(command, text);
    common.add_to(command,
                  [this] { return io::table_names(common.report ? parts().with({"ranges"}) : parts()); });
    common.add_report_to(command);
    common.add_dot_to(command, "the Hasse diagram of the necessary relation");
  }

  Parts parts() const {
    Parts wanted = only.empty() ? Parts{} : Parts::only(only);
    if (no_pairs && only.empty()) wanted.ranking = false;
    if (common.dot) wanted.robust = true;
    return wanted.with(with);
  }

  io::AnalysisReport analysis_of(const io::ProblemFile& file) const {
    if (io::gives_odds_alone(file)) return {io::analyze_odds_alone(file, options)};
    const AdditiveProblem stated = io::additive_problem(file);
    if (file.estimates_errors) require_certain_statements_to_agree(stated);
    return common.report ? io::analyze_for_report(stated, options)
                         : io::AnalysisReport{analyze(stated, options)};
  }

  /// Where errors are estimated, a conflict among the statements that cannot err is bad input.
  static void require_certain_statements_to_agree(const AdditiveProblem& stated) {
    if (const auto conflict = find_conflict(stated.allowing_for_errors()))
      refuse("these statements are marked certain, but cannot all hold:\n  ",
             io::join(conflict->quoted, "\n  "));
  }

  /// Text and reports show a few dozen rows, so a long table need not pay for every pair.
  std::optional<Index> leaders_to_show(const io::ProblemFile& file) const {
    constexpr Index long_table = 2000;
    constexpr Index leaders = 500;
    const bool writes_all = common.json || common.csv || common.xlsx || xmcda;
    if (writes_all || file.table.rows() <= long_table || !options.people.empty() ||
        io::gives_odds_alone(file))
      return std::nullopt;
    return std::max(leaders, 2 * text.top);
  }

  int run() {
    options.parts = parts();
    io::ProblemFile file = problem.read();
    options.choices = std::exchange(file.choices, {});
    options.judges = file.judges;
    options.people = std::exchange(file.people, {});
    options.smaa = sampling.resolved(file, common);
    options.smaa.among = compared.among(file.table.alternatives().labels());
    options.smaa.pairwise = !no_pairs;
    if (!options.smaa.leaders) options.smaa.leaders = leaders_to_show(file);
    options.control = common.control();
    const io::AnalysisReport report = analysis_of(file);
    const Analysis& analysis = report.analysis;
    const io::XmcdaSource source = file.xmcda.value_or(io::XmcdaSource{});
    if (xmcda) files().add_to_folder(*xmcda, io::xmcda_files(analysis, source));
    Forms forms{.json = [&](std::ostream& out) { io::write_json(out, analysis); },
                .text =
                    [&](std::ostream& out) {
                      io::write_text(out, analysis, text);
                      ProblemArgument::echo(out, file);
                    },
                .tables = [&] { return io::tables_of(analysis); },
                .report = [&] { return io::html_report(report); }};
    if (analysis.robust) forms.graph = [&] { return io::to_dot(analysis.robust->necessary); };
    common.print(forms);
    if (common.dot && !analysis.robust) {
      std::cerr << "--dot wrote nothing: conflicting statements give no relation. A file of that name is not "
                   "from this run.\n";
    }
    return analysis.consistent() || analysis.conflict_is_expected ? result : inconsistent;
  }
};

const Command<Analyze> analyze_command{"analyze",
                                       "Rank alternatives, and say what is certain and what is probable",
                                       "rankwise analyze examples/cars.toml --precision 0.005 --json"};

}  // namespace
}  // namespace rankwise::cli
