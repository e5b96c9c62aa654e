#pragma once

#include <algorithm>

#include "rankwise/additive/problem.hpp"

namespace rankwise::detail {

/// Sets of parameters that cannot all be 0 in a compatible function, for models whose θ lies on the simplex.
/// An alternative that dominates another, and gains on all of one such set, is always strictly better.
class NeededParameters {
 public:
  /// A row that only some parameters can meet needs one of them.
  explicit NeededParameters(const AdditiveProblem& problem) {
    for (Index i = 0; i < std::min(problem.rows().count(), most_sets); ++i) {
      const PreferenceRow& row = problem.rows()[i];
      if (row.value < 0 || (row.value == 0 && row.sense != Sense::strict)) continue;
      List<Index>& set = sets_.emplace_back();
      for (const auto& [k, coefficient] : row.terms) {
        if (coefficient > 0) set.push_back(k);
      }
    }
  }

  /// Whether gains, none of them negative, are above `least` on all of some set.
  bool are_covered_by(const Vector& gains, double least) const {
    return std::ranges::any_of(sets_, [&](const List<Index>& set) {
      return std::ranges::all_of(set, [&](Index k) { return gains[k] > least; });
    });
  }

  /// Adds the set on which some gains, proved never to add up to 0, are positive.
  void learn_from(const Vector& gains) {
    if (sets_.count() >= 2 * most_sets) return;
    List<Index>& set = sets_.emplace_back();
    for (Index k = 0; k < gains.size(); ++k) {
      if (gains[k] > 0) set.push_back(k);
    }
  }

 private:
  static constexpr Index most_sets = 500;  // Beyond that, trying them all costs as much as a program.

  List<List<Index>> sets_;
};

}  // namespace rankwise::detail
