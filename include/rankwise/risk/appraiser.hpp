#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "rankwise/detail/risk/appraiser.hpp"
#include "rankwise/detail/risk/diagram.hpp"
#include "rankwise/risk/solve.hpp"

namespace rankwise::risk {

/// For value_of_information() and value_of_test().
struct InformationOptions {
  /// The decision before which the information comes. Without it, the first that is still open.
  std::optional<std::string> before = {};
  SolveOptions solve = {};  ///< For each solve, with and without the information.
};

/// What it is worth to see some nodes before a decision.
struct InformationValue {
  Labels observe;      ///< The nodes, or the name given to a test's result.
  std::string before;  ///< The decision.
  double value = 0;    ///< The rise in the maximum expected utility.
  double cost = 0;     ///< The price of the offers, if they had any.
  /// False if it is the difference of two local optima, under limited memory.
  bool exact = true;

  /// The value less the cost.
  double net() const { return value - cost; }
};

/// A noisy look at a chance node.
struct Test {
  std::string node;  ///< The name of the node that is tested.
  /// P(result | state): a row for each of the node's states. A single number is an accuracy: the probability
  /// of reporting the true state, with the other states equally likely.
  List<double> likelihoods;
};

}  // namespace rankwise::risk

namespace rankwise::detail::elimination {

/// Some nodes to see, or a test to make.
using Look = std::variant<Labels, risk::Test>;
/// For each of some looks, unless a stop came first.
using Values = List<std::optional<risk::InformationValue>>;

/// Values looks against one solve without them. The network and the options must outlive it.
class Appraiser {
 public:
  Appraiser(const risk::Network& network, const risk::InformationOptions& options);

  /// solve_blind() stands in for the solve without any look, for a caller that wants more of it. A stop
  /// spares that solve and the first `certain` looks, unless they are large.
  Values values(const List<Look>& looks, Resources& resources, Index certain = 0,
                const std::function<Optimum()>& solve_blind = {}) const;

  bool is_given(Index v) const { return diagram_.fixed(v) != none; }

 private:
  static Optimum optimum(Diagram diagram, Resources& resources);

  /// Its `value` is the whole expected utility.
  risk::InformationValue informed(const Look& look, Resources& resources) const;

  risk::InformationValue informed(Diagram diagram, const Labels& nodes, Resources& resources) const;

  Diagram diagram_;
  Index turn_ = 0;
};

risk::InformationValue appraise_one(const risk::Network& network, const Look& look,
                                    const risk::InformationOptions& options);

}  // namespace rankwise::detail::elimination

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/appraiser.ipp"
#endif
