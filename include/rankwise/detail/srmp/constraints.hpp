#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>

#include "rankwise/core/statements.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/srmp/shape.hpp"

// The whole numbers that all SRMP learners work on. A *level* is a value's position among the distinct values
// of its column, worst first. A *step* is a profile's position in the lexicographic order.
namespace rankwise::srmp::detail {

// This namespace must not hide the helpers of the whole library.
using namespace rankwise::detail;

/// An alternative or a profile, in levels.
struct Levels {
  int on[limits::srmp_criteria] = {};  ///< By criterion.

  /// Equal on every criterion.
  bool operator==(const Levels&) const = default;
};

/// A model in levels.
struct Candidate {
  int weight[limits::srmp_criteria] = {};  ///< By criterion; 0 past the last.
  /// By step: the least level that reaches the profile. The count of levels stands for "beyond them all".
  Levels cut[limits::srmp_profiles] = {};
  /// By step: the profile's number, from the worst.
  int height[limits::srmp_profiles] = {};

  /// Equal in every parameter.
  bool operator==(const Candidate&) const = default;
  /// The sum of the weights.
  int total_weight() const { return std::accumulate(std::begin(weight), std::end(weight), 0); }
  /// The step at which a profile is consulted.
  int step_of(int profile) const { return static_cast<int>(std::ranges::find(height, profile) - height); }
};

/// Whether the left side's lead bears out a claim.
constexpr bool satisfies(std::int64_t lead, Sense sense) {
  return sense == Sense::strict ? lead > 0 : sense == Sense::weak ? lead >= 0 : lead == 0;
}

/// A bit for each criterion.
using Coalition = std::uint32_t;

/// The criteria on which only the left side of a pair reaches a profile, and those on which only the right.
struct Split {
  Coalition left = 0;   ///< They speak for the left side.
  Coalition right = 0;  ///< They speak for the right side.

  /// The same with the sides exchanged.
  Split mirrored() const { return {right, left}; }
};

/// One comparison of two alternatives.
struct Pair {
  Levels left;                  ///< The side that is claimed to be at least as good.
  Sense sense = Sense::strict;  ///< Better, at least as good, or indifferent.
  Levels right;                 ///< The other side.
  Index statement = 0;          ///< The one that claims it, from 0.

  /// The criteria on which a profile parts the two sides.
  Split split_by(const Levels& cut) const {
    Split split;
    for (int j = 0; j < limits::srmp_criteria; ++j) {
      if (right.on[j] < cut.on[j] && cut.on[j] <= left.on[j]) split.left |= 1U << j;
      if (left.on[j] < cut.on[j] && cut.on[j] <= right.on[j]) split.right |= 1U << j;
    }
    return split;
  }
};

/// The sum of factor × weight against zero.
struct WeightRow {
  int factor[limits::srmp_criteria] = {};  ///< By criterion.
  Sense sense = Sense::weak;               ///< How the sum must compare with zero.
  Index statement = 0;                     ///< The one that claims it, from 0.

  /// The left coalition's weight against the right one's.
  static WeightRow of(Split split, Sense sense) {
    WeightRow row{{}, sense};
    for (int j = 0; j < limits::srmp_criteria; ++j)
      row.factor[j] = static_cast<int>((split.left >> j) & 1U) - static_cast<int>((split.right >> j) & 1U);
    return row;
  }

  /// The sum, for an array of limits::srmp_criteria weights.
  std::int64_t lead(const int* weight) const {
    return std::inner_product(std::begin(factor), std::end(factor), weight, std::int64_t{0}, std::plus{},
                              std::multiplies<std::int64_t>{});
  }
  /// Whether those weights meet it.
  bool holds(const int* weight) const { return satisfies(lead(weight), sense); }
};

/// What a model must meet. Pairs and rows are in the order of their statements.
struct Constraints {
  int criteria = 0;         ///< Their number.
  int profiles = 0;         ///< The number that a model has.
  Levels level_count;       ///< The distinct values of each criterion.
  List<Levels> known_cuts;  ///< Worst first; or none.
  List<int> known_order;    ///< Or none.
  Index statements = 0;     ///< Their number. One may make several pairs or rows.
  List<Pair> pairs;         ///< The comparisons.
  List<WeightRow> rows;     ///< The claims on weights.

  /// The left side's support at one step, less the right side's.
  int lead_at(const Candidate& model, int step, const Levels& left, const Levels& right) const {
    using Four = int __attribute__((vector_size(16)));
    Four sums{};
    // Criteria past the last weigh nothing.
    for (int j = 0; j < criteria; j += 4) {
      Four weights, cuts, lefts, rights;
      load(weights, model.weight + j);
      load(cuts, model.cut[step].on + j);
      load(lefts, left.on + j);
      load(rights, right.on + j);
      sums += (weights & (cuts > rights)) - (weights & (cuts > lefts));
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
  }

  /// Positive if the model prefers `left`, and zero if it is indifferent.
  int lead(const Candidate& model, const Levels& left, const Levels& right) const {
    for (int step = 0; step < profiles; ++step) {
      if (const int sum = lead_at(model, step, left, right); sum != 0) return sum;
    }
    return 0;
  }

  /// Whether a model meets one pair.
  bool holds(const Candidate& model, const Pair& pair) const {
    return satisfies(lead(model, pair.left, pair.right), pair.sense);
  }

  /// Whether a model meets every claim on weights.
  bool rows_hold(const Candidate& model) const {
    return std::ranges::all_of(rows, [&](const WeightRow& row) { return row.holds(model.weight); });
  }

  /// Whether a model meets every statement.
  bool fit(const Candidate& model) const {
    return rows_hold(model) &&
           std::ranges::all_of(pairs, [&](const Pair& pair) { return holds(model, pair); });
  }

  /// The statements that a model breaks, ascending.
  List<Index> broken_by(const Candidate& model) const {
    List<Index> broken;
    for (const Pair& pair : pairs) {
      if (!holds(model, pair)) broken.push_back(pair.statement);
    }
    for (const WeightRow& row : rows) {
      if (!row.holds(model.weight)) broken.push_back(row.statement);
    }
    std::ranges::sort(broken);
    broken.erase(std::unique(broken.begin(), broken.end()), broken.end());
    return broken;
  }

  /// The same, less the claims of some statements, given ascending.
  Constraints without(const List<Index>& dropped) const {
    Constraints rest = *this;
    const auto is_dropped = [&](const auto& claim) {
      return std::ranges::binary_search(dropped, claim.statement);
    };
    std::erase_if(rest.pairs, is_dropped);
    std::erase_if(rest.rows, is_dropped);
    return rest;
  }

  /// The levels that the pairs tell apart on a criterion, ascending. Only a cut's place among them matters.
  List<int> compared_levels(int criterion) const {
    List<char> is_used(level_count.on[criterion]);
    for (const Pair& pair : pairs) {
      if (pair.left.on[criterion] != pair.right.on[criterion])
        is_used[pair.left.on[criterion]] = is_used[pair.right.on[criterion]] = 1;
    }
    List<int> used;
    for (int level = 0; level < is_used.count(); ++level) {
      if (is_used[level] != 0) used.push_back(level);
    }
    return used;
  }
};

}  // namespace rankwise::srmp::detail
