#pragma once

#include <utility>

#include "rankwise/core/statements.hpp"
#include "rankwise/models/linear.hpp"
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
  double scale() const;
  /// The row that holds exactly where an inequality does not.
  PreferenceRow negated() const;
  /// The row itself or, for an equality, its two weak halves.
  List<PreferenceRow> inequalities() const;
  lp::Bounds bounds() const { return sense == Sense::equal ? lp::exactly(value) : lp::at_least(value); }
};

/// best <= rank(alternative) <= worst. The θ that meet it do not form a convex set.
struct RankRow {
  Index alternative = 0;
  Index best = 1;
  Index worst = 1;
  Index statement = 0;
};

/// A table, a model and statements, compiled to U(a) = φ(a)·θ and rows on θ. Every additive method works on
/// this. The statements may contradict each other: see CompatibleSet. Unknown names throw, quoting the
/// statement.
class AdditiveProblem {
 public:
  /// `Model` is Linear, PiecewiseLinear, General or Choquet.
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

  /// The statements on ranks, which rows() and polytope() leave out.
  const List<RankRow>& rank_rows() const { return rank_rows_; }

  /// The same table and model under other statements.
  AdditiveProblem with(Statements statements) const;

  /// The θ that the model allows before anything is said, without its strict rows.
  Polytope model_polytope() const;

  /// The least of coefficients · θ over model_polytope(), without a program.
  double least_in_model(const Vector& coefficients) const;

  /// The θ that meet every row, the strict ones by at least `margin`.
  Polytope polytope(double margin) const;

  bool has_strict_rows() const;

  /// The coefficients of U(a) − U(b).
  Vector difference(Index a, Index b) const { return without_noise(features_.row(a) - features_.row(b)); }

  /// U(a) against U(b), as a row.
  PreferenceRow comparison(Index a, Sense sense, Index b) const;

  Valuation valuation(Vector theta) const { return {{map_, without_noise(std::move(theta))}, table_}; }

 private:
  friend class CompatibleSet;

  /// Moves the rows that θ misses by a rounding error, so that it meets them. Later programs then cannot
  /// contradict the one that found θ.
  void ease_rows_to(Vector theta);

  /// Features are about 1, so anything this small is what rounding left of a 0.
  static Vector without_noise(Vector coefficients);

  void compile();

  /// What each step towards a criterion's best end adds, as terms on θ.
  List<lp::Terms> increments() const;

  void compile_statements();

  void add(const Comparison& claim, Index statement);

  void add(const Intensity& claim, Index statement);

  void add(const RankRequirement& claim, Index statement);

  void add(const InteractionRelation& claim, Index statement);

  void add(const WeightRelation& claim, Index statement);

  void add(const WeightRelation& claim, Vector coefficients, Index statement);

  Table table_;
  Statements statements_;
  ProblemOptions options_;
  FeatureMap<> map_;
  RowMatrix features_;
  RowMatrix weight_map_;
  List<PreferenceRow> rows_;
  List<RankRow> rank_rows_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/problem.ipp"
#endif
