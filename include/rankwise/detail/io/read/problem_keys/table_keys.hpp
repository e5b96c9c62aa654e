#pragma once

#include "rankwise/detail/io/read/draws_reader.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"

namespace rankwise::detail {

/// How the table's file is read, and the draws that replace some of its cells. A table that rankwise writes
/// needs none of this.
class TableKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"decimal_mark", "ignore", "draws"}; }

  void describe_table(const TomlDocument& toml, io::TableSpec& spec) const override {
    spec.ignore_origin = toml.source();
    if (const auto* node = toml.find("ignore")) {
      spec.ignore = toml.texts(*node, "ignore");
      spec.ignore_origin = toml.origin(*node);
    }
    if (const auto* node = toml.find("decimal_mark"))
      spec.decimal_mark = toml.choice(*node, "decimal_mark", {".", ","}).front();
  }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    if (input.toml.find("draws") == nullptr) return;
    const auto [path, bytes] = input.files.open(input.toml, "draws");
    problem.table = io::with_draws(problem.table, {bytes, path.string()}, {input.spec.decimal_mark});
  }
};

}  // namespace rankwise::detail
