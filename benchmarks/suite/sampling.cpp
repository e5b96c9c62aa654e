// Least effective samples per second, with rounding and burn-in counted in the time.
#include <fstream>
#include <rankwise/detail/core/ranking.hpp>
#include <rankwise/io/text_table.hpp>
#include <rankwise/rankwise.hpp>

#include "harness.hpp"
#include "oracles/random_problems.hpp"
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
  report("  10,000 draws, stored and diagnosed",
         measure([&](int threads) { sample(polytope, {.seed = seed, .control = {.threads = threads}}); }));
  time_alone("  analytic centre", [&] { analytic_centre(polytope); });
  time_alone("  Chebyshev ball", [&] { chebyshev_ball(polytope); });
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

}  // namespace rankwise::bench::sampling
