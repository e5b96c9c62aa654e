// The parts of `analyze` beside their plain formulations, then the whole through the command line.
#include <fstream>
#include <rankwise/io/wording.hpp>
#include <rankwise/rankwise.hpp>
#include <tuple>

#include "harness.hpp"
#include "oracles/plain_relations.hpp"
#include "oracles/plain_tally.hpp"
#include "problems.hpp"

namespace rankwise::bench::analysis {

/// The baseline is timed on random pairs and scaled to all of them. Those pairs check the answer too.
void time_relations(const std::string& name, const AdditiveProblem& problem) {
  RobustRelations found;
  const Timing timing =
      measure([&](int threads) { found = robust_relations(CompatibleSet{problem}, {{.threads = threads}}); });
  const Index n = problem.alternatives();
  const Index pairs = problem.parameters() > 100 ? 100 : 2000;
  const double sampled = cpu_seconds([&] {
    RandomStream random{1};
    for (Index k = 0; k < pairs; ++k) {
      const Index a = random.below(n);
      const Index b = random.below(n);
      if (oracle::plainly_necessary(problem, a, b) != found.necessary(a, b) ||
          oracle::plainly_possible(problem, a, b) != found.possible(a, b)) {
        throw Error{"the relations differ from the baseline"};
      }
    }
  });
  report("relations " + name, timing, sampled * detail::share(n * (n - 1), pairs),
         io::counted(found.programs_solved, "program"));
}

void run_relations(const Settings& settings) {
  for (const Index n : {20, 200, 500, 1000, 5000}) {
    time_relations(detail::concat(n, " x 10"), oracle::random_problem(settings.seed, n, 10, Linear{}, 20));
  }
  time_relations("500 x 5", oracle::random_problem(settings.seed, 500, 5, Linear{}, 10));
  time_relations("500 x 10, 100 comparisons", oracle::random_problem(settings.seed, 500, 10, Linear{}, 100));
  time_relations("500 x 6, 3 segments",
                 oracle::random_problem(settings.seed, 500, 6, PiecewiseLinear{3}, 20));
  time_relations("100 x 8, general", oracle::random_problem(settings.seed, 100, 8, General{}, 20));
  time_relations("100 x 10, general", oracle::random_problem(settings.seed, 100, 10, General{}, 20));
}

/// The baseline is given its 10,000 draws for free, and only sorts and counts them.
void time_smaa(const std::string& name, const AdditiveProblem& problem) {
  double effective = 0;
  const Timing timing = measure([&](int threads) {
    effective = smaa(CompatibleSet{problem}, {.precision = 0.0098, .control = {.threads = threads}})
                    .effective_samples;
  });
  const RowMatrix values = sample(problem.polytope(0)).points * problem.features().transpose();
  report("smaa " + name, timing, cpu_seconds([&] { oracle::plain_tally(values); }),
         io::fixed(effective, 0) + " effective samples");
  const CompatibleSet set{problem};
  report("  its draws, stored",
         measure([&](int threads) { std::ignore = smaa_draws(set, {.control = {.threads = threads}}); }));
}

void run_smaa(const Settings& settings) {
  time_smaa("15 x 7", oracle::random_problem(settings.seed, 15, 7, Linear{}, 10));
  time_smaa("100 x 10", oracle::random_problem(settings.seed, 100, 10, Linear{}, 20));
  time_smaa("1000 x 10", oracle::random_problem(settings.seed, 1000, 10, Linear{}, 20));
  const auto time_with = [&](const std::string& name, const AdditiveProblem& problem, SmaaOptions options) {
    report("smaa " + name, measure([&](int threads) {
             options.control.threads = threads;
             std::ignore = smaa(CompatibleSet{problem}, options);
           }));
  };
  time_with("100 x 10, general", oracle::random_problem(settings.seed, 100, 10, General{}, 20), {});
  time_with("100 x 10, 4 segments, weights prior",
            oracle::random_problem(settings.seed, 100, 10, PiecewiseLinear{4}, 20),
            {.prior = Prior::weights});
  time_with("100 x 10, indifference 0.02", oracle::random_problem(settings.seed, 100, 10, Linear{}, 20),
            {.indifference = 0.02});
  time_with("10000 x 10, 10 ranks, no pairs", oracle::random_problem(settings.seed, 10'000, 10, Linear{}, 20),
            {.ranks = 10, .pairwise = false});
}

void run_analyze(const Settings& settings) {
  for (const std::string& file : settings.files) {
    report("rankwise analyze " + std::filesystem::path{file}.filename().string(),
           measure_command(settings, {"analyze", file, "--json"}));
  }
  for (const Index n : settings.files.empty() ? List<Index>{15, 100, 1000} : List<Index>{}) {
    const AdditiveProblem problem = oracle::random_problem(settings.seed, n, 10, Linear{}, 20);
    const std::string file = write_problem(settings, problem);
    report(detail::concat("analyze ", n, " x 10"),
           measure([&](int threads) { std::ignore = analyze(problem, {.control = {.threads = threads}}); }));
    report(detail::concat("rankwise analyze ", n, " x 10"), measure_command(settings, {"analyze", file}));
    report(detail::concat("rankwise analyze ", n, " x 10 --json"),
           measure_command(settings, {"analyze", file, "--json"}));
    const AdditiveProblem linear = oracle::random_problem(settings.seed, n, 5, Linear{}, 10);
    const AdditiveProblem interacting{linear.table(), Choquet{}, linear.statements()};
    report(detail::concat("analyze ", n, " x 5, Choquet"), measure([&](int threads) {
             std::ignore = analyze(interacting, {.control = {.threads = threads}});
           }));
    report(detail::concat("rankwise analyze ", n, " x 5, Choquet"),
           measure_command(settings, {"analyze", write_problem(settings, interacting, "model = 'choquet'")}));
  }
}

const Suite relations_suite{"relations", run_relations};
const Suite smaa_suite{"smaa", run_smaa};
const Suite analyze_suite{"analyze", run_analyze};

}  // namespace rankwise::bench::analysis
