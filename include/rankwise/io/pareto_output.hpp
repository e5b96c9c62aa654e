#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/core/table.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/zones/evolve_result.hpp"
#include "rankwise/zones/pareto_result.hpp"

// The output of `rankwise pareto` and `rankwise evolve`.
namespace rankwise::io {

/// Writes one JSON object.
void write_json(std::ostream& out, const Table& table, const ParetoFronts& fronts);
/// Writes the first fronts for people.
void write_text(std::ostream& out, const Table& table, const ParetoFronts& fronts);
/// The table fronts and, if a front was found, the first one's rows as the table efficient. Its header holds
/// the whole table's ranges and levels, and its cells the distributions, so it gives those rows the same
/// odds. A table with joint draws does not fit in one file, and gets no such table. They refer to both
/// arguments.
Tables tables_of(const Table& table, const ParetoFronts& fronts);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const Table& table, const ParetoFronts& fronts);

/// Writes one JSON object.
void write_json(std::ostream& out, const EvolvedSet& set);
/// Writes the decisions and their objectives for people.
void write_text(std::ostream& out, const EvolvedSet& set);
/// The table decisions and, if there are any, their objectives as the table efficient. They refer to `set`.
Tables tables_of(const EvolvedSet& set);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const EvolvedSet& set);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/pareto_output.ipp"
#endif
