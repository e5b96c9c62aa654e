#pragma once

#include <ostream>
#include <string>

#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/models/value_function.hpp"

// One value function's verdict on a table, in each form of output.
namespace rankwise::io {

void write_members(JsonWriter& json, const Valuation& valuation);

void write_json(std::ostream& out, const Valuation& valuation);

/// NAME.csv with ranks and values, NAME_contributions.csv and NAME_weights.csv.
void write_csv(const CsvFolder& csv, const std::string& name, const Valuation& valuation);

/// Writes weight_ranges.csv: each criterion's least and greatest weight.
void write_weight_ranges(const CsvFolder& csv, const Labels& criteria, const List<Interval>& ranges);

/// The ranking with its working: each cell of the table beside what it adds.
void write_text(std::ostream& out, const Valuation& valuation, const Table& table, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/valuation_output.ipp"
#endif
