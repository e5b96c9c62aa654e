#pragma once

#include <optional>
#include <string>

#include "rankwise/core/criterion.hpp"

namespace rankwise::io {

inline constexpr std::string_view strong_colour = "#0072B2";
inline constexpr std::string_view pale_colour = "#B9DAEE";

/// A bar within one row of a RowChart.
struct ChartSpan {
  double from = 0;
  double to = 0;
  std::string_view colour = strong_colour;
  std::string tooltip = {};
};

struct ChartRow {
  std::string label;
  List<ChartSpan> spans = {};  ///< Later ones lie on top.
  std::string note = {};       ///< On the right.
  std::optional<double> dot = {};
};

/// Bars, stacked bars or ranges along one axis, a row each.
struct RowChart {
  std::string axis;     ///< What it measures.
  Interval reach = {};  ///< The axis spans at least this and the data.
  List<ChartRow> rows = {};
  bool whole_numbers = false;
};

/// One SVG element, or several for more rows than a printed page holds.
std::string to_svg(const RowChart& chart);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg_row_chart.ipp"
#endif
