// Least effective samples per second, with rounding and burn-in counted in the time.
#include <fstream>
#include <rankwise/detail/core/ranking.hpp>
#include <rankwise/io/text_table.hpp>
#include <rankwise/rankwise.hpp>

#include "harness.hpp"
#include "oracles/random_problems.hpp"
#include "oracles/two_modes.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::bench::sampling {

/// "rows dimension", then each row's coefficients and its limit.
Polytope read_polytope(const std::string& path) {
  std::ifstream file{path};
  Index rows = 0;
  Index dimension = 0;
  file >> rows >> dimension;
  RowMatrix both(std::max<Index>(rows, 0), std::max<Index>(dimension, 0) + 1);
  for (Index k = 0; k < both.size(); ++k) file >> both.data()[k];
  if (!file) detail::refuse(path, ": this is not a polytope");
  return {both.leftCols(dimension), both.col(dimension)};
}

/// The weights that reproduce a complete ranking: a thin set.
Polytope fully_ranked(std::uint64_t seed) {
  RandomStream random{seed};
  const Table table = oracle::random_table(random, 15, 7);
  Labels best_first;
  for (const Index a : detail::descending_order(table.values() * oracle::random_simplex_point(random, 7))) {
    best_first.push_back(table.alternatives()[a]);
  }
  return AdditiveProblem{table, Linear{}, Statements{}.chain(best_first)}.polytope(0);
}

void time_polytope(const std::string& name, const Polytope& polytope, std::uint64_t seed) {
  const Index samples = polytope.coordinates() > 50 ? 100'000 : 1'000'000;
  for (const SimdWidth width : test::simd_widths()) {
    SampleOptions options{.samples = samples, .seed = seed, .simd = width};
    // The stream gives the same draws as the stored run, which shows how many of them are effective.
    const double effective = sample(polytope, options).diagnostics.effective_samples;
    Index dimension = 0;
    const Timing timing = measure(
        [&](int threads) {
          options.control.threads = threads;
          dimension = stream_samples(polytope, options, [](Index, const DrawBlock&) {}).dimension;
        },
        width == widest_supported_simd());
    report(detail::concat("sample ", name, ", d = ", dimension, ", ", 8 * static_cast<int>(width), " bits"),
           timing, {}, io::brief(effective / timing.seconds / 1e6, 3) + "M effective samples/s");
  }
  report("  10,000 draws, stored and diagnosed", measure([&](int threads) {
           static_cast<void>(sample(polytope, {.seed = seed, .control = {.threads = threads}}));
         }));
  time_alone("  analytic centre", [&] { analytic_centre(polytope); });
  time_alone("  Chebyshev ball", [&] { static_cast<void>(chebyshev_ball(polytope)); });
}

/// The baseline is the same run under the uniform prior, so a ratio of 0.33 is three times as long.
void time_priors(const std::string& name, const AdditiveProblem& problem) {
  const CompatibleSet set{problem};
  double error = 0;
  const Timing timing =
      measure([&](int threads) { error = smaa(set, {.control = {.threads = threads}}).max_error; });
  const double uniform = cpu_seconds([&] { static_cast<void>(smaa(set, {.prior = Prior::uniform})); });
  report("smaa under the default prior, " + name, timing, uniform,
         io::brief(timing.seconds / uniform, 2) + " times as long as uniform, to " + io::brief(error, 2));
}

void run_priors(const Settings& settings) {
  const auto time_piecewise = [&](Index alternatives, Index criteria, int segments, Index comparisons) {
    time_priors(detail::concat(alternatives, " x ", criteria, ", ", segments, " segments, ", comparisons,
                               " comparisons"),
                oracle::random_problem(settings.seed, alternatives, criteria, PiecewiseLinear{segments},
                                       comparisons));
  };
  time_piecewise(15, 5, 2, 10);
  time_piecewise(30, 6, 4, 30);
  time_piecewise(100, 10, 4, 20);
  time_piecewise(50, 20, 4, 100);
  RandomStream random{settings.seed};
  const Table wide = oracle::random_table(random, 50, 20);
  time_priors("the same, compared by a weighted sum",
              {wide, PiecewiseLinear{4}, oracle::true_comparisons(random, wide, Linear{}, 100)});
  time_priors("100 x 10, general", oracle::random_problem(settings.seed, 100, 10, General{}, 20));
  const auto time_smaa = [&](const std::string& name, const AdditiveProblem& problem) {
    const CompatibleSet set{problem};
    double error = 0;
    const Timing timing =
        measure([&](int threads) { error = smaa(set, {.control = {.threads = threads}}).max_error; });
    report("smaa, " + name, timing, {}, "to " + io::brief(error, 2));
  };
  time_smaa("400 x 10, general", oracle::random_problem(settings.seed, 400, 10, General{}, 15));
  time_smaa("two modes, 21 levels", oracle::two_mode_problem(21, 21));
}

void run(const Settings& settings) {
  for (const std::string& file : settings.files) {
    time_polytope(std::filesystem::path{file}.stem().string(), read_polytope(file), settings.seed);
  }
  if (!settings.files.empty()) return;
  const auto time_random = [&](Index alternatives, Index criteria, int segments, Index comparisons) {
    const AdditiveProblem problem =
        oracle::random_problem(settings.seed, alternatives, criteria, PiecewiseLinear{segments}, comparisons);
    time_polytope(detail::concat(comparisons, " comparisons"), problem.polytope(0), settings.seed);
  };
  time_random(15, 5, 1, 10);
  time_random(100, 10, 1, 20);
  time_polytope("a full ranking", fully_ranked(settings.seed), settings.seed);
  time_random(30, 6, 4, 30);
  time_random(100, 10, 10, 100);
}

const Suite suite{"sampling", run};
const Suite priors{"priors", run_priors};

}  // namespace rankwise::bench::sampling
