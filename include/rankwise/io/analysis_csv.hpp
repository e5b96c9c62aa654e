#pragma once

#include <filesystem>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/io/labelled_table.hpp"

namespace rankwise::io {

/// Every table of an analysis, which must outlive them.
Tables tables_of(const Analysis& analysis);

/// The names of all the tables that an analysis of these parts may have, conflict or not.
Labels table_names(const Parts& parts);

/// Makes those tables the results in `folder`, a file each.
void write_csv(const std::filesystem::path& folder, const Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_csv.ipp"
#endif
