#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "rankwise/core/exact_weights.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

inline bool are_opposite_bounds(const WeightRelation& one, const WeightRelation& other) {
  const auto cancel = [](const WeightTerm& a, const WeightTerm& b) {
    return a.criterion == b.criterion && a.factor == -b.factor;
  };
  return one.sense == Sense::weak && other.sense == Sense::weak && one.number == -other.number &&
         std::ranges::equal(one.terms, other.terms, cancel);
}

inline bool equates_weights(const Statement& statement) {
  const WeightRelation* before = nullptr;
  for (const Claim& claim : statement.claims) {
    if (const auto* sum = std::get_if<InteractionRelation>(&claim)) {
      if (sum->rest.sense == Sense::equal) return true;
    } else if (const auto* relation = std::get_if<WeightRelation>(&claim)) {
      if (relation->sense == Sense::equal) return true;
      if (before != nullptr && are_opposite_bounds(*before, *relation)) return true;
      before = relation;
    }
  }
  return false;
}

/// The weights that statements give as numbers, or as multiples of such weights.
class ExactWeights {
 public:
  struct Weight {
    double value = 0;
    double rounding = 0;
    Index statement = 0;
  };

  ExactWeights(const CriteriaTree& tree, const Statements& said)
      : tree_{tree}, weights_(tree.count()), multiples_(tree.count()) {
    for (Index i = 0; i < said.count(); ++i) {
      for (const Claim& claim : said[i].claims) {
        const auto* relation = std::get_if<WeightRelation>(&claim);
        if (relation != nullptr && relation->sense == Sense::equal) read(*relation, i);
      }
    }
    while (!pending_.empty()) {
      const Index j = pending_.back();
      pending_.pop_back();
      const Weight known = weights_[j].value_or(Weight{});
      for (const auto& [other, ratio] : multiples_[j])
        set(other, {ratio * known.value, ratio * known.rounding, known.statement});
    }
  }

  /// With the last statement that gives one. Nothing if a criterion has no weight, or two different ones.
  std::optional<Weight> sum(Index node = CriteriaTree::root) const {
    Weight total;
    for (const Index child : tree_.children(node)) {
      const std::optional<Weight> weight =
          weights_[child] || !tree_.is_group(child) ? weights_[child] : sum(child);
      if (!weight || disagree_) return std::nullopt;
      total = {total.value + weight->value, total.rounding + weight->rounding,
               std::max(total.statement, weight->statement)};
    }
    return total;
  }

 private:
  void read(const WeightRelation& relation, Index statement) {
    const List<WeightTerm>& terms = relation.terms;
    const std::optional<Index> first = terms.empty() ? std::nullopt : tree_.names().find(terms[0].criterion);
    if (!first) return;
    if (terms.count() == 1 && relation.rounding)
      return set(*first, {relation.number / terms[0].factor, *relation.rounding, statement});
    if (terms.count() != 2 || relation.number != 0 || !(terms[0].factor * terms[1].factor < 0)) return;
    if (const std::optional<Index> second = tree_.names().find(terms[1].criterion)) {
      multiples_[*first].emplace_back(*second, -terms[0].factor / terms[1].factor);
      multiples_[*second].emplace_back(*first, -terms[1].factor / terms[0].factor);
    }
  }

  void set(Index criterion, const Weight& weight) {
    if (const std::optional<Weight>& known = weights_[criterion]) {
      disagree_ = disagree_ || std::abs(known->value - weight.value) > rounding_tolerance;
      return;
    }
    weights_[criterion] = weight;
    pending_.push_back(criterion);
  }

  const CriteriaTree& tree_;
  List<std::optional<Weight>> weights_;
  List<List<std::pair<Index, double>>> multiples_;  // Of each weight: other weights, and their ratios to it.
  List<Index> pending_;
  bool disagree_ = false;
};

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE std::optional<MissingScales> find_missing_scales(const Table& table,
                                                                 const Statements& statements) {
  List<Index> criteria = detail::indices(table.columns());
  std::erase_if(criteria, [&](Index j) { return table.range_source(j) != RangeSource::absent; });
  if (!criteria.empty() && table.tree().has_weights())
    return MissingScales{MissingScales::local_weights, std::move(criteria)};
  const auto equality = std::ranges::find_if(statements, detail::equates_weights);
  if (criteria.empty() || equality == statements.end()) return std::nullopt;
  return MissingScales{equality - statements.begin(), std::move(criteria)};
}

RANKWISE_INLINE std::optional<double> rounded_weight_sum(const Table& table, const Statements& statements) {
  const auto sum = detail::ExactWeights{table.tree(), statements}.sum();
  if (!sum || std::abs(sum->value - 1) <= detail::tolerance::tie) return std::nullopt;
  if (sum->value > 0 && std::abs(sum->value - 1) <= sum->rounding + rounding_tolerance) return sum->value;
  constexpr double nine_decimals = 1e9;
  const double shown = std::round(sum->value * nine_decimals) / nine_decimals;
  detail::refuse(
      statements.describe(sum->statement), ": the exact weights add up to ", shown, ", not 1; correct them",
      shown > 0 ? detail::concat(", or divide each by ", shown, " to keep their proportions") : "");
}

}  // namespace rankwise
