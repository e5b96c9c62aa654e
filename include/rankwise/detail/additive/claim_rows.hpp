#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/additive/preference_row.hpp"
#include "rankwise/core/feature_rows.hpp"
#include "rankwise/detail/additive/tree_rows.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise::detail {

/// Features are about 1, so anything tiny is what rounding left of a 0.
inline Vector without_noise(Vector coefficients) {
  for (Index k = 0; k < coefficients.size(); ++k)
    coefficients[k] = std::abs(coefficients[k]) < tolerance::noise ? 0 : coefficients[k];
  return coefficients;
}

/// The positions of some criteria and of those in some groups, or of all if none is named.
inline List<Index> criteria_named(const Table& table, const Labels& names) {
  if (names.empty()) return indices(table.columns());
  List<Index> criteria;
  for (const std::string& name : names) {
    for (const Index j : table.tree().criteria_under(table.tree().names().index_of(name)))
      criteria.push_back(j);
  }
  return criteria;
}

/// Turns claims into rows on θ. Its arguments must outlive it.
class ClaimRows {
 public:
  /// The numbers in equalities on weights are divided by `weight_sum`.
  ClaimRows(const Table& table, const FeatureMap<>& map, const FeatureRows& features, double weight_sum = 1)
      : is_named(table.rows(), false),
        table_{table},
        map_{map},
        features_{features},
        weight_sum_{weight_sum} {}

  void add(const Claim& claim, Index statement) {
    std::visit([&](const auto& kind) { add_rows_of(kind, statement); }, claim);
  }

  List<PreferenceRow> rows;
  List<RankRow> rank_rows;
  List<bool> is_named;

 private:
  Index alternative(const std::string& name) {
    const Index a = table_.alternatives().index_of(name);
    is_named[a] = true;
    return a;
  }

  Vector difference(const std::string& left, const std::string& right) {
    const Index a = alternative(left);
    return without_noise(features_.difference(a, alternative(right)));
  }

  void add_rows_of(const Comparison& claim, Index statement) {
    rows.push_back({lp::terms_of(difference(claim.left, claim.right)), claim.sense, 0, statement});
  }

  void add_rows_of(const Intensity& claim, Index statement) {
    const Vector lead = difference(claim.a, claim.b);
    const Vector whole = without_noise(lead - difference(claim.c, claim.d));
    rows.push_back({lp::terms_of(map_.part_on(whole, criteria_named(table_, claim.criteria))), claim.sense, 0,
                    statement});
  }

  void add_rows_of(const RankRequirement& claim, Index statement) {
    const Index last = table_.rows();
    if (claim.best < 1 || claim.worst < 1) refuse("ranks start at 1");
    if (claim.best > last) refuse("there are only ", last, " ranks");
    const RankRow row{alternative(claim.alternative), claim.best, std::min(claim.worst, last), statement};
    if (row.best > 1 || row.worst < last) rank_rows.push_back(row);
  }

  void add_rows_of(const Tradeoff& claim, Index statement) {
    if (claim.left.count() != claim.criteria.count() || claim.right.count() != claim.criteria.count())
      refuse("a trade-off needs two values for each criterion");
    Vector left(table_.columns());
    for (Index j = 0; j < left.size(); ++j) {
      left[j] = std::midpoint(table_.range(j).low, table_.range(j).high);
    }
    Vector right = left;
    for (Index k = 0; k < claim.criteria.count(); ++k) {
      const Index j = table_.criterion_names().index_of(claim.criteria[k]);
      if (!std::isfinite(claim.left[k] - claim.right[k])) refuse("a number is not finite");
      left[j] = claim.left[k];
      right[j] = claim.right[k];
    }
    rows.push_back({lp::terms_of(without_noise(map_(left) - map_(right))), claim.sense, 0, statement});
  }

  static void add_rows_of(const ClassAssignment& /*claim*/, Index /*statement*/) {
    refuse("an example of a class is for sorting: run rankwise sort, or build a SortingProblem");
  }

  void add_rows_of(const InteractionRelation& claim, Index statement) {
    if (!map_.interacts()) refuse("only the Choquet model has interactions");
    Vector coefficients = Vector::Zero(map_.parameters());
    for (const auto& [factor, one, other] : claim.interactions) {
      const Index i = table_.criterion_names().index_of(one);
      const Index j = table_.criterion_names().index_of(other);
      if (i == j) refuse("a criterion cannot interact with itself");
      coefficients[map_.interaction(i, j)] += factor;
    }
    add_weights(claim.rest, std::move(coefficients), statement);
  }

  void add_rows_of(const WeightRelation& claim, Index statement) {
    add_weights(claim, Vector::Zero(map_.parameters()), statement);
  }

  void add_weights(const WeightRelation& claim, Vector coefficients, Index statement) {
    for (const auto& [factor, criterion] : claim.terms)
      coefficients += factor * weight_of_node(map_, table_.tree(), table_.tree().names().index_of(criterion));
    if (!coefficients.allFinite() || !std::isfinite(claim.number)) refuse("a number is not finite");
    const double number = claim.sense == Sense::equal ? claim.number / weight_sum_ : claim.number;
    rows.push_back({lp::terms_of(coefficients), claim.sense, number, statement});
  }

  const Table& table_;
  const FeatureMap<>& map_;
  const FeatureRows& features_;
  double weight_sum_;
};

}  // namespace rankwise::detail
