#pragma once

#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/polytope/sign_search.hpp"

namespace rankwise::detail {

/// With few alternatives, rounding the set takes longer than all their programs.
inline std::optional<SignSearch> sign_search_for(const CompatibleSet& set) {
  if (set.problem().alternatives() <= set.hull().dimension()) return std::nullopt;
  return sign_search_over(set.polytope(), set.hull());
}

}  // namespace rankwise::detail
