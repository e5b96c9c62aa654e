#pragma once

#include <cmath>
#include <utility>
#include <variant>

#include "rankwise/core/statements.hpp"
#include "rankwise/models/value_function.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

struct ProblemOptions {
  /// Every step towards a criterion's best end must add some value.
  bool strictly_monotone = false;
  /// 0 is exact. Other tools read "better" as "better by a fixed margin", in the statements and when they
  /// look for a counter-example to a necessary pair. A margin here reproduces their answers.
  double min_margin = 0;
};

/// One claim as a row on θ: terms · θ is above, at least or equal to `value`.
struct PreferenceRow {
  static constexpr Index structural = -1;

  lp::Terms terms;
  Sense sense = Sense::weak;
  double value = 0;
  Index statement = structural;  ///< Or it belongs to the model.

  /// The row's size, so that a margin on it means the same however it was scaled.
  double scale() const {
    const double largest = lp::largest_coefficient(terms);
    return largest > 0 ? largest : 1;
  }
  lp::Bounds bounds() const { return sense == Sense::equal ? lp::exactly(value) : lp::at_least(value); }
};

/// A table, a model and statements, compiled to U(a) = φ(a)·θ and rows on θ. Every additive method works on
/// this. The statements may contradict each other: see CompatibleSet. Unknown names throw, quoting the
/// statement.
class AdditiveProblem {
 public:
  /// `Model` is Linear, PiecewiseLinear or General.
  template <class Model>
  AdditiveProblem(Table table, const Model& model, Statements statements = {}, ProblemOptions options = {})
      : table_{std::move(table)},
        statements_{std::move(statements)},
        options_{options},
        map_{model.feature_map(table_)} {
    compile();
  }

  const Table& table() const { return table_; }
  const Statements& statements() const { return statements_; }
  const ProblemOptions& options() const { return options_; }
  const FeatureMap<>& feature_map() const { return map_; }
  Index alternatives() const { return table_.rows(); }
  Index parameters() const { return map_.parameters(); }

  /// φ, a row for each alternative.
  const RowMatrix& features() const { return features_; }
  /// The weights are weight_map() × θ.
  const RowMatrix& weight_map() const { return weight_map_; }
  /// The model's strict rows, then the statements' rows in order.
  const List<PreferenceRow>& rows() const { return rows_; }

  /// The θ that the model allows before anything is said, without its strict rows.
  Polytope model_polytope() const { return Polytope::simplex(parameters()); }

  /// The θ that meet every row, the strict ones by at least `margin`.
  Polytope polytope(double margin) const {
    Polytope all = model_polytope();
    for (const PreferenceRow& row : rows_) {
      if (row.sense == Sense::equal) {
        all.add_equal(row.terms, row.value);
      } else {
        all.add_at_least(row.terms, row.value + (row.sense == Sense::strict ? margin : 0));
      }
    }
    return all;
  }

  bool has_strict_rows() const {
    return std::ranges::any_of(rows_, [](const PreferenceRow& row) { return row.sense == Sense::strict; });
  }

  /// The coefficients of U(a) − U(b).
  Vector difference(Index a, Index b) const { return without_noise(features_.row(a) - features_.row(b)); }

  ValueFunction<> function(Vector theta) const { return {map_, std::move(theta)}; }

 private:
  /// Features are about 1, so anything this small is what rounding left of a 0.
  static Vector without_noise(Vector coefficients) {
    for (Index k = 0; k < coefficients.size(); ++k)
      coefficients[k] = std::abs(coefficients[k]) < 1e-14 ? 0 : coefficients[k];
    return coefficients;
  }

  void compile() {
    if (!(options_.min_margin >= 0 && options_.min_margin <= 1)) {
      detail::refuse("min_margin must be from 0 to 1, not ", options_.min_margin);
    }
    Index claims = 0;
    for (const Statement& statement : statements_) claims += statement.claims.count();
    limits::require((alternatives() + claims) * parameters(), limits::matrix_cells,
                    "coefficients (alternatives and claims, times parameters)");
    features_.resize(alternatives(), parameters());
    for (Index a = 0; a < alternatives(); ++a) features_.row(a) = map_(table_.values().row(a));
    weight_map_.resize(table_.columns(), parameters());
    for (Index j = 0; j < table_.columns(); ++j) weight_map_.row(j) = map_.weight(j);

    for (Index k = 0; options_.strictly_monotone && k < parameters(); ++k)
      rows_.push_back({{{k, 1}}, Sense::strict});
    for (Index i = 0; i < statements_.count(); ++i) {
      try {
        for (const Claim& claim : statements_[i].claims) std::visit([&](const auto& c) { add(c, i); }, claim);
      } catch (const InputError& error) {
        detail::refuse(statements_.describe(i), ": ", error.what());
      }
    }
  }

  void add(const Comparison& claim, Index statement) {
    const Index left = table_.alternatives().index_of(claim.left);
    const Index right = table_.alternatives().index_of(claim.right);
    rows_.push_back({lp::terms_of(difference(left, right)), claim.sense, 0, statement});
  }

  void add(const WeightRelation& claim, Index statement) {
    Vector coefficients = Vector::Zero(parameters());
    for (const auto& [factor, criterion] : claim.terms) {
      coefficients += factor * weight_map_.row(table_.criterion_names().index_of(criterion)).transpose();
    }
    if (!coefficients.allFinite() || !std::isfinite(claim.number)) detail::refuse("a number is not finite");
    rows_.push_back({lp::terms_of(coefficients), claim.sense, claim.number, statement});
  }

  Table table_;
  Statements statements_;
  ProblemOptions options_;
  FeatureMap<> map_;
  RowMatrix features_;
  RowMatrix weight_map_;
  List<PreferenceRow> rows_;
};

}  // namespace rankwise
