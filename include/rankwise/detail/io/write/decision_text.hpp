#pragma once

#include <string>

#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::detail {

inline std::string amount(double number) { return io::brief(number, 6); }

inline std::string situation_text(const List<risk::Finding>& seen) {
  Labels parts;
  for (const auto& [node, state] : seen) parts.push_back(concat(node, " = ", state));
  return join(parts, ", ");
}

}  // namespace rankwise::detail
