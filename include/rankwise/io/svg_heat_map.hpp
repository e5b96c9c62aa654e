#pragma once

#include <string>

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::io {

/// A grid of shares, each shaded and written in percent. Up to 25 columns fit a report.
struct HeatMap {
  std::string axis;  ///< What the columns are.
  Labels rows;
  Labels columns;
  Matrix shares;  ///< NaN leaves a cell grey.
  /// Shade from orange at 0 through white to blue at 1, in place of white to blue.
  bool around_half = false;
};

/// One SVG element, or several for more rows than a printed page holds.
std::string to_svg(const HeatMap& map);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg_heat_map.ipp"
#endif
