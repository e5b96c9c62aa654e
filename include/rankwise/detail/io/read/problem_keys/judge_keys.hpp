#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

#include "rankwise/core/judges.hpp"
#include "rankwise/core/requirements.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"
#include "rankwise/detail/io/read/unicode.hpp"

namespace rankwise::detail {

/// A column that names judges: the file has a row for each alternative and judge, and the table is their
/// mean. It comes before the knock-outs, which apply to that mean.
class JudgeKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"judge"}; }

  void describe_table(const TomlDocument& toml, io::TableSpec& spec) const override {
    const toml::node* node = toml.find("judge");
    if (node == nullptr) return;
    spec.carried.push_back(toml.text(*node, "judge"));
    spec.allows_repeats = true;
  }

  void prepare(const TomlDocument& toml, io::TableCells& cells, io::ProblemFile& problem) const override {
    const toml::node* node = toml.find("judge");
    if (node == nullptr) return;
    const std::string heading = toml.text(*node, "judge");
    const std::optional<Index> column = cells.find_column(heading);
    if (!column)
      toml.refuse_at(*node, "the table has no column ", quote(heading),
                     suggestion(heading, cells.grid.header()));
    const List<std::pair<std::string, List<Index>>> rows = rows_by_judge(cells, *column);
    for (const auto& [name, own] : rows) problem.judges.push_back(judge_in(cells, name, own));
    Judge mean = at_place(cells.grid.source(), [&] { return mean_of(cells.criteria, problem.judges); });
    for (const Index fact : columns_read_as_facts(toml, cells)) require_agreement(cells, fact);
    cells.keep_rows(rows[0].second);
    cells.values = std::move(mean.values);
    cells.uncertain = std::move(mean.uncertain);
  }

  /// What is saved is the mean table, which has no such column.
  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    if (!problem.judges.empty())
      out << "# The table is the mean of " << concat(problem.judges.count()) << " judges' scores.\n";
  }

 private:
  static List<std::pair<std::string, List<Index>>> rows_by_judge(const io::TableCells& cells, Index column) {
    List<std::pair<std::string, List<Index>>> rows;
    std::map<std::string, Index> positions;
    std::map<std::pair<Index, std::string>, Index> first_rows;
    for (Index row = 0; row < cells.rows(); ++row) {
      const std::string name{trim_typed(cells.text(row, column))};
      if (name.empty()) refuse(cells.place(row), ": the row of ", quote(cells.names[row]), " names no judge");
      const Index k = positions.emplace(folded(name), rows.count()).first->second;
      if (k == rows.count()) rows.push_back({name, {}});
      const Index first = first_rows.emplace(std::pair{k, cells.names[row]}, row).first->second;
      if (first != row)
        refuse(cells.place(row), ": the judge ", quote(name), " has scored ", quote(cells.names[row]),
               " already, at ", cells.place(first), "; keep one row");
      rows[k].second.push_back(row);
    }
    return rows;
  }

  static Judge judge_in(const io::TableCells& cells, const std::string& name, const List<Index>& rows) {
    Judge judge{name, {}, Matrix(rows.count(), cells.values.cols())};
    for (Index a = 0; a < rows.count(); ++a) {
      judge.alternatives.push_back(cells.names[rows[a]]);
      for (Index j = 0; j < cells.values.cols(); ++j) {
        judge.values(a, j) = cells.values(rows[a], j);
        const auto cell = cells.uncertain.find({rows[a], j});
        if (cell != cells.uncertain.end()) judge.uncertain.emplace(std::pair{a, j}, cell->second);
      }
    }
    return judge;
  }

  /// Those that are no criteria, and that a knock-out or the classes read.
  static List<Index> columns_read_as_facts(const TomlDocument& toml, const io::TableCells& cells) {
    Labels headings;
    if (const toml::node* required = toml.find("require"))
      headings = at_place(toml.origin(*required),
                          [&] { return required_columns(toml.texts(*required, "require")); });
    if (const toml::node* classes = toml.find("class_column"))
      headings.push_back(toml.text(*classes, "class_column"));
    List<Index> columns;
    for (const std::string& heading : headings) {
      const std::optional<Index> column = cells.find_column(heading);
      if (column && std::ranges::count(cells.grid_columns, *column) == 0) columns.push_back(*column);
    }
    return columns;
  }

  static void require_agreement(const io::TableCells& cells, Index column) {
    std::map<std::string, Index> first_rows;
    for (Index row = 0; row < cells.rows(); ++row) {
      const Index first = first_rows.emplace(cells.names[row], row).first->second;
      if (cells.text(row, column) == cells.text(first, column)) continue;
      refuse(cells.place(row), ": column ", quote(cells.grid.header()[column]), " holds ",
             quote(cells.text(row, column)), " for ", quote(cells.names[row]), ", but ",
             quote(cells.text(first, column)), " at ", cells.place(first),
             "; it is no criterion and so has no mean: give every judge's row the same");
    }
  }
};

}  // namespace rankwise::detail
