#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/detail/io/read/problem_keys/key_family.hpp"
#include "rankwise/io/choices_file.hpp"

namespace rankwise::detail {

/// The file of tasks in which people picked an option.
class ChoiceKeys final : public KeyFamily {
 public:
  Labels keys() const override { return {"choices"}; }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    if (input.toml.find("choices") == nullptr) return;
    const auto [path, bytes] = input.files.open(input.toml, "choices");
    problem.choices_spec = {.decimal_mark = input.spec.decimal_mark, .ignore = input.spec.ignore};
    problem.choices = io::parse_choices(bytes, problem.table, problem.choices_spec, path.string()).choices;
    problem.choices_path = path;
  }

  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    if (!problem.choices) return;
    if (problem.choices_path.empty()) refuse("choices that are in no file cannot be saved with a problem");
    out << "choices = " << toml_string(std::filesystem::absolute(problem.choices_path).string()) << '\n';
  }
};

}  // namespace rankwise::detail
