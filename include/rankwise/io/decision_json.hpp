#pragma once

#include <optional>
#include <ostream>

#include "rankwise/risk/decide_result.hpp"
#include "rankwise/risk/first_decision_result.hpp"

namespace rankwise::io {

/// Writes one object, with the keys that docs/networks.md lists.
void write_json(std::ostream& out, const risk::DecisionAnalysis& analysis,
                const std::optional<risk::FirstDecision>& first = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_json.ipp"
#endif
