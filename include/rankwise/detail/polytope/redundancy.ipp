#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise::detail {

RANKWISE_INLINE AffineHull without_redundant_sides(const Polytope& polytope, AffineHull hull) {
  const List<LinearConstraint>& rows = polytope.inequalities();
  lp::Solver solver{hull.program()};
  lp::Model& model = solver.model();
  List<Index> untested;
  List<Index> kept;
  List<Index> bound_of(polytope.coordinates(), -1);
  for (const Index i : hull.sides) {
    if (!rows[i].is_lower_bound() && !polytope.is_frame(i)) {
      untested.push_back(i);
      continue;
    }
    polytope.impose(rows[i], model);
    if (!rows[i].is_lower_bound()) {
      kept.push_back(i);
      continue;
    }
    Index& tightest = bound_of[rows[i].terms[0].variable];
    if (tightest < 0 || rows[i].value < rows[tightest].value) tightest = i;
  }
  std::erase(bound_of, -1);
  kept.insert(kept.end(), bound_of.begin(), bound_of.end());

  Vector room(rows.count());
  for (const Index i : untested) room[i] = rows[i].slack(hull.interior);
  std::ranges::stable_sort(untested, {}, [&](Index i) { return -room[i]; });
  // Bounds the search beyond the side under test, where the kept ones might not.
  const bool bounded_below = bound_of.count() == polytope.coordinates();
  const Index fence = bounded_below ? -1 : model.add_row({}, lp::unrestricted);
  const auto stays_within = [](const LinearConstraint& side, const lp::Result& farthest) {
    return farthest.optimal() && farthest.objective() <= side.value + tolerance::tie;
  };
  // Where the way out meets several sides at once, the one taken may only touch the polytope.
  List<std::pair<Index, Index>> doubtful;
  while (!untested.empty()) {
    const LinearConstraint& side = rows[untested.back()];
    if (fence >= 0) model.set_row(fence, side.terms, lp::at_most(side.value + room[untested.back()]));
    const lp::Result farthest = solver.optimize(lp::Goal::maximize, side.terms);
    if (stays_within(side, farthest)) {
      untested.pop_back();
      continue;
    }
    auto facet = untested.end() - 1;
    bool is_tied = false;
    if (farthest.optimal()) {
      const auto left = [&](Index i) { return rows[i].slack(farthest.values()) / room[i]; };
      facet = std::ranges::min_element(untested, {}, left);
      const double nearest = left(*facet);
      is_tied = std::ranges::count_if(untested, [&](Index i) {
                  return left(i) <= nearest + tolerance::clear_gap * (1 - nearest);
                }) > 1;
    }
    const Index row = model.add_row(rows[*facet].terms, lp::at_most(rows[*facet].value));
    if (is_tied) {
      doubtful.emplace_back(*facet, row);
    } else {
      kept.push_back(*facet);
    }
    untested.erase(facet);
  }
  if (fence >= 0) model.set_row_bounds(fence, lp::unrestricted);
  for (const auto& [i, row] : doubtful) {
    model.set_row_bounds(row, lp::at_most(rows[i].value + room[i]));
    const bool is_facet = !stays_within(rows[i], solver.optimize(lp::Goal::maximize, rows[i].terms));
    model.set_row_bounds(row, is_facet ? lp::at_most(rows[i].value) : lp::unrestricted);
    if (is_facet) kept.push_back(i);
  }
  std::ranges::sort(kept);
  hull.sides = std::move(kept);
  return hull;
}

}  // namespace rankwise::detail
