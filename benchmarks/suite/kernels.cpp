// Each vector kernel at each width beside its plain form, timed by Google Benchmark.
#include <benchmark/benchmark.h>

#include <rankwise/additive/smaa_draws.hpp>
#include <rankwise/detail/affine_kernel.hpp>
#include <rankwise/detail/polytope/hit_and_run.hpp>
#include <rankwise/detail/ranking/rank_kernel.hpp>
#include <rankwise/detail/ranking/rank_tally.hpp>
#include <rankwise/io/text_table.hpp>
#include <rankwise/models/piecewise_linear.hpp>
#include <rankwise/zones/pareto.hpp>

#include "harness.hpp"
#include "oracles/pareto.hpp"
#include "oracles/plain_kernels.hpp"
#include "oracles/plain_tally.hpp"
#include "support/simd_widths.hpp"
#include "walk_peak.hpp"

namespace rankwise::bench::kernels {

using detail::concat;
using detail::lanes;
using Block = detail::Block;

/// The least CPU time of one call, over three runs.
double seconds_of(const std::function<void()>& work) {
  struct Least : benchmark::BenchmarkReporter {
    double seconds = infinity;

    bool ReportContext(const Context&) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
      for (const Run& run : runs) {
        if (run.run_type == Run::RT_Iteration)
          seconds = std::min(seconds, run.cpu_accumulated_time / static_cast<double>(run.iterations));
      }
    }
  } least;
  const auto repeat = [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      work();
      benchmark::ClobberMemory();
    }
  };
  benchmark::RegisterBenchmark("kernel", repeat)->MinTime(0.02)->Repetitions(3);
  benchmark::RunSpecifiedBenchmarks(&least);
  benchmark::ClearRegisteredBenchmarks();
  return least.seconds;
}

/// Both calls do `count` of what a row times. note(width, seconds) may add to the row.
void compare(const std::string& job, Index count, const std::function<void()>& plain,
             const std::function<void(SimdWidth)>& vectorised,
             const std::function<std::string(SimdWidth, double)>& note = {}) {
  const double baseline = seconds_of(plain) / static_cast<double>(count);
  for (const SimdWidth width : test::simd_widths()) {
    const double seconds = seconds_of([&] { vectorised(width); }) / static_cast<double>(count);
    report(concat(job, ", ", 8 * static_cast<int>(width), " bits"), {seconds}, baseline,
           note ? note(width, seconds) : "");
  }
}

void time_walk(const CompatibleSet& set) {
  const detail::WalkAxes axes = detail::walk_axes(set.polytope(), set.hull());
  const detail::WalkPlan plan{axes.body.facets, axes.sweep};
  detail::ChainGroup group{plan, RandomStream{1}};
  const Index sweeps = detail::ceil_div(1024, plan.steps.count());
  const StepOperations step{plan};
  const auto share_of_peak = [&](SimdWidth width, double seconds) {
    detail::ChainGroup inputs = group;
    const PeakKernel kernel{std::lround(step.on_facets / StepOperations::per_facet), 200, inputs};
    const double peak = kernel.operations() / seconds_of([&] { detail::run_vectorised(width, kernel); });
    const double reached = step.total() / (seconds * static_cast<int>(width) / sizeof(float));
    return concat(io::fixed(step.total(), 0), " vector operations at ", io::brief(reached / 1e9, 3),
                  "G/s: ", io::fixed(100 * reached / peak, 0), "% of the peak of ", io::brief(peak / 1e9, 3),
                  "G/s");
  };
  compare(
      concat("a step of the walk, d = ", set.hull().dimension(), ", ", plan.facets, " facets"),
      sweeps * plan.steps.count() * lanes,
      [&] {
        for (int l = 0; l < lanes; ++l)
          benchmark::DoNotOptimize(
              oracle::plain_walk(axes.body.facets, plan.distance, axes.sweep, group, l, sweeps)[0]);
      },
      [&](SimdWidth width) {
        detail::run_vectorised(width, detail::WalkKernel{plan, group, sweeps});
      },
      share_of_peak);
}

/// The kernels that turn a draw of the weights into counts.
void time_counting(const CompatibleSet& set) {
  constexpr Index slots = 64;
  constexpr Index draws = slots * lanes;
  const SmaaDraws drawn = smaa_draws(set, {.samples = draws});
  const RowMatrix values = drawn.values;
  const Index n = values.cols();
  const auto block_of = [](const Matrix& columns, Index slot) {
    Block block(columns.cols());
    for (Index j = 0; j < block.count(); ++j) std::copy_n(&columns(slot * lanes, j), lanes, block[j].lane);
    return block;
  };

  const RowMatrix features = set.problem().features();
  const Vector offset = Vector::Zero(n);
  const Block weights = block_of(drawn.parameters, 0);
  Block scratch(n);
  compare(
      concat("a draw's values, ", n, " x ", features.cols()), lanes,
      [&] { oracle::plain_affine(features, offset, weights, scratch); },
      [&](SimdWidth width) {
        detail::run_vectorised(width, detail::AffineKernel{features.data(), offset.data(), n, features.cols(),
                                                           weights.data(), scratch.data()});
      });

  List<Block> blocks;
  while (blocks.count() < slots) blocks.push_back(block_of(drawn.values, blocks.count()));
  const detail::SortingNetwork network{n};
  List<detail::RankTally::Ranks> ranks(n * (slots + 1));
  List<List<int>> plain_ranks(draws, List<int>(n));
  List<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  compare(
      concat("a draw's ranks, ", n), draws,
      [&] {
        for (Index s = 0; s < draws; ++s) oracle::plain_ranks_in_draw(&values(s, 0), order, plain_ranks[s]);
      },
      [&](SimdWidth width) {
        detail::RankTally::Ranks winners{};
        bool any_tie = false;
        for (Index s = 0; s < slots; ++s) {
          detail::run_vectorised(width, detail::RankKernel{network, blocks[s].data(), n, scratch, &ranks[s],
                                                           slots + 1, winners, any_tie, 0, nullptr});
        }
      });

  detail::RankRound round{.slots = slots, .draws = draws};  // No pair is skipped here.
  for (Index a = 0; a < n; ++a)
    round.alternatives.push_back({&ranks[a * (slots + 1)], &ranks[a * (slots + 1)], 0, n});
  detail::PairCounts counts{detail::indices(n)};
  List<int> wins(n * n);
  compare(
      concat("a draw's pairs, ", n), draws,
      [&] {
        for (const List<int>& rank_of : plain_ranks) oracle::add_plain_wins(rank_of.data(), n, wins.data());
      },
      [&](SimdWidth width) {
        round.simd = width;
        counts.add(round, 1);
      });
}

void time_reflections(std::uint64_t seed, Index facets, Index axes) {
  constexpr Index steps = 64;
  const oracle::Reflections input{RandomStream{seed}, facets, axes};
  compare(
      concat("a reflection, ", facets, " x ", axes), steps,
      [&] { benchmark::DoNotOptimize(input.plainly(steps)[0]); },
      [&](SimdWidth width) { benchmark::DoNotOptimize(input.by_kernel(steps, width)[0]); });
}

void time_pareto(const Matrix& points) {
  const std::string size = concat(", ", points.rows(), " x ", points.cols());
  compare(
      "Pareto filter" + size, 1, [&] { benchmark::DoNotOptimize(oracle::quadratic_filter(points).data()); },
      [&](SimdWidth width) { static_cast<void>(pareto_sort(points, {.fronts = 1, .simd = width})); });
  compare(
      "Pareto sort" + size, 1, [&] { benchmark::DoNotOptimize(oracle::quadratic_fronts(points).data()); },
      [&](SimdWidth width) { static_cast<void>(pareto_sort(points, {.simd = width})); });
}

void run(const Settings& settings) {
  const auto random_set = [&](Index alternatives, Index criteria, int segments, Index comparisons) {
    return CompatibleSet{oracle::random_problem(settings.seed, alternatives, criteria,
                                                PiecewiseLinear{segments}, comparisons)};
  };
  time_walk(random_set(15, 5, 1, 10));
  time_walk(random_set(100, 10, 1, 20));
  time_walk(random_set(30, 6, 4, 30));
  time_walk(random_set(100, 10, 10, 100));
  time_counting(random_set(15, 7, 1, 10));
  time_counting(random_set(100, 10, 1, 20));
  time_counting(random_set(1000, 10, 1, 20));
  time_reflections(settings.seed, 30, 10);
  time_reflections(settings.seed, 200, 100);
  time_pareto(oracle::random_points(settings.seed, 5000, 5, oracle::Cloud::cube));
}

const Suite suite{"kernels", run};

}  // namespace rankwise::bench::kernels
