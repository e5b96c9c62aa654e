#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/lp/solver.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise {

/// The hull without the sides that the others imply. Each coordinate's tightest lower bound always stays.
///
/// This is Clarkson's method: each side is tested against only those kept so far. If a point beyond it turns
/// up, the first side met on the way there from the interior is a facet. So the programs stay small.
inline AffineHull without_redundant_sides(const Polytope& polytope, AffineHull hull) {
  const List<LinearConstraint>& rows = polytope.inequalities();
  lp::Solver solver{polytope.equalities_program()};
  lp::Model& model = solver.model();
  List<Index> untested;
  List<Index> bound_of(polytope.coordinates(), -1);
  for (Index i = 0; i < rows.count(); ++i) {
    const bool is_side = std::ranges::binary_search(hull.sides, i);
    if (is_side && !rows[i].is_lower_bound()) {
      untested.push_back(i);
      continue;
    }
    Polytope::impose(rows[i], model);
    if (!is_side) continue;
    Index& tightest = bound_of[rows[i].terms[0].variable];
    if (tightest < 0 || rows[i].value < rows[tightest].value) tightest = i;
  }
  List<Index> kept = std::move(bound_of);
  std::erase(kept, -1);

  Vector room(rows.count());
  for (const Index i : untested) room[i] = rows[i].slack(hull.interior);
  std::ranges::stable_sort(untested, {}, [&](Index i) { return -room[i]; });
  // Bounds the search beyond the side under test, where the kept ones might not.
  const bool bounded_below = kept.count() == polytope.coordinates();
  const Index fence = bounded_below ? -1 : model.add_row({}, lp::unrestricted);
  while (!untested.empty()) {
    const LinearConstraint& side = rows[untested.back()];
    if (fence >= 0) model.set_row(fence, side.terms, lp::at_most(side.value + room[untested.back()]));
    const lp::Result farthest = solver.optimize(lp::Goal::maximize, side.terms);
    if (farthest.optimal() && farthest.objective() <= side.value + 1e-3 * rounding_tolerance) {
      untested.pop_back();
      continue;
    }
    auto facet = untested.end() - 1;
    if (farthest.optimal()) {
      facet = std::ranges::min_element(untested, {},
                                       [&](Index i) { return rows[i].slack(farthest.values()) / room[i]; });
    }
    kept.push_back(*facet);
    Polytope::impose(rows[*facet], model);
    untested.erase(facet);
  }
  std::ranges::sort(kept);
  hull.sides = std::move(kept);
  return hull;
}

}  // namespace rankwise
