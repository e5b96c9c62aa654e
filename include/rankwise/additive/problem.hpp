#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/preference_row.hpp"
#include "rankwise/core/feature_rows.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/model.hpp"
#include "rankwise/models/value_function.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

/// What an AdditiveProblem assumes beyond its model.
struct ProblemOptions {
  /// Every step towards a criterion's best end must add some value.
  bool strictly_monotone = false;
  /// 0 is exact. Other tools read "better" as "better by a fixed margin", in the statements and when they
  /// look for a counter-example to a necessary pair. A margin here reproduces their answers.
  double min_margin = 0;
  /// Statements that may err rule nothing out, and only weigh the odds.
  bool allows_for_errors = false;
};

/// A table, a model and statements, compiled to U(a) = φ(a)·θ and rows on θ. Every additive method works on
/// this.
///
///     const AdditiveProblem problem{cars, PiecewiseLinear{3}, Statements{}.prefer("Coda", "Alba")};
///
/// The statements may contradict each other: see CompatibleSet. Building a problem solves one linear program,
/// and moves the rows that hold only but for a rounding error, so that no later program can contradict it.
/// Copies share the table and the features.
class AdditiveProblem {
 public:
  /// `Model` is Linear, PiecewiseLinear, General, Choquet, or one of your own. Throws an InputError, quoting
  /// the statement, for an unknown name, for an equality on weights while a criterion has no scale, and for
  /// exact weights that do not add up to 1.
  template <AdditiveModel Model>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved
  AdditiveProblem(Table table, const Model& model, Statements statements = {}, ProblemOptions options = {})
      : AdditiveProblem{
            score(std::move(table), [model](const Table& any) { return apply_model(model, any); }),
            std::move(statements), options} {}

  /// The same table and model under other statements.
  AdditiveProblem with(Statements statements) const;
  /// The same model and statements on another table, whose scales the model takes anew.
  AdditiveProblem with(Table table) const;
  /// The same with ProblemOptions::allows_for_errors.
  AdditiveProblem allowing_for_errors() const;

  const Table& table() const { return scored_->table; }
  const Statements& statements() const { return statements_; }
  const ProblemOptions& options() const { return options_; }
  Index alternatives() const { return table().rows(); }
  Index parameters() const { return feature_map().parameters(); }

  /// @name The model
  /// @{
  /// Such as "linear", as a problem file has it.
  const std::string& model_name() const { return scored_->model.name; }
  const FeatureMap<>& feature_map() const { return scored_->model.map; }
  /// Whether U is a sum with a term for each criterion, so that cells and criteria can be taken one by one.
  bool is_separable() const { return !feature_map().interacts(); }
  /// Whether θ is any point of the simplex, with a coordinate for each ramp of each scale: a weight for each
  /// criterion, times the shape of its marginal function.
  bool has_marginals() const { return is_separable() && scored_->model.space.is_simplex(); }
  /// The θ that the model allows before anything is said, with the boundary of its strict rows.
  Polytope model_polytope() const;
  /// A lower bound on coefficients · θ over model_polytope(), without a program. It is the least value for
  /// the library's own models.
  double least_in_model(const Vector& coefficients) const { return scored_->model.space.least(coefficients); }
  /// The expected φ, a row for each alternative.
  const FeatureRows& feature_rows() const { return scored_->features; }
  /// The same as a matrix. Under a large general model that is built on demand: see FeatureRows::matrix().
  const RowMatrix& features() const { return scored_->features.matrix(); }
  /// The weights are weight_map() × θ.
  const RowMatrix& weight_map() const { return scored_->weight_map; }
  /// The coefficients of the weight of a node of the table's tree: a criterion or a group.
  Vector weight_row(Index node) const;
  /// Those of the most that a node can give on its own, in a View of it. Unless criteria interact, that is
  /// its weight.
  Vector full_value_row(Index node) const;
  /// θ itself, if the table's weights have no tolerance and settle it, to the last digit.
  const std::optional<Vector>& fixed_parameters() const { return scored_->fixed; }
  /// Whether θ is fixed so, and no cell is redrawn: the result is then a plain sheet of scores.
  bool is_score_sheet() const { return fixed_parameters() && !table().has_distributions(); }
  /// The coefficients of U(a) − U(b).
  Vector difference(Index a, Index b) const;
  /// U(a) against U(b), as a row.
  PreferenceRow comparison(Index a, Sense sense, Index b) const;
  /// The function with these parameters, applied to the table.
  Valuation valuation(Vector theta) const;
  /// @}

  /// @name The statements
  /// @{
  /// The model's strict rows and those of the table's weights, then the statements' rows in order.
  const List<PreferenceRow>& rows() const { return rows_; }
  /// The statements on ranks, which rows() and polytope() leave out.
  const List<RankRow>& rank_rows() const { return rank_rows_; }
  /// If the problem allows for errors, the rows of the statements that may err, one for each claim. They are
  /// then not among rows() and rank_rows().
  const List<PreferenceRow>& evidence_rows() const { return evidence_rows_; }
  const List<RankRow>& evidence_rank_rows() const { return evidence_rank_rows_; }
  /// Whether any of rows() is strict.
  bool has_strict_rows() const;
  /// The widest margin that the strict rows can share, as a share of each one's scale and at most 1. Nothing
  /// if rows() cannot all hold.
  std::optional<double> widest_margin() const { return widest_margin_; }
  /// The θ that meet every row, the strict ones by at least `margin`.
  Polytope polytope(double margin) const;
  /// What the exact weights added up to as typed, if they were rescaled to 1.
  std::optional<double> stated_weight_sum() const { return stated_weight_sum_; }
  /// Whether any statement names an alternative.
  bool is_named(Index alternative) const { return is_named_[alternative]; }
  /// The rows that no statement names, and whose withdrawal alone would change other rows' features. They are
  /// those that alone set an end of a range that is not declared, unless the model says that all matter.
  List<Index> rows_that_set_scales() const;
  /// @}

 private:
  using ApplyModel = std::function<AppliedModel(const Table&)>;

  struct ScoredTable {
    Table table;
    ApplyModel apply;
    AppliedModel model;
    FeatureRows features;
    RowMatrix weight_map;
    std::optional<Vector> fixed;
  };

  static std::shared_ptr<const ScoredTable> score(Table table, ApplyModel apply);
  AdditiveProblem(std::shared_ptr<const ScoredTable> scored, Statements statements, ProblemOptions options);

  void add_strict_model_rows();
  void add_statement_rows();
  void ease_rows();

  std::shared_ptr<const ScoredTable> scored_;
  Statements statements_;
  ProblemOptions options_;
  List<PreferenceRow> rows_;
  List<RankRow> rank_rows_;
  List<PreferenceRow> evidence_rows_;
  List<RankRow> evidence_rank_rows_;
  List<bool> is_named_;
  std::optional<double> widest_margin_;
  std::optional<double> stated_weight_sum_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/problem.ipp"
#endif
