#pragma once

#include <optional>
#include <string>

#include "rankwise/detail/list.hpp"

namespace rankwise::io {

struct ChartPoint {
  double x = 0;
  double y = 0;
};

struct ChartSeries {
  std::string name;              ///< For the legend. An unnamed series is left out of it.
  List<ChartPoint> points = {};  ///< One that is not finite leaves a gap.
};

struct ChartAxis {
  std::string label = {};
  /// The axis spans at least these and the data, widened to round numbers.
  std::optional<double> low = {};
  std::optional<double> high = {};
};

struct LineChart {
  std::string title = {};
  ChartAxis x = {};
  ChartAxis y = {};
  List<ChartSeries> series = {};
  double width = 560;  ///< In pixels. The legend adds to it.
  double height = 380;
};

/// A chart with linear axes, a grid, and a legend on the right, as SVG.
std::string to_svg(const LineChart& chart);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg_line_chart.ipp"
#endif
