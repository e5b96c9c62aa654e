#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg_label.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// From orange at -1 through white to blue at 1.
inline std::string heat_colour(double heat) {
  const std::array<double, 3> full = heat < 0 ? std::array{235.0, 150.0, 60.0} : std::array{0.0, 90.0, 150.0};
  const auto part = [&](std::size_t k) { return std::lround(std::lerp(255.0, full[k], std::abs(heat))); };
  return concat("rgb(", part(0), ',', part(1), ',', part(2), ')');
}

/// Only 1 itself is 100.
inline std::string whole_percent(double share) {
  return share <= 0                    ? "0"
         : share < 0.005               ? "<1"
         : share >= 1 - tolerance::tie ? "100"
         : share >= 0.995              ? ">99"
                                       : io::fixed(100 * share, 0);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string to_svg(const HeatMap& map) {
  const detail::RowLabels labels{map.rows};
  const double left = labels.width();
  const auto columns = static_cast<double>(map.columns.count());
  const double cell = std::clamp((detail::figure_width - left - 2) / columns, 22.0, 64.0);
  List<detail::SvgLabel> headers;
  double widest = 0;
  for (const std::string& column : map.columns)
    widest = std::max(widest, headers.emplace_back(column, 180, 1).width());
  const bool upright = widest <= cell - 2;
  const auto x_of = [&](Index c) { return left + cell * static_cast<double>(c); };
  const auto draw_cell = [&](detail::Svg& svg, Index r, Index c, double y) {
    const double share = std::clamp(map.shares(r, c), 0.0, 1.0);
    if (share == 0 && !map.around_half) return;
    const double heat = map.around_half ? 2 * share - 1 : std::sqrt(share);
    svg.box(x_of(c), y, cell - 1, labels.height(r) - 1,
            std::isnan(share) ? "#ddd" : detail::heat_colour(heat));
    if (!std::isnan(share))
      svg.text(x_of(c) + cell / 2 - 0.5, y + labels.height(r) / 2 + 3, detail::whole_percent(share),
               {{"fill", heat > 0.72 ? "#fff" : "#000"}});
  };
  return labels.in_pieces([&](Index first, Index last, double height) {
    double y = upright ? 42 : 30 + widest;
    detail::Svg svg{left + std::max(cell * columns, detail::Svg::text_width(map.axis)) + 2, y + height + 6,
                    map.axis};
    svg.text(left, 14, map.axis, {{"fill", "#555"}});
    for (Index c = 0; c < headers.count(); ++c) {
      const std::string place = detail::concat("translate(", detail::Svg::number(x_of(c) + cell / 2), ' ',
                                               detail::Svg::number(y - 5), upright ? ")" : ") rotate(-90)");
      svg.group({{"transform", place}},
                [&] { headers[c].draw(svg, 0, upright ? -7 : 0, upright ? "middle" : "start"); });
    }
    for (Index r = first; r < last; y += labels.height(r++)) {
      labels.draw(svg, r, y);
      svg.box(left, y, cell * columns - 1, labels.height(r) - 1, "#f7f7f7");
      svg.group({{"text-anchor", "middle"}, {"font-size", cell < 30 ? 11 : 12}}, [&] {
        for (Index c = 0; c < headers.count(); ++c) draw_cell(svg, r, c, y);
      });
    }
    return svg.str();
  });
}

}  // namespace rankwise::io
