#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/model.hpp"

namespace rankwise::detail::solving {

/// A part of a model, as an error names it.
struct Part {
  std::string_view kind;
  std::string_view name;
  Index number;

  std::string label() const {
    return name.empty() ? concat(kind, " ", number) : concat(kind, " ", quote(name));
  }
};

inline void check_bounds(lp::Bounds bounds, const Part& part) {
  if (!(bounds.lower < infinity && bounds.upper > -infinity))
    refuse(part.label(), " has the bounds ", bounds.lower, " and ", bounds.upper);
}

inline void check_number(Index number, Index count, std::string_view kind) {
  if (number < 0 || number >= count) refuse("the model has no ", kind, " ", number);
}

inline lp::Bounds rounded_inwards(lp::Bounds bounds, lp::Kind kind) {
  return kind == lp::Kind::integer ? lp::Bounds{std::ceil(bounds.lower), std::floor(bounds.upper)} : bounds;
}

/// Sorts terms and adds up those on one variable. Throws on an unknown variable or a non-finite number.
inline lp::Terms merged_terms(lp::Terms terms, Index variables, const Part& part) {
  if (!std::ranges::is_sorted(terms, {}, &lp::Term::variable))
    std::ranges::stable_sort(terms, {}, &lp::Term::variable);
  Index kept = 0;
  for (const lp::Term& term : terms) {
    check_number(term.variable, variables, "variable");
    if (kept > 0 && terms[kept - 1].variable == term.variable) {
      terms[kept - 1].coefficient += term.coefficient;
    } else {
      terms[kept++] = term;
    }
    if (!std::isfinite(terms[kept - 1].coefficient))
      refuse(part.label(), " has a coefficient that is not finite");
  }
  terms.erase(terms.begin() + kept, terms.end());
  return terms;
}

template <class Item>
Index number_named(const List<Item>& items, std::string_view name, std::string_view kind) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end()) refuse("the model has no ", kind, " ", quote(name));
  return found - items.begin();
}

}  // namespace rankwise::detail::solving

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
  const Index number = variables_.count();
  detail::solving::check_bounds(bounds, {"variable", name, number});
  variables_.push_back({detail::solving::rounded_inwards(bounds, kind), kind, std::move(name)});
  changes_.variables.push_back(number);
  integers_ += kind == Kind::integer ? 1 : 0;
  return number;
}

RANKWISE_INLINE Index Model::add_binary(std::string name) {
  return add_variable({0, 1}, std::move(name), Kind::integer);
}

RANKWISE_INLINE Index Model::add_row(Terms terms, Bounds bounds, std::string name) {
  const Index number = rows_.count();
  detail::solving::check_bounds(bounds, {"row", name, number});
  terms = detail::solving::merged_terms(std::move(terms), variables_.count(), {"row", name, number});
  rows_.push_back({std::move(terms), bounds, std::move(name)});
  changes_.row_terms.push_back(number);
  return number;
}

RANKWISE_INLINE void Model::add_lazy_row(Terms terms, Bounds bounds, Index tag) {
  const detail::solving::Part part{"lazy row", "", tag};
  detail::solving::check_bounds(bounds, part);
  if (!lazy_rows_ || lazy_rows_.use_count() > 1)
    lazy_rows_ = std::make_shared<List<LazyRow>>(lazy_rows_ ? *lazy_rows_ : List<LazyRow>{});
  lazy_rows_->push_back(
      {detail::solving::merged_terms(std::move(terms), variables_.count(), part), bounds, tag});
  is_added_.push_back(false);
}

RANKWISE_INLINE void Model::add_dormant_row(Terms terms, Bounds bounds, Index tag) {
  add_lazy_row(std::move(terms), bounds, tag);
}

RANKWISE_INLINE void Model::set_objective(Goal goal, Terms terms) {
  objective_ = detail::solving::merged_terms(std::move(terms), variables_.count(), {"objective", "", 0});
  goal_ = goal;
}

RANKWISE_INLINE void Model::set_variable_bounds(Index variable, Bounds bounds) {
  detail::solving::check_number(variable, variables_.count(), "variable");
  detail::solving::check_bounds(bounds, {"variable", variables_[variable].name, variable});
  bounds = detail::solving::rounded_inwards(bounds, variables_[variable].kind);
  if (std::exchange(variables_[variable].bounds, bounds) != bounds) changes_.variables.push_back(variable);
}

RANKWISE_INLINE void Model::set_row_bounds(Index row, Bounds bounds) {
  detail::solving::check_number(row, rows_.count(), "row");
  detail::solving::check_bounds(bounds, {"row", rows_[row].name, row});
  if (std::exchange(rows_[row].bounds, bounds) != bounds) changes_.row_bounds.push_back(row);
}

RANKWISE_INLINE void Model::set_row(Index row, Terms terms, Bounds bounds) {
  detail::solving::check_number(row, rows_.count(), "row");
  terms = detail::solving::merged_terms(std::move(terms), variables_.count(), {"row", rows_[row].name, row});
  set_row_bounds(row, bounds);
  rows_[row].terms = std::move(terms);
  changes_.row_terms.push_back(row);
}

RANKWISE_INLINE Index Model::variable_named(std::string_view name) const {
  return detail::solving::number_named(variables_, name, "variable");
}

RANKWISE_INLINE Index Model::row_named(std::string_view name) const {
  return detail::solving::number_named(rows_, name, "row");
}

RANKWISE_INLINE List<Row> Model::violated(List<Row> offered, const Vector& values, double tolerance) const {
  List<Row> broken;
  for (Row& row : offered) {
    const detail::solving::Part part{"lazy row", row.name, broken.count()};
    detail::solving::check_bounds(row.bounds, part);
    if (row.bounds.lower > row.bounds.upper) detail::refuse("a lazy row's bounds cross");
    row.terms = detail::solving::merged_terms(std::move(row.terms), variables_.count(), part);
    if (!evaluate(row.terms, values).within(row.bounds, tolerance)) broken.push_back(std::move(row));
  }
  return broken;
}

RANKWISE_INLINE Model::Changes Model::take_changes() {
  changes_.everything = std::exchange(assigned_.happened, false);
  return std::exchange(changes_, {});
}

RANKWISE_INLINE bool Model::add_most_violated_lazy_rows(const Vector& values, Index most) {
  List<std::pair<double, Index>> by_slack;
  for (Index i = 0; i < is_added_.count(); ++i) {
    if (is_added_[i]) continue;
    const LazyRow& row = (*lazy_rows_)[i];
    double activity = 0;
    for (const auto& [variable, coefficient] : row.terms) activity += coefficient * values[variable];
    const double slack = std::min(activity - row.bounds.lower, row.bounds.upper - activity);
    if (slack < -detail::tolerance::simplex) by_slack.emplace_back(slack, i);
  }
  return add_first_lazy_rows(std::move(by_slack), most);
}

RANKWISE_INLINE bool Model::add_spread_of_lazy_rows(Index most) {
  // Multiples of the golden ratio fall evenly, so that the first few come from all over the list.
  constexpr std::int64_t turn = 65536;
  constexpr std::int64_t golden_step = 40503;
  List<std::pair<double, Index>> scattered;
  for (Index i = 0; i < is_added_.count(); ++i) {
    if (!is_added_[i]) scattered.emplace_back(-static_cast<double>(i * golden_step % turn), i);
  }
  return add_first_lazy_rows(std::move(scattered), most);
}

RANKWISE_INLINE bool Model::add_first_lazy_rows(List<std::pair<double, Index>> by_priority, Index most) {
  const auto last = by_priority.begin() + std::min(most, by_priority.count());
  std::ranges::partial_sort(by_priority, last);
  for (auto entry = by_priority.begin(); entry != last; ++entry) {
    const LazyRow& row = (*lazy_rows_)[entry->second];
    is_added_[entry->second] = true;
    added_lazy_rows_.push_back({row.tag, add_row(row.terms, row.bounds)});
  }
  return !by_priority.empty();
}

}  // namespace rankwise::lp
