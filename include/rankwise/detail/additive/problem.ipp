#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/exact_weights.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"
#include "rankwise/detail/additive/row_probe.hpp"
#include "rankwise/detail/additive/table_features.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/central_path.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

inline lp::Terms terms_of_sum(const ParameterSum& sum) {
  lp::Terms terms;
  for (const auto& [k, factor] : sum) terms.push_back({k, factor});
  return terms;
}

inline void require_scales_for_exact_weights(const Table& table, const Statements& said) {
  const auto missing = find_missing_scales(table, said);
  if (!missing) return;
  Labels names;
  for (const Index j : missing->criteria) names.push_back(quote(table.criterion_names()[j]));
  refuse(
      missing->statement == MissingScales::local_weights ? "the table has weights"
                                                         : said.describe(missing->statement),
      ": a weight is the worth of going from a criterion's worst end to its best, so an equality on weights "
      "needs those ends; give a range to ",
      join(names, ", "), ", or mark the range as observed to take it from the table");
}

/// Takes a solver's θ, which may miss the model's rows by a rounding error, into the model's space.
inline Vector into_model(Vector theta, const AppliedModel& model) {
  const Index ramps = model.map.first_parameter(model.map.criteria());
  double dent = 0;
  if (model.space.is_simplex()) {
    for (Index k = 0; k < ramps; ++k) theta[k] = std::max(theta[k], 0.0);
  } else {
    for (const ParameterSum& step : model.space.increments(model.map))
      dent = std::max(dent, -lp::evaluate(terms_of_sum(step), theta).value);
  }
  for (Index k = 0; k < ramps; ++k) theta[k] += dent;  // Each increment holds one of these.
  const Index own = theta.size() - model.map.extras().count();
  theta.head(own) /= theta.head(own).sum();
  return theta;
}

RANKWISE_INLINE Region Region::of_model(const AdditiveProblem& problem) {
  Region region{problem.model_polytope().program(), {}, problem.options().min_margin};
  for (const PreferenceRow& row : problem.rows()) {
    if (row.statement == PreferenceRow::structural) region.rows.push_back(row);
  }
  return region;
}

RANKWISE_INLINE Region Region::of_statements(const AdditiveProblem& problem) {
  return {problem.model_polytope().program(), problem.rows(), problem.options().min_margin};
}

RANKWISE_INLINE List<Rows> rows_by_statement(const AdditiveProblem& problem) {
  List<Rows> bundles(problem.statements().count());
  for (const PreferenceRow& row : problem.rows()) {
    if (row.statement != PreferenceRow::structural) bundles[row.statement].push_back(row);
  }
  return bundles;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE auto AdditiveProblem::score(Table table, ApplyModel apply)
    -> std::shared_ptr<const ScoredTable> {
  AppliedModel model = apply(table);
  const FeatureMap<>& map = model.map;
  if (map.criteria() != table.columns())
    detail::refuse("the model has ", map.criteria(), " scales for ", table.columns(), " criteria");
  FeatureRows features = detail::expected_features(map, table);
  RowMatrix weight_map(table.columns(), map.parameters());
  for (Index j = 0; j < table.columns(); ++j) weight_map.row(j) = map.weight(j);
  const bool weights_settle_all = map.parameters() == table.columns() && table.tree().weight_tolerance() == 0;
  std::optional<Vector> fixed = weights_settle_all ? table.tree().stated_weights() : std::nullopt;
  return std::make_shared<const ScoredTable>(ScoredTable{std::move(table), std::move(apply), std::move(model),
                                                         std::move(features), std::move(weight_map),
                                                         std::move(fixed)});
}

RANKWISE_INLINE AdditiveProblem::AdditiveProblem(std::shared_ptr<const ScoredTable> scored,
                                                 Statements statements, ProblemOptions options)
    : scored_{std::move(scored)}, statements_{std::move(statements)}, options_{options} {
  if (!(options_.min_margin >= 0 && options_.min_margin <= 1))
    detail::refuse("min_margin must be from 0 to 1, not ", options_.min_margin);
  add_strict_model_rows();
  detail::add_tree_rows(feature_map(), table().tree(), rows_);
  add_statement_rows();
  ease_rows();
}

RANKWISE_INLINE AdditiveProblem AdditiveProblem::with(Statements statements) const {
  return {scored_, std::move(statements), options_};
}

RANKWISE_INLINE AdditiveProblem AdditiveProblem::with(Table table) const {
  return {score(std::move(table), scored_->apply), statements_, options_};
}

RANKWISE_INLINE AdditiveProblem AdditiveProblem::allowing_for_errors() const {
  ProblemOptions allowing = options_;
  allowing.allows_for_errors = true;
  return {scored_, statements_, allowing};
}

RANKWISE_INLINE void AdditiveProblem::add_strict_model_rows() {
  const ParameterSpace& space = scored_->model.space;
  for (const auto& [terms, sense, value] : space.rows()) {
    if (sense == Sense::strict) rows_.push_back({detail::terms_of_sum(terms), sense, value});
  }
  if (!options_.strictly_monotone) return;
  for (const ParameterSum& step : space.increments(feature_map()))
    rows_.push_back({detail::terms_of_sum(step), Sense::strict});
}

RANKWISE_INLINE void AdditiveProblem::add_statement_rows() {
  Index claims = 0;
  for (const Statement& statement : statements_) claims += statement.claims.count();
  limits::require(claims * parameters(), limits::matrix_cells, "coefficients (claims times parameters)");
  detail::require_scales_for_exact_weights(table(), statements_);
  stated_weight_sum_ = rounded_weight_sum(table(), statements_);
  detail::ClaimRows compiled{table(), feature_map(), feature_rows(), stated_weight_sum_.value_or(1)};
  for (Index i = 0; i < statements_.count(); ++i) {
    try {
      for (const Claim& claim : statements_[i].claims) compiled.add(claim, i);
    } catch (const InputError& error) {
      detail::refuse(statements_.describe(i), ": ", error.what());
    }
  }
  const auto is_evidence = [&](Index i) {
    return options_.allows_for_errors && statements_[i].is_evidence();
  };
  for (PreferenceRow& row : compiled.rows)
    (is_evidence(row.statement) ? evidence_rows_ : rows_).push_back(std::move(row));
  for (const RankRow& row : compiled.rank_rows)
    (is_evidence(row.statement) ? evidence_rank_rows_ : rank_rows_).push_back(row);
  is_named_ = std::move(compiled.is_named);
}

RANKWISE_INLINE void AdditiveProblem::ease_rows() {
  if (rows_.empty()) {
    widest_margin_ = 1;
    return;
  }
  if (scored_->model.space.is_simplex() && options_.min_margin == 0) {
    const auto centre =
        detail::widest_on_simplex(parameters(), detail::margin_rows(rows_), detail::Aim::optimum);
    if (centre && centre->margin > detail::tolerance::clear_gap) {
      widest_margin_ = std::min(centre->margin, 1.0);
      return;
    }
  }
  auto found = detail::RowProbe{detail::Region::of_statements(*this), {}}.check({});
  if (found.is_region_empty) {  // Weak rows may miss by a rounding error, which optional ones are forgiven.
    found = detail::RowProbe{detail::Region::of_model(*this), detail::rows_by_statement(*this)}.check(
        List<bool>(statements_.count(), true));
  }
  if (!found.point) return;
  widest_margin_ = found.margin;
  const Vector theta = detail::into_model(std::move(*found.point), scored_->model);
  for (PreferenceRow& row : rows_) {
    const double margin = row.sense == Sense::strict ? options_.min_margin : 0;
    const double reached = lp::evaluate(row.terms, theta).value - margin;
    const double miss = row.sense == Sense::equal ? std::abs(row.value - reached) : row.value - reached;
    if (miss > detail::tolerance::tie * row.scale()) row.value = reached;
  }
}

RANKWISE_INLINE Polytope AdditiveProblem::model_polytope() const {
  const ParameterSpace& space = scored_->model.space;
  if (space.is_simplex()) return Polytope::simplex(parameters());
  Polytope allowed{parameters()};
  for (const auto& [terms, sense, value] : space.rows()) {
    if (sense == Sense::equal) {
      allowed.add_equal(detail::terms_of_sum(terms), value);
    } else {
      allowed.add_at_least(detail::terms_of_sum(terms), value);
    }
  }
  allowed.keep_as_frame();
  return allowed;
}

RANKWISE_INLINE Polytope AdditiveProblem::polytope(double margin) const {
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

RANKWISE_INLINE bool AdditiveProblem::has_strict_rows() const {
  return std::ranges::any_of(rows_, [](const PreferenceRow& row) { return row.sense == Sense::strict; });
}

RANKWISE_INLINE Vector AdditiveProblem::weight_row(Index node) const {
  return detail::weight_of_node(feature_map(), table().tree(), node);
}

RANKWISE_INLINE Vector AdditiveProblem::full_value_row(Index node) const {
  Vector best = Vector::Ones(parameters());
  for (Index k = parameters() - feature_map().extras().count(); k < parameters(); ++k) best[k] = 0;
  return feature_map().part_on(best, table().tree().criteria_under(node));
}

RANKWISE_INLINE Vector AdditiveProblem::difference(Index a, Index b) const {
  return detail::without_noise(feature_rows().difference(a, b));
}

RANKWISE_INLINE PreferenceRow AdditiveProblem::comparison(Index a, Sense sense, Index b) const {
  return {lp::terms_of(difference(a, b)), sense};
}

RANKWISE_INLINE Valuation AdditiveProblem::valuation(Vector theta) const {
  // A solver or a mean of draws gives the stated weights only to within rounding.
  if (const std::optional<Vector>& fixed = fixed_parameters(); fixed && fixed->size() == theta.size()) {
    const Vector miss = theta - *fixed;
    if (miss.lpNorm<Eigen::Infinity>() < detail::tolerance::clear_gap)
      return {{feature_map(), *fixed}, table()};
  }
  return {{feature_map(), detail::without_noise(std::move(theta))}, table()};
}

RANKWISE_INLINE List<Index> AdditiveProblem::rows_that_set_scales() const {
  List<bool> matters(alternatives(), scored_->model.scores_depend_on_all_rows);
  for (Index j = 0; j < table().columns(); ++j) {
    if (table().range_source(j) == RangeSource::declared) continue;
    const Interval ends = table().observed_range(j);
    List<Index> lowest;
    List<Index> highest;
    for (Index a = 0; a < alternatives(); ++a) {
      if (std::ranges::binary_search(table().gaps(), std::pair{a, j})) continue;
      const Interval span = table().observed_span(a, j);
      if (span.low == ends.low) lowest.push_back(a);
      if (span.high == ends.high) highest.push_back(a);
    }
    if (lowest.count() == 1) matters[lowest[0]] = true;
    if (highest.count() == 1) matters[highest[0]] = true;
  }
  List<Index> found = detail::indices(alternatives());
  std::erase_if(found, [&](Index a) { return !matters[a] || is_named(a) || alternatives() == 1; });
  return found;
}

}  // namespace rankwise
