#pragma once

#include <string>

#include "rankwise/core/criterion.hpp"

namespace rankwise::io {

/// One place along a BandChart, with the band and the line there.
struct BandPoint {
  double place = 0;  ///< From 0 on the left to 1 on the right.
  std::string label;
  Interval band;
  double value = 0;  ///< Of the line. NaN if there is none.
};

/// A line within a band. It is small: three stand side by side in a report.
struct BandChart {
  std::string title;
  double top = 1;  ///< The vertical axis runs from 0 to this.
  List<BandPoint> points = {};
};

std::string to_svg(const BandChart& chart);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg_band_chart.ipp"
#endif
