#pragma once

#include <optional>
#include <ostream>

#include "rankwise/io/text_table.hpp"
#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/network_bridge.hpp"

namespace rankwise::io {

/// `options.top` caps the rows of each table.
void write_text(std::ostream& out, const risk::DecisionAnalysis& analysis,
                const std::optional<risk::FirstDecision>& first = {}, const TextOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_text.ipp"
#endif
