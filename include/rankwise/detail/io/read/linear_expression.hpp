#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"

namespace rankwise::detail {

/// Reads a weighted sum of names, such as "COST + 200 * (U - V) / 3".
class LinearExpression {
 public:
  /// The factor of each name. That of the empty name is the constant.
  using Terms = std::map<std::string, double>;

  /// Throws if the text is anything else.
  static Terms parse(std::string_view text) {
    LinearExpression parser{text};
    Terms terms = parser.sum(0);
    if (!trim(parser.rest_).empty()) parser.refuse_rest();
    for (const auto& term : terms) {
      if (!std::isfinite(term.second)) refuse("its expression has a factor that is not finite");
    }
    return terms;
  }

 private:
  static constexpr int deepest_nesting = 32;

  explicit LinearExpression(std::string_view text) : rest_{text} {}

  [[noreturn]] void refuse_rest() const { refuse("its expression is not a weighted sum, at ", quote(rest_)); }

  bool next_is(std::string_view sign) { return take(rest_ = trim(rest_), sign); }

  static std::optional<double> constant(const Terms& terms) {
    return terms.size() == 1 && terms.contains("") ? std::optional{terms.at("")} : std::nullopt;
  }

  static Terms scaled(Terms terms, double by) {
    for (auto& term : terms) term.second *= by;
    return terms;
  }

  Terms sum(int depth) {
    Terms terms = product(depth);
    for (rest_ = trim(rest_); rest_.starts_with('+') || rest_.starts_with('-'); rest_ = trim(rest_)) {
      for (const auto& [name, weight] : product(depth)) terms[name] += weight;
    }
    return terms;
  }

  Terms product(int depth) {
    Terms terms = factor(depth);
    for (;;) {
      const bool divides = next_is("/");
      if (!divides && !next_is("*")) return terms;
      const Terms other = factor(depth);
      if (const auto by = constant(other)) {
        terms = scaled(terms, divides ? 1 / *by : *by);
      } else if (const auto own = constant(terms); own && !divides) {
        terms = scaled(other, *own);
      } else {
        refuse("its expression is not a weighted sum: it multiplies or divides by a node");
      }
    }
  }

  Terms factor(int depth) {
    if (depth > deepest_nesting) refuse_rest();
    if (next_is("+")) return factor(depth + 1);
    if (next_is("-")) return scaled(factor(depth + 1), -1);
    if (next_is("(")) {
      Terms inner = sum(depth + 1);
      if (!next_is(")")) refuse_rest();
      return inner;
    }
    std::size_t end = 0;
    while (end < rest_.size() &&
           (is_letter(rest_[end]) || rest_[end] == '_' || (end > 0 && is_digit(rest_[end]))))
      ++end;
    Terms terms{{std::string{rest_.substr(0, end)}, 1}};
    if (end == 0)
      end = static_cast<std::size_t>(
          fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), terms[""]).ptr - rest_.data());
    if (end == 0 || trim(rest_.substr(end)).starts_with('(')) refuse_rest();
    rest_.remove_prefix(end);
    return terms;
  }

  std::string_view rest_;
};

}  // namespace rankwise::detail
