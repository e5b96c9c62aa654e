#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

#include "rankwise/core/version.hpp"
#include "rankwise/io/svg.hpp"

namespace rankwise::io {

/// Builds one printable page that needs no other file and runs no script. All text is escaped.
class HtmlPage {
 public:
  explicit HtmlPage(std::string_view title) {
    markup_ = detail::concat(head, wrapped("title", title), "<style>", style, "</style>\n</head>\n<body>\n",
                             wrapped("header", title));
  }

  /// The answer, and the sentences that say how sure it is.
  void verdict(std::string_view headline, const Labels& sentences) {
    markup_ += "<section class=\"verdict\">\n" + wrapped("h1", headline);
    for (const std::string& sentence : sentences) paragraph(sentence);
    markup_ += "</section>\n";
  }

  /// Starts a section. `guide` says how to read it.
  void heading(std::string_view text, std::string_view guide = {}) {
    markup_ += wrapped("h2", text);
    if (!guide.empty()) markup_ += wrapped("p", guide, " class=\"guide\"");
  }

  void subheading(std::string_view text) { markup_ += wrapped("h3", text); }

  template <class... Parts>
  void paragraph(const Parts&... parts) {
    markup_ += wrapped("p", detail::concat(parts...));
  }

  /// Says what was left out, if anything was.
  void note_rest(Index shown, Index all, std::string_view what) {
    if (shown < all)
      markup_ += wrapped("p", detail::concat("Shown: the first ", shown, " of ", all, ' ', what, '.'),
                         " class=\"rest\"");
  }

  /// Lists at most 200 items, and counts the rest.
  void list(const Labels& items) {
    const Index shown = std::min<Index>(items.count(), 200);
    markup_ += "<ul>\n";
    for (Index k = 0; k < shown; ++k) markup_ += wrapped("li", items[k]);
    markup_ += "</ul>\n";
    note_rest(shown, items.count(), "items");
  }

  /// The first row is the header. `alignment` has an 'l' or 'r' for each column. Further columns go right.
  void table(const List<Labels>& rows, std::string_view alignment) {
    markup_ += "<table>\n<thead>";
    for (Index r = 0; r < rows.count(); ++r) {
      markup_ += "<tr>";
      for (std::size_t c = 0; c < rows[r].size(); ++c) {
        markup_ += wrapped(r == 0 ? "th" : "td", rows[r][c],
                           cell_class(rows[r][c], c < alignment.size() && alignment[c] == 'l'));
      }
      markup_ += r == 0 ? "</tr></thead>\n<tbody>\n" : "</tr>\n";
    }
    markup_ += "</tbody>\n</table>\n";
  }

  /// Names the colours of the next figure, in the order of series_colour().
  void legend(const Labels& series) {
    markup_ += "<p class=\"guide\">";
    for (Index s = 0; s < series.count(); ++s) {
      markup_ += detail::concat("<span class=\"key\"><i style=\"background:", series_colour(s), "\"></i>",
                                markup_escaped(series[s]), "</span>\n");
    }
    markup_ += "</p>\n";
  }

  /// Anything that to_svg() draws.
  template <class Chart>
  void figure(const Chart& chart) {
    markup_ += to_svg(chart);
  }

  std::string str() const {
    return detail::concat(markup_, "<footer>Made by rankwise ", version, "</footer>\n</body>\n</html>\n");
  }

 private:
  static std::string wrapped(std::string_view tag, std::string_view text, std::string_view attributes = {}) {
    return detail::concat('<', tag, attributes, '>', markup_escaped(text), "</", tag, ">\n");
  }

  /// Only a cell with a long word may break within words, so that numbers stay whole and the table still
  /// fits.
  static std::string_view cell_class(std::string_view text, bool is_left) {
    const bool is_long = std::search_n(text.begin(), text.end(), 15, ' ', std::not_equal_to{}) != text.end();
    if (is_long) return is_left ? R"( class="l long")" : R"( class="long")";
    return is_left ? R"( class="l")" : "";
  }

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
