#pragma once

#include <ostream>
#include <string>

#include "rankwise/io/text_table.hpp"
#include "rankwise/models/value_function.hpp"

// The values that one function gives to a table, in each form of output.
namespace rankwise::io {

/// One object on one line, as `rankwise apply --json` prints it.
void write_json(std::ostream& out, const Valuation& valuation);

/// The tables NAME, with ranks and values, NAME_contributions and NAME_weights. The valuation must outlive
/// them.
Tables tables_of(const Valuation& valuation, const std::string& name);

/// The names of those three tables.
Labels valuation_table_names(const std::string& name);

/// The ranking with its working: each cell of the table beside what it adds.
void write_text(std::ostream& out, const Valuation& valuation, const Table& table, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/valuation_output.ipp"
#endif
