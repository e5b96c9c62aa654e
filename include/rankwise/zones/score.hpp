#pragma once

#include <functional>
#include <string>
#include <string_view>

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
  double shortfall(double value) const;
  /// "yield >= 90"
  std::string text() const;
};

/// A column's mean must be at least `level`.
Aspiration aspire_at_least(std::string column, double level);

/// A column's mean must be at most `level`.
Aspiration aspire_at_most(std::string column, double level);

/// The probability of a record whose value passes a test, such as [](double y) { return y > 90; }. Throws if
/// all records pass it, or none does.
ZoneScore probability_that(const RecordColumn& column, std::string name,
                           const std::function<bool(double)>& is_good);

/// The probability of one class. `good` is a level, a number, or a comparison such as ">=90" or "<0.5".
ZoneScore class_probability(const Records& records, std::string_view target, std::string_view good);

/// The mean of a numeric column.
ZoneScore mean_of(const Records& records, std::string_view target, Direction direction);

/// The expected k (z − nominal)², which is k (variance + bias²).
ZoneScore taguchi_loss(const Records& records, std::string_view target, double nominal, double k = 1);

/// A column of operating costs plus a quality cost in the same currency, such as a taguchi_loss().
ZoneScore total_cost(const Records& records, std::string_view operating_cost, ZoneScore quality);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/score.ipp"
#endif
