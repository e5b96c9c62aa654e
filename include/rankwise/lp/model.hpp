#pragma once

#include <algorithm>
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
double largest_coefficient(const Terms& terms);

/// The value of some terms at a point, and the size that its error is measured against.
struct Activity {
  double value = 0;
  double size = 0;

  bool within(Bounds bounds, double tolerance) const;
};

/// The size is that of the largest coefficient or of all the products together, whichever is greater.
Activity evaluate(const Terms& terms, const Vector& values);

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
  Index add_variable(Bounds bounds, std::string name = {}, Kind kind = Kind::continuous);

  Index add_binary(std::string name = {}) { return add_variable({0, 1}, std::move(name), Kind::integer); }

  Index add_row(Terms terms, Bounds bounds, std::string name = {});

  /// A row that a solver adds only once a solution breaks it. That pays where rows far outnumber variables.
  /// It has no number until then. `tag` comes back through woken().
  void add_dormant_row(Terms terms, Bounds bounds, Index tag = 0);

  /// Adds the dormant rows that `values` break most or, with no values, a spread of them. False if there are
  /// none.
  bool wake_rows(const Vector* values, Index most);

  /// The tag and the row number of each dormant row that was added.
  const List<std::pair<Index, Index>>& woken() const { return woken_; }

  void set_objective(Goal goal, Terms terms);

  void set_variable_bounds(Index variable, Bounds bounds);

  void set_row_bounds(Index row, Bounds bounds);

  void set_row(Index row, Terms terms, Bounds bounds);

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
  Changes take_changes();

  /// Those of `offered`, checked and tidied, that `values` break by more than `tolerance` of the row's scale.
  List<Row> violated(List<Row> offered, const Vector& values, double tolerance) const;

 private:
  /// Notices `solver.model() = other`, after which the solver's copy is of no use.
  struct Assignment {
    Assignment() = default;
    Assignment(const Assignment&) = default;
    Assignment& operator=(const Assignment& /*other*/) noexcept;

    bool happened = false;
  };

  static Bounds rounded(Bounds bounds, Kind kind);

  /// Sorts terms and adds up those on one variable. Throws on an unknown variable or a non-finite number.
  Terms tidied(Terms terms, std::string_view kind, std::string_view name, Index number) const;

  static void check(Bounds bounds, std::string_view kind, std::string_view name, Index number);

  static std::string label(std::string_view kind, std::string_view name, Index number);

  static void check_index(Index i, Index count, std::string_view kind);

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

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/lp/model.ipp"
#endif
