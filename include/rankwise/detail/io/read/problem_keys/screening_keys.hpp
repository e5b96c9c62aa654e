#pragma once

#include <algorithm>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

#include "rankwise/core/requirements.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"

namespace rankwise::detail {

/// Which rows take part, and what gaps mean.
class ScreeningKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"require", "missing", "excluded"}; }

  void describe_table(const TomlDocument& toml, io::TableSpec& spec) const override {
    // A row that is knocked out may have gaps. Any that are left are refused when the table is made.
    spec.allows_gaps = spec.allows_gaps || toml.find("missing") != nullptr || toml.find("require") != nullptr;
    if (const auto* node = toml.find("require")) {
      const Labels texts = toml.texts(*node, "require");
      spec.required = at_place(toml.origin(*node), [&] { return required_columns(texts); });
    }
  }

  void prepare(const TomlDocument& toml, io::TableCells& cells, io::ProblemFile& /*problem*/) const override {
    if (const auto* node = toml.find("missing")) {
      const Labels words = missing_words();
      cells.options.missing = static_cast<Missing>(
          std::ranges::find(words, toml.choice(*node, "missing", words)) - words.begin());
    }
    if (const auto* node = toml.find("excluded")) read_record(toml, *node, cells);
    if (const auto* node = toml.find("require")) {
      const Labels texts = toml.texts(*node, "require");
      at_place(toml.origin(*node), [&] { apply(texts, cells); });
    }
  }

  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    if (const auto& missing = problem.table.options().missing)
      out << "missing = " << toml_string(missing_words()[static_cast<int>(*missing)]) << '\n';
  }

  void write_sections(std::ostream& out, const io::ProblemFile& problem) const override {
    if (!problem.table.excluded().empty()) out << "\n[excluded]\n";
    for (const auto& [name, reason] : problem.table.excluded())
      out << toml_key(name) << " = " << toml_string(reason) << '\n';
  }

 private:
  /// In the order of Missing.
  static Labels missing_words() { return {"unknown", "worst", "exclude"}; }

  /// It only records. If it also took rows out, a mistyped name would leave one in without a word.
  static void read_record(const TomlDocument& toml, const toml::node& section, io::TableCells& cells) {
    for (const auto& [name, node] : toml.entries(section, "excluded")) {
      if (std::ranges::count(cells.names, name) > 0) {
        toml.refuse_at(*node, "[excluded] records rows that are no longer in the table, but ", quote(name),
                       " is; take its row out, or knock it out with 'require'");
      }
      cells.options.excluded.push_back({name, toml.text(*node, name)});
    }
  }

  static List<Fact> facts_for(const Labels& requirements, const io::TableCells& cells) {
    List<Fact> facts;
    List<Index> taken = cells.grid_columns;
    const Labels names = required_columns(requirements);
    for (Index i = 0; i < names.count(); ++i) {
      const std::optional<Index> column = cells.find_column(names[i]);
      if (!column || std::ranges::count(taken, *column) > 0) continue;
      taken.push_back(*column);
      Fact fact{names[i], {}};
      for (Index row = 0; row < cells.rows(); ++row) fact.cells.emplace_back(cells.text(row, *column));
      try {
        const Vector numbers = cells.numbers(*column);
        for (Index row = 0; row < cells.rows(); ++row) fact.numbers.push_back(numbers[row]);
      } catch (const InputError&) {
        fact.numbers.clear();  // It is a column of text.
      }
      facts.push_back(std::move(fact));
    }
    return facts;
  }

  static void apply(const Labels& requirements, io::TableCells& cells) {
    List<Exclusion> failed =
        knock_out(requirements, cells.criteria, cells.names, cells.values, cells.uncertain,
                  facts_for(requirements, cells), cells.options.missing == Missing::exclude);
    const Names distinct{"alternative", cells.names};
    List<bool> is_out(cells.rows(), false);
    for (Exclusion& row : failed) {
      is_out[distinct.index_of(row.alternative)] = true;
      cells.options.excluded.push_back(std::move(row));
    }
    List<Index> kept = indices(cells.rows());
    std::erase_if(kept, [&](Index row) { return is_out[row]; });
    cells.keep_rows(kept);
  }
};

}  // namespace rankwise::detail
