#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <utility>

#include "rankwise/core/ahp.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"

namespace rankwise::detail {

/// Whether typed statements may err, and matrices of ratios, which nearly always do.
class ErrorKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"errors", "ahp"}; }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    const TomlDocument& toml = input.toml;
    if (const toml::node* matrices = toml.find("ahp")) {
      problem.estimates_errors = true;
      for (const toml::node* each :
           matrices->is_array() ? toml.items(*matrices, "ahp") : List<const toml::node*>{matrices})
        read_matrix(toml, *each, problem);
    }
    if (const toml::node* node = toml.find("errors"))
      problem.estimates_errors = toml.choice(*node, "errors", {"none", "estimated"}) == "estimated";
  }

  /// A matrix is written back as the statements that it made.
  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    if (problem.estimates_errors) out << "errors = \"estimated\"\n";
  }

 private:
  /// A number, or text such as "1/3".
  static double read_ratio(const TomlDocument& toml, const toml::node& cell) {
    if (!cell.is_string()) return toml.number(cell, "matrix");
    const std::string text = toml.text(cell, "matrix");
    const std::size_t slash = std::min(text.find('/'), text.size());
    const auto above = number_format::plain_number(trim_typed(std::string_view{text}.substr(0, slash)));
    const auto below = number_format::plain_number(
        slash < text.size() ? trim_typed(std::string_view{text}.substr(slash + 1)) : "1");
    if (!above || !below)
      toml.refuse_at(cell, quote(text), " is not a ratio; write a number, or one such as \"1/3\"");
    return *above / *below;
  }

  static void read_matrix(const TomlDocument& toml, const toml::node& node, io::ProblemFile& problem) {
    const Names& known = problem.table.tree().names();
    Labels names;
    const toml::node* matrix = nullptr;
    for (const TomlDocument::Entry& entry : toml.entries(node, "ahp")) {
      const toml::node& value = *entry.second;
      if (entry.first == "matrix") {
        matrix = &value;
      } else if (entry.first == "criteria") {
        for (const std::string& name : toml.texts(value, "criteria"))
          names.push_back(known[at_place(toml.origin(value), [&] { return known.index_of(name); })]);
      } else {
        toml.refuse_at(value, "[ahp] has no key ", quote(entry.first), "; it takes 'criteria' and 'matrix'");
      }
    }
    if (matrix == nullptr || names.empty())
      toml.refuse_at(node, "[ahp] needs 'criteria', a list of names, and 'matrix', a row of ratios for each");
    List<List<double>> rows;
    for (const toml::node* row : toml.items(*matrix, "matrix")) {
      rows.emplace_back();
      for (const toml::node* cell : toml.items(*row, "matrix"))
        rows.back().push_back(read_ratio(toml, *cell));
    }
    const std::string origin = toml.origin(*matrix);
    for (Statement statement : at_place(origin, [&] { return RatioMatrix{names, rows}.statements(); })) {
      statement.origin = origin;
      statement.may_err = false;  // The file's `errors` decides.
      problem.statements.add(std::move(statement));
    }
  }
};

}  // namespace rankwise::detail
