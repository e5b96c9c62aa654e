#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/report/svg.hpp"

namespace rankwise::detail {

/// The width of a report's pictures, in pixels.
inline constexpr double figure_width = 860;

/// A user's text, broken into lines that fit a width. If they are too many, its middle gives way, since long
/// names often differ only at their ends.
class SvgLabel {
 public:
  static constexpr double line_height = 15;

  SvgLabel(std::string_view text, double width, Index most_lines) : whole_{text} {
    for (text = trim(text); !text.empty();) {
      std::size_t end = fitting_start(text, width);
      if (end < text.size() && lines_.count() + 1 == most_lines) {
        const std::string_view start = text.substr(0, fitting_start(text, 0.4 * width));
        lines_.push_back(concat(start, "…", fitting_end(text, 0.6 * width - Svg::text_width("…"))));
        is_shortened_ = true;
        return;
      }
      const std::size_t space = text.rfind(' ', end);
      if (end < text.size() && space != std::string_view::npos) end = space;
      lines_.emplace_back(text.substr(0, end));
      text = trim(text.substr(end));
    }
  }

  const Labels& lines() const { return lines_; }
  double height() const { return line_height * static_cast<double>(lines_.count()); }
  double width() const {
    double widest = 0;
    for (const std::string& line : lines_) widest = std::max(widest, Svg::text_width(line));
    return widest;
  }

  /// `anchor` is "start", "middle" or "end". A shortened text is whole in its tooltip.
  void draw(Svg& svg, double x, double middle_y, std::string_view anchor) const {
    svg.group({{"text-anchor", anchor}}, [&] {
      if (is_shortened_) svg.tooltip(whole_);
      double y = middle_y - height() / 2 - 3;
      for (const std::string& line : lines_) svg.text(x, y += line_height, line);
    });
  }

 private:
  static bool starts_character(std::string_view text, std::size_t at) {
    return at == text.size() || (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80U;
  }

  /// In bytes, and at least one character.
  static std::size_t fitting_start(std::string_view text, double width) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      width -= Svg::text_width(text.substr(at, 1));
      if (width < 0 && at > 0 && starts_character(text, at)) return at;
    }
    return text.size();
  }

  static std::string_view fitting_end(std::string_view text, double width) {
    std::size_t start = text.size();
    for (std::size_t at = text.size(); at-- > 0 && (width -= Svg::text_width(text.substr(at, 1))) >= 0;) {
      if (starts_character(text, at)) start = at;
    }
    return text.substr(start);
  }

  std::string whole_;
  Labels lines_;
  bool is_shortened_ = false;
};

/// The names down the left of a chart. A long chart is drawn in pieces, which all line up.
class RowLabels {
 public:
  explicit RowLabels(const Labels& names) {
    for (const std::string& name : names)
      width_ = std::max(width_, labels_.emplace_back(name, 260, 4).width());
  }

  double width() const { return width_ + 12; }
  double height(Index row) const { return std::max(22.0, labels_[row].height() + 4); }
  void draw(Svg& svg, Index row, double top) const {
    labels_[row].draw(svg, width_ + 4, top + height(row) / 2, "end");
  }

  /// Joins draw(first row, row past the last, their height) over pieces that each fit a printed page.
  template <class Draw>
  std::string in_pieces(const Draw& draw) const {
    std::string pieces;
    for (Index first = 0, last = 0; first < labels_.count(); first = last) {
      double total = 0;
      while (last < labels_.count() && total < 900) total += height(last++);
      pieces += draw(first, last, total);
    }
    return pieces;
  }

 private:
  List<SvgLabel> labels_;
  double width_ = 0;
};

}  // namespace rankwise::detail
