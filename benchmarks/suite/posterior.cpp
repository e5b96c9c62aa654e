// Sampling under statements that may err, and under a prior that follows a tree.
#include <cmath>
#include <iostream>
#include <rankwise/additive/smaa.hpp>
#include <rankwise/additive/smaa_draws.hpp>
#include <rankwise/io/wording.hpp>
#include <rankwise/models/linear.hpp>
#include <rankwise/polytope/diagnostics.hpp>

#include "harness.hpp"
#include "oracles/erring_people.hpp"

namespace rankwise::bench::posterior {

constexpr double known_sharpness = 20;

AdditiveProblem noisy_pairs(std::uint64_t seed, Index pairs, Index criteria, double slip_rate = 0) {
  RandomStream random{seed};
  const AdditiveProblem blank{
      oracle::random_table(random, 200, criteria), Linear{}, {}, {.allows_for_errors = true}};
  const oracle::ErringPerson person{oracle::random_simplex_point(random, criteria), known_sharpness,
                                    slip_rate};
  return blank.with(oracle::erring_comparisons(random, blank.table(), blank.features(), person, pairs));
}

/// The least effective samples a second of any weight, warm-up included.
void time_draws(const std::string& job, const AdditiveProblem& problem, SmaaOptions options) {
  constexpr Index chains = 256;
  options.samples = 100 * chains;
  options.among = {problem.table().alternatives()[0]};
  Matrix weights;
  const Timing timing =
      measure([&](int) { weights = smaa_draws(CompatibleSet{problem}, options).weights; }, false);
  const double effective = diagnose(weights, chains).effective_samples;
  report(job, timing, {},
         io::concat(io::brief(effective / timing.seconds, 3), " effective samples a second"));
}

void time_errors(const Settings& settings) {
  for (const auto& [pairs, criteria] : {std::pair<Index, Index>{30, 6}, {300, 18}, {3000, 40}, {10'000, 6}}) {
    const std::string job = io::concat(pairs, " noisy pairs on ", criteria, " criteria, ");
    time_draws(job + "plain logit", noisy_pairs(settings.seed, pairs, criteria),
               {.seed = settings.seed, .errors = {known_sharpness, known_sharpness, 0}});
    time_draws(job + "all learned", noisy_pairs(settings.seed, pairs, criteria, 0.1),
               {.seed = settings.seed});
  }
}

/// How often pairwise wins that were given about 60%, 80% and 95% turn out true.
void calibrate(const std::string& job, double sharpness, double slip_rate, Index statements,
               std::uint64_t seed) {
  constexpr Index people = 500;
  constexpr Index alternatives = 20;
  constexpr Index criteria = 6;
  struct Bin {
    double centre, half_width;
    double given = 0, came_true = 0, events = 0;
  };
  List<Bin> bins;
  const auto run = [&](int) {
    RandomStream random{seed};
    bins = {{0.6, 0.05}, {0.8, 0.05}, {0.95, 0.02}};
    for (Index i = 0; i < people; ++i) {
      const AdditiveProblem blank{
          oracle::random_table(random, alternatives, criteria), Linear{}, {}, {.allows_for_errors = true}};
      const oracle::ErringPerson person{oracle::random_simplex_point(random, criteria), sharpness, slip_rate};
      const Statements said =
          oracle::erring_comparisons(random, blank.table(), blank.features(), person, statements);
      const Smaa odds = smaa(CompatibleSet{blank.with(said)}, {.samples = 2048, .seed = random.bits()});
      const Vector values = blank.features() * person.theta;
      for (Index pair = 0; pair < alternatives * alternatives; ++pair) {
        const double chance = odds.pairwise_winning(pair / alternatives, pair % alternatives);
        for (Bin& bin : bins) {
          if (std::abs(chance - bin.centre) > bin.half_width) continue;
          bin.given += chance;
          bin.came_true += values[pair / alternatives] > values[pair % alternatives] ? 1 : 0;
          ++bin.events;
        }
      }
    }
  };
  const Timing timing = measure(run, false);
  Labels notes;
  for (const Bin& bin : bins)
    notes.push_back(
        io::concat(io::fixed(bin.given / bin.events), " came true ", io::fixed(bin.came_true / bin.events)));
  report(io::concat(people, " people with ", job, ", ", statements, " statements"), timing, {},
         io::join(notes, "; "));
}

void run_calibration(const Settings& settings) {
  for (const Index statements : {10, 40}) {
    calibrate("slips", infinity, 0.1, statements, settings.seed);
    calibrate("logit noise", known_sharpness, 0, statements, settings.seed + 1);
    calibrate("both", known_sharpness, 0.1, statements, settings.seed + 2);
  }
}

/// With a tolerance, every criterion and group has a weight.
Table grouped_table(std::uint64_t seed, Index rows, Index columns, Index groups, double tolerance) {
  RandomStream random{seed};
  const Table flat = oracle::random_table(random, rows, columns);
  const auto weight = tolerance > 0 ? std::optional{1.0} : std::nullopt;
  TableOptions options{.weight_tolerance = tolerance};
  for (Index g = 0; g < groups; ++g) options.groups.push_back({io::concat("g", g), weight});
  List<Criterion> criteria = flat.criteria();
  for (Index j = 0; groups > 0 && j < columns; ++j) {
    criteria[j].scale.group = options.groups[j % groups].name;
    criteria[j].scale.weight = weight;
  }
  return {criteria, flat.alternatives().labels(), flat.values(), {}, options};
}

void time_trees(const Settings& settings) {
  const auto time = [&](const std::string& job, const Table& table) {
    Index samples = 0;
    const Timing timing = measure(
        [&](int) {
          samples = smaa(CompatibleSet{{table, Linear{}}}).samples;
        },
        false);
    report("smaa, " + job, timing, {}, io::concat(samples, " samples"));
  };
  time("51 x 49 in 8 groups, weights within 25%", grouped_table(settings.seed, 51, 49, 8, 0.25));
  time("200 x 150 in 25 groups", grouped_table(settings.seed, 200, 150, 25, 0));
  time("200 x 150 flat", grouped_table(settings.seed, 200, 150, 0, 0));
}

const Suite errors{"errors", time_errors};
const Suite calibration{"calibration", run_calibration};
const Suite trees{"tree_prior", time_trees};

}  // namespace rankwise::bench::posterior
