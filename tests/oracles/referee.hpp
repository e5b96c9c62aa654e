#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "oracles/exact_rows.hpp"
#include "oracles/plain_relations.hpp"

namespace rankwise::oracle {

/// Is there a function that meets some statements, and more? Every exact result is a set of such answers.
struct Question {
  unsigned statements = ~0U;  ///< A bit for each that counts.
  List<PreferenceRow> rows = {};
  List<RankRow> ranks = {};
};

using CanHold = std::function<bool(const List<PreferenceRow>&)>;

/// Tries every set of other alternatives by which each rank requirement might be met.
inline bool answer(const AdditiveProblem& problem, Question question, const CanHold& can_hold) {
  const auto counts = [&](Index i) {
    return i == PreferenceRow::structural || ((question.statements >> i) & 1U) != 0;
  };
  for (const PreferenceRow& row : problem.rows()) {
    if (counts(row.statement)) question.rows.push_back(row);
  }
  for (const RankRow& row : problem.rank_rows()) {
    if (counts(row.statement)) question.ranks.push_back(row);
  }
  const Index n = problem.alternatives();
  List<PreferenceRow>& rows = question.rows;
  // Side 2k asks for enough that are better than requirement k's alternative, and 2k + 1 for enough that are
  // not.
  const std::function<bool(Index, Index, Index)> extend = [&](Index side, Index taken, Index first) {
    if (side == 2 * question.ranks.count()) return true;
    const auto [a, best, worst, statement] = question.ranks[side / 2];
    const Index missing = (side % 2 == 0 ? best - 1 : n - worst) - taken;
    if (missing <= 0) return extend(side + 1, 0, 0);
    for (Index b = first; b + missing <= n; ++b) {
      if (b == a) continue;
      rows.push_back(side % 2 == 0 ? problem.comparison(b, Sense::strict, a)
                                   : problem.comparison(a, Sense::weak, b));
      if (can_hold(rows) && extend(side, taken + 1, b + 1)) return true;
      rows.pop_back();
    }
    return false;
  };
  return can_hold(rows) && extend(0, 0, 0);
}

/// Judges the library's answers by the textbook program and, where the two differ, in exact arithmetic.
struct Referee {
  /// What the manual says that rounding may hide.
  static constexpr double blur = 1e-8;

  Index answers = 0;
  Index settled_exactly = 0;
  Index blurred = 0;  ///< Answers that are exact only for rows moved by less than `blur`.

  bool accepts(const AdditiveProblem& problem, const Question& question, bool claimed, bool has_near_ties,
               bool skip_textbook) {
    ++answers;
    const auto textbook = [&](const List<PreferenceRow>& rows) {
      return rows_can_hold(problem, rows, {.iteration_limit = 100});
    };
    try {
      if (!skip_textbook && answer(problem, question, textbook) == claimed) return true;
    } catch (const SolverError&) {
      // Rounding defeated the textbook program.
    }
    const auto agrees = [&](Reading reading) {
      return claimed == answer(problem, question, [&](const List<PreferenceRow>& rows) {
               return exactly_can_hold(problem, rows, reading, blur);
             });
    };
    ++settled_exactly;
    if (agrees(Reading::exact)) return true;
    ++blurred;
    return has_near_ties && agrees(claimed ? Reading::lenient : Reading::demanding);
  }
};

}  // namespace rankwise::oracle
