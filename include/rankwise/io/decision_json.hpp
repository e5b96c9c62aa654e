#pragma once

#include <optional>
#include <ostream>

#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/network_bridge.hpp"

namespace rankwise::io {

void write_json(std::ostream& out, const risk::DecisionAnalysis& analysis,
                const std::optional<risk::FirstDecision>& first = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_json.ipp"
#endif
