#pragma once

#include <ostream>

#include "rankwise/io/problem_contents.hpp"

namespace rankwise::io {

/// Writes a table with its scales, gaps, groups and weights as one XMCDA 4 document. Names serve as ids.
/// Throws if a criterion has a scoring rule, or a cell is uncertain and no interval.
void write_xmcda(std::ostream& out, const Table& table);

/// The same with the problem's statements, classes and model. Statements that XMCDA has no block for, such as
/// those on weights, are written as parameters, which rankwise reads back. It returns the keys of the
/// settings that could not be written, such as "breakpoints" and "prior".
[[nodiscard]] Labels write_xmcda(std::ostream& out, const ProblemFile& problem);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/xmcda/xmcda_writer.ipp"
#endif
