#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/risk/information.hpp"
#include "rankwise/risk/risk_profile.hpp"

namespace rankwise::risk {

/// For decide().
struct DecideOptions {
  List<Labels> observe = {};  ///< Sets of chance nodes whose perfect information is to be valued.
  List<Test> tests = {};      ///< Imperfect tests to be valued.
  List<Offer> offers = {};    ///< With any, the myopic agent advises what to observe next.
  bool pairs = false;         ///< Whether it weighs pairs of offers too.
  /// The decision before which information comes. Without it, the first that is still open.
  std::optional<std::string> before = {};
  SolveOptions solve = {};  ///< For every solve. Its Control applies to the whole analysis.
};

/// What decide() finds.
struct DecisionAnalysis {
  Solution solution;              ///< Without any of the information.
  RiskProfile risk_profile;       ///< If a stop came first, only its mean, with an error to match.
  List<InformationValue> vpi;     ///< One for each set. A stopped run has fewer.
  List<InformationValue> tests;   ///< Likewise.
  std::optional<Advice> advice;   ///< If there were offers.
  Stopped stopped = Stopped::no;  ///< What left some part incomplete, if anything did.
};

/// All that `rankwise decide` prints: the solution, its risk profile, and the values of information.
/// Throws an Error if the Control stops it before there is a policy.
template <class = void>
DecisionAnalysis decide(const Network& network, const DecideOptions& options = {}) {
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
