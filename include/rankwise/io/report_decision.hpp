#pragma once

#include <optional>
#include <string>

#include "rankwise/io/dot.hpp"
#include "rankwise/risk/decide_result.hpp"
#include "rankwise/risk/first_decision_result.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::io {

/// Decisions are boxes, chance nodes ovals, and utility nodes hexagons.
Graph graph_of(const risk::Network& network);

/// One page on a network that was solved with these options: the policy, its risk, and what information is
/// worth.
std::string html_report(const risk::Network& network, const risk::DecisionAnalysis& analysis,
                        const risk::SolveOptions& options = {},
                        const std::optional<risk::FirstDecision>& first = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_decision.ipp"
#endif
