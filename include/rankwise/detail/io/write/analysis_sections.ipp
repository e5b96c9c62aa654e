#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/analysis_sections.hpp"

namespace rankwise::detail {

RANKWISE_INLINE List<Section> sections_of([[maybe_unused]] const Analysis& analysis) {
  List<Section> sections;
  return sections;
}

RANKWISE_INLINE Labels section_table_names([[maybe_unused]] const Parts& parts) {
  Labels names;
  return names;
}

}  // namespace rankwise::detail
