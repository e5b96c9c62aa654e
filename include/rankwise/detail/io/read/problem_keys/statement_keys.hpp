#pragma once

#include <ostream>
#include <string>
#include <utility>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"
#include "rankwise/detail/io/read/unicode.hpp"

namespace rankwise::detail {

/// Reads a list of statements about a table, each with its line as its origin.
inline Statements read_statement_list(const TomlDocument& toml, const toml::node& list,
                                      const std::string& key, const Table& table) {
  const List<const toml::node*> items = toml.items(list, key);
  at_place(toml.origin(list), [&] { limits::require(items.count(), limits::statements, "statements"); });
  Statements said;
  for (const toml::node* item : items) {
    const std::string text = toml.text(*item, key);
    const std::string origin = toml.origin(*item);
    Statement statement = at_place(concat(origin, ": statement ", said.count() + 1, " ", quote(text)), [&] {
      const std::string with_rows = respelled(text, table.alternatives().labels());
      return parse_statement(respelled(with_rows, table.tree().names().labels()), table);
    });
    statement.origin = origin;
    said.add(std::move(statement));
  }
  return said;
}

/// What the decision maker has said.
class StatementKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"statements"}; }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    if (const auto* node = input.toml.find("statements"))
      problem.statements = read_statement_list(input.toml, *node, "statements", problem.table);
  }

  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    out << "statements = [\n";
    for (const Statement& said : problem.statements) {
      const bool lacks_mark = said.certain && !lowercase(trim_typed(said.text)).starts_with("certain:");
      out << "  " << toml_string((lacks_mark ? "certain: " : "") + said.text) << ",\n";
    }
    out << "]\n";
  }
};

}  // namespace rankwise::detail
