// Problems one step off the plain linear one, each with default options, through the command line and the
// library. Cells are uniform. Statements come from a hidden linear function, with normal noise where asked.
#include <fstream>
#include <rankwise/detail/core/ranking.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/problem_file.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/rankwise.hpp>
#include <rankwise/risk/smaa_bridge.hpp>
#include <rankwise/zones/winning_bridge.hpp>
#include <tuple>

#include "harness.hpp"
#include "problems.hpp"

namespace rankwise::bench::cliffs {

struct Job {
  std::string name;
  std::string command;
  Index rows = 0;
  Index criteria = 0;
  std::string keys = {};
  Index pairs = 15;
  bool is_ranked = false;
  double noise = 0;
  bool has_normal_cells = false;
  List<Index> tops = {};      ///< "In the top k", each said of the alternative of true rank k / 2 + 1.
  Index levels = 100'000;     ///< Few make ties.
  bool is_efficient = false;  ///< Each row adds up to the same, so none dominates.
};

List<Job> jobs() {
  const std::string general = "model = 'general'\n";
  const std::string choquet = "model = 'choquet'\n";
  const std::string piecewise = "model = 'piecewise'\nsegments = 4\n";
  return {{"general-300", "analyze", 300, 6, general},
          {"general-1000", "analyze", 1000, 10, general},
          {"general-ranked", "analyze", 300, 6, general, 0, true},
          {"weights-prior", "analyze", 50, 20, piecewise + "prior = 'weights'\n", 100},
          {"choquet-12", "analyze", 30, 12, choquet},
          {"choquet-20", "analyze", 30, 20, choquet},
          {"normal-cells", "analyze", 1000, 10, {}, 15, false, 0, true},
          {"rank-requirements", "analyze", 200, 6, {}, 10, false, 0, false, {5, 10}},
          {"noisy-pairs", "analyze", 1000, 6, {}, 10'000, false, 0.05},
          {"many-rows", "analyze", 10'000, 10},
          {"voi", "voi", 1000, 10, {}, 15, false, 0, true},
          {"wins", "wins", 50, 20},
          {"srmp-noisy", "srmp", 30, 6, {}, 0, true, 0.1},
          {"utastar", "fit", 5000, 6, piecewise, 0, true, 0.05},
          {"many-statements", "analyze", 1000, 10, {}, 1000},
          {"general-statements", "analyze", 100, 6, general, 40},
          {"uniform-prior", "analyze", 50, 20, piecewise + "prior = 'uniform'\n", 100},
          {"choquet-30", "analyze", 30, 30, choquet},
          {.name = "ties", .command = "analyze", .rows = 1000, .criteria = 6, .pairs = 3, .levels = 3},
          {.name = "efficient", .command = "analyze", .rows = 1000, .criteria = 10, .is_efficient = true}};
}

/// Saves the table and the problem file, and returns the path of that.
std::string write_job(const Settings& settings, const Job& job) {
  RandomStream random{settings.seed};
  Vector weights(job.criteria);
  for (double& weight : weights) weight = random.exponential() + random.exponential();
  Vector values = Vector::Zero(job.rows);
  const auto name = [](Index a) { return detail::concat("a", a); };
  std::ofstream table{settings.path("table.csv")};
  table << "name";
  for (Index j = 0; j < job.criteria; ++j) table << ",c" << j << " (max)";
  for (Index a = 0; a < job.rows; ++a) {
    table << '\n' << name(a);
    Vector scores(job.criteria);
    for (double& score : scores) score = detail::share(random.below(job.levels), job.levels);
    if (job.is_efficient) scores /= scores.sum();
    for (Index j = 0; j < job.criteria; ++j) {
      const double score = scores[j];
      values[a] += score * weights[j] / weights.sum();
      table << (job.has_normal_cells ? ",\"normal(" : ",") << 1000 * score
            << (job.has_normal_cells ? ", 50)\"" : "");
    }
  }
  table << '\n';

  Statements said;
  Vector seen = values;
  for (double& value : seen) value += job.noise * random.normal();
  const List<Index> order = detail::descending_order(seen);
  for (Index k = 1; k < job.rows && job.is_ranked; ++k) said.prefer(name(order[k - 1]), name(order[k]));
  for (Index k = 0; k < job.pairs; ++k) {
    const Index a = random.below(job.rows);
    const Index b = (a + 1 + random.below(job.rows - 1)) % job.rows;
    const bool a_wins = values[a] - values[b] + job.noise * random.normal() > 0;
    if (job.noise > 0 || values[a] != values[b]) said.prefer(name(a_wins ? a : b), name(a_wins ? b : a));
  }
  for (const Index top : job.tops) said.in_top(name(order[top / 2]), top);
  return write_problem_file(settings, "table.csv", said, job.keys);
}

void time_library(const Job& job, const std::string& path) {
  if (job.command == "srmp" || job.command == "fit") return;  // They have suites of their own.
  const io::ProblemFile file = io::read_problem(path);
  time_alone("  through the library", [&] {
    const AdditiveProblem problem = io::additive_problem(file);
    if (job.command == "analyze") std::ignore = analyze(problem, {.smaa = io::smaa_options(file)});
    if (job.command == "voi") std::ignore = risk::what_to_learn(CompatibleSet{problem});
    if (job.command == "wins") std::ignore = winning_weights(CompatibleSet{problem});
  });
}

/// A job that is refused, or does not end as it should, gets a row that says so.
void run_jobs(const Settings& settings, Index scale) {
  for (Job job : jobs()) {
    job.rows *= scale;
    const std::string title = detail::concat(job.name, ": ", job.command, " ", job.rows, " x ", job.criteria);
    const std::string path = write_job(settings, job);
    try {
      const int status = job.command == "analyze" && job.noise > 0 ? 3 : 0;
      report(title, measure_command(settings, {job.command, path}, {.threaded = false, .status = status}));
      time_library(job, path);
    } catch (const Error& error) {
      report(title, {}, {}, error.what());
    }
  }
}

/// How late each command is under a time limit, on each problem that `analyze` is timed on.
void sweep_time_limits(const Settings& settings) {
  for (const Job& job : jobs()) {
    const std::string path = write_job(settings, job);
    const bool conflicts = job.command == "analyze" && job.noise > 0;
    List<Labels> commands{{job.command, path}};
    if (job.command == "analyze")
      commands.push_back({"analyze", path, "--report", settings.path("page.html")});
    if (job.command == "analyze" && !conflicts) commands.push_back({"explain", path, "a1", "a2"});
    for (Labels arguments : commands) {
      const std::string title =
          detail::concat(job.name, ": ", arguments[0], arguments.count() > 2 ? " " + arguments[2] : "");
      arguments.insert(arguments.end(), {"--time-limit", "0.5", "--threads", "1"});
      const Timing timing =
          measure_command(settings, arguments, {.threaded = false, .status = conflicts ? 3 : 0});
      report(title, timing, {}, timing.seconds > 0.5 ? io::fixed(timing.seconds - 0.5, 2) + " s late" : "");
    }
  }
}

const Suite time_limits{"time_limits", sweep_time_limits};
const Suite usual{"cliffs", [](const Settings& settings) { run_jobs(settings, 1); }};
const Suite tenfold{"cliffs_tenfold", [](const Settings& settings) { run_jobs(settings, 10); }};

}  // namespace rankwise::bench::cliffs
