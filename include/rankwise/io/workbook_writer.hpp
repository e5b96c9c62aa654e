#pragma once

#include <iosfwd>

#include "rankwise/io/labelled_table.hpp"

namespace rankwise::io {

/// Writes tables as one .xlsx workbook, with a sheet for each.
///
///     io::write_file("result.xlsx", [&](std::ostream& out) { io::write_xlsx(out, io::tables_of(analysis));
///     });
///
/// Names are stored as text, so no spreadsheet takes one for a date, a number or a formula. It throws if a
/// table has more rows or columns than a sheet can hold.
void write_xlsx(std::ostream& out, const Tables& tables);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/workbook_writer.ipp"
#endif
