#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg_axis.hpp"
#include "rankwise/detail/io/report/svg_label.hpp"
#include "rankwise/io/charts.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

inline Interval reach_of(const io::RowChart& chart) {
  Interval reach = chart.reach;
  const auto cover = [&](double value) {
    if (std::isfinite(value)) reach = {std::min(reach.low, value), std::max(reach.high, value)};
  };
  for (const io::ChartRow& row : chart.rows) {
    for (const io::ChartSpan& span : row.spans) {
      cover(span.from);
      cover(span.to);
    }
    if (row.dot) cover(*row.dot);
  }
  return drawable(reach);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string_view series_colour(Index series) {
  constexpr std::array<std::string_view, 24> palette{
      "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#F0E442",
      "#99C7E0", "#EEBF99", "#99D8C7", "#EBC9DC", "#F5D999", "#BBE1F6", "#999999", "#F9F4B3",
      "#003F62", "#753400", "#00573F", "#70435C", "#7F5700", "#2F6380", "#555555", "#847D24"};
  return palette[static_cast<std::size_t>(series) % palette.size()];
}

RANKWISE_INLINE std::string to_svg(const RowChart& chart) {
  Labels names;
  List<detail::SvgLabel> notes;
  double note_width = 0;
  for (const ChartRow& row : chart.rows) {
    names.push_back(row.label);
    note_width = std::max(note_width, notes.emplace_back(row.note, 220, 1).width());
  }
  const detail::RowLabels labels{names};
  const Interval reach = detail::reach_of(chart);
  const double left = std::max(labels.width() + 6, 40.0);
  const double right = detail::figure_width - std::max(note_width + 16, 40.0);
  const auto x_of = [&](double value) {
    return std::lerp(left, right, (value - reach.low) / (reach.high - reach.low));
  };
  return labels.in_pieces([&](Index first, Index last, double height) {
    double y = 42;
    detail::Svg svg{detail::figure_width, y + height + 6, chart.axis};
    svg.group({{"fill", "#555"}}, [&] {
      detail::SvgLabel{chart.axis, right - left, 1}.draw(svg, (left + right) / 2, 10, "middle");
      for (const double tick : detail::ticks_within(reach, (right - left) / 70, chart.whole_numbers)) {
        svg.line(x_of(tick), y - 3, x_of(tick), y + height, tick == 0 ? "#777" : "#e0e0e0");
        svg.text(x_of(tick), y - 8, brief(tick, 6), {{"text-anchor", "middle"}});
      }
    });
    for (Index r = first; r < last; y += labels.height(r++)) {
      const double middle = y + labels.height(r) / 2;
      labels.draw(svg, r, y);
      svg.line(left, middle, right, middle, "#eee");
      for (const auto& [from, to, colour, tooltip] : chart.rows[r].spans) {
        const double width = std::max(std::abs(x_of(to) - x_of(from)) - 1, 1.5);  // Stacked ones keep a gap.
        svg.box(x_of(from / 2 + to / 2) - width / 2, middle - 7, width, 14, colour, tooltip);
      }
      if (const auto dot = chart.rows[r].dot) {
        svg.element("circle",
                    {{"cx", x_of(*dot)},
                     {"cy", middle},
                     {"r", 4},
                     {"fill", "#fff"},
                     {"stroke", "#000"},
                     {"stroke-width", 1.5}},
                    brief(*dot));
      }
      notes[r].draw(svg, right + 12, middle, "start");
    }
    return svg.str();
  });
}

}  // namespace rankwise::io
