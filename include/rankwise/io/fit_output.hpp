#pragma once

#include <filesystem>
#include <optional>
#include <ostream>

#include "rankwise/additive/uta_result.hpp"
#include "rankwise/io/valuation_output.hpp"

namespace rankwise::io {

/// `segments` is what fit_adding_segments() settled on, if that was used.
void write_json(std::ostream& out, const Fit& fit, std::optional<int> segments = {});

/// The tables fit, fit_contributions, fit_weights, errors, marginals and, unless the fit is the only optimum,
/// weight_ranges. The fit must outlive them.
Tables tables_of(const Fit& fit);

/// The names of those tables.
Labels fit_table_names();

/// Makes those tables the results in `folder`, a file each.
void write_csv(const std::filesystem::path& folder, const Fit& fit);

/// The function's scores of `table`, the comparisons to revise, and the marginal values.
void write_text(std::ostream& out, const Fit& fit, const Table& table, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/fit_output.ipp"
#endif
