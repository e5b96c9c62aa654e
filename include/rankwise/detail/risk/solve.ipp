#pragma once

#include <optional>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/limited_memory.hpp"
#include "rankwise/detail/risk/solve.hpp"
#include "rankwise/risk/solve.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Solution solve(const Network& network, const SolveOptions& options) {
  detail::elimination::Resources resources{options.control, options.memory_limit};
  return detail::elimination::solve_network(network, options, resources);
}

RANKWISE_INLINE List<std::optional<Solution>> solve_each(const Network& network,
                                                         const List<List<Finding>>& cases,
                                                         const SolveOptions& options) {
  namespace el = detail::elimination;
  el::Resources resources{options.control, options.memory_limit};
  List<std::optional<Solution>> solutions(cases.count());
  el::run_queries(cases.count(), el::threads_for(network, cases.count(), resources.watch), [&](Index c) {
    if (!resources.watch.keep_going("cases", detail::share(c, cases.count()))) return;
    SolveOptions given = options;
    given.evidence.insert(given.evidence.end(), cases[c].begin(), cases[c].end());
    solutions[c] = el::solve_network(network, given, resources);
  });
  return solutions;
}

}  // namespace rankwise::risk
