#pragma once

#include <utility>

#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/models/feature_map.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise {

RANKWISE_INLINE Valuation::Valuation(ValueFunction<> chosen, const Table& table)
    : function{std::move(chosen)},
      weights{function.weights()},
      contributions{function.contributions_in(table)},
      values{contributions.rowwise().sum()},
      ranking{ValueFunction<>::ranking_by(table, values)} {}

}  // namespace rankwise
