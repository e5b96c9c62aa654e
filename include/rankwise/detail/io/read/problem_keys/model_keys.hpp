#pragma once

#include <ostream>
#include <string_view>

#include "rankwise/detail/io/read/named_models.hpp"
#include "rankwise/detail/io/read/problem_keys/key_family.hpp"

namespace rankwise::detail {

/// The model, and the settings of the methods that run on it.
class ModelKeys final : public KeyFamily {
 public:
  Labels keys() const override {
    return {"model", "segments", "prior", "strictly_monotone", "min_margin", "indifference"};
  }

  /// The thresholds of PROMETHEE, which `--with methods` reads under any model.
  Labels criterion_keys() const override { return {"q", "p", "s"}; }

  void read_criterion_key(const TomlDocument& toml, const std::string& key, const toml::node& value,
                          io::ColumnSpec& column) const override {
    auto& [q, p, s] = column.scale.thresholds;
    (key == "q" ? q : key == "p" ? p : s) = toml.number(value, key);
  }

  void write_criterion(const Criterion& criterion, Labels& entries) const override {
    const auto& [q, p, s] = criterion.scale.thresholds;
    if (q) entries.push_back("q = " + toml_number(*q));
    if (p) entries.push_back("p = " + toml_number(*p));
    if (s) entries.push_back("s = " + toml_number(*s));
  }

  void read(const ProblemInput& input, io::ProblemFile& problem) const override {
    for (const io::ColumnSpec& column : input.spec.criteria)
      at_place(column.origin, [&] { Promethee::validate({column.name, Direction::maximize, column.scale}); });
    const TomlDocument& toml = input.toml;
    if (const auto* node = toml.find("segments"))
      problem.segments = toml.count(*node, "segments", limits::segments);
    if (const auto* node = toml.find("model")) {
      problem.model = toml.choice(*node, "model", model_names(problem));
    } else {
      refuse_segments_without_model(input);
    }
    if (const auto* node = toml.find("prior"))
      problem.prior = toml.choice(*node, "prior", {"uniform", "weights"});
    if (const auto* node = toml.find("strictly_monotone"))
      problem.strictly_monotone = toml.flag(*node, "strictly_monotone");
    if (const auto* node = toml.find("indifference")) {
      problem.indifference = toml.number(*node, "indifference");
      if (problem.indifference < 0 || problem.indifference >= 1)
        toml.refuse_at(*node, "'indifference' must be from 0 to below 1");
    }
    if (const auto* node = toml.find("min_margin")) {
      problem.min_margin = toml.number(*node, "min_margin");
      if (problem.min_margin < 0) toml.refuse_at(*node, "'min_margin' cannot be negative");
    }
  }

  void write(std::ostream& out, const io::ProblemFile& problem) const override {
    out << "model = " << toml_string(problem.model) << '\n';
    if (problem.model == "piecewise") out << concat("segments = ", problem.segments, '\n');
    if (problem.prior) out << "prior = " << toml_string(*problem.prior) << '\n';
    if (problem.strictly_monotone) out << "strictly_monotone = true\n";
    if (problem.min_margin > 0) out << "min_margin = " << toml_number(problem.min_margin) << '\n';
    if (problem.indifference > 0) out << "indifference = " << toml_number(problem.indifference) << '\n';
  }

 private:
  /// The default model would ignore them, and give an answer that the writer did not ask for.
  static void refuse_segments_without_model(const ProblemInput& input) {
    constexpr std::string_view cause =
        ": segments, breakpoints or a shape are given, but no model; add model = \"piecewise\" at the top to "
        "use them, or model = \"linear\" to ignore them";
    if (const auto* node = input.toml.find("segments")) refuse(input.toml.origin(*node), cause);
    for (const io::ColumnSpec& criterion : input.spec.criteria) {
      const ScaleOptions& scale = criterion.scale;
      if (scale.segments || scale.breakpoints.count() > 2 || scale.shape != Shape::any)
        refuse(criterion.origin, cause);
    }
  }
};

}  // namespace rankwise::detail
