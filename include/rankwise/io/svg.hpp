#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>

#include "rankwise/io/wording.hpp"

namespace rankwise::io {

/// Text for XML or HTML, as content or as a quoted attribute. Control characters, which XML forbids, are
/// blanked.
inline std::string markup_escaped(std::string_view text) {
  std::string out;
  for (const char c : printable(std::string{text})) {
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

/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart. They repeat
/// after 8.
inline std::string_view series_colour(Index series) {
  constexpr std::array<std::string_view, 8> palette{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                    "#E69F00", "#56B4E9", "#000000", "#F0E442"};
  return palette[static_cast<std::size_t>(series) % palette.size()];
}

/// Builds a drawing. All text and attribute values are escaped; tag and attribute names are the caller's own.
///
///     Svg svg{200, 100, "What it shows"};
///     svg.element("rect", {{"x", 10}, {"y", 10}, {"width", 80}, {"height", 20}}, "a tooltip");
///     svg.text(100, 25, name, {{"font-weight", "bold"}});
///     out << svg.str();
class Svg {
 public:
  struct Attribute {
    Attribute(std::string_view key, std::string_view text)
        : markup{detail::concat(' ', key, "=\"", markup_escaped(text), '"')} {}
    template <class Number>
    requires std::is_arithmetic_v<Number> Attribute(std::string_view key, Number value)
        : Attribute{key, number(static_cast<double>(value))} {}

    std::string markup;
  };
  using Attributes = std::initializer_list<Attribute>;

  static constexpr double font_size = 13;

  /// `title` is what a screen reader announces. The background is white.
  Svg(double width, double height, std::string_view title) {
    open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                 {"width", width},
                 {"height", height},
                 {"viewBox", detail::concat("0 0 ", number(width), ' ', number(height))},
                 {"font-family", "sans-serif"},
                 {"font-size", font_size},
                 {"role", "img"},
                 {"aria-label", title}});
    element("rect", {{"width", width}, {"height", height}, {"fill", "#fff"}});
  }

  /// A shape, with an optional tooltip.
  void element(std::string_view tag, Attributes attributes, std::string_view tip = {}) {
    open(tag, attributes);
    if (!tip.empty()) tooltip(tip);
    close(tag);
  }

  /// Within a group, for all its members.
  void tooltip(std::string_view tip) { markup_ += "<title>" + markup_escaped(tip) + "</title>"; }

  void box(double x, double y, double width, double height, std::string_view colour,
           std::string_view tip = {}) {
    element("rect", {{"x", x}, {"y", y}, {"width", width}, {"height", height}, {"fill", colour}}, tip);
  }

  /// draw() adds the members, which inherit the attributes.
  template <class Draw>
  void group(Attributes attributes, const Draw& draw) {
    open("g", attributes);
    draw();
    close("g");
  }

  void line(double x1, double y1, double x2, double y2, std::string_view colour, Attributes more = {}) {
    open("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"stroke", colour}}, more);
    close("line");
  }

  /// `y` is the baseline.
  void text(double x, double y, std::string_view content, Attributes more = {}) {
    open("text", {{"x", x}, {"y", y}}, more);
    markup_ += markup_escaped(content);
    close("text");
  }

  /// A whole file, which can also stand inline in an HTML page.
  std::string str() const { return markup_ + "</svg>\n"; }

  /// A coordinate, to a hundredth of a pixel.
  static std::string number(double value) {
    return std::isfinite(value) ? brief(std::round(value * 100) / 100 + 0.0, 9) : "0";
  }

  /// A generous estimate, in pixels, for leaving room.
  static double text_width(std::string_view content) {
    double ems = 0;
    for (const char c : content) ems += ems_of(c);
    return font_size * ems;
  }

 private:
  /// A character of UTF-8 is measured at its first byte. Those from U+2000 on are mostly square, or wider.
  static double ems_of(char c) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) return byte < 0xC0 ? 0 : byte < 0xE2 ? 0.72 : byte < 0xF0 ? 1.05 : 1.3;
    if (std::string_view{" .,:;'!|()-/fijlrtI"}.find(c) != std::string_view::npos) return 0.36;
    if (std::string_view{"mwMW%@"}.find(c) != std::string_view::npos) return 0.98;
    return (c >= 'A' && c <= 'Z') || c == '&' ? 0.76 : 0.62;
  }

  void open(std::string_view tag, Attributes attributes, Attributes more = {}) {
    (markup_ += '<') += tag;
    for (const Attributes& list : {attributes, more}) {
      for (const Attribute& attribute : list) markup_ += attribute.markup;
    }
    markup_ += '>';
  }
  void close(std::string_view tag) { markup_ += detail::concat("</", tag, ">\n"); }

  std::string markup_;
};

}  // namespace rankwise::io
