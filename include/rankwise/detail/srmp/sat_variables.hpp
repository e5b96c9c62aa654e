#pragma once

#include <iterator>
#include <map>
#include <unordered_map>

#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/detail/srmp/sat_solver.hpp"

// The SAT variables that stand for a model, each made when it is first needed.
namespace rankwise::srmp::detail {

/// Calls visit(subset) for each subset of a coalition.
template <class Visit>
void for_each_subset(Coalition whole, const Visit& visit) {
  for (Coalition subset = whole;; subset = (subset - 1) & whole) {
    visit(subset);
    if (subset == 0) return;
  }
}

/// The cuts, as chains of "at most this level", and which profile is consulted at which step.
class ProfileVariables {
 public:
  ProfileVariables(SatSolver& sat, const Constraints& shape)
      : profiles_{shape.profiles},
        level_count_{shape.level_count},
        known_cuts_{shape.known_cuts},
        chains_(shape.criteria),
        grid_{sat.add_variables(profiles_ * profiles_)} {
    for (int a = 0; a < profiles_; ++a) {
      if (known_cuts_.empty()) {
        order_by_dominance(sat, a, shape.known_order);
      } else {
        assign_known_profile(sat, a, shape.known_order);
      }
    }
  }

  /// The cut at `step` is at most `level`, so that level reaches the profile.
  int reached(SatSolver& sat, int step, int criterion, int level) {
    std::map<int, int>& chain = chains_[criterion];
    const auto [entry, is_new] = chain.try_emplace(level);
    if (!is_new) return entry->second + step;
    const int first = entry->second = sat.add_variables(profiles_);
    for (int a = 0; a < profiles_; ++a) {
      if (entry != chain.begin()) sat.add({-(std::prev(entry)->second + a), first + a});
      if (std::next(entry) != chain.end()) sat.add({-(first + a), std::next(entry)->second + a});
      for (int b = 0; b < profiles_; ++b) {
        if (!known_cuts_.empty()) {
          sat.add({-uses(a, b), known_cuts_[b].on[criterion] <= level ? first + a : -(first + a)});
        } else if (a != b) {
          sat.add({-below(a, b), -(first + b), first + a});
        }
      }
    }
    return first + step;
  }

  /// The profiles of the solver's solution, without weights.
  Candidate read(SatSolver& sat) const {
    Candidate model;
    for (int a = 0; a < profiles_; ++a) {
      for (int b = 0; b < profiles_; ++b) {
        if (known_cuts_.empty() && a != b && sat.holds(below(b, a))) ++model.height[a];
        if (!known_cuts_.empty() && sat.holds(uses(a, b))) model.height[a] = b;
      }
      model.cut[a] = known_cuts_.empty() ? level_count_ : known_cuts_[model.height[a]];
      if (!known_cuts_.empty()) continue;
      for (int j = 0; j < chains_.count(); ++j) {
        const auto least =
            std::ranges::find_if(chains_[j], [&](auto link) { return sat.holds(link.second + a); });
        if (least != chains_[j].end()) model.cut[a].on[j] = least->first;
      }
    }
    return model;
  }

 private:
  // Only one of these two readings of the grid is in use.
  int uses(int step, int known_profile) const { return grid_ + step * profiles_ + known_profile; }
  int below(int a, int b) const { return a < b ? grid_ + a * profiles_ + b : -(grid_ + b * profiles_ + a); }

  /// A tournament without cycles stands for all k! orders.
  void order_by_dominance(SatSolver& sat, int a, const List<int>& known_order) const {
    for (int b = 0; b < profiles_; ++b) {
      if (!known_order.empty() && known_order[a] < known_order[b]) sat.add({below(a, b)});
      for (int c = 0; c < profiles_; ++c) {
        if (a < b && a < c && b != c) sat.add({-below(a, b), -below(b, c), -below(c, a)});
      }
    }
  }

  void assign_known_profile(SatSolver& sat, int step, const List<int>& known_order) const {
    List<int> some;
    for (int h = 0; h < profiles_; ++h) {
      some.push_back(uses(step, h));
      for (int other = 0; other < step; ++other) sat.add({-uses(step, h), -uses(other, h)});
    }
    sat.add(some);
    if (!known_order.empty()) sat.add({uses(step, known_order[step])});
  }

  int profiles_;
  Levels level_count_;
  List<Levels> known_cuts_;
  List<std::map<int, int>> chains_;  // For each criterion: a level's variable at step 0.
  int grid_;
};

/// "This coalition weighs at least as much as that one", for disjoint coalitions. The relation is complete
/// and grows with the coalitions. That it comes from additive weights is left to a linear program.
class CoalitionVariables {
 public:
  explicit CoalitionVariables(int criteria) : criteria_{criteria} {}

  int at_least(SatSolver& sat, Split split) {
    if (split.right == 0) return SatSolver::always;
    if (split.left == 0) return -SatSolver::always;
    if (const int known = find(split); known != 0) return known;
    const int forward = variables_[key(split)] = sat.add_variables();
    const int backward = variables_[key(split.mirrored())] = sat.add_variables();
    sat.add({forward, backward});
    link(sat, split);
    link(sat, split.mirrored());
    return forward;
  }

  /// The literal for "left > right" if `strict`, or else for "left >= right".
  int literal(SatSolver& sat, Split split, bool strict) {
    return strict ? -at_least(sat, split.mirrored()) : at_least(sat, split);
  }

 private:
  static std::uint32_t key(Split split) { return split.left << limits::srmp_criteria | split.right; }

  int find(Split split) const {
    const auto found = variables_.find(key(split));
    return found == variables_.end() ? 0 : found->second;
  }

  /// A left side that is at least as heavy is strictly heavier once it gains a criterion, or the right loses
  /// one.
  void link(SatSolver& sat, Split split) const {
    const auto imply = [&](Split weaker, Split stronger) {
      if (find(weaker) != 0 && find(stronger) != 0) sat.add({-find(weaker), -find(stronger.mirrored())});
    };
    for (int j = 0; j < criteria_; ++j) {
      const Coalition one = 1U << j;
      if ((split.left & one) != 0) {
        imply({split.left ^ one, split.right}, split);
      } else if ((split.right & one) == 0) {
        imply(split, {split.left | one, split.right});
      }
    }
  }

  int criteria_;
  std::unordered_map<std::uint32_t, int> variables_;
};

}  // namespace rankwise::srmp::detail
