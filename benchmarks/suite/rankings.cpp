// Rankings from probabilities beside their textbook programs.
#include <rankwise/additive/smaa.hpp>
#include <rankwise/ranking/rank_from.hpp>

#include "harness.hpp"
#include "oracles/ordering.hpp"
#include "oracles/random_problems.hpp"

namespace rankwise::bench::rankings {

void run_ranking(const Settings& settings) {
  for (const Index n : {15, 30, 300, 1000}) {
    const Index count = n <= 30 ? 20 : 4;
    List<PairwiseWinning> inputs;
    for (Index k = 0; k < count; ++k) {
      const auto problem =
          oracle::random_problem(settings.seed + static_cast<std::uint64_t>(k), n, 7, Linear{}, k % 2 * 5);
      inputs.push_back(smaa(CompatibleSet{problem}).pairwise_winning);
    }
    Index proved = 0;
    Timing timing = measure(
        [&](int) {
          proved = std::ranges::count_if(inputs, [](const auto& pwi) { return rank_from(pwi).optimal; });
        },
        false);
    timing.seconds /= static_cast<double>(count);
    const auto full_mip = [&] {
      for (const PairwiseWinning& pwi : inputs) oracle::best_ordering_by_mip(pwi.probabilities);
    };
    report(detail::concat("ranking from PWI, ", n), timing,
           n <= 30 ? std::optional{cpu_seconds(full_mip) / static_cast<double>(count)} : std::nullopt,
           detail::concat(proved, " of ", count, " proved optimal"));
  }
}

const Suite ranking_suite{"ranking", run_ranking};

}  // namespace rankwise::bench::rankings
