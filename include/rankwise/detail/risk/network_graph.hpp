#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "rankwise/detail/risk/join_plan.hpp"
#include "rankwise/risk/node.hpp"

namespace rankwise::detail {

/// Sums and products of utilities within this size stay finite.
inline constexpr double largest_utility = 1e200;

template <class... Cause>
[[noreturn]] void refuse_node(const risk::Node& node, const Cause&... cause) {
  refuse(node.origin, node.origin.empty() ? "" : ": ", "node ", quote(node.name), ": ", cause...);
}

}  // namespace rankwise::detail

namespace rankwise::detail::elimination {

/// The nodes as variables to eliminate, with no tables yet.
inline FactorGraph blank_graph(const List<risk::Node>& nodes) {
  FactorGraph graph{List<Variable>(nodes.count()), {}};
  for (Index v = 0; v < nodes.count(); ++v) graph.variables[v].states = nodes[v].states.count();
  graph.factors.reserve(nodes.size());
  return graph;
}

/// Throws, before any table is allocated, if an elimination is too large.
inline void require_fit(const List<risk::Node>& nodes, const JoinPlan& plan, std::int64_t memory_limit) {
  if (plan.fits(memory_limit)) return;
  const auto megabytes = [](double bytes) { return static_cast<float>(std::ceil(bytes / (1 << 20))); };
  const auto limit = static_cast<double>(memory_limit);
  const std::string need = plan.bytes() > limit
                               ? concat("its tables would take ", megabytes(plan.bytes()),
                                        " MB or more, and the memory limit is ", megabytes(limit), " MB")
                               : "its tables are too large to go through";
  refuse_node(nodes[std::max<Index>(plan.bottleneck(), 0)],
              "too many nodes depend on each other here to solve the network: ", need);
}

}  // namespace rankwise::detail::elimination
