// The audit of an index: rank intervals, and each group's results, under weights that may be off by a
// quarter. A problem file on the command line takes the place of the generated index.
#include <rankwise/additive/analysis.hpp>
#include <rankwise/additive/groups.hpp>
#include <rankwise/additive/sensitivity.hpp>
#include <rankwise/core/random.hpp>
#include <rankwise/io/additive_problem.hpp>
#include <rankwise/io/problem_file.hpp>
#include <rankwise/models/linear.hpp>
#include <rankwise/ranking/acceptability.hpp>
#include <tuple>

#include "harness.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::audit {

/// 51 rows, and 49 indicators in 8 pillars in 2 halves.
AdditiveProblem random_index(std::uint64_t seed) {
  RandomStream random{seed};
  const Table flat = oracle::random_table(random, 51, 49);
  List<Criterion> criteria = flat.criteria();
  for (Index j = 0; j < criteria.count(); ++j) {
    criteria[j].scale.group = detail::concat("pillar ", j % 8);
    criteria[j].scale.weight = 1;
  }
  List<Group> groups{{"half 0", 1}, {"half 1", 1}};
  for (Index pillar = 0; pillar < 8; ++pillar)
    groups.push_back({detail::concat("pillar ", pillar), 1, detail::concat("half ", pillar % 2)});
  return {{criteria,
           flat.alternatives().labels(),
           flat.values(),
           {},
           {.groups = groups, .weight_tolerance = 0.25}},
          Linear{}};
}

void run(const Settings& settings) {
  const AdditiveProblem problem = settings.files.empty()
                                      ? random_index(settings.seed)
                                      : io::additive_problem(io::read_problem(settings.files[0]));
  Smaa odds;
  const double seconds = cpu_seconds([&] {
    odds = smaa(CompatibleSet{problem}, SmaaOptions{.seed = settings.seed});
    std::ignore = rank_intervals(odds.rank_acceptability);
  });
  report(
      "rank intervals of an index", {seconds}, {},
      detail::concat(odds.samples, " samples, ", static_cast<Index>(odds.effective_samples), " effective"));
  const CompatibleSet set{problem};
  time_alone("  each group's results", [&] { std::ignore = group_results(set, odds.mean_parameters); });
  time_alone("  sensitivity", [&] { std::ignore = sensitivity(problem, odds.mean_parameters); });
  time_alone("  the default analysis", [&] { std::ignore = analyze(problem); });
}

const Suite suite{"audit", run};

}  // namespace rankwise::bench::audit
