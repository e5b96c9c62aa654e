#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/additive/explain.hpp"

namespace rankwise::io {

void write_json(std::ostream& out, const Explanation& why);

/// Writes gaps.csv, with a row for each criterion.
void write_csv(const std::filesystem::path& folder, const Explanation& why);

void write_text(std::ostream& out, const Explanation& why);

void write_json(std::ostream& out, const Verdict& verdict);

/// Writes check.csv: 1 for yes, 0 for no, and an empty cell for what was not decided.
void write_csv(const std::filesystem::path& folder, const Verdict& verdict);

void write_text(std::ostream& out, const Verdict& verdict);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/explanation_output.ipp"
#endif
