#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/risk/multi_attribute.hpp"

// The output of `rankwise lottery` and `rankwise utility`. Lotteries are numbered from 1.
namespace rankwise::io {

/// Writes one JSON object.
void write_json(std::ostream& out, const risk::LotteryComparison& found);
/// Writes each lottery's values, and which dominate, for people.
void write_text(std::ostream& out, const risk::LotteryComparison& found);
/// The tables lotteries and dominance. They refer to `found`.
Tables tables_of(const risk::LotteryComparison& found);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const risk::LotteryComparison& found);

/// Writes one JSON object.
void write_json(std::ostream& out, const risk::AttributeUtilities& found);
/// Writes the alternatives in order, and the ranges that were used, for people.
void write_text(std::ostream& out, const risk::AttributeUtilities& found);
/// The table utilities: each alternative's marginal utilities and its expected utility. It refers to `found`.
Tables tables_of(const risk::AttributeUtilities& found);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const risk::AttributeUtilities& found);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/decision_lotteries.ipp"
#endif
