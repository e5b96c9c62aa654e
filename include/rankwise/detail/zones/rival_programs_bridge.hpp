#pragma once

#include <cmath>
#include <deque>
#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/view.hpp"
#include "rankwise/detail/additive/compatible_set.hpp"
#include "rankwise/detail/additive/dense_simplex.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/zones/weight_grid.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::detail::zoning {

/// Whether one alternative is at least as good as each of its rivals for every compatible function with
/// weights in a box, in one or more versions of a table.
class RivalPrograms {
 public:
  /// Adds a version of the table, which must outlive it. The first is the table itself.
  void add(const CompatibleSet& set, const View& view, Index alternative) {
    Program& program = programs_.emplace_back(set);
    constexpr Index most_tableau_entries = 4'000'000;  // Of all rivals together.
    const Index entries = program.solver.model().rows().count() * set.problem().parameters();
    if ((rivals_.count() + view.count()) * entries > most_tableau_entries) program.dense.reset();
    for (Index b = 0; b < view.count(); ++b) {
      if (b == alternative) continue;
      rivals_.push_back({&program, std::ssize(programs_) - 1, view.least_difference(alternative, b),
                         view.can_be_certain(alternative, b)});
    }
  }

  /// The compatible set of one version, with a row for each weight.
  struct Program {
    explicit Program(const CompatibleSet& set)
        : weight_map{set.problem().weight_map()},
          solver{set.polytope().program()},
          first_row{solver.model().rows().count()} {
      for (Index j = 0; j < weight_map.rows(); ++j)
        solver.model().add_row(lp::terms_of(weight_map.row(j)), lp::unrestricted);
      dense = DenseSimplex::of(solver.model());
    }

    const RowMatrix& weight_map;
    lp::Solver solver;
    Index first_row;                    ///< Of the weights' rows.
    std::optional<DenseSimplex> dense;  ///< The same program, if it is small.
  };

  /// One rival, and what its last program found, which answers many questions about nearby boxes.
  struct Rival {
    Program* program;
    Index version;
    Vector difference;  ///< The coefficients of the least lead over it.
    bool is_bounded;
    Vector worst = {};  ///< The weights at which the lead was least. Empty before a program is solved.
    Vector duals = {};  ///< Of the limits on the weights.
    double lead_without_limits = 0;          ///< The least lead, less each dual times its limit.
    bool won = false;                        ///< Whether the rival was better at `worst`.
    std::optional<DenseSimplex> dense = {};  ///< Its own, so that the next box takes only a few pivots.
  };

  List<Rival>& rivals() { return rivals_; }

  /// Whether it is not shown that the rival is no better throughout the box. If so, `worst` is a
  /// counter-example, or is empty.
  static bool can_win(Rival& rival, const WeightGrid& box) {
    if (!rival.is_bounded) return true;
    // A bound from old duals settles the question only if it is well above the solver's own error.
    return least_lead_by_duals(rival, box) <= tolerance::clear_gap && solve(rival, box);
  }

  /// The same, where an old counter-example will do.
  static bool can_still_win(Rival& rival, const WeightGrid& box) {
    return (rival.won && holds(box, rival.worst)) || can_win(rival, box);
  }

 private:
  static bool holds(const WeightGrid& box, const Vector& weights) {
    for (Index j = 0; j < weights.size(); ++j) {
      if (!box.range(j).contains(weights[j])) return false;
    }
    return true;
  }

  static double limits_by_duals(const Vector& duals, const WeightGrid& box) {
    double sum = 0;
    for (Index j = 0; j < duals.size(); ++j) {
      if (duals[j] != 0) sum += duals[j] * (duals[j] > 0 ? box.range(j).low : box.range(j).high);
    }
    return sum;
  }

  /// Duals stay feasible when limits move, so they bound the lead in any box.
  static double least_lead_by_duals(const Rival& rival, const WeightGrid& box) {
    if (rival.worst.size() == 0 || !std::isfinite(rival.lead_without_limits)) return -infinity;
    return rival.lead_without_limits + limits_by_duals(rival.duals, box);
  }

  /// What solve() returns, unless that is too close to call.
  static std::optional<bool> solve_densely(Rival& rival, const WeightGrid& box) {
    const Program& program = *rival.program;
    if (!program.dense) return std::nullopt;
    if (!rival.dense) rival.dense.emplace(*program.dense).set_objective(rival.difference);
    DenseSimplex& dense = *rival.dense;
    const Index criteria = program.weight_map.rows();
    for (Index j = 0; j < criteria; ++j) {
      const auto [low, high] = box.range(j);
      dense.set_row_bounds(program.first_row + j, {low, high});
    }
    const DenseSimplex::Status status = dense.solve();
    if (status == DenseSimplex::Status::unknown) return std::nullopt;
    rival.won = false;
    rival.worst.resize(status == DenseSimplex::Status::optimal ? criteria : 0);
    if (status == DenseSimplex::Status::infeasible) return true;
    const double zero = zero_for(rival.difference);
    rival.won = dense.objective() < -zero;
    if (!rival.won && dense.bound() < -zero) return std::nullopt;
    rival.duals.resize(criteria);
    for (Index j = 0; j < criteria; ++j) {
      rival.worst[j] = program.weight_map.row(j).dot(dense.values().transpose());
      rival.duals[j] = dense.dual(program.first_row + j);
    }
    rival.lead_without_limits = dense.bound() - limits_by_duals(rival.duals, box);
    return rival.won;
  }

  static bool solve(Rival& rival, const WeightGrid& box) {
    if (const std::optional<bool> can_win = solve_densely(rival, box)) return *can_win;
    Program& program = *rival.program;
    const Index criteria = program.weight_map.rows();
    for (Index j = 0; j < criteria; ++j) {
      const auto [low, high] = box.range(j);
      program.solver.model().set_row_bounds(program.first_row + j, {low, high});
    }
    const lp::Result least = program.solver.optimize(lp::Goal::minimize, lp::terms_of(rival.difference));
    rival.won = least.optimal() && least.objective() < -zero_for(rival.difference);
    rival.worst.resize(least.optimal() ? criteria : 0);
    if (!least.optimal()) return true;
    for (Index j = 0; j < criteria; ++j)
      rival.worst[j] = program.weight_map.row(j).dot(least.values().transpose());
    rival.duals = least.duals().segment(program.first_row, criteria);
    rival.lead_without_limits = least.objective() - limits_by_duals(rival.duals, box);
    return rival.won;
  }

  std::deque<Program> programs_;
  List<Rival> rivals_;
};

}  // namespace rankwise::detail::zoning
