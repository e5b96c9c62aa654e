#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/error.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/lp/model.hpp"

namespace rankwise::lp {

RANKWISE_INLINE double largest_coefficient(const Terms& terms) {
  double largest = 0;
  for (const Term& term : terms) largest = std::max(largest, std::abs(term.coefficient));
  return largest;
}

RANKWISE_INLINE bool Activity::within(Bounds bounds, double tolerance) const {
  return size < infinity && std::max(bounds.lower - value, value - bounds.upper) <= tolerance * size;
}

RANKWISE_INLINE Activity evaluate(const Terms& terms, const Vector& values) {
  double value = 0;
  double products = 0;
  double largest = 0;
  for (const auto& [variable, coefficient] : terms) {
    value += coefficient * values[variable];
    products += std::abs(coefficient * values[variable]);
    largest = std::max(largest, std::abs(coefficient));
  }
  return {value, std::max(products, largest)};
}

RANKWISE_INLINE Index Model::add_variable(Bounds bounds, std::string name, Kind kind) {
  check(bounds, "variable", name, variables_.count());
  variables_.push_back({rounded(bounds, kind), kind, std::move(name)});
  changes_.variables.push_back(variables_.count() - 1);
  integers_ += kind == Kind::integer ? 1 : 0;
  return variables_.count() - 1;
}

RANKWISE_INLINE Index Model::add_row(Terms terms, Bounds bounds, std::string name) {
  check(bounds, "row", name, rows_.count());
  rows_.push_back({tidied(std::move(terms), "row", name, rows_.count()), bounds, std::move(name)});
  changes_.row_terms.push_back(rows_.count() - 1);
  return rows_.count() - 1;
}

RANKWISE_INLINE void Model::add_dormant_row(Terms terms, Bounds bounds, Index tag) {
  check(bounds, "dormant row", "", tag);
  if (!dormant_ || dormant_.use_count() > 1)
    dormant_ = std::make_shared<List<Dormant>>(dormant_ ? *dormant_ : List<Dormant>{});
  dormant_->push_back({tidied(std::move(terms), "dormant row", "", tag), bounds, tag});
  is_awake_.push_back(false);
}

RANKWISE_INLINE bool Model::wake_rows(const Vector* values, Index most) {
  List<std::pair<double, Index>> urgent;
  for (Index i = 0; i < is_awake_.count(); ++i) {
    if (is_awake_[i]) continue;
    const Dormant& row = (*dormant_)[i];
    double activity = 0;
    for (Index t = 0; values != nullptr && t < row.terms.count(); ++t)
      activity += row.terms[t].coefficient * (*values)[row.terms[t].variable];
    const double room = values != nullptr ? std::min(activity - row.bounds.lower, row.bounds.upper - activity)
                                          : -1 - static_cast<double>(i * 40503 % 65536);
    if (room < -rounding_tolerance / 10) urgent.emplace_back(room, i);
  }
  const auto last = urgent.begin() + std::min(most, urgent.count());
  std::ranges::partial_sort(urgent, last);
  for (auto entry = urgent.begin(); entry != last; ++entry) {
    const Dormant& row = (*dormant_)[entry->second];
    is_awake_[entry->second] = true;
    woken_.emplace_back(row.tag, add_row(row.terms, row.bounds));
  }
  return !urgent.empty();
}

RANKWISE_INLINE void Model::set_objective(Goal goal, Terms terms) {
  objective_ = tidied(std::move(terms), "objective", "", 0);
  goal_ = goal;
}

RANKWISE_INLINE void Model::set_variable_bounds(Index variable, Bounds bounds) {
  check_index(variable, variables_.count(), "variable");
  check(bounds, "variable", variables_[variable].name, variable);
  bounds = rounded(bounds, variables_[variable].kind);
  if (std::exchange(variables_[variable].bounds, bounds) != bounds) changes_.variables.push_back(variable);
}

RANKWISE_INLINE void Model::set_row_bounds(Index row, Bounds bounds) {
  check_index(row, rows_.count(), "row");
  check(bounds, "row", rows_[row].name, row);
  if (std::exchange(rows_[row].bounds, bounds) != bounds) changes_.row_bounds.push_back(row);
}

RANKWISE_INLINE void Model::set_row(Index row, Terms terms, Bounds bounds) {
  check_index(row, rows_.count(), "row");
  terms = tidied(std::move(terms), "row", rows_[row].name, row);
  set_row_bounds(row, bounds);
  rows_[row].terms = std::move(terms);
  changes_.row_terms.push_back(row);
}

RANKWISE_INLINE Model::Changes Model::take_changes() {
  changes_.everything = std::exchange(assigned_.happened, false);
  return std::exchange(changes_, {});
}

RANKWISE_INLINE List<Row> Model::violated(List<Row> offered, const Vector& values, double tolerance) const {
  List<Row> broken;
  for (Row& row : offered) {
    check(row.bounds, "lazy row", row.name, broken.count());
    if (row.bounds.lower > row.bounds.upper) detail::refuse("a lazy row's bounds cross");
    row.terms = tidied(std::move(row.terms), "lazy row", row.name, broken.count());
    if (!evaluate(row.terms, values).within(row.bounds, tolerance)) broken.push_back(std::move(row));
  }
  return broken;
}

RANKWISE_INLINE Model::Assignment& Model::Assignment::operator=(const Assignment& /*other*/) noexcept {
  happened = true;
  return *this;
}

RANKWISE_INLINE Bounds Model::rounded(Bounds bounds, Kind kind) {
  return kind == Kind::integer ? Bounds{std::ceil(bounds.lower), std::floor(bounds.upper)} : bounds;
}

RANKWISE_INLINE Terms Model::tidied(Terms terms, std::string_view kind, std::string_view name,
                                    Index number) const {
  if (!std::ranges::is_sorted(terms, {}, &Term::variable))
    std::ranges::stable_sort(terms, {}, &Term::variable);
  Index kept = 0;
  for (const Term& term : terms) {
    check_index(term.variable, variables_.count(), "variable");
    if (kept > 0 && terms[kept - 1].variable == term.variable) {
      terms[kept - 1].coefficient += term.coefficient;
    } else {
      terms[kept++] = term;
    }
    if (!std::isfinite(terms[kept - 1].coefficient)) {
      detail::refuse(label(kind, name, number), " has a coefficient that is not finite");
    }
  }
  terms.erase(terms.begin() + kept, terms.end());
  return terms;
}

RANKWISE_INLINE void Model::check(Bounds bounds, std::string_view kind, std::string_view name, Index number) {
  if (!(bounds.lower < infinity && bounds.upper > -infinity)) {
    detail::refuse(label(kind, name, number), " has the bounds ", bounds.lower, " and ", bounds.upper);
  }
}

RANKWISE_INLINE std::string Model::label(std::string_view kind, std::string_view name, Index number) {
  return name.empty() ? detail::concat(kind, " ", number) : detail::concat(kind, " ", detail::quote(name));
}

RANKWISE_INLINE void Model::check_index(Index i, Index count, std::string_view kind) {
  if (i < 0 || i >= count) detail::refuse("the model has no ", kind, " ", i);
}

}  // namespace rankwise::lp
