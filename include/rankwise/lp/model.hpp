#pragma once

#include <compare>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/error.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::detail::solving {
class Driver;
}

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

/// A coefficient times the variable with that number.
struct Term {
  Index variable = 0;
  double coefficient = 0;

  auto operator<=>(const Term&) const = default;
};
using Terms = List<Term>;

/// The greatest absolute value of a coefficient, or 0 if there are no terms.
double largest_coefficient(const Terms& terms);

/// The value of some terms at a point, and the size that its error is measured against.
struct [[nodiscard]] Activity {
  double value = 0;
  /// That of the largest coefficient or of all the products together, whichever is greater.
  double size = 0;

  /// Whether the value misses the bounds by at most `tolerance` times the size.
  bool within(Bounds bounds, double tolerance) const;
};

/// The sum of the terms, where `values` has an entry for each variable that they name.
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

/// A lazy row that has joined the model.
struct AddedLazyRow {
  Index tag = 0;  ///< As given to Model::add_lazy_row().
  Index row = 0;  ///< Its number among the model's rows.
};

/// A linear or mixed-integer program, independent of any solver.
///
///     lp::Model model;
///     const Index x = model.add_variable(lp::at_least(0), "x");
///     model.add_row({{x, 2}}, lp::at_most(3), "capacity");
///     model.set_objective(lp::Goal::maximize, {{x, 1}});
///
/// Variables and rows are numbered from 0 as they are added, and terms on one variable add up. A coefficient
/// that is not finite, a NaN bound or an unknown number throws an InputError. The accessors of a temporary
/// model return copies, so that no reference to it is left dangling.
class Model {
 public:
  /// Returns the variable's number. An integer variable's bounds are rounded inwards.
  Index add_variable(Bounds bounds, std::string name = {}, Kind kind = Kind::continuous);
  /// Adds an integer variable from 0 to 1.
  Index add_binary(std::string name = {});
  /// Returns the row's number.
  Index add_row(Terms terms, Bounds bounds, std::string name = {});

  /// Holds a row back until a solution breaks it, which pays where rows far outnumber variables. It has no
  /// number until then. `tag` comes back through added_lazy_rows().
  void add_lazy_row(Terms terms, Bounds bounds, Index tag = 0);
  /// Another name for add_lazy_row().
  void add_dormant_row(Terms terms, Bounds bounds, Index tag = 0);

  /// Replaces the objective, which is to minimise 0 at first.
  void set_objective(Goal goal, Terms terms);
  void set_variable_bounds(Index variable, Bounds bounds);
  /// To drop a row, make it `unrestricted`, which keeps a warm start valid.
  void set_row_bounds(Index row, Bounds bounds);
  void set_row(Index row, Terms terms, Bounds bounds);

  /// The number of the first variable with this name. Throws if there is none.
  Index variable_named(std::string_view name) const;
  /// The number of the first row with this name. Throws if there is none.
  Index row_named(std::string_view name) const;

  const List<Variable>& variables() const& { return variables_; }
  List<Variable> variables() const&& { return variables_; }
  const List<Row>& rows() const& { return rows_; }
  List<Row> rows() const&& { return rows_; }
  const Terms& objective() const& { return objective_; }
  Terms objective() const&& { return objective_; }
  /// The lazy rows that solves have needed so far.
  const List<AddedLazyRow>& added_lazy_rows() const& { return added_lazy_rows_; }
  List<AddedLazyRow> added_lazy_rows() const&& { return added_lazy_rows_; }
  Goal goal() const { return goal_; }
  bool has_lazy_rows() const { return lazy_rows_ && !lazy_rows_->empty(); }
  bool has_integers() const { return integers_ > 0; }

  /// Those of `offered` that `values` break by more than `tolerance` times the row's size, with their terms
  /// sorted and added up.
  List<Row> violated(List<Row> offered, const Vector& values, double tolerance) const;

  /// What was added or edited between two solves, so that a solver can keep its basis.
  struct Changes {
    List<Index> variables;
    List<Index> row_terms;
    List<Index> row_bounds;
    bool everything = false;
  };

 private:
  friend class detail::solving::Driver;

  struct LazyRow {
    Terms terms;
    Bounds bounds;
    Index tag;
  };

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

  Changes take_changes();
  /// Each adds at most `most` lazy rows, and returns false if it had none to add.
  bool add_most_violated_lazy_rows(const Vector& values, Index most);
  bool add_spread_of_lazy_rows(Index most);
  bool add_first_lazy_rows(List<std::pair<double, Index>> by_priority, Index most);

  std::shared_ptr<List<LazyRow>> lazy_rows_;  // Copies of a model share them.
  List<bool> is_added_;
  List<AddedLazyRow> added_lazy_rows_;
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
