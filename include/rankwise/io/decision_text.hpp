#pragma once

#include <optional>
#include <ostream>

#include "rankwise/io/text_table.hpp"
#include "rankwise/risk/decide_result.hpp"
#include "rankwise/risk/first_decision_result.hpp"

namespace rankwise::io {

/// Writes the policy, its risk and the values of information. With `first`, it opens with the choice under
/// those weights. `options.top` caps the rows of each table.
void write_text(std::ostream& out, const risk::DecisionAnalysis& analysis,
                const std::optional<risk::FirstDecision>& first = {}, const TextOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_text.ipp"
#endif
