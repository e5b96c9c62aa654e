// Reading and writing beside the analysis that they serve.
#include <fstream>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/analysis_json.hpp>
#include <rankwise/io/ranking_json.hpp>
#include <rankwise/io/report_analysis.hpp>
#include <rankwise/io/valuation_output.hpp>
#include <rankwise/io/xmcda_writer.hpp>

#include "harness.hpp"
#include "oracles/random_problems.hpp"
#include "problems.hpp"

namespace rankwise::bench::files {

void time_size(const Settings& settings, Index alternatives) {
  const AdditiveProblem problem = oracle::random_problem(settings.seed, alternatives, 10, Linear{}, 20);
  const std::string file = write_problem(settings, problem);
  const std::string xml = settings.path("table.xml");
  const io::AnalysisReport found = io::analyze_for_report(problem);
  const Timing computing = measure([&](int) { (void)analyze(problem, {.control = {.threads = 1}}); }, false);
  report(detail::concat("compute the analysis, ", alternatives, " x 10"), computing);
  const auto beside = [&](const std::string& job, const std::function<void()>& work) {
    const Timing timing = measure([&](int) { work(); }, false);
    report("  " + job, timing, {}, io::percent(timing.seconds / computing.seconds) + " of computing");
  };
  const auto saving = [&](const std::string& job, const std::string& path,
                          const std::function<void(std::ostream&)>& write) {
    beside(job, [&] {
      std::ofstream out{path};
      write(out);
    });
  };
  beside("read the problem", [&] { io::additive_problem(io::read_problem(file)); });
  const Analysis analysis = analyze(problem);
  saving("write its JSON", settings.path("result.json"),
         [&](std::ostream& out) { io::write_json(out, analysis); });
  saving("write its report", settings.path("page.html"),
         [&](std::ostream& out) { out << io::html_report(found); });
  saving("write the table as XMCDA", xml, [&](std::ostream& out) { io::write_xmcda(out, problem.table()); });
  beside("read that XMCDA", [&] { (void)io::read_xmcda({xml}); });

  for (const std::string option : {"csv", "xmcda", "report", "dot"}) {
    const std::string to = settings.path(option == "report" ? "page.html"
                                         : option == "dot"  ? "hasse.dot"
                                                            : option);
    report("  rankwise analyze --" + option, measure_command(settings, {"analyze", file, "--" + option, to}));
  }
  report("  rankwise xmcda",
         measure_command(settings, {"xmcda", file, "--to", xml}, {.threaded = false, .made = xml}));
  report("  rankwise init", measure_command(settings, {"init", settings.path("table.csv")},
                                            {.threaded = false, .made = settings.path("table.toml")}));
}

void run(const Settings& settings) {
  for (const Index alternatives : {15, 100, 1000}) time_size(settings, alternatives);
}

const Suite suite{"files", run};

}  // namespace rankwise::bench::files
