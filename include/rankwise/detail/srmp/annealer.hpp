#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "rankwise/detail/srmp/annealing_chain.hpp"

namespace rankwise::srmp::detail {

/// Looks for the model that breaks the fewest statements, by simulated annealing. It is quick, and proves
/// nothing.
class Annealer {
 public:
  /// The constraints must outlive it, unchanged.
  explicit Annealer(const Constraints& constraints) : given_{constraints}, chain_{constraints} {}

  /// One more run, each longer than the last: from `start`, gently, or else from a random model. Returns the
  /// sweeps over all pairs that it took.
  std::int64_t run(RandomStream& random, const std::optional<Candidate>& start = {}) {
    const std::int64_t before = chain_.sweeps();
    const double growth = std::min(std::pow(growth_per_run, runs_++), most_growth);
    length_ = static_cast<int>(given_.criteria * given_.profiles * growth) + least_sweeps;
    const double hot =
        AnnealingChain::coldest + heat_per_root_pair * std::sqrt(static_cast<double>(given_.pairs.count()));
    const int fine = std::min(AnnealingChain::finest_weight, weights_per_coalition << given_.criteria);
    chain_.load(start ? *start : random_model(random), fine * 2 / 3, fine);
    chain_.cool({.sweeps = length_, .hot = start ? mild : hot, .crossing_cost = start ? 2 : 0, .memory = 6},
                random);
    if (!solved()) {
      const Candidate found = chain_.uncrossed();
      try_small_weights(found, random);
      if (given_.pairs.count() >= many_pairs && given_.profiles > 1 && given_.known_cuts.empty())
        try_ties_apart(found, random);
    }
    return chain_.sweeps() - before;
  }

  /// Whether best() meets every statement.
  bool solved() const { return chain_.solved(); }
  /// The best model of all runs so far.
  const Candidate& best() const { return chain_.best(); }

 private:
  static constexpr Index many_pairs = 150;
  static constexpr double growth_per_run = 1.08;
  static constexpr double most_growth = 32;
  static constexpr int least_sweeps = 4;
  static constexpr int weights_per_coalition = 4;
  // First temperatures, in claims. The better the start, the less of it a cooling may melt.
  static constexpr double heat_per_root_pair = 0.06;
  static constexpr double cool = 0.25;
  static constexpr double mild = 0.3;
  static constexpr double warm = 0.4;
  static constexpr double warmest = 0.5;

  Candidate random_model(RandomStream& random) const {
    Candidate model;
    List<Index> order = indices(given_.profiles);
    random.shuffle(order);
    for (int step = 0; step < given_.profiles; ++step) {
      model.height[step] = static_cast<int>(order[step]);
      for (int j = 0; j < given_.criteria; ++j)
        model.cut[step].on[j] = static_cast<int>(random.below(given_.level_count.on[j] + 1));
    }
    std::fill_n(model.weight, given_.criteria, 1);
    return model;
  }

  /// Coalitions tie only by luck among large weights, so they are rounded to the small ones that fit best.
  void try_small_weights(const Candidate& found, RandomStream& random) {
    std::pair<Index, int> best{std::numeric_limits<Index>::max(), 0};
    constexpr int small_weight = 12;
    constexpr int tiny_weight = 4;
    const int most = runs_ % 2 == 0 ? small_weight : tiny_weight;
    for (int heaviest = 1; heaviest <= most; ++heaviest) {
      chain_.load(found, heaviest, heaviest);
      best = std::min(best, {chain_.broken_claims(), heaviest});
    }
    chain_.load(found, best.second, best.second + 1);
    chain_.cool({.sweeps = length_ * 3 / 2, .hot = warm, .crossing_cost = 1}, random);
  }

  /// The first step is found at once, but weights that make it tie pay only when the later steps fit, and
  /// those are learned only from its ties. So the first step is fitted with ties allowed, and then the others
  /// to the few pairs that it leaves.
  void try_ties_apart(const Candidate& found, RandomStream& random) {
    Constraints lenient = given_;
    lenient.profiles = 1;
    lenient.known_order.clear();
    for (Pair& pair : lenient.pairs) pair.sense = pair.sense == Sense::strict ? Sense::weak : pair.sense;
    Candidate one_step = found;
    one_step.height[0] = 0;
    constexpr int attempts = 3;
    for (int attempt = 0; attempt < attempts && !solved(); ++attempt) {
      const int heaviest = 2 + attempt + attempts * (1 - runs_ % 2);
      AnnealingChain first{lenient};
      first.load(one_step, heaviest, heaviest);
      first.cool({.sweeps = length_ / 2, .hot = cool}, random);
      if (first.solved()) complete(first.best(), random);
    }
  }

  void complete(const Candidate& first, RandomStream& random) {
    constexpr Index few_broken = 5;
    Constraints tied = given_;
    std::erase_if(tied.pairs,
                  [&](const Pair& pair) { return given_.lead_at(first, 0, pair.left, pair.right) != 0; });
    const int heaviest = std::ranges::max(first.weight);
    AnnealingChain later{tied, AnnealingChain::Free::later_cuts};
    for (int attempt = 0; attempt < 2 && !later.solved(); ++attempt) {
      Candidate start = random_model(random);
      start.cut[0] = first.cut[0];
      std::ranges::copy(first.weight, start.weight);
      later.load(start, heaviest, heaviest);
      later.cool({.sweeps = length_, .hot = warmest, .crossing_cost = 1}, random);
    }
    if (later.least_broken() > few_broken) return;
    Candidate joined = later.best();
    joined.cut[0] = first.cut[0];
    chain_.load(joined, heaviest, heaviest + 1);
    chain_.cool({.sweeps = length_, .hot = cool, .crossing_cost = 2}, random);
  }

  const Constraints& given_;
  AnnealingChain chain_;
  int runs_ = 0;
  int length_ = 0;  // Of this run's first cooling, in sweeps.
};

}  // namespace rankwise::srmp::detail
