#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "rankwise/io/charts.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::io {

/// Builds one printable page that needs no other file and runs no script. All text is escaped.
///
///     io::HtmlPage page{"Bids"};
///     page.heading("Ranking");
///     page.table(ranks, "bids");
///     out << page.str();
class HtmlPage {
 public:
  explicit HtmlPage(std::string_view title);

  /// How many of so many rows a table or a chart shows.
  static Index rows_shown(Index rows);

  /// The answer, and the sentences that say how sure it is.
  void verdict(std::string_view headline, const Labels& sentences);

  /// Starts a section. `guide` says how to read it.
  void heading(std::string_view text, std::string_view guide = {});

  /// Here goes a list of links to the sections that follow.
  void contents();

  void subheading(std::string_view text);

  template <class... Parts>
  void paragraph(const Parts&... parts) {
    add_paragraph(concat(parts...));
  }

  /// Says what was left out, if anything was.
  void note_rest(Index shown, Index all, std::string_view what);

  /// Lists at most 200 items, and counts the rest.
  void list(const Labels& items);

  /// Shows all of up to 200 rows, and the first 50 of more, with a note that calls them `rows_are`.
  void table(const LabelledTable& cells, std::string_view rows_are = "rows");

  /// The same, where a cell of the column `linked` leads to the entry() of that name, if one follows.
  void table(const LabelledTable& cells, std::string_view rows_are, Index linked, const Labels& entries);

  /// A paragraph that starts with a name, and that the `number`th of a table's entries leads to.
  void entry(Index number, std::string_view name, std::string_view text);

  /// Shows all the rows, of which the first is the header. `alignment` has an 'l' or 'r' for each column.
  /// Further columns go right.
  void table(const List<Labels>& rows, std::string_view alignment);

  /// Names the colours of the next figure, in the order of series_colour().
  void legend(const Labels& series);

  /// Anything that to_svg() draws.
  template <class Chart>
  void figure(const Chart& chart) {
    add_wide(to_svg(chart));
  }

  /// A small figure under its own title and caption. Several stand side by side, where there is room.
  template <class Chart>
  void figure(std::string_view title, std::string_view caption, const Chart& chart) {
    add_captioned(title, caption, to_svg(chart));
  }

  std::string str() const;

 private:
  void add_paragraph(std::string_view text);
  void add_rows(const LabelledTable& cells, Index rows, Index linked = -1, const Labels& entries = {});
  void add_captioned(std::string_view title, std::string_view caption, std::string_view markup);

  void add_wide(std::string_view markup);

  std::string markup_;
  Index headings_ = 0;
  std::size_t contents_at_ = 0;  // 0 for none.
  std::string links_;
  std::string legend_;  // It waits for its figure.
};

/// A page with the names of the files that it was made from: in its header, and the first in its title too.
std::string with_sources(std::string page, const List<std::filesystem::path>& files);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/html_page.ipp"
#endif
