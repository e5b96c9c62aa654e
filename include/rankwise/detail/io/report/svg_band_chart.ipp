#pragma once

#include <cmath>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg_axis.hpp"
#include "rankwise/detail/io/report/svg_label.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string to_svg(const BandChart& chart) {
  constexpr double left = 40;
  constexpr double right = 266;
  constexpr double top = 56;
  constexpr double bottom = 174;
  detail::Svg svg{280, 216, chart.title};
  const detail::SvgLabel title{chart.title, right - left, 3};
  title.draw(svg, left, top - 8 - title.height() / 2, "start");
  const auto x_of = [&](const BandPoint& point) { return std::lerp(left, right, point.place); };
  const auto y_of = [&](double value) { return std::lerp(bottom, top, value / chart.top); };
  const auto extend = [&](std::string& path, const BandPoint& point, double value) {
    if (!std::isnan(value))
      path += detail::concat(path.empty() ? 'M' : 'L', detail::Svg::number(x_of(point)), ' ',
                             detail::Svg::number(y_of(value)));
  };
  std::string band;
  std::string line;
  for (const BandPoint& point : chart.points) {
    extend(band, point, point.band.high);
    extend(line, point, point.value);
  }
  for (auto point = chart.points.rbegin(); point != chart.points.rend(); ++point)
    extend(band, *point, point->band.low);
  svg.group({{"fill", "#555"}}, [&] {
    for (const double tick : detail::ticks_within({0, chart.top}, 5.5)) {
      svg.line(left, y_of(tick), right, y_of(tick), tick == 0 ? "#777" : "#e0e0e0");
      svg.text(left - 5, y_of(tick) + 4, brief(tick), {{"text-anchor", "end"}});
    }
    // The ends are always labelled, and the points between them where there is room.
    const auto label_of = [](const BandPoint& point) { return detail::SvgLabel{point.label, 108, 2}; };
    double taken = left;
    for (const BandPoint& point : chart.points) {
      const bool is_first = &point == &chart.points.front();
      const bool is_last = &point == &chart.points.back();
      const double half = label_of(point).width() / 2;
      const bool has_room = x_of(point) - half > taken + 6 &&
                            x_of(point) + half < right - label_of(chart.points.back()).width() - 6;
      if (!is_first && !is_last && !has_room) continue;
      svg.line(x_of(point), bottom, x_of(point), bottom + 4, "#777");
      label_of(point).draw(svg, x_of(point), bottom + 6 + label_of(point).height() / 2,
                           is_first  ? "start"
                           : is_last ? "end"
                                     : "middle");
      taken = x_of(point) + (is_first ? 2 * half : half);
    }
  });
  svg.element("path", {{"d", band}, {"fill", pale_colour}, {"fill-opacity", 0.8}});
  svg.element("path", {{"d", line}, {"fill", "none"}, {"stroke", strong_colour}, {"stroke-width", 2}});
  return svg.str();
}

}  // namespace rankwise::io
