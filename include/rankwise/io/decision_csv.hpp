#pragma once

#include <filesystem>
#include <optional>

#include "rankwise/risk/decide.hpp"
#include "rankwise/risk/network_bridge.hpp"

namespace rankwise::io {

/// Writes policy.csv, posteriors.csv, risk_profile.csv, information.csv and, if given, first_decision.csv.
void write_csv(const std::filesystem::path& folder, const risk::DecisionAnalysis& analysis,
               const std::optional<risk::FirstDecision>& first = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_csv.ipp"
#endif
