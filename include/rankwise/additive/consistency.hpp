#pragma once

#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/detail/minimal_subset.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise {
namespace detail {

/// Decides whether chosen statements can hold together, by the widest margin that their strict rows can
/// share. Statements are switched on and off in one warm program. The problem must outlive the probe.
class ConsistencyProbe {
 public:
  explicit ConsistencyProbe(const AdditiveProblem& problem)
      : problem_{problem}, solver_{problem.model_polytope().program()} {
    lp::Model& model = solver_.model();
    margin_ = model.add_variable({0, 1});
    first_row_ = model.rows().count();
    for (const PreferenceRow& row : problem.rows()) add_row(row);
    model.set_objective(lp::Goal::maximize, {{margin_, 1}});
  }

  /// The widest margin, as a share of each row's scale, or nothing if the statements are inconsistent.
  std::optional<double> margin(const List<Index>& statements) {
    List<bool> chosen(problem_.statements().count(), false);
    for (const Index i : statements) chosen[i] = true;
    for (Index r = 0; r < problem_.rows().count(); ++r) {
      const PreferenceRow& row = problem_.rows()[r];
      const bool on = row.statement == PreferenceRow::structural || chosen[row.statement];
      solver_.model().set_row_bounds(first_row_ + r, on ? bounds_of(row) : lp::unrestricted);
    }
    const lp::Result widest = solver_.solve();
    if (!widest.solved_or_infeasible("whether the statements are consistent")) return std::nullopt;
    return widest.objective() > rounding_tolerance ? std::optional{widest.objective()} : std::nullopt;
  }

 private:
  lp::Bounds bounds_of(const PreferenceRow& row) const {
    return row.sense == Sense::strict ? lp::at_least(row.value + problem_.options().min_margin)
                                      : row.bounds();
  }

  void add_row(const PreferenceRow& row) {
    lp::Terms terms = row.terms;
    if (row.sense == Sense::strict && problem_.options().min_margin == 0)
      terms.push_back({margin_, -row.scale()});
    solver_.model().add_row(std::move(terms), bounds_of(row));
  }

  const AdditiveProblem& problem_;
  lp::Solver solver_;
  Index margin_ = 0;
  Index first_row_ = 0;
};

}  // namespace detail

/// Some of a problem's statements, with the user's own words.
struct StatementSet {
  List<Index> statements;  ///< Ascending, from 0.
  Labels quoted;           ///< As Statements::describe gives them.

  StatementSet() = default;
  StatementSet(List<Index> chosen, const Statements& all) : statements{std::move(chosen)} {
    for (const Index i : statements) quoted.push_back(all.describe(i));
  }
};

/// Statements that cannot all hold.
struct Conflict : StatementSet {
  /// Unless the search was stopped, the rest can hold once any one of them is dropped.
  Stopped stopped = Stopped::no;
};

struct ConflictOptions {
  Control control = {};
};

/// A minimal conflict, or nothing if the statements are consistent.
inline std::optional<Conflict> find_conflict(const AdditiveProblem& problem,
                                             const ConflictOptions& options = {}) {
  Watch watch{options.control};
  detail::ConsistencyProbe probe{problem};
  const List<Index> all = detail::indices(problem.statements().count());
  if (probe.margin(all)) return std::nullopt;
  if (!probe.margin({})) {
    detail::refuse("min_margin = ", problem.options().min_margin,
                   " is more than strictly_monotone leaves room for");
  }
  List<Index> members = detail::minimal_subset(all, [&](const List<Index>& subset) {
    return watch.keep_going("conflict", 0) && !probe.margin(subset);
  });
  return Conflict{{std::move(members), problem.statements()}, watch.stopped()};
}

/// Thrown where a method needs consistent statements and they are not.
class InconsistentStatements : public Error {
 public:
  explicit InconsistentStatements(Conflict conflict)
      : Error{"these statements cannot all hold:\n  " + detail::join(conflict.quoted, "\n  ")},
        conflict_{std::move(conflict)} {}

  const Conflict& conflict() const { return conflict_; }

 private:
  Conflict conflict_;
};

}  // namespace rankwise
