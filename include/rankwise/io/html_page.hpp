#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"

namespace rankwise::io {

/// Builds one printable page that needs no other file and runs no script. All text is escaped.
class HtmlPage {
 public:
  explicit HtmlPage(std::string_view title);

  /// The answer, and the sentences that say how sure it is.
  void verdict(std::string_view headline, const Labels& sentences);

  /// Starts a section. `guide` says how to read it.
  void heading(std::string_view text, std::string_view guide = {});

  void subheading(std::string_view text) { markup_ += wrapped("h3", text); }

  template <class... Parts>
  void paragraph(const Parts&... parts) {
    markup_ += wrapped("p", detail::concat(parts...));
  }

  /// Says what was left out, if anything was.
  void note_rest(Index shown, Index all, std::string_view what);

  /// Lists at most 200 items, and counts the rest.
  void list(const Labels& items);

  /// The first row is the header. `alignment` has an 'l' or 'r' for each column. Further columns go right.
  void table(const List<Labels>& rows, std::string_view alignment);

  /// Names the colours of the next figure, in the order of series_colour().
  void legend(const Labels& series);

  /// Anything that to_svg() draws.
  template <class Chart>
  void figure(const Chart& chart) {
    markup_ += to_svg(chart);
  }

  std::string str() const;

 private:
  static std::string wrapped(std::string_view tag, std::string_view text, std::string_view attributes = {});

  /// Only a cell with a long word may break within words, so that numbers stay whole and the table still
  /// fits.
  static std::string_view cell_class(std::string_view text, bool is_left);

  static constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
)";

  static constexpr std::string_view style = R"(
body, svg { font-family: Arial, "Liberation Sans", Helvetica, sans-serif; }
body { max-width: 860px; margin: 24px auto; padding: 0 16px; font-size: 15px; line-height: 1.45; color: #111;
  background: #fff; overflow-wrap: anywhere; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
header, footer, .guide, .rest { color: #555; }
footer { margin-top: 32px; }
.rest { font-style: italic; }
.verdict { margin-top: 10px; padding: 14px 20px 8px; background: #E8F2F9; border-left: 5px solid #0072B2; }
h1 { font-size: 23px; line-height: 1.25; margin: 0 0 8px; }
h2 { font-size: 18px; margin: 30px 0 6px; border-bottom: 1px solid #ccc; }
h3 { font-size: 15px; margin: 18px 0 4px; }
p, ul { margin: 6px 0; }
svg { max-width: 100%; height: auto; vertical-align: top; }
table { border-collapse: collapse; margin: 10px 0; font-size: 14px; }
th, td { padding: 3px 9px; text-align: right; border-bottom: 1px solid #e4e4e4; overflow-wrap: normal; }
th { border-color: #777; vertical-align: bottom; }
.l { text-align: left; }
.long { overflow-wrap: anywhere; min-width: 8em; }
.key { display: inline-block; margin-right: 14px; }
.key i { display: inline-block; width: 12px; height: 12px; margin-right: 5px; }
h2, h3, .guide { break-after: avoid; }
svg, tr, .verdict { break-inside: avoid; }
@media print { body { margin: 0 auto; font-size: 13px; } table { font-size: 11px; } svg { max-height: 23cm; } }
)";

  std::string markup_;
};

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/html_page.ipp"
#endif
