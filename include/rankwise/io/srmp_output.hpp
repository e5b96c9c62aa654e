#pragma once

#include <filesystem>
#include <iosfwd>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/srmp/analysis.hpp"

// An SRMP analysis as JSON, text and tables.
//
//     io::write_text(std::cout, srmp::analyze(problem, {.robust = true}));
namespace rankwise::io {

/// One object, with the keys that the manual lists for `rankwise srmp`.
void write_json(std::ostream& out, const srmp::Analysis& analysis);

/// Lists at most `top` alternatives, and as many statements in each list.
void write_text(std::ostream& out, const srmp::Analysis& analysis, Index top = 20);

/// The ranking, the model, its rules and any robust matrices. The analysis must outlive them.
Tables tables_of(const srmp::Analysis& analysis);
Tables tables_of(const srmp::Analysis&& analysis) = delete;

/// The names that those tables may have.
Labels srmp_table_names();

/// Makes those tables the results in `folder`, a file for each.
void write_csv(const std::filesystem::path& folder, const srmp::Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/srmp_output.ipp"
#endif
