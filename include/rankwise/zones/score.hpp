#pragma once

#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise {

/// What makes a zone better: the mean, over its records, of a number for each. Make one with the functions
/// below, or fill it in for a score of your own.
struct ZoneScore {
  std::string name;                           ///< What reports call it.
  List<double> values;                        ///< One for each record.
  Direction direction = Direction::maximize;  ///< Whether a higher or a lower mean is better.
  /// The values are 1 for a good record and 0 otherwise, so that the mean is the density.
  bool is_share = false;
  /// The columns that it is made from, which are then not inputs.
  Labels outcomes = {};
};

/// A column's mean must be at least `level` if it is maximised, and at most `level` if it is minimised.
struct Aspiration {
  std::string column;                         ///< The name of a numeric column.
  Direction direction = Direction::maximize;  ///< Whether more or less is better.
  double level = 0;                           ///< In the column's units.

  /// How far a value is from the level. It is 0 or less if the value meets it.
  double shortfall(double value) const {
    return direction == Direction::maximize ? level - value : value - level;
  }
  /// "yield >= 90"
  std::string text() const {
    return detail::concat(column, direction == Direction::maximize ? " >= " : " <= ", level);
  }
};

/// A column's mean must be at least `level`.
inline Aspiration aspire_at_least(std::string column, double level) {
  return {std::move(column), Direction::maximize, level};
}

/// A column's mean must be at most `level`.
inline Aspiration aspire_at_most(std::string column, double level) {
  return {std::move(column), Direction::minimize, level};
}

/// The probability of a record whose value passes a test, such as [](double y) { return y > 90; }.
template <class Test>
ZoneScore probability_that(const RecordColumn& column, std::string name, const Test& is_good) {
  detail::zoning::require_varied(column);
  ZoneScore score{std::move(name), column.values, Direction::maximize, true, {column.name}};
  for (double& value : score.values) value = is_good(value) ? 1 : 0;
  const auto good = std::ranges::count(score.values, 1.0);
  if (good == 0 || good == score.values.count()) {
    detail::refuse("column ", detail::quote(column.name), ": ", good == 0 ? "no" : "every",
                   " record is good (", score.name, ")");
  }
  return score;
}

/// The probability of one class. `good` is a level, a number, or a comparison such as ">=90" or "<0.5".
inline ZoneScore class_probability(const Records& records, std::string_view target, std::string_view good) {
  const RecordColumn& column = records.column(target);
  const auto refuse_good = [&](const std::string& hint) {
    detail::refuse("column ", detail::quote(column.name), ": no record is ", detail::quote(good), hint);
  };
  std::string_view text = detail::trim(good);
  if (column.is_categorical()) {
    detail::zoning::require_varied(column);
    const auto level = Names{"level", column.levels}.find(text);
    if (!level) refuse_good(detail::suggestion(text, column.levels));
    return probability_that(column, detail::concat(column.name, " = ", column.levels[level.value_or(0)]),
                            [&](double value) { return static_cast<Index>(value) == level; });
  }
  const std::string_view sign = text.substr(0, text.find_first_not_of("<>="));
  text = detail::trim(text.substr(sign.size()));
  double number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size() ||
      (sign.size() > 1 && sign != "<=" && sign != ">=")) {
    refuse_good("; the column holds numbers, so give one, or a comparison such as '>=0.5'");
  }
  const bool below = sign.starts_with('<');
  const bool above = sign.starts_with('>');
  const bool equal = sign.empty() || sign.ends_with('=');
  return probability_that(column, detail::concat(column.name, ' ', sign.empty() ? "=" : sign, ' ', number),
                          [&](double y) { return y < number   ? below
                                                 : y > number ? above
                                                              : equal; });
}

/// The mean of a numeric column.
inline ZoneScore mean_of(const Records& records, std::string_view target, Direction direction) {
  const RecordColumn& column = records.numeric_column(target);
  detail::zoning::require_varied(column);
  return {"mean of " + column.name, column.values, direction, false, {column.name}};
}

/// The expected k (z − nominal)², which is k (variance + bias²).
inline ZoneScore taguchi_loss(const Records& records, std::string_view target, double nominal, double k = 1) {
  if (!std::isfinite(nominal)) detail::refuse("the nominal value must be finite, not ", nominal);
  if (!(k > 0 && std::isfinite(k))) detail::refuse("the loss coefficient must be positive, not ", k);
  ZoneScore score = mean_of(records, target, Direction::minimize);
  score.name = "expected loss of " + score.outcomes[0];
  for (double& z : score.values) z = k * (z - nominal) * (z - nominal);
  return score;
}

/// A column of operating costs plus a quality cost in the same currency, such as a taguchi_loss().
inline ZoneScore total_cost(const Records& records, std::string_view operating_cost, ZoneScore quality) {
  const RecordColumn& cost = records.numeric_column(operating_cost);
  if (quality.direction != Direction::minimize || quality.values.count() != records.count()) {
    detail::refuse("the ", quality.name, " is not a cost of these records, so it cannot be added to ",
                   detail::quote(cost.name));
  }
  for (Index i = 0; i < records.count(); ++i) quality.values[i] += cost.values[i];
  quality.name = detail::concat("total cost (", cost.name, " + ", quality.name, ")");
  quality.outcomes.push_back(cost.name);
  return quality;
}

}  // namespace rankwise
