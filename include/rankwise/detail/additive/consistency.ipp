#pragma once

#include <optional>
#include <utility>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/detail/additive/cell_search.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/minimal_subset.hpp"

namespace rankwise {

RANKWISE_INLINE StatementSet::StatementSet(List<Index> chosen, const Statements& all)
    : statements{std::move(chosen)} {
  for (const Index i : statements) quoted.push_back(all.describe(i));
}

RANKWISE_INLINE std::optional<Conflict> find_conflict(const AdditiveProblem& problem,
                                                      const ConflictOptions& options) {
  Watch watch{options.control};
  auto members = detail::minimal_obstacle(problem, detail::Region::of_model(problem), watch);
  if (!members) return std::nullopt;
  if (members->empty()) {
    detail::refuse("min_margin = ", problem.options().min_margin,
                   " is more than strictly_monotone leaves room for");
  }
  return Conflict{{std::move(*members), problem.statements()}, watch.stopped()};
}

RANKWISE_INLINE InconsistentStatements::InconsistentStatements(Conflict conflict)
    : Error{"these statements cannot all hold:\n  " + detail::join(conflict.quoted, "\n  ")},
      conflict_{std::move(conflict)} {}

}  // namespace rankwise
