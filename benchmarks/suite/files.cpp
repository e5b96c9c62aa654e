// Reading and writing beside the analysis that they serve.
#include <fstream>
#include <rankwise/core/random.hpp>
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
  std::string page;
  const Timing reporting =
      measure([&](int) { page = io::html_report(problem, {.control = {.threads = 1}}); }, false);
  report("  analyse and report", reporting, {},
         io::concat(io::fixed(reporting.seconds / computing.seconds, 2), " times the analysis; ",
                    page.size() / 1000, " kB"));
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

void time_large_table(const Settings& settings, int digits) {
  constexpr Index rows = 100'000;
  constexpr Index columns = 10;
  RandomStream random{settings.seed};
  std::string text = "name";
  for (Index j = 0; j < columns; ++j) text += detail::concat(",c", j, " (max)");
  for (Index a = 0; a < rows; ++a) {
    text += detail::concat("\na", a);
    for (Index j = 0; j < columns; ++j) (text += ',') += io::brief(100 * random.uniform(), digits);
  }
  report(detail::concat("read a table, ", rows, " x ", columns, ", ", digits, " digits"),
         measure([&](int) { (void)io::parse_table(text); }, false));
}

void run(const Settings& settings) {
  for (const int digits : {2, 6, 17}) time_large_table(settings, digits);
  for (const Index alternatives : {15, 100, 1000}) time_size(settings, alternatives);
}

const Suite suite{"files", run};

}  // namespace rankwise::bench::files
