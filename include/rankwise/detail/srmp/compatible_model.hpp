#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/conflict.hpp"
#include "rankwise/detail/srmp/closest.hpp"
#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "rankwise/detail/srmp/pool.hpp"
#include "rankwise/detail/srmp/search.hpp"

namespace rankwise::srmp::detail {

/// Shrinking a conflict gets this share of the work of a proof.
inline constexpr double conflict_share = 0.1;
/// A centred model's weights are rounded no further than to this total, which keeps it near the centre.
inline constexpr int centred_total_weight = 100;

/// The conflicts of the SAT solver that an effort allows for one proof.
inline std::int64_t work_for(double effort) {
  constexpr double conflicts_per_proof = 200'000;
  if (!(effort > 0)) refuse("the effort must be above 0, not ", effort);
  return work_count(conflicts_per_proof * effort);
}

/// For statements that must be consistent: a model that fits, or nothing if the budget ran out first. Throws
/// InconsistentStatements if there is none.
inline std::optional<Candidate> compatible_model(const EncodedProblem& problem, Search& search,
                                                 WorkBudget& budget) {
  const auto [fits, best] = search.find(problem.constraints(), budget);
  if (fits == Truth::yes) return best;
  if (fits == Truth::unknown) return std::nullopt;
  WorkBudget for_conflict = budget.part(work_for(conflict_share));
  const Search::Conflict found = search.conflict(for_conflict);
  const int profiles = problem.shape().profiles;
  throw InconsistentStatements{
      {{found.statements, problem.statements()}, found.minimal ? Stopped::no : for_conflict.reason()},
      concat("no SRMP model with ", profiles, profiles == 1 ? " profile" : " profiles",
             " meets all of these:")};
}

/// Whether a model has the profiles and the order that are known beforehand.
inline bool has_shape(const Constraints& shape, const Candidate& model) {
  for (int step = 0; step < shape.profiles; ++step) {
    if (!shape.known_order.empty() && model.height[step] != shape.known_order[step]) return false;
    if (!shape.known_cuts.empty() && model.cut[step] != shape.known_cuts[model.height[step]]) return false;
  }
  return true;
}

/// `previous` if it fits. Else the nearest to it of `found` and of a few more models annealed from it.
inline Candidate closest_fit(const Constraints& constraints, const Candidate& found,
                             const Candidate& previous, RandomStream& random) {
  if (has_shape(constraints, previous) && constraints.fit(previous)) return previous;
  constexpr int attempts = 4;
  Pool near{pulled_towards(constraints, found, previous)};
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Annealer annealer{constraints};
    annealer.run(random, previous);
    if (annealer.solved()) near.push_back(pulled_towards(constraints, annealer.best(), previous));
  }
  return std::ranges::min(near, {},
                          [&](const Candidate& model) { return distance(constraints, model, previous); });
}

}  // namespace rankwise::srmp::detail
