#pragma once

#include <algorithm>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/toml_screen.hpp"
#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/io/problem_file.hpp"

namespace rankwise::detail::problem_text {

/// Any text as a TOML string on one line.
inline std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);  // Or running out of memory would only cut the text short.
  out << toml::toml_formatter{toml::value<std::string>{text}, toml::format_flags::allow_unicode_strings};
  return out.str();
}

inline std::string toml_key(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, is_bare_key_letter) ? std::string{name}
                                                                        : toml_string(name);
}

inline std::string toml_list(Labels texts) {
  for (std::string& text : texts) text = toml_string(text);
  return concat('[', join(texts, ", "), ']');
}

/// Always a float, since TOML's integers end at 64 bits.
inline std::string toml_list(const List<double>& numbers) {
  Labels texts;
  for (const double number : numbers) {
    texts.push_back(concat(number));
    if (texts.back().find_first_of(".e") == std::string::npos) texts.back() += ".0";
  }
  return concat('[', join(texts, ", "), ']');
}

inline std::string criterion_line(const Criterion& criterion) {
  const ScaleOptions& scale = criterion.scale;
  const std::string direction = toml_string(io::direction_word(criterion));
  Labels keys{scale.levels.empty() ? "direction = " + direction : "levels = " + toml_list(scale.levels)};
  if (scale.range) keys.push_back("range = " + toml_list(List<double>{scale.range->low, scale.range->high}));
  if (scale.segments) keys.push_back(concat("segments = ", *scale.segments));
  if (!scale.breakpoints.empty()) keys.push_back("breakpoints = " + toml_list(scale.breakpoints));
  if (scale.shape != Shape::any)
    keys.push_back(concat("shape = ", toml_string(scale.shape == Shape::concave ? "concave" : "convex")));
  if (scale.ordinal) keys.emplace_back("ordinal = true");
  const bool is_plain = keys.count() == 1 && scale.levels.empty();
  return concat(toml_key(criterion.name), " = ", is_plain ? direction : concat("{ ", join(keys, ", "), " }"),
                '\n');
}

inline void write_settings(std::ostream& out, const io::ProblemFile& problem) {
  out << "model = " << toml_string(problem.model) << '\n';
  if (problem.model == "piecewise") out << concat("segments = ", problem.segments, '\n');
  if (problem.prior) out << "prior = " << toml_string(*problem.prior) << '\n';
  if (problem.strictly_monotone) out << "strictly_monotone = true\n";
  if (problem.min_margin > 0) out << concat("min_margin = ", problem.min_margin, '\n');
  if (problem.indifference > 0) out << concat("indifference = ", problem.indifference, '\n');
  out << "statements = [\n";
  for (const Statement& said : problem.statements) {
    const bool lacks_mark = said.certain && !lowercase(trim_typed(said.text)).starts_with("certain:");
    out << "  " << toml_string((lacks_mark ? "certain: " : "") + said.text) << ",\n";
  }
  out << "]\n\n[criteria]\n";
  for (const Criterion& criterion : problem.table.criteria()) out << criterion_line(criterion);
}

}  // namespace rankwise::detail::problem_text
