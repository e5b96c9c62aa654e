#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/move_plan.hpp"
#include "rankwise/detail/polytope/node_ties.hpp"
#include "rankwise/detail/polytope/null_space.hpp"
#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

RANKWISE_INLINE bool holds_on_simplex(const LinearConstraint& row, Index coordinates) {
  return (row.terms.count() == coordinates || row.value >= 0) &&
         std::ranges::all_of(row.terms, [&](const lp::Term& term) { return term.coefficient <= row.value; });
}

/// Fills in a MovePlan.
class MovePlanner {
 public:
  MovePlanner(const Target& target, MovePlan::Kind kind, MovePlan& plan)
      : target_{target}, plan_{plan}, is_live_(target.polytope.coordinates(), !target.tree) {
    plan_.coordinates = target.polytope.coordinates();
    if (target.tree) {
      target.tree->for_each([&](const PriorNode& node) {
        if (node.is_leaf()) is_live_[node.first] = true;
      });
    }
    plan_.noisy = target.noisy;
    plan_.interior = target.hull.interior;
    for (Index k = 0; k < plan_.coordinates; ++k) plan_.interior[k] = is_live_[k] ? plan_.interior[k] : 0;
    find_ties();
    node_ties_.emplace(plan_.ties, plan_.interior, target.hull.basis);
    const bool is_rounded = kind == MovePlan::Kind::rounded;
    list_quantities(is_rounded || has_ties());
    const List<Move> dense = is_rounded ? rounded_moves() : List<Move>{};
    if (target.tree) root_steps_ = rounded_steps();
    for (Index turn = 0; turn < (!target.tree ? 1 : target.noisy ? noisy_pairings : pairings); ++turn) {
      plan_.sweeps.push_back(dense);
      if (target.tree) add_sparse_moves(turn, plan_.sweeps.back());
    }
    choose_precision();
  }

 private:
  /// In one fixed pairing a surplus would spread slowly, so sweeps take turns among several.
  static constexpr Index pairings = 8;
  /// Under noisy readings each step must also learn its length, so it should come round sooner.
  static constexpr Index noisy_pairings = 4;
  /// A rounded step costs in proportion to the children. Measured, pairs win from about here.
  static constexpr Index most_rounded_children = 12;
  /// A rate this small is what rounding left of a 0.
  static constexpr double no_rate = tolerance::sum_noise;

  bool has_ties() const { return plan_.ties.rows() > 0; }

  /// Whether moving mass among the leaves under a node can change a row.
  bool varies_under(const double* row, const PriorNode& node) const {
    for (Index k = node.first; k < node.end; ++k) {
      if (is_live_[k] && std::abs(row[k] - row[node.first]) > no_rate) return true;
    }
    return false;
  }

  void find_ties() {
    const RowMatrix normals = target_.hull.normals;
    List<Index> kept;
    for (Index i = 0; target_.tree && i < normals.rows(); ++i) {
      if (varies_under(&normals(i, 0), *target_.tree)) kept.push_back(i);
    }
    plan_.ties.resize(kept.count(), plan_.coordinates);
    for (Index i = 0; i < kept.count(); ++i) plan_.ties.row(i) = normals.row(kept[i]);
    for (Index i = 0; has_ties() && i < normals.rows(); ++i) {
      Vector normal(plan_.coordinates);
      for (Index k = 0; k < normal.size(); ++k) normal[k] = is_live_[k] ? normals(i, k) : 0;
      for (const Vector& earlier : plan_.normals) normal -= earlier.dot(normal) * earlier;
      if (normal.norm() > rounding_tolerance) plan_.normals.emplace_back(normal / normal.norm());
    }
  }

  /// The tree's density is the product of mass^(1 − children) over its nodes. Only a straight move that
  /// crosses between nodes changes that.
  void list_quantities(bool crosses_nodes) {
    List<const LinearConstraint*> facets;
    for (const Index i : target_.hull.sides) {
      const LinearConstraint& side = target_.polytope.inequalities()[i];
      if (!target_.tree || !holds_on_simplex(side, plan_.coordinates)) facets.push_back(&side);
    }
    factors_ = target_.factors;
    if (target_.tree && crosses_nodes) {
      target_.tree->for_each([&](const PriorNode& node) {
        if (node.is_leaf() || &node == &*target_.tree) return;
        node_factors_.push_back({&node, node_ties_->confined_to(node)});
        factors_.push_back({lp::terms_of(Vector::Ones(node.end - node.first), node.first),
                            static_cast<int>(1 - node.children.count())});
      });
    }
    plan_.facets = facets.count();
    plan_.factors = factors_.count();
    Index count = plan_.facets + plan_.factors;
    for (const Target::Evidence& each : target_.evidence) count += each.readings.rows();
    plan_.rows.setZero(count, plan_.coordinates);
    plan_.offset.setZero(count);
    Index row = 0;
    for (const LinearConstraint* facet : facets) {
      for (const auto& [k, coefficient] : facet->terms) plan_.rows(row, k) -= coefficient;
      plan_.offset[row++] = facet->value;
      plan_.interior_slack = std::min(plan_.interior_slack, facet->slack(plan_.interior));
    }
    for (const Target::Factor& factor : factors_) {
      for (const auto& [k, coefficient] : factor.terms) plan_.rows(row, k) += coefficient;
      ++row;
    }
    for (const auto& [likelihood, readings] : target_.evidence) {
      plan_.likelihoods.push_back(likelihood);
      for (Index i = 0; i < readings.rows(); ++i) plan_.rows.row(row++) = readings.row(i);
    }
  }

  static Move::Visit visit_of(Index quantity, double rate = 0) {
    return {static_cast<std::uint32_t>(quantity), rate, rate == 0 ? 0 : 1 / std::abs(rate)};
  }

  Move straight_move(const lp::Terms& direction) const {
    Vector rates = Vector::Zero(plan_.quantities());
    for (const auto& [k, rate] : direction) rates[k] += is_live_[k] ? rate : 0;
    for (Index row = 0; row < plan_.rows.rows(); ++row) {
      for (const lp::Term& term : direction)
        rates[plan_.coordinates + row] += plan_.rows(row, term.variable) * rates[term.variable];
    }
    // Along a thin polytope's short axes all rates are small, so the threshold shrinks with them.
    const double zero = no_rate * lp::largest_coefficient(direction);
    Move move;
    const auto add = [&](Index first, Index end, double sign) {
      for (Index q = first; q < end; ++q) {
        if (sign * rates[q] > zero) move.visits.push_back(visit_of(q, rates[q]));
      }
      return move.visits.count();
    };
    const Index first_bound = target_.tree ? 0 : plan_.coordinates;
    const Index first_factor = plan_.coordinates + plan_.facets;
    move.ahead = add(first_bound, first_factor, -1);
    move.bounds = add(first_bound, first_factor, 1);
    for (Index f = 0; f < plan_.factors; ++f) {
      if (std::abs(rates[first_factor + f]) <= zero) continue;
      move.visits.push_back(visit_of(first_factor + f, rates[first_factor + f]));
      move.exponents.push_back(factors_[f].exponent);
    }
    for (Index q = plan_.first_reading(); q < plan_.quantities(); ++q)
      move.visits.push_back(visit_of(q, rates[q]));
    move.is_weighed = move.visits.count() > move.bounds;
    add(0, first_bound, -1);
    add(0, first_bound, 1);
    return move;
  }

  /// What a row gives for one unit of a child's mass, as coefficients on the running sums of its shape.
  List<Move::Term> on_running_sums(Index row, const PriorNode& child) const {
    List<Move::Term> terms;
    double after = 0;
    for (Index k = child.end - 1; k >= child.first; --k) {
      const double here = plan_.rows(row, k);
      if (!is_live_[k] || std::abs(here - after) <= no_rate) continue;
      terms.push_back({static_cast<std::uint32_t>(k), here - after});
      after = here;
    }
    return terms;
  }

  Move exchange_move(const PriorNode& node, List<List<Move::Rate>> steps) const {
    Move move;
    move.ties = ties_under(node);
    move.steps = std::move(steps);
    for (const PriorNode& child : node.children) move.parts.push_back({child.first, child.end});
    List<List<Move::Term>> rows;
    const auto add = [&](Index row, bool even_if_constant = false) {
      if (!even_if_constant && !varies_under(&plan_.rows(row, 0), node)) return false;
      move.visits.push_back(visit_of(plan_.coordinates + row));
      for (const PriorNode& child : node.children)
        move.width = std::max(move.width, rows.emplace_back(on_running_sums(row, child)).count());
      return true;
    };
    for (Index row = 0; row < plan_.facets; ++row) add(row);
    move.bounds = move.visits.count();
    for (Index f = 0; f < target_.factors.count(); ++f) {
      if (add(plan_.facets + f)) move.exponents.push_back(factors_[f].exponent);
    }
    const auto weighs = [&](const NodeFactor& factor) {
      const auto is_it = [&](const PriorNode& child) { return &child == factor.node; };
      return factor.confined_ties > 0 && std::ranges::any_of(node.children, is_it);
    };
    const Index first_node_factor = plan_.facets + target_.factors.count();
    for (Index f = 0; f < node_factors_.count(); ++f) {
      if (weighs(node_factors_[f]) && add(first_node_factor + f))
        move.exponents.push_back(-node_factors_[f].confined_ties);
    }
    for (Index row = plan_.facets + plan_.factors; row < plan_.rows.rows(); ++row) add(row, true);
    move.is_weighed = move.visits.count() > move.bounds;
    for (Index f = 0; f < node_factors_.count(); ++f) {
      if (!weighs(node_factors_[f])) add(first_node_factor + f);
    }
    for (List<Move::Term>& terms : rows) {
      terms.resize(static_cast<std::size_t>(move.width));
      move.terms.insert(move.terms.end(), terms.begin(), terms.end());
    }
    return move;
  }

  List<Index> ties_under(const PriorNode& node) const {
    List<Index> ties;
    for (Index i = 0; i < plan_.ties.rows(); ++i) {
      if (varies_under(&plan_.ties(i, 0), node)) ties.push_back(i);
    }
    return ties;
  }

  List<Move> rounded_moves() const {
    List<Move> moves;
    const Matrix axes = rounded(target_.polytope, target_.hull).axes;
    for (Index k = 0; k < axes.cols(); ++k) moves.push_back(straight_move(lp::terms_of(axes.col(k))));
    return moves;
  }

  /// Steps along the axes of the masses that the facets allow the root's children, at the interior point's
  /// shapes. Statements tie the weights to each other far more than they do the shapes.
  List<List<Move::Rate>> rounded_steps() const {
    const PriorNode& root = *target_.tree;
    if (plan_.facets == 0 || root.children.count() < 3 || root.children.count() > most_rounded_children ||
        std::ranges::all_of(root.children, &PriorNode::is_leaf))
      return {};
    Polytope masses = Polytope::simplex(root.children.count());
    for (Index row = 0; row < plan_.facets; ++row)
      masses.add_at_least(lp::terms_of(on_children(&plan_.rows(row, 0), root, plan_.interior)),
                          -plan_.offset[row]);
    for (Index i = 0; i < plan_.ties.rows(); ++i) {
      Vector tie = on_children(&plan_.ties(i, 0), root, plan_.interior).array() -
                   plan_.ties.row(i).dot(plan_.interior);
      if (tie.lpNorm<Eigen::Infinity>() > rounding_tolerance) masses.add_equal(lp::terms_of(tie), 0);
    }
    const std::optional<AffineHull> hull = affine_hull(masses);
    const Matrix exchanges = hull ? rounded(masses, *hull).axes : Matrix{};
    List<List<Move::Rate>> steps(exchanges.cols());
    for (Index k = 0; k < exchanges.cols(); ++k) {
      const Vector rates = exchanges.col(k) / exchanges.col(k).norm();
      for (const auto& [part, rate] : lp::terms_of(rates)) steps[k].push_back({part, rate});
    }
    return steps;
  }

  /// Neighbours, whose exchange changes few rows, and then a random matching. Under ties each sweep must link
  /// all the children, so that its moves span the flat.
  List<std::pair<Index, Index>> pairs_among(Index children, Index turn) {
    if (children == 2) return {{0, 1}};
    List<std::pair<Index, Index>> pairs;
    for (Index c = has_ties() ? 0 : turn % 2; c + 1 < children; c += has_ties() ? 1 : 2)
      pairs.emplace_back(c, c + 1);
    List<Index> order = indices(children);
    random_.shuffle(order);
    for (Index c = 0; c + 1 < children; c += 2) pairs.emplace_back(order[c], order[c + 1]);
    return pairs;
  }

  Index random_leaf(const PriorNode& node) {
    return node.is_leaf() ? node.first : random_leaf(node.children[random_.below(node.children.count())]);
  }

  /// Mass passing from one leaf to another.
  struct Transfer {
    Index from = 0;
    Index to = 0;
    bool crosses_nodes = false;
  };

  void add_sparse_moves(Index turn, List<Move>& sweep) {
    List<Transfer> transfers;
    target_.tree->for_each([&](const PriorNode& node) {
      if (node.is_leaf()) return;
      List<List<Move::Rate>> steps = &node == &*target_.tree ? root_steps_ : List<List<Move::Rate>>{};
      for (const auto& [a, b] : pairs_among(node.children.count(), turn)) {
        const bool are_leaves = node.children[a].is_leaf() && node.children[b].is_leaf();
        if (are_leaves || has_ties())
          transfers.push_back({random_leaf(node.children[a]), random_leaf(node.children[b]), !are_leaves});
        if (!are_leaves) steps.push_back({{a, 1}, {b, -1}});
      }
      // A root that is too wide for rounded steps gets a second round of pairs.
      if (&node == &*target_.tree && node.children.count() > most_rounded_children && plan_.facets > 0) {
        for (const auto& [a, b] : pairs_among(node.children.count(), turn + 1)) {
          if (!node.children[a].is_leaf() || !node.children[b].is_leaf()) steps.push_back({{a, 1}, {b, -1}});
        }
      }
      if (!steps.empty() && (ties_under(node).empty() || node_ties_->allow_exchanges(node)))
        sweep.push_back(exchange_move(node, std::move(steps)));
    });
    List<Transfer> breaking_ties;
    for (const Transfer& transfer : transfers) {
      if (effect_on_ties(transfer).isZero(0)) {
        sweep.push_back(straight_move({{transfer.from, -1}, {transfer.to, 1}}));
      } else {
        breaking_ties.push_back(transfer);
      }
    }
    if (!breaking_ties.empty()) add_balanced(breaking_ties, sweep);
  }

  Vector effect_on_ties(const Transfer& transfer) const {
    Vector effect(plan_.ties.rows());
    for (Index i = 0; i < effect.size(); ++i) {
      const double change = plan_.ties(i, transfer.to) - plan_.ties(i, transfer.from);
      effect[i] = std::abs(change) > no_rate ? change : 0;
    }
    return effect;
  }

  /// Each transfer, with a few others that undo its effect on the ties. Scaling picks those at random, and
  /// where possible within nodes, where they leave the density alone.
  void add_balanced(const List<Transfer>& transfers, List<Move>& sweep) {
    constexpr double crossing_priority = 0.01;
    Vector scales(transfers.count());
    Matrix effects(plan_.ties.rows(), transfers.count());
    for (Index t = 0; t < transfers.count(); ++t) {
      scales[t] = random_.uniform(0.5, 1) * (transfers[t].crosses_nodes ? crossing_priority : 1);
      effects.col(t) = scales[t] * effect_on_ties(transfers[t]);
    }
    const Matrix mixes = null_space(effects);
    for (Index m = 0; m < mixes.cols(); ++m) {
      Vector direction = Vector::Zero(plan_.coordinates);
      for (Index t = 0; t < transfers.count(); ++t) {
        direction[transfers[t].from] -= scales[t] * mixes(t, m);
        direction[transfers[t].to] += scales[t] * mixes(t, m);
      }
      // Transfers around a cycle cancel.
      if (direction.lpNorm<Eigen::Infinity>() > rounding_tolerance)
        sweep.push_back(straight_move(lp::terms_of(direction)));
    }
  }

  static MoveOf<float> in_single(const Move& move) {
    const auto narrow = [](double number) { return static_cast<float>(number); };
    MoveOf<float> single;
    for (const auto& [quantity, rate, reach] : move.visits)
      single.visits.push_back({quantity, narrow(rate), narrow(reach)});
    for (const auto& [first, end] : move.parts) single.parts.push_back({first, end});
    for (const List<Move::Rate>& step : move.steps) {
      single.steps.emplace_back();
      for (const auto& [part, rate] : step) single.steps.back().push_back({part, narrow(rate)});
    }
    for (const auto& [sum, coefficient] : move.terms) single.terms.push_back({sum, narrow(coefficient)});
    single.ahead = move.ahead;
    single.bounds = move.bounds;
    single.width = move.width;
    return single;
  }

  double weighing_nanoseconds() const {
    constexpr double per_weighing = 2, per_noisy_reading = 0.3;
    return per_weighing + per_noisy_reading * static_cast<double>(plan_.noisy->count());
  }

  /// A fixed model, for one chain in single precision.
  double nanoseconds_of(const Move& move) const {
    constexpr double per_step = 0.8, per_visit = 0.05, per_term = 0.025;
    constexpr double per_weighing = 6, per_factor = 1, per_reading = 0.15;
    double each_step =
        per_step + per_visit * static_cast<double>(move.visits.count() * (move.parts.empty() ? 1 : 2));
    if (move.is_weighed) {
      each_step += per_weighing + per_factor * static_cast<double>(move.exponents.count()) +
                   per_reading * static_cast<double>(plan_.quantities() - plan_.first_reading());
    }
    if (plan_.noisy) each_step += weighing_nanoseconds();
    Index terms = move.terms.count();
    for (const Move::Part& part : move.parts) terms += (4 + move.ties.count()) * (part.end - part.first);
    for (const List<Move::Rate>& step : move.steps)
      terms += (move.visits.count() + 3 * move.ties.count() + 4) *
               (move.ties.empty() ? step.count() : move.parts.count());
    return each_step * static_cast<double>(std::max<Index>(move.steps.count(), 1)) +
           per_term * static_cast<double>(terms);
  }

  void choose_precision() {
    constexpr double roomy_slack = 2e-4;
    plan_.is_single = target_.tree && !has_ties() && plan_.interior_slack > roomy_slack;
    double cost = 0;
    for (const List<Move>& sweep : plan_.sweeps) {
      for (const Move& move : sweep) {
        plan_.is_single = plan_.is_single && !move.is_weighed;
        cost += nanoseconds_of(move);
      }
    }
    for (Index s = 0; plan_.is_single && s < plan_.sweeps.count(); ++s) {
      plan_.single_sweeps.emplace_back();
      for (const Move& move : plan_.sweeps[s]) plan_.single_sweeps.back().push_back(in_single(move));
    }
    plan_.sweep_nanoseconds =
        (plan_.is_single ? 1 : 2) * (1 + cost / static_cast<double>(plan_.sweeps.count()));
    if (plan_.noisy) plan_.sweep_nanoseconds += 2 * weighing_nanoseconds();
  }

  const Target& target_;
  MovePlan& plan_;
  List<bool> is_live_;
  std::optional<NodeTies> node_ties_;
  List<List<Move::Rate>> root_steps_;
  List<Target::Factor> factors_;  // The target's own, and then those of the nodes.
  struct NodeFactor {
    const PriorNode* node;
    int confined_ties;
  };
  List<NodeFactor> node_factors_;
  RandomStream random_{0};
};

RANKWISE_INLINE MovePlan::MovePlan(const Target& target, Kind kind) {
  const MovePlanner planner{target, kind, *this};
}

}  // namespace rankwise::detail
