#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/relation.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/risk/dominance.hpp"

namespace rankwise::risk {

/// Joins single-attribute utilities, each from 0 to 1, into one:
/// 1 + K·U = Π(1 + K·k·u), or U = Σ k·u if K = 0.
class MultiAttributeUtility {
 public:
  /// The weights are scaled to add up to 1.
  static MultiAttributeUtility additive(List<double> weights);

  /// Each constant k is the utility of its attribute at its best and all others at their worst. K follows,
  /// from 1 + K = Π(1 + K·k).
  static MultiAttributeUtility multiplicative(List<double> constants);

  /// The k of each attribute.
  const List<double>& constants() const { return constants_; }
  /// K: below 0 if the attributes stand in for each other, above 0 if they complement each other.
  double interaction() const { return interaction_; }

  /// U, from each attribute's utility.
  double operator()(const List<double>& utilities) const;

  /// The expected utility of a joint lottery: probabilities, each with the attributes' utilities.
  double expected(const List<std::pair<double, List<double>>>& outcomes) const;

 private:
  explicit MultiAttributeUtility(List<double> constants);

  List<double> constants_;
  double interaction_ = 0;
};

/// (a, b): whatever their cells turn out to be, a is at least as good as b on every criterion, and it can be
/// better on one.
Relation strict_dominance(const Table& table);

/// For evaluate().
struct AttributeOptions {
  /// Utilities by criterion; the others are linear. Each is scaled to run from 0 to 1 over the criterion's
  /// range, and one that rises is applied to the negated amount of a criterion to minimise.
  std::map<std::string, UtilityFunction> utilities = {};
};

/// What evaluate() finds.
struct [[nodiscard]] AttributeUtilities {
  Labels alternatives;         ///< The names of the rows.
  Labels criteria;             ///< The names of the columns.
  MultiAttributeUtility form;  ///< As it was given.
  Matrix marginals;            ///< Each cell's expected single-attribute utility.
  Vector expected_utilities;   ///< One for each alternative.
  Relation dominance;          ///< Strict dominance, which holds whatever the utilities.
  List<Interval> ranges = {};  ///< For each criterion. Its utility runs from 0 at one end to 1 at the other.
  Labels observed = {};        ///< The criteria whose range comes from the table's rows.
  /// The rows whose withdrawal would move such a range, and put another alternative first.
  Labels hangs_on = {};

  /// The expected utility of the alternative with this name. Throws if there is none.
  double expected_utility(std::string_view alternative) const;
};

/// Each alternative's expected utility, if its uncertain cells are independent.
///
///     const double aster = evaluate(pumps, MultiAttributeUtility::multiplicative({0.2,
///     0.6})).expected_utility("Aster");
///
/// A constant is the worth of a criterion's whole range, so declare the ranges for which the constants were
/// assessed.
AttributeUtilities evaluate(const Table& table, const MultiAttributeUtility& form,
                            const AttributeOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/multi_attribute.ipp"
#endif
