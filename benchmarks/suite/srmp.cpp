// SRMP: the fast learner beside the MIP on GLPK, then noisy answers, the robust relations and an interview.
#include <ctime>
#include <rankwise/elicit/simulated.hpp>
#include <rankwise/io/text_table.hpp>
#include <rankwise/srmp/analysis.hpp>
#include <rankwise/srmp/learner.hpp>

#include "harness.hpp"
#include "oracles/srmp_instances.hpp"
#include "problems.hpp"

namespace rankwise::bench::srmp_suite {

using oracle::SrmpSize;

std::string name_of(SrmpSize size) {
  return detail::concat('(', size.criteria, ',', size.profiles, ',', size.pairs, ')',
                        size.tied ? " tied" : "",
                        size.flips > 0 ? detail::concat(", ", size.flips, " flipped") : "");
}

template <class Work>
double seconds_once(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The median of fresh instances. The MIP gets the first of them, and a capped run counts as the time it had.
void time_learning(const Settings& settings, SrmpSize size, std::uint64_t instances, bool with_mip) {
  List<double> times;
  for (std::uint64_t i = 0; i < instances; ++i) {
    const srmp::Problem problem = oracle::srmp_problem(settings.seed + i, size);
    times.push_back(seconds_once([&] {
      if (srmp::learn(problem).consistent != true) throw Error{"a hidden model's answers were not restored"};
    }));
  }
  std::ranges::sort(times);
  std::string note =
      detail::concat("median of ", instances, "; mean ",
                     io::brief(std::reduce(times.begin(), times.end()) / static_cast<double>(instances), 2),
                     " s, worst ", io::brief(times.back(), 2), " s");
  std::optional<double> baseline;
  if (with_mip) {
    const double mip_cap = std::clamp(2000 * times[times.count() / 2], 1.0, 20.0);
    const srmp::Problem problem = oracle::srmp_problem(settings.seed, size);
    baseline = seconds_once([&] {
      if (!srmp::learn_by_mip(problem, {.control = {.time_limit = mip_cap}}).model) note += "; MIP capped";
    });
  }
  report("srmp " + name_of(size), {times[times.count() / 2]}, baseline, note);
}

void time_command(const Settings& settings, SrmpSize size) {
  const srmp::Problem problem = oracle::srmp_problem(settings.seed, size);
  Labels header;
  for (const Criterion& criterion : problem.table().criteria()) header.push_back(criterion.name + " (max)");
  const Table& table = problem.table();
  const io::LabelledTable cells{"srmp", "name", table.alternatives().labels(), header,
                                [&](Index a, Index j) { return table.values()(a, j); }};
  io::write_file(settings.scratch / "srmp.csv", [&](std::ostream& out) { io::write_csv(out, cells); });
  const std::string path = write_problem_file(settings, "srmp.csv", problem.statements(), {});
  const std::string profiles = detail::concat("--profiles=", size.profiles);
  const std::string model = settings.path("model.json");
  report("rankwise srmp " + name_of(size),
         measure_command(settings, {"srmp", path, "--json", profiles, "--save", model}));
  report("  --model", measure_command(settings, {"srmp", path, "--model", model}));
  report("  --centred", measure_command(settings, {"srmp", path, profiles, "--centred"}));
  report("  --closest", measure_command(settings, {"srmp", path, profiles, "--closest", model}));
  report("  --report",
         measure_command(settings, {"srmp", path, profiles, "--report", settings.path("page.html")}));
  if (size.pairs > 100) return;
  report("  --fewest", measure_command(settings, {"srmp", path, profiles, "--fewest"}));
  report("  --robust", measure_command(settings, {"srmp", path, profiles, "--robust"}));
}

void time_interview(const Settings& settings, SrmpSize size, Index alternatives) {
  RandomStream random{settings.seed};
  const Table table = oracle::srmp_table(random, alternatives, size.criteria, 1000);
  const elicit::SimulatedDecisionMaker answer{
      oracle::srmp_model(random, table.criteria(), size.profiles, 1000).rank(table).ranks};
  elicit::Session session{srmp::Learner{{table, {}, {size.profiles}}}};
  Index asked = 0;
  const double seconds = seconds_once([&] {
    asked = elicit::interview(session, elicit::SimulatedDecisionMaker{answer},
                              [&] { return session.history().count() == size.pairs; });
  });
  report(detail::concat("srmp question, ", alternatives, " x ", size.criteria),
         {seconds / static_cast<double>(std::max<Index>(asked, 1))}, {}, detail::concat("mean of ", asked));
}

void run(const Settings& settings) {
  for (const SrmpSize size :
       List<SrmpSize>{{3, 2, 100}, {5, 3, 200}, {5, 3, 200, true}, {7, 3, 300}, {7, 3, 300, true}})
    time_learning(settings, size, 41, true);
  for (const SrmpSize size : List<SrmpSize>{{7, 3, 3000}, {11, 4, 500}})
    time_learning(settings, size, 9, false);
}

void run_analysis(const Settings& settings) {
  for (const SrmpSize size : List<SrmpSize>{{3, 2, 100, false, 10}, {5, 2, 100, false, 5}}) {
    const srmp::Problem problem = oracle::srmp_problem(settings.seed, size);
    std::string bounds;
    const double seconds = seconds_once([&] {
      const srmp::Fit fit = srmp::learn(problem);
      bounds = detail::concat(fit.restored, " restored, of at most ", fit.upper_bound);
    });
    report("srmp " + name_of(size), {seconds}, {}, bounds);
  }
  for (const SrmpSize size : List<SrmpSize>{{3, 2, 10}, {5, 2, 25}, {3, 2, 100}}) {
    const srmp::Problem problem = oracle::srmp_problem(settings.seed, size);
    report("robust srmp " + name_of(size), {seconds_once([&] { (void)srmp::robust(problem); })}, {},
           io::counted(problem.table().rows(), "alternative"));
  }
  time_interview(settings, {3, 2, 15}, 20);
  time_interview(settings, {6, 2, 30}, 200);
  for (const SrmpSize size : List<SrmpSize>{{3, 2, 100}, {7, 3, 300}, {11, 4, 500}})
    time_command(settings, size);
}

const Suite suite{"srmp", run};
const Suite analysis_suite{"srmp_analysis", run_analysis};

}  // namespace rankwise::bench::srmp_suite
