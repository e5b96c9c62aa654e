#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/additive/uta.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

/// `segments` is what fit_adding_segments() settled on, if that was used.
void write_json(std::ostream& out, const Fit& fit, std::optional<int> segments = {});

/// Writes fit.csv, fit_contributions.csv, fit_weights.csv, errors.csv, weight_ranges.csv and marginals.csv.
void write_csv(const std::filesystem::path& folder, const Fit& fit);

/// The statement's number, the comparison, and the difference in value.
Labels misfit_cells(const Misfit& misfit);

void write_text(std::ostream& out, const Fit& fit, const Table& table, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/fit_output.ipp"
#endif
