#pragma once

#include "rankwise/detail/ranking/rank_tally.hpp"

namespace rankwise {
using detail::RankTally;
}
