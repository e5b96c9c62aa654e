#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include "rankwise/detail/risk/merge_outcomes.hpp"
#include "rankwise/detail/risk/policy_tables.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/risk/risk_profile_result.hpp"

namespace rankwise::detail::elimination {

/// Runs a plan with a distribution of utility in each entry: a product convolves, and a sum mixes.
class Convolution {
 public:
  explicit Convolution(const JoinPlan& plan)
      : plan_{plan},
        tree_{plan, false},
        tables_(plan.steps().count()),
        has_utility_(plan.steps().count(), false) {
    for (Index t = 0; t < tables_.count(); ++t) {
      const Step& step = plan.steps()[t];
      has_utility_[t] = step.left == none
                            ? t < plan.graph().factors.count() && plan.graph().factors[t].is_utility
                            : has_utility_[step.left] || (step.right != none && has_utility_[step.right]);
      if (step.left != none && has_utility_[t]) ++joins_;
    }
  }

  risk::RiskProfile run(Resources& resources) && {
    Lease lease{resources, plan_.bytes(), plan_.work()};
    tree_.charge(&lease);
    for (Index t = 0; t < tables_.count(); ++t) {
      if (plan_.steps()[t].left != none && has_utility_[t]) join(t, lease);
    }
    Table root = take(plan_.root());
    double error = root.error;
    error += shorten(root.outcomes, most_totals);
    double total = 0;
    for (const Outcome& outcome : root.outcomes) total += outcome.probability;
    if (total == 0) refuse("the evidence is impossible");
    for (Outcome& outcome : root.outcomes) outcome.probability /= total;
    return {risk::Lottery(std::move(root.outcomes)), error};
  }

  /// A bound on the outcomes that run() would form if it never joined near ones.
  double exact_work() const {
    List<double> totals(tables_.count(), 1);
    double work = plan_.work();
    for (Index t = 0; t < tables_.count(); ++t) {
      const Step& step = plan_.steps()[t];
      if (step.left == none || !has_utility_[t]) continue;
      totals[t] = totals[step.left] * (step.right == none ? 1 : totals[step.right]) *
                  static_cast<double>(branches(t));
      totals[t] = std::min(totals[t], hopeless_totals);
      work += totals[t] * static_cast<double>(step.size);
    }
    return work;
  }

  /// About how many outcomes all joins together may form before near ones are joined.
  static constexpr std::int64_t effort = 20'000'000;

 private:
  static constexpr Index most_totals = 100'000;
  static constexpr std::int64_t fewest_pairs = 4;
  static constexpr double hopeless_totals = 1e12;

  struct Table {
    List<Outcome> outcomes;
    List<Index> starts{0};
    double error = 0;
    double reach = 0;  ///< The largest size of a sum so far, against which rounding is measured.

    std::span<const Outcome> entry(Index i) const {
      return {outcomes.data() + starts[i], outcomes.data() + starts[i + 1]};
    }
  };

  Index branches(Index t) const {
    const Index removed = plan_.steps()[t].removed;
    return removed == none ? 1 : plan_.graph().variables[removed].states;
  }

  /// A table that no join has made has one outcome in each entry.
  Table take(Index t) {
    if (t == none) return {{{1, 0}}, {0, 1}};
    if (tables_[t].starts.count() > 1) return std::exchange(tables_[t], {});
    Table table;
    for (const Mass& mass : tree_.inside(t)) {
      if (mass.probability > 0) {
        table.outcomes.push_back({mass.probability, mass.expected_utility()});
        table.reach = std::max(table.reach, std::abs(table.outcomes.back().value));
      }
      table.starts.push_back(table.outcomes.count());
    }
    return table;
  }

  /// Leaves at most `most` of some sorted outcomes, and returns how far any moved.
  static double shorten(List<Outcome>& outcomes, Index most) {
    if (outcomes.count() <= most) return 0;
    return merge_outcomes(outcomes,
                          (outcomes.back().value - outcomes.front().value) / static_cast<double>(most));
  }

  /// How many outcomes a join may form from each pair of entries. It is exact if its even share of the effort
  /// or a reserve covers that.
  Index pairs_allowed(const Axes& axes, const Table& a, const Table& b, Lease& lease) {
    std::int64_t needed = 0;
    std::int64_t occupied = 0;
    axes.walk(
        [&](Index i, Index j, Index) {
          const std::int64_t pairs = std::int64_t{std::ssize(a.entry(i))} * std::ssize(b.entry(j));
          needed += pairs;
          occupied += pairs > 0 ? 1 : 0;
        },
        &lease);
    const std::int64_t even = effort / 4 / joins_;
    if (needed > std::max(even, reserve_ / 2))
      return static_cast<Index>(std::max(fewest_pairs, even / occupied));
    if (needed > even) reserve_ -= needed;
    return static_cast<Index>(needed);
  }

  void join(Index t, Lease& lease) {
    const Step& step = plan_.steps()[t];
    const Table a = take(step.left);
    const Table b = take(step.right);
    const Axes axes = plan_.axes(step.left, step.right, t);
    const Index allowed = pairs_allowed(axes, a, b, lease);

    Table& out = tables_[t];
    out.reach = a.reach + b.reach;
    List<Outcome> mixture, one, other;
    double moved = 0;
    Index branch = 0;
    // The variable that is summed out varies fastest, so an entry's branches come in a row.
    axes.walk([&, count = branches(t)](Index i, Index j, Index) {
      std::span<const Outcome> left = a.entry(i);
      std::span<const Outcome> right = b.entry(j);
      if (std::ssize(left) * std::ssize(right) > allowed) {
        if (left.size() > right.size()) std::swap(left, right);
        one.assign(left.begin(), left.end());
        other.assign(right.begin(), right.end());
        const double first = shorten(one, static_cast<Index>(std::sqrt(static_cast<double>(allowed))));
        moved = std::max(moved, first + shorten(other, allowed / one.count()));
        left = one;
        right = other;
      }
      lease.spend(1 + std::ssize(left) * std::ssize(right));
      for (const Outcome& x : left) {
        for (const Outcome& y : right) mixture.push_back({x.probability * y.probability, x.value + y.value});
      }
      if (++branch < count) return;
      branch = 0;
      if (mixture.count() > 1) merge_outcomes(mixture, tolerance::noise * out.reach);
      out.outcomes.insert(out.outcomes.end(), mixture.begin(), mixture.end());
      out.starts.push_back(out.outcomes.count());
      mixture.clear();
    });
    out.error = a.error + b.error + moved;
    if (!plan_.graph().needs_rescaling || out.outcomes.empty()) return;
    const double largest = std::ranges::max(out.outcomes, {}, &Outcome::probability).probability;
    for (Outcome& outcome : out.outcomes) outcome.probability /= largest > 0 ? largest : 1;
  }

  const JoinPlan& plan_;
  JoinTree tree_;
  List<Table> tables_;
  List<bool> has_utility_;
  Index joins_ = 0;
  std::int64_t reserve_ = effort / 2;
};

inline risk::RiskProfile profile_of(const risk::Network& network, const List<risk::Rule>& policy,
                                    const risk::SolveOptions& options, Resources& resources) {
  const Diagram diagram{network, options};
  PolicyGraph fixed{diagram, policy, false};
  const JoinPlan mixed{fixed.graph};
  diagram.require_fit(mixed);
  fixed.follow(policy);
  Convolution as_they_come{mixed};
  const double work = as_they_come.exact_work();
  constexpr double trifling_work = 1e5;
  if (work < trifling_work) return std::move(as_they_come).run(resources);

  // Distributions are dear to carry through large tables. It may be cheaper to find the joint distribution
  // of the utility nodes' parents first.
  FactorGraph late = fixed.graph;
  for (const Factor& factor : late.factors) {
    for (const Index v : factor.variables) late.variables[v].stage |= factor.is_utility ? 1 : 0;
  }
  double joint_size = 1;
  for (const Variable& v : late.variables)
    joint_size *= v.stage > 0 && v.is_free() ? static_cast<double>(v.states) : 1;
  if (joint_size > Convolution::effort) return std::move(as_they_come).run(resources);
  const JoinPlan joint{late};
  if (joint.fits(options.memory_limit / 2) && joint.work() < 10 * mixed.work() + Convolution::effort) {
    if (Convolution at_the_end{joint}; at_the_end.exact_work() < work)
      return std::move(at_the_end).run(resources);
  }
  return std::move(as_they_come).run(resources);
}

/// The profile of which at most the mean is known: all totals joined at it, or else midway between the
/// extremes.
inline risk::RiskProfile profile_at_mean(const risk::Network& network, double mean) {
  double least = 0;
  double most = 0;
  for (const risk::Node& node : network.nodes()) {
    if (node.kind != risk::NodeKind::utility) continue;
    least += std::ranges::min(node.table);
    most += std::ranges::max(node.table);
  }
  const double centre = std::isnan(mean) ? (least + most) / 2 : mean;
  return {risk::Lottery::certain(centre), std::max(centre - least, most - centre)};
}

}  // namespace rankwise::detail::elimination
