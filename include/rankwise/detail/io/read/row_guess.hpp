#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/column_notes.hpp"
#include "rankwise/detail/io/read/layout_findings.hpp"
#include "rankwise/detail/io/read/sheet.hpp"
#include "rankwise/detail/io/read/special_rows.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/write/toml_text.hpp"
#include "rankwise/io/wording.hpp"

/// The first half of guess_layout(): where the table stands, which way it runs, and what its rows are.
namespace rankwise::detail::layout_guess {

inline constexpr std::string_view criterion_words =
    " criterion criteria criterium kriterium kriterien kriteria kriter critère critères criterio criterios "
    "critério "
    "critérios kryterium factor factors attribute attributes property indicator indicators metric metrics "
    "measure "
    "parameter variable feature features requirement requirements aspect dimension ";
inline constexpr std::string_view alternative_words =
    " alternative alternatives alternativa alternativas alternatif option options candidate vendor supplier "
    "name "
    "names nome nom nama nombre model ";
inline constexpr std::string_view result_words =
    " rank ranks ranking rang total totals sum result overall final weighted topsis closeness ";

inline bool has_word(std::string_view label, std::string_view list) {
  return std::ranges::any_of(words_of(label), [&](const std::string& word) { return is_among(word, list); });
}

/// "Weighted score" and "Rank", but not "Total cost".
inline bool names_a_result(std::string_view label) {
  const auto is_allowed = [](const std::string& word) {
    return is_among(word, result_words) ||
           is_among(word, " score scores points value average grand saw coefficient out of ");
  };
  const bool is_last_score = has_word(label, " overall final weighted ") && has_word(label, " score ");
  return is_last_score || (has_word(label, result_words) && std::ranges::all_of(words_of(label), is_allowed));
}

inline std::optional<double> number_in(std::string_view cell) {
  const io::NumberReadings read = io::number_readings(cell);
  return read.with_point ? read.with_point : read.with_comma;
}

/// Such as A1 or C_12.
inline bool is_code(std::string_view cell, std::string_view letters = {}) {
  const std::size_t digits = cell.find_first_of("0123456789");
  if (digits == 0 || digits > 4 || cell.find_first_not_of("0123456789", digits) != std::string_view::npos)
    return false;
  return letters.empty() || letters.find(cell.front()) != std::string_view::npos;
}

class RowGuesser {
 public:
  RowGuesser(const SplitFile& file, LayoutGuess& guess)
      : file_{file}, guess_{guess}, how_{guess.arrangement}, sheet_{*file.rows} {}

  void run(std::optional<bool> criteria_in_rows) {
    header_ = csv_layout::first_full_row(*file_.rows);
    pass_settings();
    cut_block();
    find_missing_corner();
    how_.criteria_in_rows = criteria_in_rows ? *criteria_in_rows : seems_turned();
    if (how_.criteria_in_rows) {
      turn();
    } else {
      count_header_rows();
    }
    if (how_.header_rows == 2)
      found("the first of two header rows names groups of criteria", "header_rows = 2");
    set_rows_aside();
    point_at_weights_outside();
  }

 private:
  using Row = Sheet::Row;
  /// Of weights, directions and the like above a header.
  static constexpr Index most_settings = 6;

  void found(std::string seen, std::string keys, bool is_open = false) {
    guess_.findings.push_back({std::move(seen), std::move(keys), is_open});
  }

  static Index values_in(const Row& row) {
    return std::ranges::count_if(row.cells, [](const Sheet::Cell& cell) { return is_value(cell.text); });
  }

  static bool holds_directions(const Row& row) {
    const Index words = std::ranges::count_if(
        row.cells, [](const Sheet::Cell& cell) { return direction_in_cell(cell.text).has_value(); });
    const Index dashes =
        std::ranges::count_if(row.cells, [](const Sheet::Cell& cell) { return cell.text == "-"; });
    return words > std::max<Index>(1, dashes) && words >= row.filled() - 1 && values_in(row) == 0;
  }

  bool is_wordy(Index r) const {
    if (r < 0 || r >= sheet_.rows.count()) return false;
    const Row& row = sheet_.rows[r];
    const Index gaps = std::ranges::count_if(
        row.cells, [](const Sheet::Cell& cell) { return table_cells::is_gap(cell.text); });
    return sheet_.columns() - gaps > 1 && values_in(row) == 0 && !holds_directions(row);
  }

  bool has_values(Index r) const {
    return r >= 0 && r < sheet_.rows.count() && values_in(sheet_.rows[r]) > 0;
  }

  static bool is_setting(const Row& row) {
    const std::string label = row.label();
    const auto is_sign = [](const Sheet::Cell& cell) {
      return std::abs(number_in(cell.text).value_or(0)) <= 1;
    };
    const bool is_named = names_weights(label) ||
                          (names_directions(label) && std::ranges::all_of(row.cells, is_sign)) ||
                          is_value(label);
    return holds_directions(row) || (is_named && row.filled() > 1 && values_in(row) >= row.filled() - 1);
  }

  /// The first full row may be one of weights above the header.
  void pass_settings() {
    Index r = header_;
    while (r < std::min(sheet_.rows.count(), header_ + most_settings) && is_setting(sheet_.rows[r])) ++r;
    if (is_wordy(r) && has_values(r + 1)) header_ = r;
    start_ = header_;
    for (Index above = header_ - 1; above >= std::max<Index>(0, header_ - most_settings); --above) {
      if (is_setting(sheet_.rows[above])) start_ = above;
    }
    has_groups_above_ = spans_columns(header_ - 1) && is_wordy(header_);
    if (has_groups_above_) start_ = std::min(start_, header_ - 1);
  }

  /// Whether a row has words over some of the next one's headings, and over a column of numbers.
  bool spans_columns(Index r) const {
    if (!is_wordy(r) || r + 2 >= sheet_.rows.count()) return false;
    const Row& upper = sheet_.rows[r];
    const Row& lower = sheet_.rows[r + 1];
    if (lower.position != upper.position + 1 || upper.label().ends_with(':') ||
        upper.label().starts_with('#'))
      return false;
    std::set<std::string> names;
    Index covered = 0;
    for (Index c = 1; c < sheet_.columns(); ++c) {
      const bool is_numeric = is_value(sheet_.rows[r + 2][c]) || is_value(sheet_.rows.back()[c]);
      if (!is_numeric || lower[c].empty()) continue;
      if (!upper[c].empty()) names.insert(upper[c]);
      if (!names.empty()) ++covered;
    }
    return names.size() > 1 && covered > std::ssize(names);
  }

  /// The row after the table's last. Another table may follow, with a header or with the same names again.
  Index block_end() const {
    std::set<std::string> labels;
    Index last_column = sheet_.columns() - 1;
    while (last_column > 1 && sheet_.rows[header_][last_column].empty()) --last_column;
    const std::string last_heading{sheet_.rows[header_][last_column]};
    Index end = header_ + 1;
    for (Index r = header_ + 1, data_rows = 0; r < sheet_.rows.count(); ++r) {
      const Row& row = sheet_.rows[r];
      const bool follows_break = row.position > sheet_.rows[r - 1].position + 1 ||
                                 sheet_.rows[r - 1].filled() == 1 || is_wordy(r - 1);
      const bool is_repeat = !labels.insert(row.label()).second && std::ssize(labels) == r - header_ - 1;
      const bool is_header = is_wordy(r) && has_values(r + 1) && !is_setting(sheet_.rows[r + 1]);
      const bool is_same_header = is_wordy(r) && !last_heading.empty() && row[last_column] == last_heading;
      const bool is_stub = has_values(r) && 2 * row.filled() <= sheet_.rows[header_].filled() &&
                           row.position > sheet_.rows[r - 1].position + 1;
      if (data_rows > 1 && ((follows_break && (is_header || is_repeat)) || is_same_header || is_stub))
        return end;
      data_rows += has_values(r) ? 1 : 0;
      if (row.filled() > 1 && !is_wordy(r)) end = r + 1;
    }
    return sheet_.rows.count();
  }

  /// The column after the table's last. What stands beyond an empty column belongs to the table only if it
  /// fills the same rows, under new headings.
  Index block_width(Index end) const {
    const Row& header = sheet_.rows[header_];
    const auto filled = [&](Index c) {
      return std::count_if(sheet_.rows.begin() + header_, sheet_.rows.begin() + end,
                           [&](const Row& row) { return !row[c].empty(); });
    };
    std::set<std::string> headings;
    for (Index c = 0, last_used = -1, used = 0; c < sheet_.columns(); ++c) {
      if (filled(c) == 0) continue;
      if (used > 1 && sheet_.positions[c] > sheet_.positions[last_used] + 1) {
        const bool repeats = std::any_of(
            header.cells.begin() + c, header.cells.end(),
            [&](const Sheet::Cell& cell) { return !cell.text.empty() && headings.contains(cell.text); });
        if (repeats || filled(c) != filled(last_used)) return last_used + 1;
      }
      headings.insert(header[c]);
      last_used = c;
      ++used;
    }
    return sheet_.columns();
  }

  void cut_block() {
    const Index header_line = sheet_.rows[header_].position;
    const CellAddress first{1, sheet_.rows[start_].position};
    CellAddress last{0, 0};
    const auto cut = [&](Index end, Index width) {
      const bool is_short = end < sheet_.rows.count();
      if (is_short || width < sheet_.columns()) last.column = sheet_.positions[width - 1];
      if (is_short) last.line = sheet_.rows[end - 1].position;
      sheet_ = Sheet{*file_.rows, first, last};
      header_ =
          std::ranges::count_if(sheet_.rows, [&](const Row& row) { return row.position < header_line; });
      header_ = std::min(header_, sheet_.rows.count() - 1);
    };
    const Index end = block_end();
    const Index width = block_width(end);
    const bool has_blocks_beside = width < sheet_.columns();
    cut(end, width);
    // Those hide the breaks between the blocks below.
    if (has_blocks_beside) cut(block_end(), sheet_.columns());
    how_.cells = concat('A', first.line, last.column > 0 ? ":" + column_letters(last.column) : "",
                        last.line > 0 ? concat(last.line) : "");
  }

  /// Names in the first column, and a heading for every column but the last.
  void find_missing_corner() {
    const Row& header = sheet_.rows[0];
    const Index last = sheet_.columns() - 1;
    if (header_ != 0 || !file_.layout.sheet.empty() || last < 2 || sheet_.rows.count() < 3 || !is_wordy(0) ||
        header.filled() != last || !header[last].empty() || has_word(header[0], alternative_words) ||
        has_word(header[0], criterion_words))
      return;
    const Labels names = column(0);
    const bool are_names = std::ranges::none_of(names, is_value) || names == io::numerals(names.count());
    if (!are_names || !are_distinct(names) || column(last).count() < names.count()) return;
    how_.header_lacks_corner = true;
    found(concat("the header is one heading short, so ", quote(header[0]),
                 " is taken to head the second column"),
          "header_lacks_corner = true");
    sheet_.add_corner();
  }

  /// A workbook often has them in a block of their own.
  void point_at_weights_outside() {
    const CsvRows& all = *file_.rows;
    if (!how_.weights_in.empty() || !how_.real_alternatives.empty() ||
        how_.cells.find(':') == std::string::npos)
      return;
    for (Index r = 0; r < std::min(all.count(), csv_layout::sampled_rows); ++r) {
      for (Index c = 0; c + 2 < all.width(r); ++c) {
        if (!is_value(all.cell(r, c + 1)) || !is_value(all.cell(r, c + 2)) || !names_weights(all.cell(r, c)))
          continue;
        return found(concat("the weights at ", column_letters(c + 1), all.line(r),
                            " stand outside the table; to use them, give each criterion its weight"),
                     "");
      }
    }
  }

  static bool is_result(const Row& row) {
    return std::ranges::any_of(row.cells, [](const Sheet::Cell& cell) { return names_a_result(cell.text); });
  }

  Labels column(Index c) const {
    Labels cells;
    for (Index r = header_ + 1; r < sheet_.rows.count(); ++r) {
      const Row& row = sheet_.rows[r];
      if (row.filled() > 1 && !is_result(row) && !row[c].empty()) cells.push_back(row[c]);
    }
    return cells;
  }

  static bool are_distinct(const Labels& cells) {
    return std::ssize(std::set<std::string>(cells.begin(), cells.end())) == cells.count();
  }

  /// How unlike in size the numbers within a row are, or within a column. Those of one criterion are alike.
  double spread(bool within_rows) const {
    const Index lines = within_rows ? sheet_.rows.count() : sheet_.columns();
    const Index places = within_rows ? sheet_.columns() : sheet_.rows.count();
    List<double> spreads;
    for (Index line = 0; line < lines; ++line) {
      Interval sizes{infinity, -infinity};
      for (Index place = 0; place < places; ++place) {
        const Index r = within_rows ? line : place;
        const Index c = within_rows ? place : line;
        const double size = std::abs(number_in(sheet_.rows[r][c]).value_or(0));
        if (r > header_ && size > 0 && !names_weights(sheet_.rows[header_][c]))
          sizes = {std::min(sizes.low, size), std::max(sizes.high, size)};
      }
      if (sizes.low < sizes.high) spreads.push_back(std::log(sizes.high / sizes.low));
    }
    if (spreads.empty()) return 0;
    std::ranges::sort(spreads);
    return spreads[spreads.count() / 2];
  }

  bool seems_turned() {
    if (sheet_.rows.count() - header_ > limits::criteria || sheet_.rows.count() - header_ < 3 ||
        sheet_.columns() < 3)
      return false;
    const Row& header = sheet_.rows[header_];
    const auto is_of_criteria = [](const Row& row) {
      return holds_directions(row) ||
             (is_setting(row) && !is_value(row.label()) && !names_weights(row.label()));
    };
    const bool has_headed_criteria = std::ranges::any_of(
        header.cells, [](const Sheet::Cell& cell) { return split_heading(cell.text).direction.has_value(); });
    if (has_headed_criteria || std::ranges::any_of(sheet_.rows, is_of_criteria)) return false;
    bool has_names = false;
    bool has_weights = false;
    bool has_directions = false;
    bool has_criterion_heading = false;
    for (Index c = 0; c < sheet_.columns(); ++c) {
      const Labels cells = column(c);
      if (cells.count() < 2) continue;
      const auto all = [&](const auto& test) { return std::ranges::all_of(cells, test); };
      const bool is_text = std::ranges::none_of(cells, is_value);
      const bool names_all = is_text && are_distinct(cells);
      if (names_all && all([](const std::string& cell) { return is_code(cell, "Aa"); })) return false;
      if (names_all && all([](const std::string& cell) { return split_heading(cell).direction.has_value(); }))
        return true;
      has_names |= names_all;
      has_criterion_heading |=
          names_all && ((has_word(header[c], criterion_words) && !has_word(header[c], alternative_words)) ||
                        all([](const std::string& cell) { return is_code(cell, "CcKkg"); }));
      has_directions |= all(is_direction) && (is_text || names_directions(header[c]));
      List<double> weights;
      for (const std::string& cell : cells) weights.push_back(weight_in_cell(cell).value_or(-1));
      has_weights |= names_weights(header[c]) && adds_up_as_weights(weights);
    }
    if (!has_names || is_code(header[sheet_.columns() - 1], "CcKkg")) return false;
    if (has_directions || has_weights) return true;
    constexpr double clear_ratio = 3;
    constexpr double highest_mark = 10;
    const double in_rows = spread(true);
    const double in_columns = spread(false);
    const bool has_weight_row = std::ranges::any_of(sheet_.rows, [](const Row& row) {
      return row.label() == "w" || (is_setting(row) && names_weights(row.label()));
    });
    const bool has_mixed_rows = in_rows > std::max(clear_ratio * in_columns, std::log(highest_mark));
    if (has_criterion_heading && !has_mixed_rows && !(has_weight_row && in_columns <= clear_ratio * in_rows))
      return true;
    if (in_columns > clear_ratio * in_rows && in_rows > 0 && !has_weight_row)
      found(
          "the numbers are more alike within rows than within columns; if the criteria are in the rows, "
          "draft again with --criteria-in rows",
          "");
    return false;
  }

  /// The criteria's names are in the first column that tells them apart, and their groups may be before it.
  void turn() {
    found("the criteria are in the rows, and the alternatives in the columns", "criteria_in_rows = true");
    if (header_ > 0) {
      const std::size_t colon = how_.cells.find(':');
      how_.cells = concat('A', sheet_.rows[header_].position,
                          colon == std::string::npos ? "" : how_.cells.substr(colon));
      sheet_.rows.erase(sheet_.rows.begin(), sheet_.rows.begin() + header_);
      header_ = 0;
    }
    Index names = 0;
    for (Index c = sheet_.columns() - 1, most = 0; c >= 0; --c) {
      const Labels cells = column(c);
      if (cells.count() < most || !are_distinct(cells) || std::ranges::any_of(cells, is_value)) continue;
      const bool is_only_code = !cells.empty() && is_code(cells[0]) && names == c + 1 &&
                                cells.count() == most &&
                                !has_word(sheet_.rows[0][names], " description unit units notes ");
      most = cells.count();
      if (!is_only_code) names = c;
    }
    const Labels before = names > 0 ? column(names - 1) : Labels{};
    const bool are_groups = std::set<std::string>(before.begin(), before.end()).size() > 1 &&
                            std::ranges::none_of(before, is_value) &&
                            !std::ranges::all_of(before, is_direction) &&
                            (!are_distinct(before) || before.count() < column(names).count());
    sheet_.turn();
    header_ = names;
    how_.header_rows = are_groups ? 2 : 1;
  }

  void count_header_rows() {
    if (has_groups_above_) {
      how_.header_rows = 2;
    } else if (is_wordy(header_ + 1) && spans_columns(header_)) {
      how_.header_rows = 2;
      ++header_;
    } else if (lacks_header()) {
      how_.header_rows = 0;
      --header_;
      found("the first row holds values, so there is no header", "header_rows = 0");
    }
  }

  /// Years and serial numbers may head columns too.
  bool lacks_header() const {
    const Row& first = sheet_.rows[header_];
    List<double> numbers;
    for (Index c = 0; c < sheet_.columns(); ++c) {
      if (const auto number = number_in(first[c])) {
        numbers.push_back(*number);
      } else if (header_ + 1 < sheet_.rows.count() && is_value(sheet_.rows[header_ + 1][c]) &&
                 !is_value(first[c]) && (c == 0 || !table_cells::is_gap(first[c]))) {
        return false;
      }
    }
    if (numbers.empty() || (first[0].empty() && sheet_.rows.back().filled() == sheet_.columns()))
      return false;
    const bool counts_up =
        std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
    const bool are_years =
        std::ranges::is_sorted(numbers) && numbers.front() >= 1900 && numbers.back() <= 2100;
    const bool is_corner = has_word(first[0], alternative_words) &&
                           std::ranges::none_of(first[0], is_digit) && words_of(first[0]).count() == 1;
    return !is_corner && !(numbers.count() > 1 && are_years) &&
           !(numbers.count() > 2 && counts_up && numbers[0] <= 1);
  }

  /// Its label if that names it alone, and else its line.
  std::string name_of(const Row& row) const {
    const std::string label = row.label();
    const auto is_alike = [&](const Row& other) { return folded(other.label()) == folded(label); };
    constexpr std::size_t longest_label = 60;
    const bool will_do = !is_value(label) && !direction_in_cell(label) && label.size() <= longest_label;
    return will_do && std::ranges::count_if(sheet_.rows, is_alike) == 1 ? label : sheet_.tag(row);
  }

  /// `body` is the sheet without its header.
  List<Index> numeric_columns(const Sheet& body) const {
    List<Index> numeric;
    for (Index c = 0; c < body.columns(); ++c) {
      Index balance = 0;
      bool has_number = false;
      for (const Row& row : body.rows) {
        const bool is_number = is_value(row[c]);
        has_number |= is_number;
        balance += is_number ? 1 : table_cells::is_gap(row[c]) || values_in(row) == 0 ? 0 : -1;
      }
      if (has_number && balance >= 0 && !(header_ >= 0 && names_a_result(sheet_.rows[header_][c])))
        numeric.push_back(c);
    }
    return numeric;
  }

  void set_rows_aside() {
    Sheet body = sheet_;
    const Index above = header_ + 1 - how_.header_rows;
    body.rows.erase(body.rows.begin() + above, body.rows.begin() + header_ + 1);
    std::erase_if(body.rows, [](const Row& row) { return row.filled() == 0; });
    const List<Index> numeric = numeric_columns(body);
    Sheet headed = body;
    headed.rows.insert(headed.rows.begin(), Row{0, List<Sheet::Cell>(body.columns(), {"column", 1})});
    const io::CsvGrid grid{
        {std::make_shared<const CsvRows>(headed.packed()), file_.source, file_.layout, true}};
    List<bool> is_done(body.rows.count(), false);
    for (const SpecialRow& special : special_rows(grid, numeric, {})) {
      set_aside(body.rows[special.row], special.kind, numeric, special.row < above);
      is_done[special.row] = true;
    }
    for (Index r = 0; r < body.rows.count(); ++r) {
      const Row& row = body.rows[r];
      const bool is_product =
          sheet_.is_turned && !how_.weights_in.empty() && has_word(row.label(), " weighted ");
      const bool is_data = sheet_.is_turned && values_in(row) > 0 &&
                           !has_word(row.label(), " id no nr column ") && row.label() != "#";
      if (!is_done[r] && ((r < above && !is_data) || is_product))
        how_.not_alternatives.push_back(name_of(row));
    }
    set_unnamed_end_aside(body, is_done);
    ask_about_rows_beyond_weights(body, is_done);
    if (how_.not_alternatives.empty()) return;
    found(concat(quote(join(how_.not_alternatives, "', '")),
                 how_.not_alternatives.count() == 1 ? " holds" : " hold",
                 " settings, results or notes, and no alternative"),
          "not_alternatives = " + toml_list(how_.not_alternatives));
  }

  /// Rows of workings under a table whose alternatives have names.
  void set_unnamed_end_aside(const Sheet& body, List<bool>& is_special) {
    const auto is_named = [](const Row& row) { return !row[0].empty() && !is_value(row[0]); };
    Index end = body.rows.count();
    while (end > 0 && (body.rows[end - 1][0].empty() || is_special[end - 1])) --end;
    if (2 * end <= body.rows.count() || sheet_.is_turned || !is_named(body.rows[end - 1])) return;
    for (Index r = end; r < body.rows.count(); ++r) {
      if (is_special[r] || values_in(body.rows[r]) < body.rows[r].filled()) continue;
      how_.not_alternatives.push_back(name_of(body.rows[r]));
      is_special[r] = true;
    }
  }

  /// Thresholds and profiles often follow the weights under names that say nothing. Only the user can tell.
  void ask_about_rows_beyond_weights(const Sheet& body, const List<bool>& is_special) {
    Labels beyond;
    Index before = 0;
    bool is_past = false;
    for (Index r = 0; r < body.rows.count() && !how_.weights_in.empty(); ++r) {
      if (is_special[r]) {
        is_past = is_past || name_of(body.rows[r]) == how_.weights_in;
      } else if (values_in(body.rows[r]) > 0 && !is_past) {
        ++before;
      } else if (values_in(body.rows[r]) > 0 &&
                 std::ranges::count(how_.not_alternatives, name_of(body.rows[r])) == 0) {
        beyond.push_back(name_of(body.rows[r]));
      }
      if (beyond.count() > before) return;
    }
    if (!beyond.empty())
      found(concat("if ", quote(join(beyond, "', '")), ", beyond the weights, ",
                   beyond.count() == 1 ? "is no alternative" : "are no alternatives", ", list ",
                   beyond.count() == 1 ? "it" : "them", " in not_alternatives"),
            "", true);
  }

  void set_aside(const Row& row, SpecialRow::Kind kind, const List<Index>& numeric, bool is_above_header) {
    const std::string name = name_of(row);
    const auto says_direction = [&](Index c) { return row[c].empty() || direction_in_cell(row[c]); };
    if (kind == SpecialRow::perhaps_weights && is_above_header) kind = SpecialRow::weights;
    if (kind == SpecialRow::weights && how_.weights_in.empty()) {
      found(concat(quote(how_.weights_in = name), " holds the weights"), "weights_in = " + toml_string(name));
    } else if (kind == SpecialRow::perhaps_weights && how_.weights_in.empty()) {
      how_.real_alternatives.push_back(row.label());
      found(concat("say whether ", quote(name), " holds the weights or is an alternative"),
            concat("# weights_in = ", toml_string(name),
                   "\n# real_alternatives = ", toml_list(Labels{row.label()})),
            true);
    } else if (kind == SpecialRow::directions && how_.directions_in.empty() &&
               std::ranges::all_of(numeric, says_direction)) {
      const bool has_numbers = values_in(row) > 0;
      found(concat(quote(how_.directions_in = name), " holds the directions",
                   has_numbers ? ", with 1 for max and -1 for min" : ""),
            "directions_in = " + toml_string(name));
    } else {
      how_.not_alternatives.push_back(name);
    }
  }

  const SplitFile& file_;
  LayoutGuess& guess_;
  io::Arrangement& how_;
  Sheet sheet_;
  Index start_ = 0;
  Index header_ = 0;  ///< The lower one of two, and the row before the first if there is none.
  bool has_groups_above_ = false;
};

}  // namespace rankwise::detail::layout_guess
