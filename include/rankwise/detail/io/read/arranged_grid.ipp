#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/arranged_grid.hpp"
#include "rankwise/detail/io/read/sheet.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/io/number_columns.hpp"

namespace rankwise::detail {

/// Each step takes one part of an Arrangement. From take_header() on, the sheet's first row is its header.
class Rearranger {
 public:
  Rearranger(const SplitFile& file, const io::TableSpec& spec, const io::GridOptions& options)
      : file_{file}, spec_{spec}, how_{spec.arrangement}, options_{options}, layout_{file.layout} {}

  ArrangedGrid run() {
    cut();
    if (how_.header_lacks_corner) {
      if (!sheet_.rows[0].cells.back().text.empty())
        refuse_key("header_lacks_corner", "the first row has a heading for every column");
      sheet_.add_corner();
    }
    if (how_.criteria_in_rows) sheet_.turn();
    if (is_long() == how_.values_in.empty()) refuse_key("criteria_in", "it and 'values_in' go together");
    if (!is_long()) weights_ = take_row("weights_in", how_.weights_in);
    if (!is_long()) directions_ = take_row("directions_in", how_.directions_in);
    for (const std::string& label : how_.not_alternatives) drop_rows(label);
    take_header();
    for (const auto& [heading, value] : how_.where) keep_where(heading, value);
    join_pairs();
    if (how_.names) put_names_first(*how_.names);
    if (is_long()) widen();
    if (sheet_.columns() == 0) refuse_key("where", "no column is left");

    layout_.criteria_in_rows = how_.criteria_in_rows;
    layout_.has_header = how_.header_rows > 0;
    if (sheet_.rows[0].filled() == 0) sheet_.rows[0].cells[0].text = "name";
    const SplitFile arranged{std::make_shared<const CsvRows>(sheet_.packed()), file_.source, layout_, true};
    return {io::CsvGrid{arranged, options_}, std::move(notes_)};
  }

 private:
  using Row = Sheet::Row;

  bool is_long() const { return !how_.criteria_in.empty(); }

  template <class... Parts>
  [[noreturn]] void refuse_key(std::string_view key, const Parts&... cause) const {
    refuse(file_.source, ": ", quote(key), ": ", cause...);
  }

  void cut() {
    std::string_view text = trim(how_.cells);
    const CellAddress first = take_address(text);
    const CellAddress last = take(text, ":") ? take_address(text) : CellAddress{};
    if (!text.empty()) refuse_key("cells", quote(how_.cells), " is not a range such as \"B4:H20\" or \"B4\"");
    sheet_ = at_place(file_.source, [&] { return Sheet{*file_.rows, first, last}; });
    if (sheet_.rows.empty()) refuse_key("cells", "there is nothing in ", quote(how_.cells));
    if (last.line > 0 && last.line < limits::file_bytes) refuse_cut_row(first, last);
  }

  /// A row that was added to the file later must not be lost in silence.
  void refuse_cut_row(CellAddress first, CellAddress last) {
    const Sheet below{*file_.rows, {first.column, last.line + 1}, {last.column, last.line + 1}};
    if (below.rows.empty() || !csv_layout::looks_like_data(below.packed(), 0, sheet_.columns())) return;
    const auto is_named = [&](const std::string& label) { return matches(below, below.rows[0], label); };
    const auto named = std::ranges::find_if(how_.not_alternatives, is_named);
    if (named == how_.not_alternatives.end()) {
      refuse_key("cells", "the table seems to go on below ", quote(how_.cells),
                 "; widen the range, or list \"", below.tag(below.rows[0]), "\" in 'not_alternatives'");
    }
    cut_label_ = *named;
  }

  static bool matches(const Sheet& sheet, const Row& row, const std::string& label) {
    const std::string wanted = folded(single_spaced(label));
    return folded(row.label()) == wanted || row[0] == wanted || lowercase(sheet.tag(row)) == wanted;
  }

  [[noreturn]] void refuse_label(std::string_view key, const std::string& label) const {
    Labels known;
    for (const Row& row : sheet_.rows) known.push_back(row.label());
    refuse_key(key, "no ", sheet_.is_turned ? "column" : "row", " starts with ", quote(label),
               suggestion(label, known));
  }

  Row take_row(std::string_view key, const std::string& label) {
    if (label.empty()) return {};
    const auto is_it = [&](const Row& row) { return matches(sheet_, row, label); };
    const auto found = std::ranges::find_if(sheet_.rows, is_it);
    if (found == sheet_.rows.end()) refuse_label(key, label);
    if (std::ranges::count_if(sheet_.rows, is_it) > 1)
      refuse_key(key, quote(label), " is there more than once; name it as \"", sheet_.tag(*found), "\"");
    Row row = std::move(*found);
    sheet_.rows.erase(found);
    layout_.set_aside.push_back(label);
    return row;
  }

  void drop_rows(const std::string& label) {
    const auto dropped =
        std::erase_if(sheet_.rows, [&](const Row& row) { return matches(sheet_, row, label); });
    if (dropped == 0 && label != cut_label_) refuse_label("not_alternatives", label);
    layout_.set_aside.push_back(label);
  }

  /// Titles are looked for only where nothing else says where the table starts.
  void skip_titles() {
    if (!how_.cells.empty() || how_.criteria_in_rows || how_.header_rows != 1) return;
    const CsvRows top = sheet_.packed(csv_layout::sampled_rows);
    const Index header = is_long() ? csv_layout::first_full_row(top) : csv_layout::header_row(top, options_);
    for (Index row = 0; row < header; ++row) {
      csv_layout::refuse_data_above(top, row, header, sheet_.columns(), file_.source);
      layout_.skipped_lines.push_back(top.line(row));
    }
    sheet_.rows.erase(sheet_.rows.begin(), sheet_.rows.begin() + header);
  }

  /// The criteria's names may stand to the right of the numbers.
  void raise_names() {
    const auto has_number = [](const Row& row) {
      return std::ranges::any_of(
          row.cells, [](const Sheet::Cell& cell) { return io::number_readings(cell.text).is_number(); });
    };
    const auto names = std::ranges::find_if(
        sheet_.rows, [&](const Row& row) { return !has_number(row) && row.filled() == sheet_.columns(); });
    if (names != sheet_.rows.end() && has_number(sheet_.rows[0]))
      std::rotate(sheet_.rows.begin(), names, names + 1);
  }

  void take_header() {
    if (how_.header_rows < 0 || how_.header_rows > 2) refuse_key("header_rows", "it must be 0, 1 or 2");
    if (sheet_.rows.count() < std::max(1, how_.header_rows)) refuse(file_.source, ": no rows are left");
    skip_titles();
    if (how_.criteria_in_rows && how_.header_rows == 1) raise_names();
    if (how_.header_rows == 0) {
      Row blank = sheet_.rows.front();
      for (Sheet::Cell& cell : blank.cells) cell.text.clear();
      sheet_.rows.insert(sheet_.rows.begin(), std::move(blank));
    }
    for (Index r = 0; r < how_.header_rows; ++r) {
      for (Sheet::Cell& cell : sheet_.rows[r].cells)
        cell.text = single_spaced(csv_layout::unguarded(cell.text));
    }
    const Labels groups = how_.header_rows == 2 ? take_groups() : Labels(sheet_.columns());
    for (Index c = 0, filled_columns = 0; c < sheet_.columns(); ++c) {
      if (std::ranges::all_of(sheet_.rows, [&](const Row& row) { return row[c].empty(); })) continue;
      std::string& heading = sheet_.rows[0].cells[c].text;
      const bool may_lack_name = filled_columns++ == 0 && how_.header_rows > 0 && !how_.names;
      if (heading.empty() && !may_lack_name) heading = concat("column", filled_columns);
      notes_[heading] = {weights_.cells.empty() ? "" : weights_[c],
                         directions_.cells.empty() ? "" : directions_[c], groups[c]};
    }
    for (Index c = sheet_.columns() - 1; c >= 0; --c) {
      if (std::ranges::all_of(sheet_.rows, [&](const Row& row) { return row[c].empty(); }))
        sheet_.erase_column(c);
    }
    if (sheet_.columns() == 0) refuse(file_.source, ": no columns are left");
  }

  /// A group's name stands over its first column, or over all. Headings that repeat get it in front.
  Labels take_groups() {
    const Row upper = sheet_.rows[0];
    const Row lower = sheet_.rows[1];
    sheet_.rows.erase(sheet_.rows.begin());
    std::map<std::string, Index> uses;
    for (const Sheet::Cell& cell : lower.cells) ++uses[cell.text];
    Labels groups(sheet_.columns());
    for (Index c = 0; c < sheet_.columns(); ++c) {
      std::string& heading = sheet_.rows[0].cells[c].text;
      if (heading.empty() || heading == upper[c]) {
        heading = upper[c];
        continue;
      }
      groups[c] = upper[c].empty() && c > 0 ? groups[c - 1] : upper[c];
      if (uses[heading] > 1 && !groups[c].empty()) heading = concat(groups[c], ' ', heading);
    }
    for (std::string& group : groups) {
      if (uses.contains(group)) group.clear();  // A criterion and a group cannot share a name.
    }
    return groups;
  }

  Index column(std::string_view key, const std::string& heading) const {
    Labels known;
    for (const Sheet::Cell& cell : sheet_.rows[0].cells) known.push_back(cell.text);
    if (const auto found = find_heading(known, heading)) return *found;
    refuse_key(key, "there is no column ", quote(heading), suggestion(heading, known));
  }

  void keep_where(const std::string& heading, const std::string& value) {
    const Index c = column("where", heading);
    const std::string wanted = folded(single_spaced(value));
    const auto differs = [&](const Row& row) { return folded(single_spaced(row[c])) != wanted; };
    sheet_.rows.erase(std::remove_if(sheet_.rows.begin() + 1, sheet_.rows.end(), differs), sheet_.rows.end());
    if (sheet_.rows.count() == 1) refuse_key("where", "no row has ", quote(value), " under ", quote(heading));
    if (sheet_.columns() > 1) sheet_.erase_column(c);
  }

  /// All the pairs are read as numbers at once, since one column can settle another's 1,234.
  void join_pairs() {
    List<io::ColumnPair> pairs = how_.intervals;
    pairs.insert(pairs.end(), how_.normals.begin(), how_.normals.end());
    if (pairs.empty()) return;
    List<Index> columns;
    for (Index k = 0; k < pairs.count(); ++k) {
      for (const std::string& heading : {pairs[k].first, pairs[k].second}) {
        const std::string_view key = k < how_.intervals.count() ? "intervals" : "normals";
        const Index c = column(key, heading);
        if (std::ranges::count(columns, c) > 0) refuse_key(key, quote(heading), " is used twice");
        columns.push_back(c);
      }
    }
    std::erase_if(sheet_.rows, [](const Row& row) { return row.filled() == 0; });
    const io::CsvGrid grid{{std::make_shared<const CsvRows>(sheet_.packed()), file_.source, layout_, true}};
    const io::NumberColumns read = io::read_numbers(grid, columns, {spec_.decimal_mark, table_cells::is_gap});
    List<Index> seconds;
    for (Index k = 0; k < pairs.count(); ++k) {
      const Index first = columns[2 * k];
      const Index second = seconds.emplace_back(columns[2 * k + 1]);
      for (Index r = 1; r < sheet_.rows.count(); ++r) {
        Row& row = sheet_.rows[r];
        const bool is_gap = table_cells::is_gap(row[first]);
        if (is_gap != table_cells::is_gap(row[second])) {
          refuse(grid.place(r - 1, is_gap ? first : second), ": the cell is empty, but its partner under ",
                 quote(grid.header()[is_gap ? second : first]), " is not; fill both or neither");
        }
        const auto exact = [&](Index j) {
          return concat(with_one_reading(concat(read.values(r - 1, j))), read.units[j] == "%" ? "%" : "");
        };
        if (!is_gap)
          row.cells[first].text = concat(k < how_.intervals.count() ? "uniform(" : "normal(", exact(2 * k),
                                         "; ", exact(2 * k + 1), ')');
      }
      std::string& heading = sheet_.rows[0].cells[first].text;
      notes_[pairs[k].name] = ColumnNotes{notes_[heading]};
      heading = pairs[k].name;
    }
    layout_.decimal_mark = read.decimal_mark;
    std::ranges::sort(seconds);
    for (Index k = seconds.count() - 1; k >= 0; --k) sheet_.erase_column(seconds[k]);
  }

  void put_names_first(const Labels& headings) {
    List<Index> columns;
    for (const std::string& heading : headings) columns.push_back(column("names", heading));
    for (Index r = 0; r < sheet_.rows.count(); ++r) {
      Row& row = sheet_.rows[r];
      std::string name = columns.empty() && r > 0 ? concat("row", r) : "";
      for (const Index c : columns) name += concat(name.empty() ? "" : " ", row[c]);
      row.cells.insert(row.cells.begin(),
                       {std::move(name), row.cells[columns.empty() ? 0 : columns[0]].line});
    }
    sheet_.positions.insert(sheet_.positions.begin(), 0);
    for (Index c = sheet_.columns() - 1; c > 0; --c) {
      if (std::ranges::count(columns, c - 1) > 0) sheet_.erase_column(c);
    }
  }

  /// From a row for each cell to a row for each alternative, or for each alternative and judge.
  void widen() {
    const Index criteria = column("criteria_in", how_.criteria_in);
    const Index values = column("values_in", how_.values_in);
    if (criteria == 0 || values == 0) refuse_key("names", "in long format, say which column holds them");
    List<Index> keys{0};
    for (const std::string& heading : spec_.carried) keys.push_back(column("criteria_in", heading));
    Sheet wide;
    const auto add_row = [&](const Row& from) {
      wide.rows.push_back({from.position});
      for (const Index key : keys) wide.rows.back().cells.push_back(from.cells[key]);
    };
    add_row(sheet_.rows[0]);
    std::map<std::string, Index> row_of;
    std::map<std::string, Index> column_of;
    notes_.clear();
    Faults faults;
    for (Index r = 1; r < sheet_.rows.count() && !faults.is_full(); ++r) {
      const Row& from = sheet_.rows[r];
      const std::string where = place(file_.source, from.cells[values].line);
      const std::string criterion = single_spaced(from[criteria]);
      if (criterion.empty()) faults.add(where, ": the row names no criterion");
      std::string key;
      for (const Index c : keys) key += single_spaced(from[c]) + '\n';
      const auto [row, is_new_row] = row_of.emplace(key, wide.rows.count());
      if (is_new_row) add_row(from);
      const auto [c, is_new_column] = column_of.emplace(folded(criterion), wide.rows[0].cells.count());
      if (is_new_column) wide.rows[0].cells.push_back({criterion, from.cells[criteria].line});
      at_place(where, [&] {
        limits::require(wide.rows.count() * wide.rows[0].cells.count(), limits::rearranged_cells,
                        "cells to rearrange");
      });
      List<Sheet::Cell>& cells = wide.rows[row->second].cells;
      cells.resize(wide.rows[0].cells.size());
      if (cells[c->second].line != 0) {
        faults.add(where, ": ", quote(from[0]), " already has a value for ", quote(criterion), " on line ",
                   cells[c->second].line, "; tell the rows apart with 'names', 'where' or 'judge'");
      }
      cells[c->second] = from.cells[values];
      ColumnNotes& notes = notes_[wide.rows[0][c->second]];
      faults.attempt([&] {
        take_note("weights_in", how_.weights_in, from, notes.weight);
        take_note("directions_in", how_.directions_in, from, notes.direction);
      });
    }
    faults.refuse_any();
    wide.positions = indices(wide.rows[0].cells.count());
    for (Row& row : wide.rows) {
      row.cells.resize(wide.positions.size());
      for (Sheet::Cell& cell : row.cells) cell.line = cell.line == 0 ? row.cells[0].line : cell.line;
    }
    sheet_ = std::move(wide);
    layout_.is_long = true;
  }

  /// What a column says of a criterion must be the same in all that criterion's rows.
  void take_note(std::string_view key, const std::string& heading, const Row& row, std::string& note) const {
    if (heading.empty()) return;
    const Sheet::Cell& cell = row.cells[column(key, heading)];
    if (note.empty()) note = cell.text;
    if (cell.text.empty() || cell.text == note) return;
    refuse(place(file_.source, cell.line), ": column ", quote(heading), ": ", quote(cell.text),
           " differs from the ", quote(note), " given before for this criterion");
  }

  const SplitFile& file_;
  const io::TableSpec& spec_;
  const io::Arrangement& how_;
  const io::GridOptions& options_;
  io::Layout layout_;
  Sheet sheet_;
  Row weights_;
  Row directions_;
  std::string cut_label_;
  NotesByHeading notes_;
};

RANKWISE_INLINE bool rearranges(const io::Arrangement& how) {
  return how.header_lacks_corner || how.criteria_in_rows || how.header_rows != 1 || how.names ||
         !how.not_alternatives.empty() || !how.where.empty() || !how.intervals.empty() ||
         !how.normals.empty() ||
         !concat(how.cells, how.weights_in, how.directions_in, how.criteria_in, how.values_in).empty();
}

RANKWISE_INLINE ArrangedGrid arranged_grid(const SplitFile& file, const io::TableSpec& spec,
                                           const io::GridOptions& options) {
  if (!rearranges(spec.arrangement)) return {io::CsvGrid{file, options}};
  return Rearranger{file, spec, options}.run();
}

RANKWISE_INLINE SplitFile split_table_file(std::string_view bytes, const std::string& source,
                                           const io::Arrangement& arrangement) {
  // Only one row in many may become an alternative, and none may be cut off in silence.
  const Index max_rows = rearranges(arrangement) ? limits::matrix_cells : limits::alternatives;
  return split_file(bytes, source,
                    {.max_rows = max_rows, .sheet = arrangement.sheet, .encoding = arrangement.encoding},
                    uncertain_cell::with_distributions_quoted);
}

}  // namespace rankwise::detail
