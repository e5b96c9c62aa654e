#pragma once

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

RANKWISE_INLINE std::string markup_escaped(std::string_view text) {
  std::string out;
  for (const char c : io::printable(std::string{text})) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      default: out += c;
    }
  }
  return out;
}

RANKWISE_INLINE Svg::Attribute::Attribute(std::string_view key, std::string_view text)
    : markup{concat(' ', key, "=\"", markup_escaped(text), '"')} {}

RANKWISE_INLINE Svg::Svg(double width, double height, std::string_view title) {
  open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
               {"width", width},
               {"height", height},
               {"viewBox", concat("0 0 ", number(width), ' ', number(height))},
               {"font-family", "sans-serif"},
               {"font-size", font_size},
               {"role", "img"},
               {"aria-label", title}});
  element("rect", {{"width", width}, {"height", height}, {"fill", "#fff"}});
}

RANKWISE_INLINE void Svg::element(std::string_view tag, Attributes attributes, std::string_view tip) {
  open(tag, attributes);
  if (!tip.empty()) tooltip(tip);
  close(tag);
}

RANKWISE_INLINE void Svg::box(double x, double y, double width, double height, std::string_view colour,
                              std::string_view tip) {
  element("rect", {{"x", x}, {"y", y}, {"width", width}, {"height", height}, {"fill", colour}}, tip);
}

RANKWISE_INLINE void Svg::line(double x1, double y1, double x2, double y2, std::string_view colour,
                               Attributes more) {
  open("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"stroke", colour}}, more);
  close("line");
}

RANKWISE_INLINE void Svg::text(double x, double y, std::string_view content, Attributes more) {
  open("text", {{"x", x}, {"y", y}}, more);
  markup_ += markup_escaped(content);
  close("text");
}

RANKWISE_INLINE std::string Svg::number(double value) {
  return std::isfinite(value) ? io::brief(std::round(value * 100) / 100 + 0.0, 9) : "0";
}

RANKWISE_INLINE double Svg::text_width(std::string_view content) {
  double ems = 0;
  for (const char c : content) ems += ems_of(c);
  return font_size * ems;
}

RANKWISE_INLINE double Svg::ems_of(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if (byte >= 0x80) return byte < 0xC0 ? 0 : byte < 0xE2 ? 0.72 : byte < 0xF0 ? 1.05 : 1.3;
  if (std::string_view{" .,:;'!|()-/fijlrtI"}.find(c) != std::string_view::npos) return 0.36;
  if (std::string_view{"mwMW%@"}.find(c) != std::string_view::npos) return 0.98;
  return (c >= 'A' && c <= 'Z') || c == '&' ? 0.76 : 0.62;
}

RANKWISE_INLINE void Svg::open(std::string_view tag, Attributes attributes, Attributes more) {
  (markup_ += '<') += tag;
  for (const Attributes& list : {attributes, more}) {
    for (const Attribute& attribute : list) markup_ += attribute.markup;
  }
  markup_ += '>';
}

RANKWISE_INLINE void Svg::close(std::string_view tag) { markup_ += concat("</", tag, ">\n"); }

}  // namespace rankwise::detail
