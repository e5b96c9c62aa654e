#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/risk/policy_tables.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::elimination {

/// Finds a policy under limited memory by single policy updating (Lauritzen and Nilsson). One sweep is exact
/// if the structure allows. If not, few enough policies are enumerated, and more are searched from several
/// starts.
class PolicySearch {
 public:
  explicit PolicySearch(Diagram& diagram)
      : diagram_{diagram}, tables_{diagram, families(diagram), false}, plan_{tables_.graph}, tree_{plan_} {
    diagram.require_fit(plan_);
    for (Index turn = 0; turn < diagram.open().count(); ++turn) {
      choices_.emplace_back(plan_.steps()[tables_.factor(turn)].size / tables_.actions(turn), none);
      tables_.follow(turn, choices_[turn]);
    }
  }

  risk::Solution solve(bool in_full, Resources& resources) {
    Watch& watch = resources.watch;
    Lease lease{resources, plan_.bytes(), plan_.work()};
    tree_.charge(&lease);
    risk::Solution solution;
    read_total(diagram_, tree_, solution);
    // A rule that stands alone is final, since all that can occur does while the unsettled rules are uniform.
    List<Index> unsettled = indices(choices_.count());
    for (Index k = unsettled.count() - 1; k >= 0; --k) {
      if (!diagram_.stands_alone(unsettled[k], unsettled)) continue;
      improve(unsettled[k]);
      unsettled.erase(unsettled.begin() + k);
      k = unsettled.count();
    }
    if (!unsettled.empty()) solution.optimal = search(unsettled, watch);
    if (!solution.optimal) solution.stopped = watch.stopped();
    read_total(diagram_, tree_, solution);
    if (!in_full) return solution;

    for (Index turn = 0; turn < choices_.count(); ++turn) {
      const Index d = diagram_.open()[turn];
      solution.policy.push_back(blank_rule(diagram_.network(), d, diagram_.sights(d)));
      solution.policy.back().choices = choices_[turn];
    }
    try {
      for (Index turn = 0; turn < choices_.count(); ++turn) {
        risk::Rule& rule = solution.policy[turn];
        const JoinTree::Masses masses = tree_.outside_of_factor(tables_.factor(turn));
        list_situations(rule, [&](Index row, Index a) { return masses[row * rule.actions.count() + a]; });
      }
      read_marginals(diagram_, plan_, tree_, solution, [](Index, const auto&) {});
    } catch (const Interrupted&) {
      keep_only_policy(solution, watch.stopped());
    }
    return solution;
  }

 private:
  /// Table entries that a search may go through: about a tenth of a second.
  static constexpr double effort = 5e7;
  static constexpr double entries_a_step = 50;     ///< What a step of the plan costs beside its table.
  static constexpr double always_enumerated = 16;  ///< Policies.
  static constexpr double passes_a_climb = 20;
  static constexpr double fewest_starts = 2;
  static constexpr double most_starts = 32;

  static List<List<Index>> families(const Diagram& diagram) {
    List<List<Index>> all;
    for (const Index d : diagram.open()) all.emplace_back(diagram.sights(d)).push_back(d);
    return all;
  }

  void adopt(Index turn) {
    tables_.follow(turn, choices_[turn]);
    tree_.changed(tables_.factor(turn));
  }

  /// Makes one rule the best reply to the others.
  void improve(Index turn) {
    const JoinTree::Masses masses = tree_.outside_of_factor(tables_.factor(turn));
    const Index actions = tables_.actions(turn);
    bool changed = false;
    for (Index row = 0; row < choices_[turn].count(); ++row) {
      Index& choice = choices_[turn][row];
      const Index best = best_action(&masses[row * actions], actions, std::max<Index>(choice, 0));
      changed = std::exchange(choice, best) != best || changed;
    }
    if (changed) adopt(turn);
  }

  void climb(const List<Index>& turns, Watch& watch) {
    for (double reached = -std::numeric_limits<double>::infinity();;) {
      for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) improve(*turn);
      tree_.charge(nullptr);  // There is a policy now, which a stopped search goes on to report.
      const double value = tree_.total().expected_utility();
      if (value - std::exchange(reached, value) <= tolerance::sum_noise * std::abs(value)) break;
      if (!watch.keep_going("policies", 0)) break;
    }
    keep_if_best();
  }

  void keep_if_best() {
    const double value = tree_.total().expected_utility();
    if (!best_.empty() && value - best_value_ <= tolerance::sum_noise * std::abs(value)) return;
    best_ = choices_;
    best_value_ = value;
  }

  /// Returns whether the policy that it leaves is proved optimal.
  bool search(List<Index> turns, Watch& watch) {
    climb(turns, watch);
    const auto log_rules = [&](Index turn) {
      return static_cast<double>(choices_[turn].count()) *
             std::log(static_cast<double>(tables_.actions(turn)));
    };
    const Index largest = *std::ranges::max_element(turns, {}, log_rules);
    double log_policies = -log_rules(largest);
    for (const Index turn : turns) log_policies += log_rules(turn);
    const double passes =
        effort / (plan_.work() + entries_a_step * static_cast<double>(plan_.steps().count()));
    const bool enumerates = log_policies <= std::log(std::max(passes, always_enumerated));
    if (enumerates) {
      std::erase(turns, largest);
      enumerate(turns, largest, watch);
    } else {
      restart(turns, static_cast<Index>(std::clamp(passes / passes_a_climb, fewest_starts, most_starts)),
              watch);
    }
    choices_ = best_;
    for (Index turn = 0; turn < choices_.count(); ++turn) adopt(turn);
    return enumerates && watch.stopped() == Stopped::no;
  }

  /// Tries every combination of the rules of `turns`, with the best reply at `last`.
  void enumerate(const List<Index>& turns, Index last, Watch& watch) {
    for (const Index turn : turns) {
      std::ranges::fill(choices_[turn], 0);
      adopt(turn);
    }
    const auto wraps_round = [&](Index turn) {
      const bool wrapped = std::ranges::all_of(choices_[turn], [&](Index& choice) {
        choice = (choice + 1) % tables_.actions(turn);
        return choice == 0;
      });
      adopt(turn);
      return wrapped;
    };
    do {
      improve(last);
      keep_if_best();
    } while (!std::ranges::all_of(turns, wraps_round) && watch.keep_going("policies", 0));
  }

  void restart(const List<Index>& turns, Index starts, Watch& watch) {
    RandomStream random{diagram_.options().seed};
    for (Index start = 0; start < starts; ++start) {
      if (!watch.keep_going("policies", share(start, starts))) return;
      for (const Index turn : turns) {
        for (Index& choice : choices_[turn]) choice = random.below(tables_.actions(turn));
        adopt(turn);
      }
      climb(turns, watch);
    }
  }

  Diagram& diagram_;
  PolicyGraph tables_;
  JoinPlan plan_;
  JoinTree tree_;
  List<List<Index>> choices_;
  List<List<Index>> best_;
  double best_value_ = 0;
};

}  // namespace rankwise::detail::elimination
