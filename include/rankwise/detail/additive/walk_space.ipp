#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/additive/marginal_prior.hpp"
#include "rankwise/detail/additive/walk_space.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/move_plan.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/detail/polytope/tie_factors.hpp"

namespace rankwise::detail {

RANKWISE_INLINE Lift Lift::identity(Index parameters) {
  List<lp::Terms> columns;
  for (Index k = 0; k < parameters; ++k) columns.push_back({{k, 1}});
  return {parameters, std::move(columns)};
}

RANKWISE_INLINE RowMatrix Lift::rows_on_coordinates(const RowMatrix& rows) const {
  if (sparse_.empty()) return rows * dense_;
  RowMatrix lifted(rows.rows(), sparse_.count());
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index c = 0; c < sparse_.count(); ++c) {
      double sum = 0;
      for (const auto& [k, part] : sparse_[c]) sum += part * rows(i, k);
      // A column's parts add up to 1 on paper, and a row that is constant over them must stay exactly so.
      const double first = rows(i, sparse_[c][0].variable);
      const auto is_first = [&](const lp::Term& term) { return rows(i, term.variable) == first; };
      lifted(i, c) = std::ranges::all_of(sparse_[c], is_first) ? first : sum;
    }
  }
  return lifted;
}

RANKWISE_INLINE RowMatrix Lift::rows_on_coordinates(const FeatureRows& rows) const {
  if (rows.is_matrix()) return rows_on_coordinates(rows.matrix());
  RowMatrix lifted(rows.rows(), coordinates());
  for (Index c = 0; c < dense_.cols(); ++c) lifted.col(c) = rows * Vector{dense_.col(c)};
  for (Index c = 0; c < sparse_.count(); ++c) {
    const Index first = sparse_[c].front().variable;
    Vector column = Vector::Zero(sparse_[c].back().variable + 1 - first);
    for (const auto& [k, part] : sparse_[c]) column[k - first] = part;
    lifted.col(c) = rows.times_part(column, first);
  }
  return lifted;
}

RANKWISE_INLINE RowMatrix Lift::matrix() const {
  if (sparse_.empty()) return dense_;
  RowMatrix columns = RowMatrix::Zero(origin_.size(), sparse_.count());
  for (Index c = 0; c < sparse_.count(); ++c) {
    for (const auto& [k, part] : sparse_[c]) columns(k, c) = part;
  }
  return columns;
}

RANKWISE_INLINE Vector Lift::parameters_at(const Vector& point) const {
  Vector theta = origin_;
  for (Index c = 0; c < dense_.cols(); ++c) theta += point[c] * dense_.col(c);
  for (Index c = 0; c < sparse_.count(); ++c) {
    for (const auto& [k, part] : sparse_[c]) theta[k] += part * point[c];
  }
  return theta;
}

RANKWISE_INLINE bool weights_prior_is_uniform(const CompatibleSet& set) {
  const Table& table = set.problem().table();
  return (set.problem().parameters() == table.columns() && !table.tree().has_groups()) ||
         set.dimension() == 0;
}

/// The values on one criterion that the statements depend on.
inline List<double> values_named(const AdditiveProblem& problem, Index criterion) {
  // Evidence need not be met exactly, and plenty of it would make the pieces too many to sample.
  constexpr Index most_evidence_to_follow = 60;
  const bool has_plenty = problem.evidence_rows().count() > most_evidence_to_follow;
  const bool has_hard_rows = std::ranges::any_of(
      problem.rows(), [](const PreferenceRow& row) { return row.statement != PreferenceRow::structural; });
  List<double> values;
  if (has_plenty && !has_hard_rows) return values;
  for (const Statement& statement : problem.statements()) {
    for (const Claim& claim : statement.claims) {
      const auto* made_up = std::get_if<Tradeoff>(&claim);
      for (Index k = 0; made_up != nullptr && k < made_up->criteria.count(); ++k) {
        if (problem.table().criterion_names().index_of(made_up->criteria[k]) == criterion)
          values.insert(values.end(), {made_up->left[k], made_up->right[k]});
      }
    }
  }
  for (Index a = 0; a < problem.alternatives(); ++a) {
    if (!problem.is_named(a)) continue;
    const UncertainValue* cell = problem.table().uncertain(a, criterion);
    if (cell != nullptr && !cell->is_redrawn()) {
      values.insert(values.end(), cell->numbers().begin(), cell->numbers().end());
    } else {
      values.push_back(problem.table().values()(a, criterion));
    }
  }
  return values;
}

/// The set's rows on other coordinates of the simplex. Nothing if those are too coarse to leave room inside
/// every side of the set, unless they `only_reorder` θ.
inline std::optional<Target> restated(const CompatibleSet& set, const Lift& lift, bool only_reorder = false) {
  const Index parameters = set.problem().parameters();
  const auto lifted = [&](const lp::Terms& terms) {
    RowMatrix row = RowMatrix::Zero(1, parameters);
    for (const auto& [k, coefficient] : terms) row(0, k) += coefficient;
    return lp::terms_of(lift.rows_on_coordinates(row).row(0));
  };
  Polytope polytope = Polytope::simplex(lift.coordinates());
  List<Index> with_room;
  for (Index i = 0; i < set.polytope().inequalities().count(); ++i) {
    const LinearConstraint& row = set.polytope().inequalities()[i];
    if (holds_on_simplex(row, parameters)) continue;
    if (row.slack(set.interior()) > rounding_tolerance) with_room.push_back(polytope.inequalities().count());
    polytope.add_at_most(lifted(row.terms), row.value);
  }
  for (const auto& [terms, value] : set.polytope().equalities()) polytope.add_equal(lifted(terms), value);
  std::optional<AffineHull> hull = only_reorder ? nonempty_affine_hull(polytope) : affine_hull(polytope);
  if (!hull) return std::nullopt;
  const auto is_tight = [&](Index i) {
    return polytope.inequalities()[i].slack(hull->interior) <= rounding_tolerance;
  };
  if (!only_reorder && std::ranges::any_of(with_room, is_tight)) return std::nullopt;
  return Target{std::move(polytope), std::move(*hull)};
}

/// The node without the leaves that are 0 on the whole set. The others share their parent's mass uniformly.
inline std::optional<PriorNode> without_empty_leaves(const PriorNode& node, const AffineHull& hull) {
  if (node.is_leaf())
    return hull.interior[node.first] > rounding_tolerance ? std::optional{node} : std::nullopt;
  List<PriorNode> children;
  for (const PriorNode& child : node.children) {
    if (auto kept = without_empty_leaves(child, hull)) children.push_back(std::move(*kept));
  }
  return children.empty() ? std::nullopt : std::optional{PriorNode::over(std::move(children))};
}

RANKWISE_INLINE WalkSpace uniform_space(const CompatibleSet& set) {
  const AdditiveProblem& problem = set.problem();
  const bool is_noisy = !problem.evidence_rows().empty() || !problem.evidence_rank_rows().empty();
  if (is_noisy && set.dimension() == 0) {  // Only the person is left to learn.
    const Polytope point = Polytope::simplex(1);
    return {{point, nonempty_affine_hull(point), PriorNode::leaf(0)},
            {Vector{Vector::Zero(problem.parameters())}, Matrix{set.interior()}}};
  }
  WalkSpace space{{set.polytope(), set.hull()}, Lift::identity(problem.parameters())};
  if (!is_noisy || !problem.has_marginals()) return space;
  List<PriorNode> leaves;
  for (Index k = 0; k < problem.parameters(); ++k) leaves.push_back(PriorNode::leaf(k));
  space.target.tree = without_empty_leaves(PriorNode::over(std::move(leaves)), set.hull());
  return space;
}

/// The prior's node for a node of the criteria tree. Criteria are laid out in the order of the outline.
template <class NodeOfCriterion>
PriorNode prior_node(const CriteriaTree& tree, Index node, const NodeOfCriterion& of_criterion,
                     List<PriorNode>& groups) {
  if (node != CriteriaTree::root && !tree.is_group(node)) return of_criterion(node);
  List<PriorNode> children;
  for (const Index child : tree.children(node))
    children.push_back(prior_node(tree, child, of_criterion, groups));
  if (node != CriteriaTree::root) groups.push_back({children.front().first, children.back().end});
  return PriorNode::over(std::move(children));
}

RANKWISE_INLINE WalkSpace weights_space(const CompatibleSet& set) {
  const AdditiveProblem& problem = set.problem();
  const FeatureMap<>& map = problem.feature_map();
  const bool is_general = map.kind() == FeatureMap<>::Kind::stepwise;
  enum class Shapes { on_named_values, on_all_values, on_ramps };
  const CriteriaTree& tree = problem.table().tree();
  List<PriorNode> criteria;
  List<PriorNode> groups;
  PriorNode root;
  Lift lift;
  const auto lay_out = [&](Shapes shapes) {
    List<lp::Terms> columns;
    criteria.clear();
    groups.clear();
    const auto of_criterion = [&](Index j) {
      MarginalPrior prior{map.scales()[j], map.first_parameter(j), columns};
      criteria.push_back(shapes == Shapes::on_ramps        ? prior.uniform_on_ramps()
                         : shapes == Shapes::on_all_values ? prior.on_grid(map.scales()[j].breakpoints())
                                                           : prior.on_grid(values_named(problem, j)));
      return criteria.back();
    };
    root = prior_node(tree, CriteriaTree::root, of_criterion, groups);
    lift = {problem.parameters(), std::move(columns)};
  };
  // A rank requirement compares its row with all the others.
  std::optional<Target> target;
  for (const Shapes shapes : {Shapes::on_named_values, Shapes::on_all_values}) {
    if (!is_general || target || (shapes == Shapes::on_named_values && !set.is_convex())) continue;
    lay_out(shapes);
    if (lift.coordinates() <= limits::parameters) target = restated(set, lift);
  }
  if (!target) {
    lay_out(Shapes::on_ramps);
    target = tree.has_groups() ? restated(set, lift, true) : Target{set.polytope(), set.hull()};
  }

  if (has_many_sides(target->hull))
    target->hull = without_redundant_sides(target->polytope, std::move(target->hull));
  target->tree = without_empty_leaves(root, target->hull);
  target->factors = tie_factors(*target, criteria, groups);
  return {std::move(*target), std::move(lift)};
}

}  // namespace rankwise::detail
