#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/solve.hpp"
#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/information.hpp"
#include "rankwise/risk/risk_profile.hpp"

namespace rankwise::risk {

RANKWISE_INLINE DecisionAnalysis decide(const Network& network, const DecideOptions& options) {
  namespace el = detail::elimination;
  el::Resources resources{options.solve.control, options.solve.memory_limit};
  std::optional<DecisionAnalysis> solved;
  const auto solve_blind = [&] {
    Solution solution = el::solve_network(network, options.solve, resources);
    RiskProfile profile = el::profile_at_mean(network, solution.meu);
    Stopped stopped = solution.stopped;
    try {
      profile = el::profile_of(network, solution.policy, options.solve, resources);
    } catch (const el::Interrupted&) {
      stopped = resources.watch.stopped();
    }
    const el::Optimum optimum{solution.meu, solution.optimal};
    solved = {std::move(solution), std::move(profile), {}, {}, {}, stopped};
    return optimum;
  };
  const auto analysis = [&]() -> DecisionAnalysis {
    if (!solved) throw el::Interrupted{};
    return std::move(*solved);
  };
  if (options.observe.empty() && options.tests.empty() && options.offers.empty()) {
    solve_blind();
    return analysis();
  }

  const InformationOptions information{options.before, options.solve};
  const el::Appraiser appraiser{network, information};
  const el::Shortlist shortlist{network, appraiser, options.offers, options.pairs};
  List<el::Look> looks(options.observe.begin(), options.observe.end());
  looks.insert(looks.end(), options.tests.begin(), options.tests.end());
  const Index asked = looks.count();
  std::ranges::move(shortlist.looks(), std::back_inserter(looks));
  el::Values values = appraiser.values(looks, resources, 0, solve_blind);

  DecisionAnalysis all = analysis();
  all.stopped = resources.watch.stopped();
  for (Index k = 0; k < asked; ++k) {
    if (const auto& value = values[k]) (k < options.observe.count() ? all.vpi : all.tests).push_back(*value);
  }
  values.erase(values.begin(), values.begin() + asked);
  if (!options.offers.empty()) all.advice = shortlist.advice(values, all.stopped);
  return all;
}

}  // namespace rankwise::risk
