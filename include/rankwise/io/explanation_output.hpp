#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/additive/check_result.hpp"
#include "rankwise/additive/explain_result.hpp"
#include "rankwise/io/labelled_table.hpp"

// What `rankwise explain` and `rankwise check` print.
namespace rankwise::io {

void write_json(std::ostream& out, const Explanation& why);
void write_text(std::ostream& out, const Explanation& why);

/// The table "gaps", with a row for each criterion, and "group_gaps" and "excluded" if there are any.
Tables tables_of(const Explanation& why);
void write_csv(const std::filesystem::path& folder, const Explanation& why);

void write_json(std::ostream& out, const StatementCheck& checked);
void write_text(std::ostream& out, const StatementCheck& checked);

/// The table "check": 1 for yes, 0 for no, and an empty cell for what was not decided.
Tables tables_of(const StatementCheck& checked);
void write_csv(const std::filesystem::path& folder, const StatementCheck& checked);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/explanation_output.ipp"
#endif
