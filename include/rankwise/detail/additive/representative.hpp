#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// Rows that must hold by a common slack: the strict ones, or else all that statements give, with
/// equalities both ways.
template <class Visit>
void for_each_slack_row(const Rows& rows, bool relax_all, const Visit& visit) {
  for (const PreferenceRow& whole : rows) {
    const bool may_give = relax_all && whole.statement != PreferenceRow::structural;
    for (const PreferenceRow& row : whole.inequalities()) visit(row, may_give || row.sense == Sense::strict);
  }
}

struct WidestSlack {
  double slack = 0;  ///< Infinite if no row has one.
  Vector theta;
};

/// Nothing if the rows without a slack cannot hold.
inline std::optional<WidestSlack> widest_slack(const Polytope& space, const Rows& rows,
                                               bool relax_all = false, const lp::Options& options = {}) {
  lp::Model model = space.program();
  const bool is_tall = Polytope::is_tall(rows.count(), space.coordinates());
  const bool any_slack = relax_all || std::ranges::count(rows, Sense::strict, &PreferenceRow::sense) > 0;
  const Index slack = model.add_variable(any_slack ? lp::unrestricted : lp::exactly(0));
  for_each_slack_row(rows, relax_all, [&](PreferenceRow row, bool has_slack) {
    if (has_slack) row.terms.push_back({slack, -1});
    if (is_tall) {
      model.add_lazy_row(std::move(row.terms), lp::at_least(row.value));
    } else {
      model.add_row(std::move(row.terms), lp::at_least(row.value));
    }
  });
  model.set_objective(lp::Goal::maximize, {{slack, 1}});
  const lp::Result widest = lp::solve(std::move(model), options);
  if (!widest.solved_or_infeasible("the representative's slack")) return std::nullopt;
  return WidestSlack{any_slack ? widest.objective() : infinity, widest.values().head(space.coordinates())};
}

inline std::optional<WidestSlack> widest_slack(const AdditiveProblem& problem, const Rows& rows,
                                               bool relax_all = false, const lp::Options& options = {}) {
  return widest_slack(problem.model_polytope(), rows, relax_all, options);
}

/// The problem's rows, and those of the convex piece with the widest slack among all that meet the rank
/// requirements. Nothing if no piece does.
inline std::optional<Rows> widest_piece(const AdditiveProblem& problem) {
  if (problem.rank_rows().empty()) return problem.rows();
  Watch unlimited{{}};
  std::optional<Rows> widest;
  Region region = Region::of_statements(problem);
  while (const auto piece = PieceSearch{problem, region}.find({}, unlimited).piece) {
    const auto found = widest_slack(problem, piece->rows);
    const bool is_wider = found && found->slack > region.min_margin - tolerance::clear_gap / 2;
    if (widest && !is_wider) break;  // Only rounding made it look so.
    widest = piece->rows;
    if (!found || found->slack == infinity) break;
    region.min_margin = std::max(found->slack, region.min_margin) + tolerance::clear_gap;
  }
  return widest;
}

}  // namespace rankwise::detail
