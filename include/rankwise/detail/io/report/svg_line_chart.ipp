#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg.hpp"
#include "rankwise/detail/io/report/svg_axis.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// An axis that starts and ends on a round step.
class ChartScale {
 public:
  ChartScale(const io::LineChart& chart, const io::ChartAxis& axis, double io::ChartPoint::*coordinate) {
    double low = infinity;
    double high = -infinity;
    const auto cover = [&](double value) {
      if (!std::isfinite(value)) return;
      low = std::min(low, value);
      high = std::max(high, value);
    };
    cover(axis.low.value_or(infinity));
    cover(axis.high.value_or(infinity));
    for (const io::ChartSeries& series : chart.series) {
      for (const io::ChartPoint& point : series.points) cover(point.*coordinate);
    }
    if (low > high) low = high = 0;
    high = drawable({low, high}).high;
    step_ = round_step(high / 9 - low / 9);
    first_ = std::floor(low / step_ + 1e-9);
    steps_ = static_cast<Index>(std::ceil(high / step_ - 1e-9) - first_);
  }

  Index steps() const { return steps_; }
  /// From 0 at the first tick to 1 at the last.
  double place(double value) const { return (value / step_ - first_) / static_cast<double>(steps_); }

  std::string tick_label(Index tick) const {
    const double value = (first_ + static_cast<double>(tick)) * step_;
    if (step_ < 1e-5 || step_ > 1e8) return io::brief(value, 10);
    return io::fixed(value, std::max(0, -static_cast<int>(std::floor(std::log10(step_) + 1e-9))));
  }

 private:
  double step_ = 1;
  double first_ = 0;  // In steps.
  Index steps_ = 1;
};

/// Series differ in their dashes too, so that they can be told apart without colour.
inline void draw_series_line(Svg& svg, Index series, const std::string& path, std::string_view name) {
  constexpr std::array<std::string_view, 5> dashes{"none", "8 3", "2 3", "8 3 2 3", "14 4"};
  svg.element("path",
              {{"d", path},
               {"fill", "none"},
               {"stroke", io::series_colour(series)},
               {"stroke-width", 2},
               {"stroke-dasharray", dashes[static_cast<std::size_t>(series) % dashes.size()]}},
              name);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string to_svg(const LineChart& chart) {
  const detail::ChartScale xs{chart, chart.x, &ChartPoint::x};
  const detail::ChartScale ys{chart, chart.y, &ChartPoint::y};
  const double left = 40 + std::max(detail::Svg::text_width(ys.tick_label(0)),
                                    detail::Svg::text_width(ys.tick_label(ys.steps())));
  const double right = chart.width - 24;
  const double top = chart.title.empty() ? 16 : 40;
  const double bottom = chart.height - 48;
  double legend_width = 0;
  double legend_end = top;
  for (const ChartSeries& series : chart.series) {
    if (series.name.empty()) continue;
    legend_width = std::max(legend_width, 44 + detail::Svg::text_width(series.name));
    legend_end += 20;
  }
  detail::Svg svg{std::max(chart.width + legend_width, left + 1.1 * detail::Svg::text_width(chart.title)),
                  std::max(chart.height, legend_end), chart.title};
  svg.text(left, 24, chart.title, {{"font-weight", "bold"}});
  for (Index tick = 0; tick <= xs.steps(); ++tick) {
    const double x = std::lerp(left, right, detail::share(tick, xs.steps()));
    svg.line(x, top, x, bottom, tick == 0 ? "#444" : "#e4e4e4");
    svg.text(x, bottom + 18, xs.tick_label(tick), {{"text-anchor", "middle"}});
  }
  for (Index tick = 0; tick <= ys.steps(); ++tick) {
    const double y = std::lerp(bottom, top, detail::share(tick, ys.steps()));
    svg.line(left, y, right, y, tick == 0 ? "#444" : "#e4e4e4");
    svg.text(left - 8, y + 4, ys.tick_label(tick), {{"text-anchor", "end"}});
  }
  svg.text((left + right) / 2, bottom + 39, chart.x.label, {{"text-anchor", "middle"}});
  svg.text(-(top + bottom) / 2, 20, chart.y.label, {{"text-anchor", "middle"}, {"transform", "rotate(-90)"}});

  double legend_y = top + 8;
  for (Index s = 0; s < chart.series.count(); ++s) {
    const auto& [name, points] = chart.series[s];
    std::string path;
    bool joined = false;
    for (const ChartPoint& point : points) {
      const bool continues = std::exchange(joined, std::isfinite(point.x) && std::isfinite(point.y));
      if (!joined) continue;
      const double x = std::lerp(left, right, xs.place(point.x));
      const double y = std::lerp(bottom, top, ys.place(point.y));
      path += detail::concat(continues ? 'L' : 'M', detail::Svg::number(x), ' ', detail::Svg::number(y));
      if (points.count() > 30) continue;
      svg.element("circle", {{"cx", x}, {"cy", y}, {"r", 2.5}, {"fill", series_colour(s)}},
                  detail::concat(brief(point.x), ", ", brief(point.y)));
    }
    detail::draw_series_line(svg, s, path, name);
    if (name.empty()) continue;
    detail::draw_series_line(
        svg, s,
        detail::concat('M', detail::Svg::number(chart.width - 8), ' ', detail::Svg::number(legend_y), "h32"),
        name);
    svg.text(chart.width + 30, legend_y + 4, name);
    legend_y += 20;
  }
  return svg.str();
}

}  // namespace rankwise::io
