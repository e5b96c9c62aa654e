#pragma once

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/io/write/section.hpp"

namespace rankwise::detail {

/// The parts of an analysis that describe themselves, in the order in which people read them.
List<Section> sections_of(const Analysis& analysis);

/// The names of all the files that those may bring.
Labels section_table_names(const Parts& parts);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_sections.ipp"
#endif
