#pragma once

#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// One row of a Table.
struct Alternative {
  std::string name;
  List<double> values;
};

/// Cells that are not one number, by alternative and criterion.
using UncertainCells = std::map<std::pair<Index, Index>, UncertainValue>;

/// Alternatives (rows) scored on criteria (columns), in the user's units.
///
///     const Table cars{{minimize("price"), maximize("reach")}, {{"Alba", {31, 420}}, {"Brio", {27, 310}}}};
///
/// A Table is always valid: names are distinct, and values are finite and within their declared ranges.
class Table {
 public:
  Table(List<Criterion> criteria, const List<Alternative>& rows) : criteria_{std::move(criteria)} {
    Labels names;
    values_.resize(rows.count(), criteria_.count());
    for (Index a = 0; a < rows.count(); ++a) {
      if (rows[a].values.count() != criteria_.count()) {
        detail::refuse("alternative ", detail::quote(rows[a].name), " has ", rows[a].values.count(),
                       " values for ", criteria_.count(), " criteria");
      }
      names.push_back(rows[a].name);
      for (Index j = 0; j < criteria_.count(); ++j) values_(a, j) = rows[a].values[j];
    }
    validate(std::move(names));
  }

  /// The entries of `values` under `uncertain` cells are not read.
  Table(List<Criterion> criteria, Labels alternatives, Matrix values, UncertainCells uncertain = {})
      : criteria_{std::move(criteria)}, values_{std::move(values)}, uncertain_{std::move(uncertain)} {
    validate(std::move(alternatives));
  }

  const Names& alternatives() const { return alternatives_; }
  const Names& criterion_names() const { return criterion_names_; }
  const List<Criterion>& criteria() const { return criteria_; }
  /// An uncertain cell's entry is its mean.
  const Matrix& values() const { return values_; }
  const UncertainCells& uncertain_cells() const { return uncertain_; }
  /// Null for a cell that is one number.
  const UncertainValue* uncertain(Index alternative, Index criterion) const {
    const auto found = uncertain_.find({alternative, criterion});
    return found == uncertain_.end() ? nullptr : &found->second;
  }
  /// Whether any cell is redrawn for each sample. Lotteries are not.
  bool has_distributions() const {
    return std::ranges::any_of(uncertain_, [](const auto& cell) { return cell.second.is_redrawn(); });
  }
  /// How many joint draws the user gave, if any.
  Index joint_draws() const { return joint_draws_; }
  Index rows() const { return values_.rows(); }
  Index columns() const { return values_.cols(); }

  /// The declared range of a criterion, or else the observed one.
  Interval range(Index criterion) const {
    const auto declared = criteria_[criterion].declared_range();
    return declared ? *declared : observed_range(criterion);
  }

  /// From a criterion's least value to its greatest, with the spans of its uncertain cells.
  Interval observed_range(Index criterion) const {
    Interval seen{infinity, -infinity};
    for (Index a = 0; a < rows(); ++a) {
      const double value = values_(a, criterion);
      const UncertainValue* cell = uncertain(a, criterion);
      const Interval span = cell != nullptr ? cell->span() : Interval{value, value};
      seen = {std::min({seen.low, span.low, value}), std::max({seen.high, span.high, value})};
    }
    return seen;
  }

  /// The criteria on which all alternatives are equal, and which so tell them nothing apart.
  Labels uninformative_criteria() const {
    Labels constant;
    for (Index j = 0; j < columns(); ++j) {
      if (const Interval seen = observed_range(j); seen.low == seen.high)
        constant.push_back(criteria_[j].name);
    }
    return constant;
  }

 private:
  void validate(Labels alternatives) {
    if (criteria_.empty()) detail::refuse("the table has no criteria");
    if (alternatives.empty()) detail::refuse("the table has no alternatives");
    if (rows() != alternatives.count() || columns() != criteria_.count()) {
      detail::refuse("the values are ", rows(), " by ", columns(), ", but there are ", alternatives.count(),
                     " alternatives and ", criteria_.count(), " criteria");
    }
    limits::require(rows(), limits::alternatives, "alternatives");
    limits::require(columns(), limits::criteria, "criteria");
    alternatives_ = Names{"alternative", std::move(alternatives)};
    Labels names;
    for (const Criterion& criterion : criteria_) names.push_back(criterion.name);
    criterion_names_ = Names{"criterion", std::move(names)};
    for (const auto& [place, cell] : uncertain_) take_mean(place.first, place.second, cell);
    for (Index j = 0; j < columns(); ++j) {
      validate_column(j);
      if (criteria_[j].scale.ordinal && criteria_[j].scale.levels.empty()) turn_into_levels(j);
    }
  }

  [[noreturn]] void refuse_cell(Index a, Index j, const std::string& cause) const {
    detail::refuse("alternative ", detail::quote(alternatives_[a]), ", criterion ",
                   detail::quote(criteria_[j].name), ": ", cause);
  }

  void take_mean(Index a, Index j, const UncertainValue& cell) {
    if (a < 0 || a >= rows() || j < 0 || j >= columns())
      detail::refuse("the table has no cell (", a, ", ", j, ")");
    const Criterion& criterion = criteria_[j];
    if (const auto fault = fault_of(criterion, cell)) refuse_cell(a, j, *fault);
    if (cell.family() == UncertainValue::Family::draws) {
      if (joint_draws_ == 0) joint_draws_ = cell.numbers().count();
      if (joint_draws_ != cell.numbers().count())
        refuse_cell(a, j, detail::concat("it has ", cell.text(), ", but another cell has ", joint_draws_));
    }
    values_(a, j) = cell.mean();
  }

  /// The distinct numbers of an ordinal column become its levels.
  void turn_into_levels(Index j) {
    Criterion& criterion = criteria_[j];
    const double sign = criterion.direction == Direction::maximize ? 1 : -1;
    std::map<double, double> positions;
    for (Index a = 0; a < rows(); ++a) positions[sign * values_(a, j)] = 0;
    criterion.scale.ordinal = positions.size() > 1;
    if (!criterion.scale.ordinal) return;
    for (auto& [value, position] : positions) {
      position = static_cast<double>(criterion.scale.levels.count());
      criterion.scale.levels.push_back(detail::concat(sign * value));
    }
    for (Index a = 0; a < rows(); ++a) values_(a, j) = positions[sign * values_(a, j)];
    criterion.direction = Direction::maximize;
  }

  void validate_column(Index j) const {
    const Criterion& criterion = criteria_[j];
    criterion.validate();
    for (Index a = 0; a < rows(); ++a) {
      if (const auto fault = criterion.fault_of(values_(a, j))) refuse_cell(a, j, *fault);
    }
    if (const Interval ends = range(j); !std::isfinite(ends.high - ends.low)) {
      detail::refuse("criterion ", detail::quote(criterion.name),
                     ": its values are too far apart to subtract");
    }
  }

  List<Criterion> criteria_;
  Matrix values_;
  UncertainCells uncertain_;
  Index joint_draws_ = 0;
  Names alternatives_;
  Names criterion_names_;
};

}  // namespace rankwise
