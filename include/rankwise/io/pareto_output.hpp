#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/zones/evolve.hpp"

namespace rankwise::io {

/// Writes NAME.csv with the directions in its header, as `rankwise analyze` reads it. Levels go by position.
void write_table(const CsvFolder& csv, std::string_view name, const Table& table);

void write_json(std::ostream& out, const Table& table, const ParetoFronts& fronts);

void write_text(std::ostream& out, const Table& table, const ParetoFronts& fronts);

/// Writes fronts.csv and, if a front was found, the first one's rows as the table efficient.csv.
void write_csv(const std::filesystem::path& folder, const Table& table, const ParetoFronts& fronts);

void write_json(std::ostream& out, const EvolvedSet& set);

void write_text(std::ostream& out, const EvolvedSet& set);

/// Writes decisions.csv and, if there are any, their objectives as the table efficient.csv.
void write_csv(const std::filesystem::path& folder, const EvolvedSet& set);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/pareto_output.ipp"
#endif
