#pragma once

#include <cmath>
#include <utility>
#include <variant>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/value_function.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

RANKWISE_INLINE double PreferenceRow::scale() const {
  const double largest = lp::largest_coefficient(terms);
  return largest > 0 ? largest : 1;
}

RANKWISE_INLINE PreferenceRow PreferenceRow::negated() const {
  PreferenceRow opposite{terms, sense == Sense::strict ? Sense::weak : Sense::strict, -value, statement};
  for (lp::Term& term : opposite.terms) term.coefficient = -term.coefficient;
  return opposite;
}

RANKWISE_INLINE List<PreferenceRow> PreferenceRow::inequalities() const {
  if (sense != Sense::equal) return {*this};
  List<PreferenceRow> halves{*this, negated()};
  for (PreferenceRow& half : halves) half.sense = Sense::weak;
  return halves;
}

RANKWISE_INLINE AdditiveProblem AdditiveProblem::with(Statements statements) const {
  AdditiveProblem other = *this;
  other.statements_ = std::move(statements);
  other.compile_statements();
  return other;
}

RANKWISE_INLINE Polytope AdditiveProblem::model_polytope() const {
  if (!map_.interacts()) return Polytope::simplex(parameters());
  Polytope capacities{parameters()};
  for (lp::Terms& step : increments()) capacities.add_at_least(std::move(step), 0);
  capacities.add_equal(lp::terms_of(Vector::Ones(parameters())), 1);
  capacities.keep_as_frame();
  return capacities;
}

RANKWISE_INLINE double AdditiveProblem::least_in_model(const Vector& coefficients) const {
  return map_.interacts() ? Choquet::least(map_, coefficients) : coefficients.minCoeff();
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

RANKWISE_INLINE PreferenceRow AdditiveProblem::comparison(Index a, Sense sense, Index b) const {
  return {lp::terms_of(difference(a, b)), sense};
}

RANKWISE_INLINE void AdditiveProblem::ease_rows_to(Vector theta) {
  if (map_.interacts()) {
    double dent = 0;
    for (const lp::Terms& step : increments()) dent = std::max(dent, -lp::evaluate(step, theta).value);
    for (Index j = 0; j < map_.criteria(); ++j) theta[j] += dent;  // Each increment holds one of these.
  } else {
    for (double& parameter : theta) parameter = std::max(parameter, 0.0);
  }
  theta /= theta.sum();
  for (PreferenceRow& row : rows_) {
    const double margin = row.sense == Sense::strict ? options_.min_margin : 0;
    const double reached = lp::evaluate(row.terms, theta).value - margin;
    const double miss = row.sense == Sense::equal ? std::abs(row.value - reached) : row.value - reached;
    if (miss > 1e-12 * row.scale()) row.value = reached;
  }
}

RANKWISE_INLINE Vector AdditiveProblem::without_noise(Vector coefficients) {
  for (Index k = 0; k < coefficients.size(); ++k)
    coefficients[k] = std::abs(coefficients[k]) < 1e-14 ? 0 : coefficients[k];
  return coefficients;
}

RANKWISE_INLINE void AdditiveProblem::compile() {
  if (!(options_.min_margin >= 0 && options_.min_margin <= 1)) {
    detail::refuse("min_margin must be from 0 to 1, not ", options_.min_margin);
  }
  limits::require(alternatives() * parameters(), limits::matrix_cells,
                  "features (alternatives times parameters)");
  features_.resize(alternatives(), parameters());
  for (Index a = 0; a < alternatives(); ++a) {
    features_.row(a) = map_.expected(table_.values().row(a), [&](Index j) { return table_.uncertain(a, j); });
  }
  weight_map_.resize(table_.columns(), parameters());
  for (Index j = 0; j < table_.columns(); ++j) weight_map_.row(j) = map_.weight(j);

  compile_statements();
}

RANKWISE_INLINE List<lp::Terms> AdditiveProblem::increments() const {
  List<lp::Terms> steps;
  if (map_.interacts()) {
    for (const List<Index>& sum : Choquet::monotonicity_sums(map_)) {
      steps.emplace_back();
      for (const Index k : sum) steps.back().push_back({k, 1});
    }
    return steps;
  }
  for (Index j = 0; j < map_.criteria(); ++j) {
    const Scale<>& scale = map_.scales()[j];
    for (Index k = 1; k < scale.breakpoints().count(); ++k) {
      Vector step(scale.segments());
      for (Index r = 0; r < step.size(); ++r)
        step[r] = scale.ramp(r, scale.breakpoints()[k]) - scale.ramp(r, scale.breakpoints()[k - 1]);
      steps.push_back(lp::terms_of(step, map_.first_parameter(j)));
    }
  }
  return steps;
}

RANKWISE_INLINE void AdditiveProblem::compile_statements() {
  Index claims = 0;
  for (const Statement& statement : statements_) claims += statement.claims.count();
  limits::require(claims * parameters(), limits::matrix_cells, "coefficients (claims times parameters)");
  rows_.clear();
  rank_rows_.clear();
  if (options_.strictly_monotone) {
    for (lp::Terms& step : increments()) rows_.push_back({std::move(step), Sense::strict});
  }
  for (Index i = 0; i < statements_.count(); ++i) {
    try {
      for (const Claim& claim : statements_[i].claims) std::visit([&](const auto& c) { add(c, i); }, claim);
    } catch (const InputError& error) {
      detail::refuse(statements_.describe(i), ": ", error.what());
    }
  }
}

RANKWISE_INLINE void AdditiveProblem::add(const Comparison& claim, Index statement) {
  const Index left = table_.alternatives().index_of(claim.left);
  const Index right = table_.alternatives().index_of(claim.right);
  rows_.push_back({lp::terms_of(difference(left, right)), claim.sense, 0, statement});
}

RANKWISE_INLINE void AdditiveProblem::add(const Intensity& claim, Index statement) {
  const auto index = [&](const std::string& name) { return table_.alternatives().index_of(name); };
  const Vector whole =
      without_noise(difference(index(claim.a), index(claim.b)) - difference(index(claim.c), index(claim.d)));
  List<bool> listed(map_.criteria(), claim.criteria.empty());
  for (const std::string& name : claim.criteria) listed[table_.criterion_names().index_of(name)] = true;
  if (map_.interacts() && std::ranges::count(listed, false) > 0) {
    detail::refuse("criteria interact in the Choquet model, so it has no value on only some of them");
  }
  Vector kept = Vector::Zero(parameters());
  for (Index j = 0; j < listed.count(); ++j) {
    if (listed[j]) kept += map_.part_of(whole, j);
  }
  rows_.push_back({lp::terms_of(kept), claim.sense, 0, statement});
}

RANKWISE_INLINE void AdditiveProblem::add(const RankRequirement& claim, Index statement) {
  if (claim.best < 1 || claim.worst < 1) detail::refuse("ranks start at 1");
  if (claim.best > alternatives()) detail::refuse("there are only ", alternatives(), " ranks");
  const RankRow row{table_.alternatives().index_of(claim.alternative), claim.best,
                    std::min(claim.worst, alternatives()), statement};
  if (row.best > 1 || row.worst < alternatives()) rank_rows_.push_back(row);
}

RANKWISE_INLINE void AdditiveProblem::add(const InteractionRelation& claim, Index statement) {
  if (!map_.interacts()) detail::refuse("only the Choquet model has interactions");
  Vector coefficients = Vector::Zero(parameters());
  for (const auto& [factor, one, other] : claim.interactions) {
    const Index i = table_.criterion_names().index_of(one);
    const Index j = table_.criterion_names().index_of(other);
    if (i == j) detail::refuse("a criterion cannot interact with itself");
    coefficients[map_.interaction(i, j)] += factor;
  }
  add(claim.rest, std::move(coefficients), statement);
}

RANKWISE_INLINE void AdditiveProblem::add(const WeightRelation& claim, Index statement) {
  add(claim, Vector::Zero(parameters()), statement);
}

RANKWISE_INLINE void AdditiveProblem::add(const WeightRelation& claim, Vector coefficients, Index statement) {
  for (const auto& [factor, criterion] : claim.terms) {
    coefficients += factor * weight_map_.row(table_.criterion_names().index_of(criterion)).transpose();
  }
  if (!coefficients.allFinite() || !std::isfinite(claim.number)) detail::refuse("a number is not finite");
  rows_.push_back({lp::terms_of(coefficients), claim.sense, claim.number, statement});
}

}  // namespace rankwise
