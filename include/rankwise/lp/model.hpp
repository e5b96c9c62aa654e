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

namespace rankwise::lp {

/// An infinite side is open. A lower side above the upper one is allowed, and is infeasible.
struct Bounds {
  double lower = -infinity;
  double upper = infinity;

  auto operator<=>(const Bounds&) const = default;
};

constexpr Bounds at_least(double lower) { return {lower, infinity}; }
constexpr Bounds at_most(double upper) { return {-infinity, upper}; }
constexpr Bounds exactly(double value) { return {value, value}; }
inline constexpr Bounds unrestricted{};

enum class Goal { minimize, maximize };
enum class Kind { continuous, integer };

/// coefficient × the variable with that number.
struct Term {
  Index variable = 0;
  double coefficient = 0;

  auto operator<=>(const Term&) const = default;
};
using Terms = List<Term>;

/// In absolute value. It is 0 if there are no terms.
inline double largest_coefficient(const Terms& terms) {
  double largest = 0;
  for (const Term& term : terms) largest = std::max(largest, std::abs(term.coefficient));
  return largest;
}

/// The value of some terms at a point, and the size that its error is measured against.
struct Activity {
  double value = 0;
  double size = 0;

  bool within(Bounds bounds, double tolerance) const {
    return size < infinity && std::max(bounds.lower - value, value - bounds.upper) <= tolerance * size;
  }
};

/// The size is that of the largest coefficient or of all the products together, whichever is greater.
inline Activity evaluate(const Terms& terms, const Vector& values) {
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

/// The non-zero entries of a dense vector or matrix row, as terms on variables first, first + 1, ...
template <class Dense>
Terms terms_of(const Dense& coefficients, Index first = 0) {
  Terms terms;
  terms.reserve(static_cast<std::size_t>(coefficients.size()) + 1);
  for (Index j = 0; j < coefficients.size(); ++j) {
    if (coefficients(j) != 0) terms.push_back({first + j, coefficients(j)});
  }
  return terms;
}

struct Variable {
  Bounds bounds = {};
  Kind kind = Kind::continuous;
  std::string name = {};
};

/// The sum of the terms must lie within the bounds.
struct Row {
  Terms terms;
  Bounds bounds;
  std::string name = {};
};

/// A linear or mixed-integer program, independent of any solver.
///
///     lp::Model model;
///     const Index x = model.add_variable(lp::at_least(0), "x");
///     model.add_row({{x, 2}}, lp::at_most(3), "capacity");
///     model.set_objective(lp::Goal::maximize, {{x, 1}});
///
/// Variables and rows are numbered from 0 as they are added. Every number is checked on the way in, and terms
/// on one variable add up. To drop a row, make it `unrestricted`, which keeps a warm start valid.
/// An integer variable's bounds are rounded inwards.
class Model {
 public:
  Index add_variable(Bounds bounds, std::string name = {}, Kind kind = Kind::continuous) {
    check(bounds, "variable", name, variables_.count());
    variables_.push_back({rounded(bounds, kind), kind, std::move(name)});
    changes_.variables.push_back(variables_.count() - 1);
    integers_ += kind == Kind::integer ? 1 : 0;
    return variables_.count() - 1;
  }

  Index add_binary(std::string name = {}) { return add_variable({0, 1}, std::move(name), Kind::integer); }

  Index add_row(Terms terms, Bounds bounds, std::string name = {}) {
    check(bounds, "row", name, rows_.count());
    rows_.push_back({tidied(std::move(terms), "row", name, rows_.count()), bounds, std::move(name)});
    changes_.row_terms.push_back(rows_.count() - 1);
    return rows_.count() - 1;
  }

  /// A row that a solver adds only once a solution breaks it. That pays where rows far outnumber variables.
  /// It has no number until then. `tag` comes back through woken().
  void add_dormant_row(Terms terms, Bounds bounds, Index tag = 0) {
    check(bounds, "dormant row", "", tag);
    if (!dormant_ || dormant_.use_count() > 1)
      dormant_ = std::make_shared<List<Dormant>>(dormant_ ? *dormant_ : List<Dormant>{});
    dormant_->push_back({tidied(std::move(terms), "dormant row", "", tag), bounds, tag});
    is_awake_.push_back(false);
  }

  /// Adds the dormant rows that `values` break most or, with no values, a spread of them. False if there are
  /// none.
  bool wake_rows(const Vector* values, Index most) {
    List<std::pair<double, Index>> urgent;
    for (Index i = 0; i < is_awake_.count(); ++i) {
      if (is_awake_[i]) continue;
      const Dormant& row = (*dormant_)[i];
      double activity = 0;
      for (Index t = 0; values != nullptr && t < row.terms.count(); ++t)
        activity += row.terms[t].coefficient * (*values)[row.terms[t].variable];
      const double room = values != nullptr
                              ? std::min(activity - row.bounds.lower, row.bounds.upper - activity)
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

  /// The tag and the row number of each dormant row that was added.
  const List<std::pair<Index, Index>>& woken() const { return woken_; }

  void set_objective(Goal goal, Terms terms) {
    objective_ = tidied(std::move(terms), "objective", "", 0);
    goal_ = goal;
  }

  void set_variable_bounds(Index variable, Bounds bounds) {
    check_index(variable, variables_.count(), "variable");
    check(bounds, "variable", variables_[variable].name, variable);
    bounds = rounded(bounds, variables_[variable].kind);
    if (std::exchange(variables_[variable].bounds, bounds) != bounds) changes_.variables.push_back(variable);
  }

  void set_row_bounds(Index row, Bounds bounds) {
    check_index(row, rows_.count(), "row");
    check(bounds, "row", rows_[row].name, row);
    if (std::exchange(rows_[row].bounds, bounds) != bounds) changes_.row_bounds.push_back(row);
  }

  void set_row(Index row, Terms terms, Bounds bounds) {
    check_index(row, rows_.count(), "row");
    terms = tidied(std::move(terms), "row", rows_[row].name, row);
    set_row_bounds(row, bounds);
    rows_[row].terms = std::move(terms);
    changes_.row_terms.push_back(row);
  }

  Index variable_named(std::string_view name) const { return named(variables_, name, "variable"); }
  Index row_named(std::string_view name) const { return named(rows_, name, "row"); }

  const List<Variable>& variables() const { return variables_; }
  const List<Row>& rows() const { return rows_; }
  const Terms& objective() const { return objective_; }
  Goal goal() const { return goal_; }
  bool has_integers() const { return integers_ > 0; }

  /// What was added or edited since the last call, so that a solver can keep its basis.
  struct Changes {
    List<Index> variables;
    List<Index> row_terms;
    List<Index> row_bounds;
    bool everything = false;
  };
  Changes take_changes() {
    changes_.everything = std::exchange(assigned_.happened, false);
    return std::exchange(changes_, {});
  }

  /// Those of `offered`, checked and tidied, that `values` break by more than `tolerance` of the row's scale.
  List<Row> violated(List<Row> offered, const Vector& values, double tolerance) const {
    List<Row> broken;
    for (Row& row : offered) {
      check(row.bounds, "lazy row", row.name, broken.count());
      if (row.bounds.lower > row.bounds.upper) detail::refuse("a lazy row's bounds cross");
      row.terms = tidied(std::move(row.terms), "lazy row", row.name, broken.count());
      if (!evaluate(row.terms, values).within(row.bounds, tolerance)) broken.push_back(std::move(row));
    }
    return broken;
  }

 private:
  /// Notices `solver.model() = other`, after which the solver's copy is of no use.
  struct Assignment {
    Assignment() = default;
    Assignment(const Assignment&) = default;
    Assignment& operator=(const Assignment& /*other*/) noexcept {
      happened = true;
      return *this;
    }

    bool happened = false;
  };

  static Bounds rounded(Bounds bounds, Kind kind) {
    return kind == Kind::integer ? Bounds{std::ceil(bounds.lower), std::floor(bounds.upper)} : bounds;
  }

  /// Sorts terms and adds up those on one variable. Throws on an unknown variable or a non-finite number.
  Terms tidied(Terms terms, std::string_view kind, std::string_view name, Index number) const {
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

  static void check(Bounds bounds, std::string_view kind, std::string_view name, Index number) {
    if (!(bounds.lower < infinity && bounds.upper > -infinity)) {
      detail::refuse(label(kind, name, number), " has the bounds ", bounds.lower, " and ", bounds.upper);
    }
  }

  static std::string label(std::string_view kind, std::string_view name, Index number) {
    return name.empty() ? detail::concat(kind, " ", number) : detail::concat(kind, " ", detail::quote(name));
  }

  static void check_index(Index i, Index count, std::string_view kind) {
    if (i < 0 || i >= count) detail::refuse("the model has no ", kind, " ", i);
  }

  template <class Item>
  static Index named(const List<Item>& items, std::string_view name, std::string_view kind) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) detail::refuse("the model has no ", kind, " ", detail::quote(name));
    return found - items.begin();
  }

  struct Dormant {
    Terms terms;
    Bounds bounds;
    Index tag;
  };

  std::shared_ptr<List<Dormant>> dormant_;  // Copies of a model share them.
  List<bool> is_awake_;
  List<std::pair<Index, Index>> woken_;
  List<Variable> variables_;
  List<Row> rows_;
  Terms objective_;
  Goal goal_ = Goal::minimize;
  Index integers_ = 0;
  Changes changes_;
  Assignment assigned_;
};

}  // namespace rankwise::lp
