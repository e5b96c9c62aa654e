#pragma once

#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/find_named.hpp"
#include "rankwise/zones/winning_result_bridge.hpp"

namespace rankwise {

RANKWISE_INLINE const WinningAlternative& WinningWeights::alternative(std::string_view name) const {
  return detail::find_named(alternatives, &WinningAlternative::name, "alternative", name);
}

}  // namespace rankwise
