#pragma once

#include <ostream>
#include <string>

#include "rankwise/additive/sorting_result.hpp"
#include "rankwise/io/text_table.hpp"

// Classes as text, JSON, tables and a report. The tables refer to the result, which must outlive them.
namespace rankwise::io {

void write_text(std::ostream& out, const Sorting& sorting, TextOptions options = {});
void write_json(std::ostream& out, const Sorting& sorting);
Tables tables_of(const Sorting& sorting);
/// One page with the classes and their odds.
std::string html_report(const Sorting& sorting);

/// The same for rows that a saved rule has sorted.
void write_text(std::ostream& out, const Classification& sorted, TextOptions options = {});
void write_json(std::ostream& out, const Classification& sorted);
Tables tables_of(const Classification& sorted);

/// The names of all the tables that either result may have.
Labels sorting_table_names();

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_sorting.ipp"
#include "rankwise/detail/io/write/sorting_output.ipp"
#endif
