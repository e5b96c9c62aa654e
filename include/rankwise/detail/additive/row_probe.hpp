#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/preference_row.hpp"
#include "rankwise/detail/polytope/central_path.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {
class AdditiveProblem;
}

// A problem is built with a probe, so the three functions here that take one are defined with it.
namespace rankwise::detail {

using Rows = List<PreferenceRow>;

List<Rows> rows_by_statement(const AdditiveProblem& problem);

/// For widest_on_simplex(). The strict rows take a margin: in proportion to their scale, or else all the
/// same.
inline List<MarginRow> margin_rows(const Rows& rows, bool by_scale = true) {
  List<MarginRow> all;
  for (const PreferenceRow& row : rows) {
    const double share = row.sense != Sense::strict ? 0 : by_scale ? row.scale() : 1;
    all.push_back({&row.terms, 1, row.value, share, row.sense == Sense::equal});
  }
  return all;
}

/// A convex set that may be open: a program whose first variables are θ, and rows that all hold.
struct Region {
  lp::Model base;
  Rows rows = {};
  double min_margin = 0;

  /// What the model allows, with its strict rows but before any statement.
  static Region of_model(const AdditiveProblem& problem);

  /// What all statements but those on ranks allow.
  static Region of_statements(const AdditiveProblem& problem);

  /// A row's bounds on the boundary.
  lp::Bounds bounds_of(const PreferenceRow& row) const {
    if (row.sense != Sense::strict) return row.bounds();
    // No θ reaches this, and a margin that dwarfs a row between near twins would defeat the solver.
    constexpr double beyond_any_theta = 100;
    const double out_of_reach = std::max(row.value, beyond_any_theta * row.scale());
    return lp::at_least(std::min(row.value + min_margin, out_of_reach));
  }

  bool is_tall() const { return Polytope::is_tall(rows.count(), base.variables().count()); }

  /// The region with its boundary.
  lp::Model closure() const {
    lp::Model model = base;
    for (const PreferenceRow& row : rows) {
      if (is_tall()) {
        model.add_lazy_row(row.terms, bounds_of(row));
      } else {
        model.add_row(row.terms, bounds_of(row));
      }
    }
    return model;
  }
};

/// Decides exactly whether chosen bundles of rows can hold together within a region, by the widest margin
/// that the strict rows can share. Bundles are switched on and off in one warm program.
class RowProbe {
 public:
  RowProbe(const Region& region, const List<Rows>& bundles)
      : solver_{region.base}, variables_{region.base.variables().count()} {
    lp::Model& model = solver_.model();
    margin_ = model.add_variable(lp::at_most(1));
    weak_slack_ = model.add_variable(lp::unrestricted);
    tie_ = model.add_row({{margin_, 1}, {weak_slack_, 1}}, lp::exactly(0));
    model.set_objective(lp::Goal::maximize, {{margin_, 1}});
    const auto add = [&](PreferenceRow row, bool is_optional) {
      const double scale = row.scale();
      const lp::Bounds bounds = region.bounds_of(row);
      const bool is_open = row.sense == Sense::strict && region.min_margin == 0;
      if (is_open || is_optional)
        row.terms.push_back(is_open ? lp::Term{margin_, -scale} : lp::Term{weak_slack_, scale});
      if (!is_optional && region.is_tall()) {
        model.add_lazy_row(std::move(row.terms), bounds);
        return Switch{};
      }
      return Switch{model.add_row(std::move(row.terms), bounds), 0, bounds, scale};
    };
    for (const PreferenceRow& row : region.rows) add(row, false);
    for (Index bundle = 0; bundle < bundles.count(); ++bundle) {
      for (const PreferenceRow& whole : bundles[bundle]) {
        for (const PreferenceRow& row : whole.inequalities())
          switches_.emplace_back(add(row, true)).bundle = bundle;
      }
    }
  }

  struct Finding {
    /// The region's variables at a point where the chosen rows hold, if there is one.
    std::optional<Vector> point = {};
    /// A margin that the strict rows share there, as a share of each one's scale.
    double margin = 0;
    /// Otherwise, chosen bundles that cannot all hold, the most to blame first. None if the region is empty.
    List<Index> core = {};
    /// Whether not even the closure of the region has a point.
    bool is_region_empty = false;
  };

  Finding check(const List<bool>& chosen) {
    lp::Model& model = solver_.model();
    for (const Switch& row : switches_)
      model.set_row_bounds(row.row, chosen[row.bundle] ? row.bounds : lp::unrestricted);
    // First the optional weak rows share the margin, so that there is always a solution with duals to read.
    const lp::Result shared = solver_.solve();
    if (!shared.solved_or_infeasible("whether some statements can hold together"))
      return {.is_region_empty = true};
    if (std::abs(margin_of(shared)) > rounding_tolerance) return finding_of(shared, chosen);
    // At 0 it matters which rows are strict.
    model.set_row_bounds(tie_, lp::unrestricted);
    model.set_variable_bounds(weak_slack_, lp::exactly(0));
    lp::Result exact = solver_.solve({.known_feasible = true});
    model.set_row_bounds(tie_, lp::exactly(0));
    model.set_variable_bounds(weak_slack_, lp::unrestricted);
    return finding_of(std::move(exact).expect_optimal("the strict statements' margin"), chosen);
  }

 private:
  struct Switch {
    Index row;
    Index bundle;
    lp::Bounds bounds;
    double scale;
  };

  /// A solution may miss its rows by the solver's tolerance, which must not pass for a margin.
  double margin_of(const lp::Result& widest) const {
    double margin = widest.objective();
    if (margin <= rounding_tolerance || margin > tolerance::clear_gap) return margin;
    for (const lp::Row& row : solver_.model().rows()) {
      const auto taken = std::ranges::find(row.terms, margin_, &lp::Term::variable);
      if (taken == row.terms.end() || taken->coefficient > 0) continue;
      const double spare = lp::evaluate(row.terms, widest.values()).value - row.bounds.lower;
      margin = std::min(margin, widest.objective() - spare / taken->coefficient);
    }
    return std::max(margin, 0.0);
  }

  Finding finding_of(const lp::Result& widest, const List<bool>& chosen) const {
    const double margin = margin_of(widest);
    if (margin <= rounding_tolerance) return {.core = blamed(widest, chosen)};
    return {widest.values().head(variables_), margin};
  }

  List<Index> blamed(const lp::Result& result, const List<bool>& chosen) const {
    List<std::pair<double, Index>> blame;
    for (const Switch& row : switches_) {
      const double dual = std::abs(result.duals()[row.row]) * row.scale;
      if (!chosen[row.bundle] || dual < tolerance::sum_noise) continue;
      if (blame.empty() || blame.back().second != row.bundle) blame.emplace_back(0, row.bundle);
      blame.back().first -= dual;
    }
    std::ranges::sort(blame);
    List<Index> core;
    for (const auto& entry : blame) core.push_back(entry.second);
    return core;
  }

  lp::Solver solver_;
  Index variables_;
  Index margin_ = 0;
  Index weak_slack_ = 0;
  Index tie_ = 0;  // The row that makes the weak rows' slack the opposite of the margin.
  List<Switch> switches_;
};

}  // namespace rankwise::detail
