#pragma once

#include <string>
#include <string_view>

#include "rankwise/detail/text.hpp"

namespace rankwise::detail {

/// A name as a statement spells it: in single quotes, with its own doubled, unless it is one plain word.
inline std::string spelled(std::string_view name) {
  if (name.find_first_of(" \t'<>=~-+*/(),") == std::string_view::npos) return std::string{name};
  std::string out = "'";
  for (const char c : name) out.append(c == '\'' ? 2 : 1, c);
  return out + "'";
}

inline std::string weight_text(std::string_view criterion) { return concat("w(", spelled(criterion), ")"); }

}  // namespace rankwise::detail
