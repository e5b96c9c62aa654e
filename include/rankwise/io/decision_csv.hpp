#pragma once

#include <filesystem>
#include <optional>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/risk/decide_result.hpp"
#include "rankwise/risk/first_decision_result.hpp"

namespace rankwise::io {

/// The tables policy, posteriors, risk_profile, information and, if `first` is given, first_decision.
Tables tables_of(const risk::DecisionAnalysis& analysis,
                 const std::optional<risk::FirstDecision>& first = {});

/// Writes those tables as CSV files.
void write_csv(const std::filesystem::path& folder, const risk::DecisionAnalysis& analysis,
               const std::optional<risk::FirstDecision>& first = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_csv.ipp"
#endif
