#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise::detail {

/// The classes to sort into, and the column that holds examples of them.
class ClassKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"classes", "class_column"}; }

  void describe_table(const TomlDocument& toml, io::TableSpec& spec) const override {
    if (const auto* node = toml.find("class_column"))
      spec.carried.push_back(toml.text(*node, "class_column"));
  }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    const TomlDocument& toml = input.toml;
    const auto* column = toml.find("class_column");
    const auto* list = toml.find("classes");
    if (list == nullptr && column != nullptr)
      toml.refuse_at(
          *column, "a class column needs its classes, from worst to best: add classes = [\"...\", \"...\"]");
    if (list == nullptr) return;
    for (const toml::node* item : toml.items(*list, "classes"))
      problem.classes.push_back(item->is_number() ? concat(toml.number(*item, "classes"))
                                                  : toml.text(*item, "classes"));
    if (problem.classes.count() < 2)
      toml.refuse_at(*list, "'classes' needs at least two, from worst to best");
    const Names classes = at_place(toml.origin(*list), [&] { return Names{"class", problem.classes}; });
    if (column != nullptr) read_column(input, *column, classes, problem);
  }

  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    if (!problem.class_column.empty())
      refuse("the class column ", quote(problem.class_column),
             " cannot be written out; state its examples instead");
    Labels quoted;
    for (const std::string& name : problem.classes) quoted.push_back(toml_string(name));
    if (!quoted.empty()) out << "classes = [" << join(quoted, ", ") << "]\n";
  }

 private:
  static bool is_unfilled(std::string_view cell) {
    const std::string mark = lowercase(cell);
    return mark.empty() || mark == "na" || mark == "n/a" || mark == "#n/a" || mark == "nan" || mark == "?" ||
           mark == "-";
  }

  /// A spreadsheet may write the class 2 as 2.0 or 2,0.
  static std::optional<Index> find_class(const Names& classes, std::string_view cell) {
    if (const auto found = classes.find(cell)) return found;
    std::string digits{cell};
    std::ranges::replace(digits, ',', '.');
    const auto number = number_format::plain_number(digits);
    for (Index h = 0; number && h < classes.count(); ++h) {
      if (number_format::plain_number(classes[h]) == number) return h;
    }
    return classes.find(single_spaced(cell));
  }

  static ClassAssignment example_in(std::string_view cell, const std::string& row, const Names& classes) {
    const auto named = [&](std::string_view text) {
      const auto found = find_class(classes, trim_typed(text));
      if (!found) {
        refuse("there is no class ", quote(trim_typed(text)), "; the classes are ",
               join(classes.labels(), ", "), ", and an empty cell leaves the row open");
      }
      return classes[*found];
    };
    const std::size_t dots = cell.find("..");
    if (dots == std::string_view::npos || find_class(classes, cell)) return {row, named(cell), named(cell)};
    return {row, named(cell.substr(0, dots)), named(cell.substr(dots + 2))};
  }

  static void read_column(const ProblemInput& input, const toml::node& node, const Names& classes,
                          io::ProblemFile& problem) {
    problem.class_column = input.toml.text(node, "class_column");
    const auto column = input.cells.find_column(problem.class_column);
    if (!column) input.toml.refuse_at(node, "the table has no column ", quote(problem.class_column));
    const auto* errors = input.toml.find("errors");
    const bool may_err = errors == nullptr || lowercase(input.toml.text(*errors, "errors")) != "none";
    for (Index row = 0; row < input.cells.rows(); ++row) {
      const std::string_view cell = trim_typed(input.cells.text(row, *column));
      const std::string& name = input.cells.names[row];
      if ((is_unfilled(cell) && !classes.find(cell)) || !problem.table.alternatives().find(name)) continue;
      const std::string origin = input.cells.place(row);
      ClassAssignment example = at_place(concat(origin, ": column ", quote(problem.class_column)),
                                         [&] { return example_in(cell, name, classes); });
      std::string text =
          concat(name, " in ", example.worst, example.worst == example.best ? "" : ".." + example.best);
      problem.labelled.add(
          {.text = std::move(text), .claims = {std::move(example)}, .origin = origin, .may_err = may_err});
    }
  }
};

}  // namespace rankwise::detail
