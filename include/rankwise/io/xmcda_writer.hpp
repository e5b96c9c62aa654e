#pragma once

#include <ostream>

#include "rankwise/core/table.hpp"

namespace rankwise::io {

/// Writes a table with its scales as one XMCDA 4 document. Names serve as ids. Throws if a cell is uncertain
/// and no interval.
void write_xmcda(std::ostream& out, const Table& table);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/xmcda/xmcda_writer.ipp"
#endif
