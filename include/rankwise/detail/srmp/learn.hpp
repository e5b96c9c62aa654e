#pragma once

#include "rankwise/detail/srmp/closest.hpp"
#include "rankwise/detail/srmp/pool.hpp"
#include "rankwise/detail/srmp/search.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp::detail {

/// The work that an effort of 1 allows for one proof.
inline Index work_for(double effort) {
  if (!(effort > 0)) refuse("the effort must be above 0, not ", effort);
  return static_cast<Index>(std::min(200'000 * effort, 1e18));
}

/// For statements that must be consistent: a model that fits. Throws if there is none, or none was found in
/// time.
inline Candidate compatible_model(const Problem& problem, Search& search, Allowance& allowance) {
  const auto [fits, best] = search.find(problem.constraints(), allowance);
  if (fits == Truth::yes) return best;
  if (fits == Truth::unknown)
    throw Error{"the search was stopped before it found a model that meets the statements"};
  Allowance for_conflict = allowance.part(work_for(0.1));
  Labels members;
  for (const Index i : search.conflict(for_conflict).statements)
    members.push_back(problem.statements().describe(i));
  refuse("no SRMP model with ", problem.shape().profiles,
         problem.shape().profiles == 1 ? " profile" : " profiles",
         " meets all of these: ", join(members, "; "));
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
  Pool near{pulled_towards(constraints, found, previous)};
  for (int attempt = 0; attempt < 4; ++attempt) {
    Annealer annealer{constraints};
    annealer.run(random, previous);
    if (annealer.solved()) near.push_back(pulled_towards(constraints, annealer.best(), previous));
  }
  return std::ranges::min(near, {},
                          [&](const Candidate& model) { return distance(constraints, model, previous); });
}

}  // namespace rankwise::srmp::detail
