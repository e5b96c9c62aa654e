#pragma once

#include <optional>
#include <string>

#include "rankwise/risk/information.hpp"
#include "rankwise/risk/risk_profile.hpp"

namespace rankwise::risk {

struct DecideOptions {
  List<Labels> observe = {};  ///< Sets of chance nodes whose perfect information is to be valued.
  List<Test> tests = {};
  List<Offer> offers = {};  ///< With any, the myopic agent advises what to observe next.
  bool pairs = false;       ///< Whether it weighs pairs of offers too.
  /// The decision before which information comes. Without it, the first that is still open.
  std::optional<std::string> before = {};
  SolveOptions solve = {};
};

struct DecisionAnalysis {
  Solution solution;
  RiskProfile risk_profile;
  List<InformationValue> vpi;    ///< One for each set. A stopped run has fewer.
  List<InformationValue> tests;  ///< Likewise.
  std::optional<Advice> advice;
  Stopped stopped = Stopped::no;
};

/// All that `rankwise decide` prints: the solution, its risk profile, and the values of information.
template <class = void>
DecisionAnalysis decide(const Network& network, const DecideOptions& options = {}) {
  Watch watch{options.solve.control};
  Solution solution = solve(network, options.solve);
  RiskProfile profile = risk_profile(network, solution.policy, options.solve);
  DecisionAnalysis all{std::move(solution), std::move(profile), {}, {}, {}};
  const auto in_time_left = [&] {
    InformationOptions information{options.before, options.solve};
    information.solve.control = watch.remaining();
    return information;
  };
  if (!options.observe.empty()) {
    const InformationOptions information = in_time_left();
    detail::elimination::Appraiser appraiser{network, information};
    for (const Labels& nodes : options.observe) {
      if (watch.keep_going("information", detail::share(all.vpi.count(), options.observe.count())))
        all.vpi.push_back(appraiser.value(nodes));
    }
  }
  for (const Test& test : options.tests) {
    if (watch.keep_going("tests", detail::share(all.tests.count(), options.tests.count())))
      all.tests.push_back(value_of_test(network, test, in_time_left()));
  }
  if (!options.offers.empty())
    all.advice = next_observation(network, options.offers, {options.pairs, in_time_left()});
  for (const Stopped stopped :
       {all.solution.stopped, all.advice ? all.advice->stopped : Stopped::no, watch.stopped()}) {
    if (stopped != Stopped::no) all.stopped = stopped;
  }
  return all;
}

}  // namespace rankwise::risk
