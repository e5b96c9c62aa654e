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

RANKWISE_INLINE std::string text_of(const WeightRelation& relation) {
  std::string text;
  for (const auto& [factor, criterion] : relation.terms) {
    const double size = factor < 0 ? -factor : factor;
    text += factor < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += concat(size == 1 ? "" : concat(size, " * "), weight_text(criterion));
  }
  return concat(text, symbol_of(relation.sense, " = "), relation.number);
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Statements& Statements::add(Statement statement) {
  limits::require(count() + 1, limits::statements, "statements");
  statements_.push_back(std::move(statement));
  return *this;
}

RANKWISE_INLINE Statements& Statements::weakly_prefer(const std::string& better, const std::string& worse) {
  return chain({better, worse}, Sense::weak);
}

RANKWISE_INLINE Statements& Statements::indifferent(const std::string& one, const std::string& other) {
  return chain({one, other}, Sense::equal);
}

RANKWISE_INLINE Statements& Statements::chain(const Labels& alternatives, Sense sense) {
  return add_links(alternatives, detail::symbol_of(sense, " ~ "), detail::spelled,
                   [&](const std::string& left, const std::string& right) {
                     return Comparison{left, sense, right};
                   });
}

RANKWISE_INLINE Statements& Statements::more_important(const std::string& more, const std::string& less) {
  return weight_order({more, less});
}

RANKWISE_INLINE Statements& Statements::weight_order(const Labels& criteria, Sense sense) {
  return add_links(criteria, detail::symbol_of(sense, " = "), detail::weight_text,
                   [&](const std::string& left, const std::string& right) {
                     return WeightRelation{{{1, left}, {-1, right}}, sense, 0};
                   });
}

RANKWISE_INLINE Statements& Statements::weight_between(const std::string& criterion, double low,
                                                       double high) {
  return add({detail::concat(low, " <= ", detail::weight_text(criterion), " <= ", high),
              {WeightRelation{{{1, criterion}}, Sense::weak, low},
               WeightRelation{{{-1, criterion}}, Sense::weak, -high}}});
}

RANKWISE_INLINE Statements& Statements::weight_ratio(const std::string& more, double ratio,
                                                     const std::string& less, Sense sense) {
  return add({detail::concat(detail::weight_text(more), detail::symbol_of(sense, " = "), ratio, " * ",
                             detail::weight_text(less)),
              {WeightRelation{{{1, more}, {-ratio, less}}, sense, 0}}});
}

RANKWISE_INLINE Statements& Statements::weights(List<WeightTerm> terms, Sense sense, double number) {
  const WeightRelation relation{std::move(terms), sense, number};
  return add({detail::text_of(relation), {relation}});
}

RANKWISE_INLINE Statements& Statements::intensity(const Intensity& claim) {
  using detail::spelled;
  Labels criteria;
  for (const std::string& name : claim.criteria) criteria.push_back(spelled(name));
  return add({detail::concat(spelled(claim.a), " - ", spelled(claim.b), detail::symbol_of(claim.sense, " ~ "),
                             spelled(claim.c), " - ", spelled(claim.d), criteria.empty() ? "" : " on ",
                             detail::join(criteria, ", ")),
              {claim}});
}

RANKWISE_INLINE Statements& Statements::interaction(const std::string& one, const std::string& other,
                                                    double sign) {
  return add(
      {detail::concat("i(", detail::spelled(one), ", ", detail::spelled(other), sign > 0 ? ") > 0" : ") < 0"),
       {InteractionRelation{{{sign, one, other}}, {{}, Sense::strict, 0}}}});
}

RANKWISE_INLINE Statements& Statements::rank_between(const std::string& alternative, Index best,
                                                     Index worst) {
  return add({detail::concat(best, " <= rank(", detail::spelled(alternative), ") <= ", worst),
              {RankRequirement{alternative, best, worst}}});
}

RANKWISE_INLINE Statements& Statements::in_top(const std::string& alternative, Index places) {
  return rank_between(alternative, 1, places);
}

RANKWISE_INLINE Statements& Statements::certainly() {
  if (statements_.empty()) detail::refuse("there is no statement to mark as certain");
  statements_.back().certain = true;
  return *this;
}

RANKWISE_INLINE std::string Statements::describe(Index i) const {
  const Statement& said = statements_[i];
  return detail::concat(said.origin, said.origin.empty() ? "" : ": ", "statement ", i + 1, " ",
                        detail::quote(said.text));
}

RANKWISE_INLINE Statements Statements::first(Index count) const {
  Statements start;
  start.statements_.assign(statements_.begin(),
                           statements_.begin() + std::clamp<Index>(count, 0, statements_.count()));
  return start;
}

}  // namespace rankwise
