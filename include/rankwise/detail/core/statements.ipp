#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statements.hpp"

namespace rankwise::detail {

/// One statement with a claim for each two neighbours.
template <class Spell, class Link>
Statement chained(const Labels& names, std::string_view symbol, const Spell& spell, const Link& link) {
  if (names.count() < 2) refuse("a chain needs at least two names");
  Statement statement{spell(names[0]), {}};
  for (Index i = 1; i < names.count(); ++i) {
    statement.text += concat(symbol, spell(names[i]));
    statement.claims.emplace_back(link(names[i - 1], names[i]));
  }
  return statement;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Statements& Statements::add(Statement statement) & {
  limits::require(count() + 1, limits::statements, "statements");
  statements_.push_back(std::move(statement));
  return *this;
}

RANKWISE_INLINE Statements& Statements::prefer(const std::string& better, const std::string& worse) & {
  return chain({better, worse});
}

RANKWISE_INLINE Statements& Statements::weakly_prefer(const std::string& better, const std::string& worse) & {
  return chain({better, worse}, Sense::weak);
}

RANKWISE_INLINE Statements& Statements::indifferent(const std::string& one, const std::string& other) & {
  return chain({one, other}, Sense::equal);
}

RANKWISE_INLINE Statements& Statements::prefer_on(const std::string& group, const std::string& better,
                                                  const std::string& worse, Sense sense) & {
  using detail::spelled;
  return add({detail::concat(spelled(better), detail::symbol_of(sense, " ~ "), spelled(worse), " on ",
                             spelled(group)),
              {Intensity{better, worse, sense, worse, worse, {group}}}});
}

RANKWISE_INLINE Statements& Statements::chain(const Labels& alternatives, Sense sense) & {
  return add(detail::chained(alternatives, detail::symbol_of(sense, " ~ "), detail::spelled,
                             [&](const std::string& left, const std::string& right) {
                               return Comparison{left, sense, right};
                             }));
}

RANKWISE_INLINE Statements& Statements::more_important(const std::string& more, const std::string& less) & {
  return weight_order({more, less});
}

RANKWISE_INLINE Statements& Statements::weight_order(const Labels& criteria, Sense sense) & {
  return add(detail::chained(criteria, detail::symbol_of(sense, " = "), detail::weight_text,
                             [&](const std::string& left, const std::string& right) {
                               return WeightRelation{{{1, left}, {-1, right}}, sense, 0};
                             }));
}

RANKWISE_INLINE Statements& Statements::weight_between(const std::string& criterion, double low,
                                                       double high) & {
  return add({detail::concat(low, " <= ", detail::weight_text(criterion), " <= ", high),
              {WeightRelation{{{1, criterion}}, Sense::weak, low},
               WeightRelation{{{-1, criterion}}, Sense::weak, -high}}});
}

RANKWISE_INLINE Statements& Statements::weight_ratio(const std::string& more, double ratio,
                                                     const std::string& less, Sense sense) & {
  return add({detail::concat(detail::weight_text(more), detail::symbol_of(sense, " = "), ratio, " * ",
                             detail::weight_text(less)),
              {WeightRelation{{{1, more}, {-ratio, less}}, sense, 0}}});
}

RANKWISE_INLINE Statements& Statements::weights(List<WeightTerm> terms, Sense sense, double number) & {
  WeightRelation relation{std::move(terms), sense, number};
  if (sense == Sense::equal && relation.terms.count() == 1 && relation.terms[0].factor == 1)
    relation.rounding = detail::rounding_of(detail::concat(number));
  return add({detail::text_of(relation), {relation}});
}

RANKWISE_INLINE Statements& Statements::intensity(const Intensity& claim) & {
  using detail::spelled;
  Labels criteria;
  for (const std::string& name : claim.criteria) criteria.push_back(spelled(name));
  return add({detail::concat(spelled(claim.a), " - ", spelled(claim.b), detail::symbol_of(claim.sense, " ~ "),
                             spelled(claim.c), " - ", spelled(claim.d), criteria.empty() ? "" : " on ",
                             detail::join(criteria, ", ")),
              {claim}});
}

RANKWISE_INLINE Statements& Statements::interaction(const std::string& one, const std::string& other,
                                                    double sign) & {
  return add(
      {detail::concat("i(", detail::spelled(one), ", ", detail::spelled(other), sign > 0 ? ") > 0" : ") < 0"),
       {InteractionRelation{{{sign, one, other}}, {{}, Sense::strict, 0}}}});
}

RANKWISE_INLINE Statements& Statements::rank_between(const std::string& alternative, Index best,
                                                     Index worst) & {
  return add({detail::concat(best, " <= rank(", detail::spelled(alternative), ") <= ", worst),
              {RankRequirement{alternative, best, worst}}});
}

RANKWISE_INLINE Statements& Statements::in_top(const std::string& alternative, Index places) & {
  return rank_between(alternative, 1, places);
}

RANKWISE_INLINE Statements& Statements::certainly() & {
  if (statements_.empty()) detail::refuse("there is no statement to mark as certain");
  statements_.back().certain = true;
  return *this;
}

RANKWISE_INLINE Statements Statements::add(Statement statement) && {
  return std::move(add(std::move(statement)));
}

RANKWISE_INLINE Statements Statements::prefer(const std::string& better, const std::string& worse) && {
  return std::move(prefer(better, worse));
}

RANKWISE_INLINE Statements Statements::weakly_prefer(const std::string& better, const std::string& worse) && {
  return std::move(weakly_prefer(better, worse));
}

RANKWISE_INLINE Statements Statements::indifferent(const std::string& one, const std::string& other) && {
  return std::move(indifferent(one, other));
}

RANKWISE_INLINE Statements Statements::prefer_on(const std::string& group, const std::string& better,
                                                 const std::string& worse, Sense sense) && {
  return std::move(prefer_on(group, better, worse, sense));
}

RANKWISE_INLINE Statements Statements::chain(const Labels& alternatives, Sense sense) && {
  return std::move(chain(alternatives, sense));
}

RANKWISE_INLINE Statements Statements::more_important(const std::string& more, const std::string& less) && {
  return std::move(more_important(more, less));
}

RANKWISE_INLINE Statements Statements::weight_order(const Labels& criteria, Sense sense) && {
  return std::move(weight_order(criteria, sense));
}

RANKWISE_INLINE Statements Statements::weight_between(const std::string& criterion, double low,
                                                      double high) && {
  return std::move(weight_between(criterion, low, high));
}

RANKWISE_INLINE Statements Statements::weight_ratio(const std::string& more, double ratio,
                                                    const std::string& less, Sense sense) && {
  return std::move(weight_ratio(more, ratio, less, sense));
}

RANKWISE_INLINE Statements Statements::weights(List<WeightTerm> terms, Sense sense, double number) && {
  return std::move(weights(std::move(terms), sense, number));
}

RANKWISE_INLINE Statements Statements::intensity(const Intensity& claim) && {
  return std::move(intensity(claim));
}

RANKWISE_INLINE Statements Statements::interaction(const std::string& one, const std::string& other,
                                                   double sign) && {
  return std::move(interaction(one, other, sign));
}

RANKWISE_INLINE Statements Statements::rank_between(const std::string& alternative, Index best,
                                                    Index worst) && {
  return std::move(rank_between(alternative, best, worst));
}

RANKWISE_INLINE Statements Statements::in_top(const std::string& alternative, Index places) && {
  return std::move(in_top(alternative, places));
}

RANKWISE_INLINE Statements Statements::certainly() && { return std::move(certainly()); }

RANKWISE_INLINE std::string Statements::describe(Index i) const {
  const Statement& said = statements_[i];
  return detail::concat(said.origin, said.origin.empty() ? "" : ": ", "statement ", i + 1, " ",
                        detail::quote(said.text));
}

RANKWISE_INLINE Statements Statements::with_errors_estimated() const {
  Statements fallible = *this;
  for (Statement& statement : fallible.statements_) statement.may_err = true;
  return fallible;
}

RANKWISE_INLINE bool Statements::has_evidence() const {
  return std::ranges::any_of(statements_, &Statement::is_evidence);
}

RANKWISE_INLINE Statements Statements::first(Index count) const {
  Statements start;
  start.statements_.assign(statements_.begin(),
                           statements_.begin() + std::clamp<Index>(count, 0, statements_.count()));
  return start;
}

}  // namespace rankwise
