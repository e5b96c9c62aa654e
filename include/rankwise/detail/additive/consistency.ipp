#pragma once

#include <optional>
#include <utility>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE std::optional<Conflict> find_conflict(const AdditiveProblem& problem,
                                                      const ConflictOptions& options) {
  Watch watch{options.control};
  if (problem.widest_margin() && problem.rank_rows().empty()) return std::nullopt;
  auto members = detail::minimal_obstacle(problem, detail::Region::of_model(problem), watch);
  if (!members) return std::nullopt;
  if (members->empty() && problem.options().min_margin == 0)
    detail::refuse("the model's own rows leave no value function");
  if (members->empty()) {
    detail::refuse("min_margin = ", problem.options().min_margin,
                   " is more than strictly_monotone leaves room for");
  }
  return Conflict{{std::move(*members), problem.statements()}, watch.stopped()};
}

}  // namespace rankwise
