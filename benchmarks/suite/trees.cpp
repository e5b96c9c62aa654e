// What groups and gaps cost, and the Choquet model with many criteria.
#include <rankwise/additive/analysis.hpp>
#include <rankwise/core/random.hpp>
#include <tuple>

#include "harness.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::trees {

using oracle::random_table;

Table with_groups_and_gaps(RandomStream& random, const Table& flat, Index groups, double share_of_gaps) {
  List<Criterion> criteria = flat.criteria();
  for (Index j = 0; j < criteria.count(); ++j) criteria[j].scale.group = detail::concat('g', j % groups);
  Matrix values = flat.values();
  for (double& value : values.reshaped()) {
    if (random.uniform() < share_of_gaps) value = missing_value;
  }
  return {criteria, flat.alternatives().labels(), values, {}, {.missing = Missing::unknown}};
}

Timing time_analysis(const AdditiveProblem& problem) {
  return measure([&](int threads) { std::ignore = analyze(problem, {.control = {.threads = threads}}); },
                 false);
}

void run(const Settings& settings) {
  RandomStream random{settings.seed};
  const Table flat = random_table(random, 200, 150);
  const Timing plain = time_analysis({flat, Linear{}});
  report("analyze 200 x 150, flat and complete", plain);
  report("  in 25 groups, with 5% gaps",
         time_analysis({with_groups_and_gaps(random, flat, 25, 0.05), Linear{}}), plain.seconds);
  for (const Index criteria : {12, 20, 30}) {
    const Table table = random_table(random, 30, criteria);
    const Statements said = oracle::true_comparisons(random, table, Linear{}, 15);
    report(detail::concat("analyze 30 x ", criteria, ", Choquet, 15 pairs"),
           time_analysis({table, Choquet{}, said}));
  }
}

const Suite suite{"trees", run};

}  // namespace rankwise::bench::trees
