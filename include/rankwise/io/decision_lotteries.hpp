#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/risk/multi_attribute.hpp"

// The output of `rankwise lottery` and `rankwise utility`. Lotteries are numbered from 1.
namespace rankwise::io {

void write_json(std::ostream& out, const risk::LotteryComparison& found);

void write_text(std::ostream& out, const risk::LotteryComparison& found);

/// Writes lotteries.csv and dominance.csv. Lotteries are numbered from 1.
void write_csv(const std::filesystem::path& folder, const risk::LotteryComparison& found);

void write_json(std::ostream& out, const risk::AttributeUtilities& found);

void write_text(std::ostream& out, const risk::AttributeUtilities& found);

/// Writes utilities.csv: each alternative's marginal utilities and its expected utility.
void write_csv(const std::filesystem::path& folder, const risk::AttributeUtilities& found);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_lotteries.ipp"
#endif
