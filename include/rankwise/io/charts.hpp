#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/io/dot.hpp"

// Charts as SVG, for a file of their own or for HtmlPage::figure(). All text is escaped.
//
//     io::RowChart chart{"Weight", {0, 1}};
//     chart.rows.push_back({"price", {{0.2, 0.6}}, "0.2 to 0.6"});
//     out << io::to_svg(chart);
namespace rankwise::io {

/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart. After those 8 come
/// their paler and their darker shades, and then all repeat.
std::string_view series_colour(Index series);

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

/// For up to a few dozen nodes. Graphviz draws larger ones from to_dot().
std::string to_svg(const Graph& graph);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg_band_chart.ipp"
#include "rankwise/detail/io/report/svg_graph.ipp"
#include "rankwise/detail/io/report/svg_heat_map.ipp"
#include "rankwise/detail/io/report/svg_line_chart.ipp"
#include "rankwise/detail/io/report/svg_row_chart.ipp"
#endif
