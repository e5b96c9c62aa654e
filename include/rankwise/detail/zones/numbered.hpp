#pragma once

#include "rankwise/core/names.hpp"

namespace rankwise::detail::zoning {

inline Labels numbered(std::string_view stem, Index count) {
  Labels names;
  for (Index k = 1; k <= count; ++k) names.push_back(concat(stem, ' ', k));
  return names;
}

}  // namespace rankwise::detail::zoning
