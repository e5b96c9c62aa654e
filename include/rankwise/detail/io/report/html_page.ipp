#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "rankwise/core/version.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg.hpp"
#include "rankwise/io/html_page.hpp"

namespace rankwise::io {

RANKWISE_INLINE HtmlPage::HtmlPage(std::string_view title) {
  markup_ = detail::concat(head, wrapped("title", title), "<style>", style, "</style>\n</head>\n<body>\n",
                           wrapped("header", title));
}

RANKWISE_INLINE void HtmlPage::verdict(std::string_view headline, const Labels& sentences) {
  markup_ += "<section class=\"verdict\">\n" + wrapped("h1", headline);
  for (const std::string& sentence : sentences) paragraph(sentence);
  markup_ += "</section>\n";
}

RANKWISE_INLINE void HtmlPage::heading(std::string_view text, std::string_view guide) {
  markup_ += wrapped("h2", text);
  if (!guide.empty()) markup_ += wrapped("p", guide, " class=\"guide\"");
}

RANKWISE_INLINE void HtmlPage::note_rest(Index shown, Index all, std::string_view what) {
  if (shown < all)
    markup_ += wrapped("p", detail::concat("Shown: the first ", shown, " of ", all, ' ', what, '.'),
                       " class=\"rest\"");
}

RANKWISE_INLINE void HtmlPage::list(const Labels& items) {
  const Index shown = std::min<Index>(items.count(), 200);
  markup_ += "<ul>\n";
  for (Index k = 0; k < shown; ++k) markup_ += wrapped("li", items[k]);
  markup_ += "</ul>\n";
  note_rest(shown, items.count(), "items");
}

RANKWISE_INLINE void HtmlPage::table(const List<Labels>& rows, std::string_view alignment) {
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

RANKWISE_INLINE void HtmlPage::legend(const Labels& series) {
  markup_ += "<p class=\"guide\">";
  for (Index s = 0; s < series.count(); ++s) {
    markup_ += detail::concat("<span class=\"key\"><i style=\"background:", series_colour(s), "\"></i>",
                              markup_escaped(series[s]), "</span>\n");
  }
  markup_ += "</p>\n";
}

RANKWISE_INLINE std::string HtmlPage::str() const {
  return detail::concat(markup_, "<footer>Made by rankwise ", version, "</footer>\n</body>\n</html>\n");
}

RANKWISE_INLINE std::string HtmlPage::wrapped(std::string_view tag, std::string_view text,
                                              std::string_view attributes) {
  return detail::concat('<', tag, attributes, '>', markup_escaped(text), "</", tag, ">\n");
}

RANKWISE_INLINE std::string_view HtmlPage::cell_class(std::string_view text, bool is_left) {
  const bool is_long = std::search_n(text.begin(), text.end(), 15, ' ', std::not_equal_to{}) != text.end();
  if (is_long) return is_left ? R"( class="l long")" : R"( class="long")";
  return is_left ? R"( class="l")" : "";
}

}  // namespace rankwise::io
