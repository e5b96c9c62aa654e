#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "rankwise/detail/list.hpp"

namespace rankwise::detail {

/// Text for XML or HTML, as content or as a quoted attribute. Control characters, which XML forbids, are
/// blanked.
std::string markup_escaped(std::string_view text);

/// Builds a drawing. All text and attribute values are escaped; tag and attribute names are the caller's own.
///
///     Svg svg{200, 100, "What it shows"};
///     svg.element("rect", {{"x", 10}, {"y", 10}, {"width", 80}, {"height", 20}}, "a tooltip");
///     svg.text(100, 25, name, {{"font-weight", "bold"}});
///     out << svg.str();
class Svg {
 public:
  struct Attribute {
    Attribute(std::string_view key, std::string_view text);
    template <class Number>
    requires std::is_arithmetic_v<Number> Attribute(std::string_view key, Number value)
        : Attribute{key, number(static_cast<double>(value))} {}

    std::string markup;
  };
  using Attributes = std::initializer_list<Attribute>;

  static constexpr double font_size = 13;

  /// `title` is what a screen reader announces. The background is white.
  Svg(double width, double height, std::string_view title);

  /// A shape, with an optional tooltip.
  void element(std::string_view tag, Attributes attributes, std::string_view tip = {});

  /// Within a group, for all its members.
  void tooltip(std::string_view tip) { markup_ += "<title>" + markup_escaped(tip) + "</title>"; }

  void box(double x, double y, double width, double height, std::string_view colour,
           std::string_view tip = {});

  /// draw() adds the members, which inherit the attributes.
  template <class Draw>
  void group(Attributes attributes, const Draw& draw) {
    open("g", attributes);
    draw();
    close("g");
  }

  void line(double x1, double y1, double x2, double y2, std::string_view colour, Attributes more = {});

  /// `y` is the baseline.
  void text(double x, double y, std::string_view content, Attributes more = {});

  /// A whole file, which can also stand inline in an HTML page.
  std::string str() const { return markup_ + "</svg>\n"; }

  /// A coordinate, to a hundredth of a pixel.
  static std::string number(double value);

  /// A generous estimate, in pixels, for leaving room.
  static double text_width(std::string_view content);

 private:
  /// A character of UTF-8 is measured at its first byte. Those from U+2000 on are mostly square, or wider.
  static double ems_of(char c);

  void open(std::string_view tag, Attributes attributes, Attributes more = {});
  void close(std::string_view tag);

  std::string markup_;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/svg.ipp"
#endif
