#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/version.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/svg.hpp"
#include "rankwise/io/html_page.hpp"

namespace rankwise::detail {

inline constexpr Index most_rows_shown_whole = 200;
inline constexpr Index rows_shown_of_many = 50;

inline constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
)";

inline constexpr std::string_view page_style = R"(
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
.wide { display: inline-block; max-width: 100%; overflow-x: auto; vertical-align: top; }
.wide:has(table) { display: block; }
svg { vertical-align: top; }
nav { margin-top: 20px; }
a { color: #0072B2; }
nav a { display: inline-block; margin: 2px 16px 2px 0; }
:target { background: #FFF3C4; color: #111; }
figure { margin: 0; }
.small { display: inline-block; vertical-align: top; width: 400px; max-width: 100%; }
.small p { margin-right: 20px; }
th, td, b { unicode-bidi: isolate; }
table { border-collapse: collapse; margin: 10px 0; font-size: 14px; }
th, td { padding: 3px 9px; text-align: right; border-bottom: 1px solid #e4e4e4; overflow-wrap: normal; }
th { border-color: #777; vertical-align: bottom; }
.l { text-align: left; }
.long { overflow-wrap: anywhere; min-width: 8em; }
.key { display: inline-block; margin-right: 14px; }
.key i { display: inline-block; width: 12px; height: 12px; margin-right: 5px; }
h2, h3, .guide { break-after: avoid; break-inside: avoid; }
svg, tr, .small, .verdict { break-inside: avoid; }
@media screen and (prefers-color-scheme: dark) {
  body { color: #e8e8e8; background: #161616; }
  header, footer, .guide, .rest { color: #b4b4b4; }
  .verdict { background: #14303f; }
  a { color: #7cc4ee; }
  h2, td { border-color: #444; }
}
@media print {
  body { margin: 0 auto; font-size: 13px; }
  table { font-size: 11px; }
  nav { display: none; }
  a { color: inherit; text-decoration: none; }
  .small { width: 49%; }
  .wide { display: inline; overflow: visible; }
  svg { max-width: 100%; height: auto; max-height: 20cm; }
}
)";

inline std::string html_element(std::string_view tag, std::string_view text,
                                std::string_view attributes = {}) {
  return concat('<', tag, attributes, '>', markup_escaped(text), "</", tag, ">\n");
}

/// Only a cell with a long word may break within words, so that numbers stay whole and the table still fits.
inline std::string_view html_cell_class(std::string_view text, bool is_left) {
  const bool is_long = std::search_n(text.begin(), text.end(), 15, ' ', std::not_equal_to{}) != text.end();
  if (is_long) return is_left ? R"( class="l long")" : R"( class="long")";
  return is_left ? R"( class="l")" : "";
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE HtmlPage::HtmlPage(std::string_view title) {
  markup_ = concat(detail::page_head, detail::html_element("title", title), "<style>", detail::page_style,
                   "</style>\n</head>\n<body>\n", detail::html_element("header", title));
}

RANKWISE_INLINE void HtmlPage::verdict(std::string_view headline, const Labels& sentences) {
  markup_ += "<section class=\"verdict\">\n" + detail::html_element("h1", headline);
  for (const std::string& sentence : sentences) paragraph(sentence);
  markup_ += "</section>\n";
}

RANKWISE_INLINE void HtmlPage::heading(std::string_view text, std::string_view guide) {
  ++headings_;
  markup_ += detail::html_element("h2", text, contents_at_ == 0 ? "" : concat(" id=\"s", headings_, '"'));
  if (contents_at_ > 0) links_ += detail::html_element("a", text, concat(" href=\"#s", headings_, '"'));
  if (!guide.empty()) markup_ += detail::html_element("p", guide, " class=\"guide\"");
}

RANKWISE_INLINE void HtmlPage::contents() { contents_at_ = markup_.size(); }

/// On a narrow screen it scrolls within the page, and keeps the size of its text.
RANKWISE_INLINE void HtmlPage::add_wide(std::string_view markup) {
  const std::string wide = concat("<div class=\"wide\">", markup, "</div>\n");
  markup_ += legend_.empty() ? wide : concat("<figure>", std::exchange(legend_, {}), wide, "</figure>\n");
}

RANKWISE_INLINE void HtmlPage::add_captioned(std::string_view title, std::string_view caption,
                                             std::string_view markup) {
  markup_ += "<figure class=\"small\">";
  subheading(title);
  paragraph(caption);
  add_wide(markup);
  markup_ += "</figure>\n";
}

RANKWISE_INLINE void HtmlPage::entry(Index number, std::string_view name, std::string_view text) {
  markup_ += concat("<p id=\"e", number, "\"><b>", detail::markup_escaped(name), "</b> ",
                    detail::markup_escaped(text), "</p>\n");
}

RANKWISE_INLINE void HtmlPage::note_rest(Index shown, Index all, std::string_view what) {
  if (shown < all)
    markup_ += detail::html_element("p", concat("Shown: the first ", shown, " of ", all, ' ', what, '.'),
                                    " class=\"rest\"");
}

RANKWISE_INLINE void HtmlPage::list(const Labels& items) {
  const Index shown = std::min<Index>(items.count(), detail::most_rows_shown_whole);
  markup_ += "<ul>\n";
  for (Index k = 0; k < shown; ++k) markup_ += detail::html_element("li", items[k]);
  markup_ += "</ul>\n";
  note_rest(shown, items.count(), "items");
}

RANKWISE_INLINE Index HtmlPage::rows_shown(Index rows) {
  return rows <= detail::most_rows_shown_whole ? rows : detail::rows_shown_of_many;
}

RANKWISE_INLINE void HtmlPage::subheading(std::string_view text) {
  markup_ += detail::html_element("h3", text);
}

RANKWISE_INLINE void HtmlPage::add_paragraph(std::string_view text) {
  markup_ += detail::html_element("p", text);
}

RANKWISE_INLINE void HtmlPage::table(const LabelledTable& cells, std::string_view rows_are) {
  table(cells, rows_are, -1, {});
}

RANKWISE_INLINE void HtmlPage::table(const LabelledTable& cells, std::string_view rows_are, Index linked,
                                     const Labels& entries) {
  add_rows(cells, rows_shown(cells.rows()), linked, entries);
  note_rest(rows_shown(cells.rows()), cells.rows(), rows_are);
}

RANKWISE_INLINE void HtmlPage::table(const List<Labels>& rows, std::string_view alignment) {
  if (rows.empty()) return;
  LabelledTable cells{"", rows[0], rows.count() - 1,
                      [&](Index r, Index c) { return c < rows[r + 1].count() ? rows[r + 1][c] : ""; }};
  add_rows(cells.align(std::string{alignment}), cells.rows());
}

RANKWISE_INLINE void HtmlPage::add_rows(const LabelledTable& cells, Index rows, Index linked,
                                        const Labels& entries) {
  const auto add_cell = [&](std::string_view tag, const std::string& text, Index column) {
    std::string content = detail::markup_escaped(text);
    const Index entry = std::ranges::find(entries, text) - entries.begin();
    if (column == linked && tag == "td" && entry < entries.count())
      content = concat("<a href=\"#e", entry, "\">", content, "</a>");
    markup_ += concat('<', tag, detail::html_cell_class(text, cells.is_left(column)), '>', content, "</", tag,
                      ">\n");
  };
  markup_ += "<div class=\"wide\"><table>\n<thead><tr>";
  for (Index c = 0; c < cells.columns(); ++c) add_cell("th", cells.header()[c], c);
  markup_ += "</tr></thead>\n<tbody>\n";
  for (Index r = 0; r < rows; ++r) {
    markup_ += "<tr>";
    for (Index c = 0; c < cells.columns(); ++c) add_cell("td", cells(r, c).text(), c);
    markup_ += "</tr>\n";
  }
  markup_ += "</tbody>\n</table></div>\n";
}

RANKWISE_INLINE void HtmlPage::legend(const Labels& series) {
  legend_ += "<p class=\"guide\">";
  for (Index s = 0; s < series.count(); ++s) {
    legend_ += concat("<span class=\"key\"><i style=\"background:", series_colour(s), "\"></i>",
                      detail::markup_escaped(series[s]), "</span>\n");
  }
  legend_ += "</p>\n";
}

RANKWISE_INLINE std::string HtmlPage::str() const {
  const std::string_view all = markup_;
  return concat(all.substr(0, contents_at_), links_.empty() ? "" : concat("<nav>\n", links_, "</nav>\n"),
                all.substr(contents_at_), "<footer>Made by rankwise ", version,
                "</footer>\n</body>\n</html>\n");
}

RANKWISE_INLINE std::string with_sources(std::string page, const List<std::filesystem::path>& files) {
  constexpr Index most_named = 8;
  const std::size_t header_end = page.find("</header>");
  if (files.empty() || header_end == std::string::npos) return page;
  Labels names;
  for (const std::filesystem::path& file : files) {
    const std::string name = file.filename().string();
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.empty()) return page;
  page.insert(header_end, detail::markup_escaped(concat(", from ", in_words(names, most_named))));
  const std::string problem = detail::markup_escaped(std::filesystem::path{names[0]}.stem().string() + ": ");
  for (const std::string_view tag : {"<header>", "<title>"})
    page.insert(page.find(tag) + tag.size(), problem);
  return page;
}

}  // namespace rankwise::io
