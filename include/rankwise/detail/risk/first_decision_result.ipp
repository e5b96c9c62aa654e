#pragma once

#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/find_named.hpp"
#include "rankwise/risk/first_decision_result.hpp"

namespace rankwise::risk {

RANKWISE_INLINE const ActionOdds& FirstSituation::odds(std::string_view action) const {
  return detail::find_named(actions, &ActionOdds::action, "action", action);
}

}  // namespace rankwise::risk
