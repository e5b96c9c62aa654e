#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <locale>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/criteria_tree.hpp"
#include "rankwise/detail/core/statement_syntax.hpp"

namespace rankwise::limits {

inline constexpr Index nested_parentheses = 32;
inline constexpr Index weight_expression_bytes = 100'000;

}  // namespace rankwise::limits

/// Arithmetic on weights and numbers, reduced to a linear relation.
namespace rankwise::detail::syntax {

/// constant + the sum of factor × w(criterion). No factor is 0. Negative keys are interactions: see
/// pair_key().
struct LinearForm {
  double constant = 0;
  std::map<Index, double> factors = {};

  bool is_number() const { return factors.empty(); }
  bool operator==(const LinearForm&) const = default;

  void add(const LinearForm& other, double times) {
    constant += times * other.constant;
    for (const auto& [criterion, factor] : other.factors) {
      if ((factors[criterion] += times * factor) == 0) factors.erase(criterion);
    }
  }

  LinearForm times(const LinearForm& other) const {
    if (!is_number() && !other.is_number()) refuse("it is not linear in the weights");
    LinearForm product;
    product.add(is_number() ? other : *this, is_number() ? constant : other.constant);
    return product;
  }

  /// Whether its sign is `sign` (or 0) whatever the weights, which are never negative.
  bool keeps_sign(double sign) const {
    return constant * sign >= 0 && std::ranges::all_of(factors, [&](const auto& term) {
             return term.first >= 0 && term.second * sign > 0;
           });
  }
};

/// A denominator is never negative, so w(a) / w(b) >= 2 can be multiplied out.
struct Fraction {
  LinearForm numerator = {};
  LinearForm denominator = {1};

  bool is_number() const { return numerator.is_number() && denominator.is_number(); }
  bool is_one_weight() const {
    return denominator == LinearForm{1} && numerator.constant == 0 && numerator.factors.size() == 1 &&
           numerator.factors.begin()->second == 1;
  }

  void add(const Fraction& other, double sign) {
    if (denominator == other.denominator) return numerator.add(other.numerator, sign);
    numerator = numerator.times(other.denominator);
    numerator.add(other.numerator.times(denominator), sign);
    denominator = denominator.times(other.denominator);
  }

  void multiply(const Fraction& other) {
    numerator = numerator.times(other.numerator);
    denominator = denominator.times(other.denominator);
  }

  void divide(const Fraction& other) {
    const LinearForm& divisor = other.numerator;
    if (divisor == LinearForm{}) refuse("it divides by zero");
    const double sign = divisor.keeps_sign(1) ? 1 : -1;
    if (!divisor.keeps_sign(sign)) refuse("it is not linear, since a divisor could have either sign");
    if (divisor.is_number()) return multiply({other.denominator.times({1 / divisor.constant})});
    multiply({other.denominator.times({sign}), divisor.times({sign})});
  }
};

inline constexpr Index most_weights = limits::criteria + limits::groups;

inline Index pair_key(Index one, Index other) {
  return -1 - std::min(one, other) * most_weights - std::max(one, other);
}

inline bool take_weight_opening(std::string_view& text) { return take_opening(text, {"w", "weight"}); }
inline bool take_interaction_opening(std::string_view& text) {
  return take_opening(text, {"i", "interaction"});
}

/// Whether a "w(" or "i(" stands in the text, other than at the end of a word, as in "Arrow (red)".
inline bool mentions_weight(std::string_view text) {
  for (bool in_word = false; !text.empty(); text.remove_prefix(1)) {
    if (!in_word && (take_weight_opening(text) || take_interaction_opening(text))) return true;
    in_word = (text.front() >= 'a' && text.front() <= 'z') || (text.front() >= 'A' && text.front() <= 'Z');
  }
  return false;
}

/// The length of the number without a sign that the text starts with, such as 1.5e-3.
inline std::size_t length_of_number(std::string_view text) {
  std::string_view rest = text;
  take_digits(rest);
  if (take(rest, ".")) take_digits(rest);
  std::string_view exponent = rest;
  if (take(exponent, "e") || take(exponent, "E")) {
    if (!take(exponent, "+")) take(exponent, "-");
    if (!take_digits(exponent).empty()) rest = exponent;
  }
  return text.size() - rest.size();
}

/// Whatever the host's locale. Nothing if the number is too large, or so small that it would pass for 0.
inline std::optional<double> value_of(const std::string& number) {
  std::istringstream in{number};
  in.imbue(std::locale::classic());
  double value = 0;
  if (!(in >> value)) return std::nullopt;
  const bool is_typed_zero = number.find_first_of("123456789") >= number.find_first_of("eE");
  return value == 0 && !is_typed_zero ? std::nullopt : std::optional{value};
}

/// Reads one side of a relation between weights:
///
///     sum     = product { (+ | -) product }
///     product = signed { (* | /) signed | atom that is not a number }
///     signed  = [+ | -] atom
///     atom    = number [%] | w(name) | i(name, name) | (sum)
class ExpressionReader {
 public:
  ExpressionReader(std::string_view text, const Names& criteria) : rest_{text}, criteria_{criteria} {
    limits::require(std::ssize(text), limits::weight_expression_bytes, "bytes in a sum of weights");
  }

  Fraction read() {
    Fraction value = sum();
    if (!rest_.empty()) expected("+, -, * or /");
    return value;
  }

 private:
  Fraction sum() {
    Fraction value = product();
    for (double sign = take_plus_or_minus(); sign != 0; sign = take_plus_or_minus())
      value.add(product(), sign);
    return value;
  }

  Fraction product() {
    Fraction value = signed_atom();
    for (;;) {
      if (accept("/")) {
        value.divide(signed_atom());
      } else if (accept("*") || accept("×") || accept("·")) {
        value.multiply(signed_atom());
      } else if (std::string_view ahead = rest_;
                 take(ahead, "(") || take_weight_opening(ahead) || take_interaction_opening(ahead)) {
        value.multiply(atom());
      } else {
        return value;
      }
    }
  }

  Fraction signed_atom() {
    const bool is_negative = take_plus_or_minus() < 0;
    Fraction value = atom();
    if (is_negative) value.multiply({{-1}});
    return value;
  }

  Fraction atom() {
    if (accept("(")) {
      limits::require(++depth_, limits::nested_parentheses, "nested parentheses");
      Fraction value = sum();
      if (!accept(")")) expected("')'");
      --depth_;
      return value;
    }
    if (take_weight_opening(rest_)) return {{0, {{criterion(")"), 1.0}}}};
    if (take_interaction_opening(rest_)) {
      const Index one = criterion(",");
      return {{0, {{pair_key(one, criterion(")")), 1.0}}}};
    }
    const double value = number();
    return {{accept("%") ? value / 100 : value}};
  }

  /// The name after "w(". It may hold parentheses of its own, as in w(time (min)).
  Index criterion(std::string_view closing) {
    take_blanks(rest_);
    auto name = take_quoted(rest_);
    if (!name) {
      std::size_t end = 0;
      for (int open = 0; end < rest_.size() && (open > 0 || rest_[end] != closing.front()); ++end) {
        open += rest_[end] == '(' ? 1 : rest_[end] == ')' ? -1 : 0;
      }
      name = trim_typed(rest_.substr(0, end));
      rest_.remove_prefix(end);
    }
    if (!accept(closing)) expected(quote(closing) + " after " + quote(*name));
    return index_of_name(criteria_, *name);
  }

  double number() {
    constexpr Index longest_number = 100;  // Or each 1 of 1+1+1... would copy all that follow it.
    std::string_view ahead = rest_.substr(0, 2 * longest_number);
    std::string digits{ahead.substr(0, ahead.find_first_not_of("0123456789.,eE+-"))};
    const std::string_view whole = take_digits(ahead);
    if (whole.empty() && !ahead.starts_with('.')) expected("a number or a weight such as w(name)");
    if (take(ahead, ",")) {
      if (whole.front() != '0' && take_digits(ahead).size() == 3) {
        refuse("the comma in ", quote(digits), " may mark decimals or thousands; use a point, or no mark");
      }
      digits[whole.size()] = '.';
    }
    digits.resize(length_of_number(digits));
    const std::optional<double> value = std::ssize(digits) > longest_number ? std::nullopt : value_of(digits);
    if (!value) expected("a number of ordinary size");
    rest_.remove_prefix(digits.size());
    return *value;
  }

  double take_plus_or_minus() { return accept("+") ? 1 : take_any(rest_, minus_signs).empty() ? 0 : -1; }

  bool accept(std::string_view symbol) {
    take_blanks(rest_);
    return take(rest_, symbol);
  }

  [[noreturn]] void expected(std::string_view what) const {
    refuse("expected ", what, rest_.empty() ? "" : " at " + quote(rest_));
  }

  std::string_view rest_;
  const Names& criteria_;
  Index depth_ = 0;
};

/// `greater` against `lesser`, with the weights moved to the left and the numbers to the right.
inline Claim weight_relation(Fraction greater, Sense sense, const Fraction& lesser, const Names& criteria) {
  greater.add(lesser, -1);
  const LinearForm& difference = greater.numerator;
  WeightRelation relation{{}, sense, 0 - difference.constant};
  List<InteractionTerm> interactions;
  bool is_finite = std::isfinite(relation.number);
  for (const auto& [criterion, factor] : difference.factors) {
    if (const Index pair = -1 - criterion; pair >= 0) {
      interactions.push_back({factor, criteria[pair / most_weights], criteria[pair % most_weights]});
    } else {
      relation.terms.push_back({factor, criteria[criterion]});
    }
    is_finite = is_finite && std::isfinite(factor);
  }
  if (!is_finite) refuse("its numbers are too large");
  if (!interactions.empty()) return InteractionRelation{std::move(interactions), std::move(relation)};
  if (relation.terms.empty()) refuse("no weight is left once its two sides are subtracted");
  return relation;
}

}  // namespace rankwise::detail::syntax
