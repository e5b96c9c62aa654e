#pragma once

#include <ostream>
#include <string>
#include <utility>

#include "rankwise/detail/io/read/problem_keys/statement_keys.hpp"

namespace rankwise::detail {

/// A panel: each member's own statements. It comes after the key `errors`, which applies to them too.
class PeopleKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"people"}; }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    const TomlDocument& toml = input.toml;
    const toml::node* section = toml.find("people");
    if (section == nullptr) return;
    if (toml.find("choices") != nullptr)
      toml.refuse_at(*section, "[people] and 'choices' both say who the people are; keep one of them");
    for (const auto& [name, list] : toml.entries(*section, "people")) {
      if (name.empty()) toml.refuse_at(*list, "a member of [people] needs a name");
      if (name == "statements")
        toml.refuse_at(*list, "'statements' stands below [people] and so counts as a member; move it above");
      Statements said = read_statement_list(toml, *list, name, problem.table);
      problem.people.push_back(
          {name, problem.estimates_errors ? said.with_errors_estimated() : std::move(said)});
    }
    if (problem.people.empty())
      toml.refuse_at(
          *section, "[people] has no member; add a line such as finance = [\"w(a) > w(b)\"], or take it out");
  }

  void write_sections(std::ostream& out, const io::ProblemFile& problem) const override {
    if (!problem.people.empty()) out << "\n[people]\n";
    for (const Person& person : problem.people) {
      Labels texts;
      for (const Statement& said : person.statements) {
        const bool lacks_mark = said.certain && !lowercase(trim_typed(said.text)).starts_with("certain:");
        texts.push_back((lacks_mark ? "certain: " : "") + said.text);
      }
      out << toml_key(person.name) << " = " << toml_list(texts) << '\n';
    }
  }
};

}  // namespace rankwise::detail
