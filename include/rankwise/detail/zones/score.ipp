#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/zones/decimal.hpp"
#include "rankwise/detail/zones/inputs.hpp"
#include "rankwise/zones/records.hpp"
#include "rankwise/zones/score.hpp"

namespace rankwise::detail::zoning {

template <class Test>
ZoneScore share_passing(const RecordColumn& column, std::string name, const Test& is_good) {
  require_varied(column);
  ZoneScore score{std::move(name), column.values, Direction::maximize, true, {column.name}};
  for (double& value : score.values) value = is_good(value) ? 1 : 0;
  const auto good = std::ranges::count(score.values, 1.0);
  if (good == 0 || good == score.values.count()) {
    refuse("column ", quote(column.name), ": ", good == 0 ? "no" : "every", " record is good (", score.name,
           ")");
  }
  return score;
}

}  // namespace rankwise::detail::zoning

namespace rankwise {

RANKWISE_INLINE ZoneScore probability_that(const RecordColumn& column, std::string name,
                                           const std::function<bool(double)>& is_good) {
  return detail::zoning::share_passing(column, std::move(name), is_good);
}

RANKWISE_INLINE double Aspiration::shortfall(double value) const {
  return direction == Direction::maximize ? level - value : value - level;
}

RANKWISE_INLINE std::string Aspiration::text() const {
  return detail::concat(column, direction == Direction::maximize ? " >= " : " <= ", level);
}

RANKWISE_INLINE Aspiration aspire_at_least(std::string column, double level) {
  return {std::move(column), Direction::maximize, level};
}

RANKWISE_INLINE Aspiration aspire_at_most(std::string column, double level) {
  return {std::move(column), Direction::minimize, level};
}

RANKWISE_INLINE ZoneScore class_probability(const Records& records, std::string_view target,
                                            std::string_view good) {
  const RecordColumn& column = records.column(target);
  const auto refuse_good = [&](const std::string& hint) {
    detail::refuse("column ", detail::quote(column.name), ": no record is ", detail::quote(good), hint);
  };
  std::string_view text = detail::trim(good);
  if (column.is_categorical()) {
    detail::zoning::require_varied(column);
    const auto level = Names{"level", column.levels}.find(text);
    if (!level) refuse_good(detail::suggestion(text, column.levels));
    return detail::zoning::share_passing(column,
                                         detail::concat(column.name, " = ", column.levels[level.value_or(0)]),
                                         [&](double value) { return static_cast<Index>(value) == level; });
  }
  const std::string_view sign = text.substr(0, text.find_first_not_of("<>="));
  text = detail::trim(text.substr(sign.size()));
  const std::optional<double> typed = detail::zoning::decimal_in(text);
  const double number = typed.value_or(0);
  if (!typed || (sign.size() > 1 && sign != "<=" && sign != ">=")) {
    refuse_good("; the column holds numbers, so give one, or a comparison such as '>=0.5'");
  }
  const bool below = sign.starts_with('<');
  const bool above = sign.starts_with('>');
  const bool equal = sign.empty() || sign.ends_with('=');
  return detail::zoning::share_passing(
      column, detail::concat(column.name, ' ', sign.empty() ? "=" : sign, ' ', number), [&](double y) {
        return y < number ? below : y > number ? above : equal;
      });
}

RANKWISE_INLINE ZoneScore mean_of(const Records& records, std::string_view target, Direction direction) {
  const RecordColumn& column = records.numeric_column(target);
  detail::zoning::require_varied(column);
  return {"mean of " + column.name, column.values, direction, false, {column.name}};
}

RANKWISE_INLINE ZoneScore taguchi_loss(const Records& records, std::string_view target, double nominal,
                                       double k) {
  if (!std::isfinite(nominal)) detail::refuse("the nominal value must be finite, not ", nominal);
  if (!(k > 0 && std::isfinite(k))) detail::refuse("the loss coefficient must be positive, not ", k);
  ZoneScore score = mean_of(records, target, Direction::minimize);
  score.name = "expected loss of " + score.outcomes[0];
  for (double& z : score.values) z = k * (z - nominal) * (z - nominal);
  return score;
}

RANKWISE_INLINE ZoneScore total_cost(const Records& records, std::string_view operating_cost,
                                     ZoneScore quality) {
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
