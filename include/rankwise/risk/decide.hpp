#pragma once

#include <optional>
#include <string>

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
DecisionAnalysis decide(const Network& network, const DecideOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/decide.ipp"
#endif
