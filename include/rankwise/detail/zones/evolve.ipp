#pragma once

#include <algorithm>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/zones/numbered.hpp"
#include "rankwise/detail/zones/population.hpp"
#include "rankwise/zones/evolve.hpp"

namespace rankwise {

RANKWISE_INLINE EvolvedSet evolve_in_batches(const DecisionSpace& space, const BatchFunction& function,
                                             const EvolveOptions& options) {
  using detail::evolution::Member;
  Watch watch{options.control};
  detail::evolution::validate(space, options);
  detail::evolution::Population population{space, options};
  EvolvedSet result{space, {}, {}, 0, population.advance(function), options.seed};
  while (result.generations < options.generations) {
    if (!watch.keep_going("evolving", detail::share(result.generations, options.generations))) break;
    result.evaluations += population.advance(function);
    ++result.generations;
  }
  result.stopped = watch.stopped();

  List<Member> best = population.members();
  std::erase_if(best, [](const Member& member) { return member.violation > 0 || member.front > 1; });
  std::ranges::stable_sort(best, {}, [](const Member& member) { return member.objectives[0]; });
  result.decisions = detail::evolution::rows_of(best, &Member::decision, space.variables.count());
  result.objectives = detail::evolution::rows_of(best, &Member::objectives, space.objectives.count());
  return result;
}

RANKWISE_INLINE Table table_of(const EvolvedSet& set) {
  return {set.space.objectives, detail::zoning::numbered("solution", set.objectives.rows()), set.objectives};
}

RANKWISE_INLINE EvolvedSet evolve(const DecisionSpace& space, const DecisionFunction& function,
                                  const EvolveOptions& options) {
  const auto each = [&](const Matrix& decisions) {
    Matrix values(decisions.rows(), space.objectives.count() + space.constraints);
    detail::parallel_for(decisions.rows(), options.control.threads, [&](Index i) {
      const List<double> row = function(decisions.row(i).transpose());
      if (row.count() != values.cols())
        detail::refuse("the function gave ", row.count(), " numbers, not ", values.cols());
      for (Index k = 0; k < values.cols(); ++k) values(i, k) = row[k];
    });
    return values;
  };
  return evolve_in_batches(space, each, options);
}

}  // namespace rankwise
