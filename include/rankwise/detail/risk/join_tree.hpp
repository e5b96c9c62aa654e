#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "rankwise/detail/risk/join_plan.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::elimination {

/// A probability, and that probability times an expected utility. Products of these need no division.
struct Mass {
  double probability = 0;
  double utility = 0;

  friend Mass operator*(const Mass& a, const Mass& b) {
    return {a.probability * b.probability, a.probability * b.utility + a.utility * b.probability};
  }
  Mass& operator+=(const Mass& other) {
    probability += other.probability;
    utility += other.utility;
    return *this;
  }
  double expected_utility() const { return utility / probability; }
};

/// The best of some actions. `incumbent` stays unless another beats it by more than rounding.
inline Index best_action(const Mass* actions, Index count, Index incumbent = 0) {
  Index best = incumbent;
  for (Index a = 0; a < count; ++a) {
    if (actions[a].utility - actions[best].utility > tolerance::sum_noise * std::abs(actions[best].utility))
      best = a;
  }
  return best;
}

/// Works out a plan's tables when they are asked for, and keeps them. A table's `inside` is the product of
/// the factors below it, and its `outside` that of all others, so that the two together give a marginal.
/// Either may be off by a constant, which cancels in every ratio.
class JoinTree {
 public:
  using Masses = List<Mass>;

  /// Without `keeps`, a table is dropped once it is used, and only inside() may be called.
  explicit JoinTree(const JoinPlan& plan, bool keeps = true)
      : plan_{plan}, steps_{plan.steps()}, tables_(steps_.count()), keeps_{keeps} {}

  /// Lets a stop interrupt the work from now on, which leaves the tree unusable; or, with none, no longer.
  void charge(Lease* lease) { lease_ = lease; }

  Mass total() { return inside(plan_.root())[0]; }
  double total_probability() {
    const double scaled = total().probability;
    return std::ldexp(scaled, tables_[plan_.root()].exponent);
  }

  const Masses& inside(Index t) {
    const auto is_missing = [&](Index s) { return s != none && tables_[s].inside.empty(); };
    for (Index at = t; is_missing(t);) {
      const Step& step = steps_[at];
      if (is_missing(step.left) || is_missing(step.right)) {
        at = is_missing(step.left) ? step.left : step.right;
      } else {
        fill_inside(at);
        at = step.parent;
      }
    }
    return tables_[t].inside;
  }

  /// For a step that maximises: the best action in each row.
  List<Index>& choices(Index t) { return tables_[t].choices; }

  /// What the rest of the graph makes of each entry of factor f, in the factor's own layout.
  Masses outside_of_factor(Index f) {
    List<Index> path;
    for (Index t = f; t != none && tables_[t].outside.empty(); t = steps_[t].parent) path.push_back(t);
    for (; !path.empty(); path.pop_back()) fill_outside(path.back());
    Masses own(steps_[f].size);
    plan_.walk_factor(f, [&](Index here, Index there) { own[there] = tables_[f].outside[here]; });
    return own;
  }

  /// Forgets what depended on factor f's values.
  void changed(Index f) {
    for (Index t = 0, above = f; t < steps_.count(); ++t) {
      (t == above ? tables_[t].inside : tables_[t].outside).clear();
      if (t == above) above = steps_[t].parent;
    }
  }

  /// Calls visit(t, inside, outside) for each table from the root down, and drops it afterwards.
  template <class Visit>
  void descend(const Visit& visit) {
    total();
    fill_outside(plan_.root());
    for (Index t = plan_.root(); t >= 0; --t) {
      visit(t, tables_[t].inside, tables_[t].outside);
      tables_[t].inside = {};
      if (steps_[t].left != none) fill_outside(steps_[t].left);
      if (steps_[t].right != none) fill_outside(steps_[t].right);
      tables_[t].outside = {};
    }
  }

  /// The mean of utility factor f's values, before its weight.
  double mean_of_factor(Index f, const Masses& outside) const {
    Mass sum;
    const double* values = plan_.graph().factors[f].values;
    plan_.walk_factor(f, [&](Index here, Index there) {
      sum += {outside[here].probability, outside[here].probability * values[there]};
    });
    return sum.expected_utility();
  }

 private:
  struct Tables {
    Masses inside;
    Masses outside;
    List<Index> choices;
    int exponent = 0;  ///< The true inside is 2^exponent times the stored one.
  };

  void fill_inside(Index t) {
    const Step& step = steps_[t];
    Tables& own = tables_[t];
    own.inside.resize(static_cast<std::size_t>(step.size));
    if (step.left == none) {
      load(t);
    } else if (plan_.is_choice(t)) {
      choose(t);
    } else {
      multiply(plan_.axes(step.left, step.right, t), tables_[step.left].inside.data(),
               inside_or_one(step.right), own.inside.data());
    }
    own.exponent = rescale(own.inside);
    for (const Index operand : {step.left, step.right}) {
      if (operand == none) continue;
      own.exponent += tables_[operand].exponent;
      if (!keeps_) tables_[operand].inside = {};
    }
  }

  void load(Index f) {
    Mass* to = tables_[f].inside.data();
    const List<Factor>& factors = plan_.graph().factors;
    if (factors.empty() || factors[f].values == nullptr) return void(std::fill_n(to, steps_[f].size, one));
    const Factor& factor = factors[f];
    plan_.walk_factor(f, [&](Index here, Index there) {
      to[here] =
          factor.is_utility ? Mass{1, factor.weight * factor.values[there]} : Mass{factor.values[there], 0};
    });
  }

  /// All that is left was seen before the choice, so the probabilities within a row are equal.
  void choose(Index t) {
    Tables& own = tables_[t];
    const Index actions = plan_.graph().variables[steps_[t].removed].states;
    const Mass* row = tables_[steps_[t].left].inside.data();
    own.choices.resize(own.inside.size());
    for (Index r = 0; r < own.inside.count(); ++r, row += actions) {
      own.choices[r] = best_action(row, actions);
      own.inside[r] = row[own.choices[r]];
    }
  }

  void fill_outside(Index t) {
    const Index parent = steps_[t].parent;
    Masses& own = tables_[t].outside;
    own.assign(static_cast<std::size_t>(steps_[t].size), parent == none ? one : Mass{});
    if (parent == none) return;
    const Tables& above = tables_[parent];
    if (plan_.is_choice(parent)) {
      const Index actions = own.count() / above.outside.count();
      for (Index r = 0; r < above.outside.count(); ++r)
        own[r * actions + above.choices[r]] = above.outside[r];
      return;
    }
    const Index sibling = steps_[parent].left == t ? steps_[parent].right : steps_[parent].left;
    multiply(plan_.axes(parent, sibling, t), above.outside.data(), inside_or_one(sibling), own.data());
    rescale(own);
  }

  const Mass* inside_or_one(Index t) { return t == none ? &one : inside(t).data(); }

  void multiply(const Axes& axes, const Mass* a, const Mass* b, Mass* sum) const {
    axes.walk([=](std::int32_t i, std::int32_t j, std::int32_t k) { sum[k] += a[i] * b[j]; }, lease_);
  }

  /// Divides by a power of two, which is exact, and returns its exponent.
  int rescale(Masses& table) const {
    if (!plan_.graph().needs_rescaling) return 0;
    double largest = 0;
    for (const Mass& mass : table) largest = std::max(largest, mass.probability);
    constexpr double safe_size = 1e20;
    if (largest == 0 || (largest > 1 / safe_size && largest < safe_size)) return 0;
    const int exponent = std::ilogb(largest);
    for (Mass& mass : table)
      mass = {std::ldexp(mass.probability, -exponent), std::ldexp(mass.utility, -exponent)};
    return exponent;
  }

  static constexpr Mass one{1, 0};

  const JoinPlan& plan_;
  const List<Step>& steps_;
  List<Tables> tables_;
  bool keeps_;
  Lease* lease_ = nullptr;
};

}  // namespace rankwise::detail::elimination
