#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/polytope/null_space.hpp"
#include "rankwise/detail/polytope/target.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"

// An equality is the limit of |gap| < ε, so the prior's density is simply restricted to the flat. That has
// one flaw. If k or more equalities involve only the same k criteria, the easiest way to meet them is to give
// those criteria no weight at all, and in the limit that takes all the probability. Each such gap is
// therefore measured against the weight of the criteria that it involves, which multiplies the density by
// that weight. Likewise an equality within a group is measured against the group's weight, so that fixing its
// members' shares says nothing of the group itself.
namespace rankwise::detail {

/// An equality with 0 on its right.
struct HomogeneousTie {
  Vector row;
  List<Index> criteria;  ///< Those that it involves.
};

/// An independent set of the target's equalities, stated and implied, that involve as few criteria as can be.
inline List<HomogeneousTie> homogeneous_ties(const Target& target, const List<PriorNode>& criteria) {
  const Vector& inside = target.hull.interior;
  List<HomogeneousTie> ties;
  const auto add = [&](const LinearConstraint& constraint) {
    HomogeneousTie tie{Vector::Constant(inside.size(), -constraint.value), {}};
    for (const auto& [k, coefficient] : constraint.terms) tie.row[k] += coefficient;
    for (Index j = 0; j < criteria.count(); ++j) {
      bool is_involved = false;
      for (Index k = criteria[j].first; k < criteria[j].end; ++k) {
        if (inside[k] <= rounding_tolerance || std::abs(tie.row[k]) <= rounding_tolerance) tie.row[k] = 0;
        is_involved = is_involved || tie.row[k] != 0;
      }
      if (is_involved) tie.criteria.push_back(j);
    }
    if (!tie.criteria.empty()) ties.push_back(std::move(tie));
  };
  for (const LinearConstraint& row : target.polytope.equalities()) add(row);
  for (const LinearConstraint& row : target.polytope.inequalities()) {
    if (row.slack(inside) <= rounding_tolerance) add(row);
  }
  List<HomogeneousTie> independent;
  List<Vector> normals;
  for (Index size = 1; size <= criteria.count(); ++size) {
    for (const HomogeneousTie& tie : ties) {
      if (tie.criteria.count() != size) continue;
      Vector left = tie.row;
      for (const Vector& normal : normals) left -= normal.dot(left) * normal;
      if (left.norm() <= tolerance::given_point * tie.row.norm()) continue;
      normals.emplace_back(left / left.norm());
      independent.push_back(tie);
    }
  }
  return independent;
}

/// Marks the ties on criteria that those ties which leave `spared` out would, at almost any shapes, allow no
/// weight.
inline void mark_crowded_ties(const List<HomogeneousTie>& ties, const List<PriorNode>& criteria, Index spared,
                              List<bool>& is_crowded) {
  RandomStream random{0};
  Vector shapes(criteria.back().end);
  for (double& leaf : shapes) leaf = random.uniform();
  Matrix on_weights = Matrix::Zero(ties.count(), criteria.count());
  for (Index t = 0; t < ties.count(); ++t) {
    if (std::ranges::count(ties[t].criteria, spared) > 0) continue;
    for (const Index j : ties[t].criteria) {
      for (Index k = criteria[j].first; k < criteria[j].end; ++k)
        on_weights(t, j) += ties[t].row[k] * shapes[k];
    }
  }
  const Matrix allowed = null_space(on_weights);
  const auto gets_no_weight = [&](Index j) { return allowed.row(j).isZero(rounding_tolerance); };
  for (Index t = 0; t < ties.count(); ++t)
    is_crowded[t] = is_crowded[t] || std::ranges::all_of(ties[t].criteria, gets_no_weight);
}

/// The factors that keep the limit proper. There are none in most problems. `criteria` are in the order of
/// their coordinates, and each of `groups` comes before those that it belongs to.
inline List<Target::Factor> tie_factors(const Target& target, const List<PriorNode>& criteria,
                                        const List<PriorNode>& groups) {
  const List<HomogeneousTie> ties = homogeneous_ties(target, criteria);
  List<bool> is_crowded(ties.count(), false);
  for (Index spared = 0; spared < criteria.count() && !ties.empty(); ++spared)
    mark_crowded_ties(ties, criteria, spared, is_crowded);
  List<Target::Factor> factors;
  List<int> ties_within(groups.count(), 0);
  for (Index t = 0; t < ties.count(); ++t) {
    lp::Terms weight;
    for (const Index j : ties[t].criteria) {
      for (Index k = criteria[j].first; k < criteria[j].end; ++k) weight.push_back({k, 1});
    }
    // Where other statements keep that weight above 0, the limit is proper as it stands.
    const auto may_vanish = [&] {
      const lp::Result least = lp::Solver{target.polytope.program()}.optimize(lp::Goal::minimize, weight);
      return !least.optimal() || least.objective() <= rounding_tolerance;
    };
    const auto group = std::ranges::find_if(groups, [&](const PriorNode& each) {
      return each.first <= weight.front().variable && weight.back().variable < each.end;
    });
    if (is_crowded[t] && may_vanish()) {
      factors.push_back({std::move(weight), 1});
    } else if (group != groups.end()) {
      ++ties_within[group - groups.begin()];
    }
  }
  for (Index g = 0; g < groups.count(); ++g) {
    if (ties_within[g] > 0)
      factors.push_back(
          {lp::terms_of(Vector::Ones(groups[g].end - groups[g].first), groups[g].first), ties_within[g]});
  }
  return factors;
}

}  // namespace rankwise::detail
