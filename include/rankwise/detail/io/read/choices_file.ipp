#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/choice_columns.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/choices_file.hpp"
#include "rankwise/io/number_columns.hpp"

namespace rankwise::detail {

class ChoicesReader {
 public:
  ChoicesReader(const io::CsvGrid& grid, const Table& table, const io::ChoicesSpec& spec)
      : grid_{grid}, table_{table}, spec_{spec}, columns_{grid} {}

  io::ChoicesFile read() {
    if (spec_.needs_picks && !columns_.chosen)
      refuse(grid_.header_place(), ": there is no column 'chosen'", suggestion("chosen", grid_.header()));
    const Matrix cells = read_cells(criterion_columns());
    for (Index row = 0; row < grid_.rows(); ++row) add(row, cells);
    const auto& tasks = file_.choices.tasks;
    const bool has_picks =
        spec_.needs_picks || std::ranges::any_of(tasks, [](const ChoiceTask& task) { return !!task.chosen; });
    for (Index task = 0; task < tasks.count(); ++task) {
      if (tasks[task].options.count() < 2)
        refuse(tasks[task].origin, ": ", described(task), " has only one option; it needs a row for each");
      if (has_picks && !tasks[task].chosen) {
        refuse(tasks[task].origin, ": ", described(task),
               " has no chosen option; mark one with 1, or delete the task");
      }
    }
    return std::move(file_);
  }

 private:
  /// One for each criterion, or none at all if the options are the table's alternatives.
  List<Index> criterion_columns() const {
    const Names& criteria = table_.criterion_names();
    List<Index> found(criteria.count(), -1);
    for (Index column = 0; column < grid_.columns(); ++column) {
      const std::string& heading = grid_.header()[column];
      if (ChoiceColumns::has_role(heading)) continue;
      const auto whole = criteria.find(heading);
      if (const auto j = whole ? whole : criteria.find(split_heading(heading).name)) {
        if (std::exchange(found[*j], column) >= 0)
          refuse(grid_.header_place(), ": duplicate criterion ", quote(heading));
      } else if (!columns_.person && !heading.empty() && std::ranges::count(spec_.ignore, heading) == 0) {
        refuse(grid_.header_place(), ": ", quote(heading), " is not a criterion",
               suggestion(heading, criteria.labels()),
               "; if it says who chose, head it 'person', and otherwise delete it");
      }
    }
    const auto lacking = std::ranges::find(found, -1);
    if (lacking == found.end()) return found;
    if (columns_.alternative && std::ranges::count(found, -1) == found.count()) return {};
    refuse(grid_.header_place(), ": there is no column ", quote(criteria[lacking - found.begin()]),
           "; give every criterion, or none and a column 'alternative'");
  }

  Matrix read_cells(const List<Index>& columns) const {
    const List<Criterion>& criteria = table_.criteria();
    List<Index> numeric;
    for (Index j = 0; j < columns.count(); ++j) {
      if (criteria[j].scale.levels.empty()) numeric.push_back(columns[j]);
    }
    const Matrix numbers = io::read_numbers(grid_, numeric, {spec_.decimal_mark}).values;
    Matrix cells(grid_.rows(), columns.count());
    Index next = 0;
    for (Index j = 0; j < columns.count(); ++j) {
      if (!criteria[j].scale.levels.empty()) {
        table_cells::read_levels(grid_, columns[j], criteria[j].scale.levels, cells.col(j));
        continue;
      }
      cells.col(j) = numbers.col(next++);
      for (Index row = 0; row < grid_.rows(); ++row) {
        if (const auto fault = criteria[j].fault_of(cells(row, j)))
          refuse(grid_.place(row, columns[j]), ": ", *fault);
      }
    }
    return cells;
  }

  std::string label(Index row, std::optional<Index> column) const {
    std::string text = column ? single_spaced(grid_.cell(row, *column)) : "";
    if (std::ranges::any_of(text, is_control))
      refuse(grid_.place(row, *column), ": the cell holds a control character");
    return text;
  }

  bool is_chosen(Index row) const {
    const std::string word = lowercase(label(row, columns_.chosen));
    if (word == "true" || word == "yes" || word == "x") return true;
    if (word == "false" || word == "no" || word.empty()) return false;
    const io::NumberReadings number = io::number_readings(word);
    for (const double mark : {0.0, 1.0}) {
      if (number.with_point == mark || number.with_comma == mark) return mark == 1;
    }
    refuse(grid_.place(row, *columns_.chosen), ": ", quote(word),
           " is neither 1, for the option that was picked, nor 0");
  }

  std::string described(Index task) const {
    const std::string& person = file_.choices.tasks[task].person;
    return concat("task ", quote(file_.task_names[task]), person.empty() ? "" : " of " + quote(person));
  }

  Index task_of(Index row) {
    std::string person = label(row, columns_.person);
    std::string name = label(row, columns_.task);
    if (name.empty()) refuse(grid_.place(row, *columns_.task), ": the cell is empty; repeat it on each row");
    if (person.empty() && columns_.person && spec_.needs_picks)
      refuse(grid_.place(row, *columns_.person), ": the cell is empty; repeat it on each row");
    const auto [entry, is_new] = tasks_.emplace(concat(person, '\n', name), file_.task_names.count());
    if (is_new) {
      file_.choices.tasks.push_back({{}, {}, std::move(person), grid_.place(row)});
      file_.task_names.push_back(std::move(name));
    }
    return entry->second;
  }

  void add(Index row, const Matrix& cells) {
    const Index number = task_of(row);
    ChoiceTask& task = file_.choices.tasks[number];
    Alternative option{label(row, columns_.alternative), List<double>(cells.cols())};
    for (Index j = 0; j < cells.cols(); ++j) option.values[j] = cells(row, j);
    if (option.values.empty()) {
      const Names& names = table_.alternatives();
      if (std::ranges::count(table_.excluded(), option.name, &Exclusion::alternative) > 0) {
        refuse(grid_.place(row), ": ", quote(option.name),
               " is excluded from the table; give the options' cells in place of their names");
      }
      option.name = names[at_place(grid_.place(row), [&] { return names.index_of(option.name); })];
      if (std::ranges::count(task.options, option.name, &Alternative::name) > 0)
        refuse(grid_.place(row), ": ", described(number), " already has the option ", quote(option.name));
    }
    if (is_chosen(row)) {
      if (task.chosen) {
        refuse(grid_.place(row), ": ", described(number), ", which starts at ", task.origin,
               ", has two chosen options; mark one, and give each task a name of its own");
      }
      task.chosen = task.options.count();
    }
    file_.rows.push_back({number, task.options.count(), grid_.line(row)});
    task.options.push_back(std::move(option));
  }

  const io::CsvGrid& grid_;
  const Table& table_;
  const io::ChoicesSpec& spec_;
  ChoiceColumns columns_;
  std::unordered_map<std::string, Index> tasks_;
  io::ChoicesFile file_;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE ChoicesFile parse_choices(std::string_view text, const Table& table, const ChoicesSpec& spec,
                                          const std::string& source) {
  const CsvGrid grid = detail::grid_of_choices(text, source);
  return detail::ChoicesReader{grid, table, spec}.read();
}

RANKWISE_INLINE ChoicesFile read_choices(const std::filesystem::path& path, const Table& table,
                                         const ChoicesSpec& spec) {
  return parse_choices(read_file(path), table, spec, path.string());
}

}  // namespace rankwise::io
