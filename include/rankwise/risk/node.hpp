#pragma once

#include <cstdint>
#include <string>

#include "rankwise/core/names.hpp"

namespace rankwise::limits {

/// The most nodes in a network.
inline constexpr Index network_nodes = 20'000;
/// The most states of one node.
inline constexpr Index node_states = 100'000;
/// The default for the memory that a network's tables may take while it is solved.
inline constexpr std::int64_t network_bytes = std::int64_t{2} << 30;
/// Table entries that one elimination may go through.
inline constexpr double network_work = 5e10;

}  // namespace rankwise::limits

namespace rankwise::risk {

/// What a node stands for: an uncertain quantity, a choice, or a payoff.
enum class NodeKind { chance, decision, utility };

/// Make one with chance(), decision() or utility().
struct Node {
  NodeKind kind = NodeKind::chance;  ///< It says how `states`, `parents` and `table` are read.
  std::string name;                  ///< No other node may have it.
  Labels states = {};                ///< A decision's actions. A utility node has none.
  Labels parents = {};               ///< For a decision, what is seen before it.
  /// Row-major over the parents as listed; a chance node's own state varies fastest. A decision has none.
  List<double> table = {};
  std::string origin = {};  ///< Where it was written, such as "well.bifxml:7", if anywhere.
};

}  // namespace rankwise::risk
