#pragma once

#include <cmath>
#include <string>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// One row of a Table.
struct Alternative {
  std::string name;
  List<double> values;
};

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

  Table(List<Criterion> criteria, Labels alternatives, Matrix values)
      : criteria_{std::move(criteria)}, values_{std::move(values)} {
    validate(std::move(alternatives));
  }

  const Names& alternatives() const { return alternatives_; }
  const Names& criterion_names() const { return criterion_names_; }
  const List<Criterion>& criteria() const { return criteria_; }
  const Matrix& values() const { return values_; }
  Index rows() const { return values_.rows(); }
  Index columns() const { return values_.cols(); }

  /// The declared range of a criterion, or else the observed one.
  Interval range(Index criterion) const {
    const auto declared = criteria_[criterion].declared_range();
    return declared ? *declared : observed_range(criterion);
  }

  Interval observed_range(Index criterion) const {
    Interval seen{infinity, -infinity};
    for (Index a = 0; a < rows(); ++a) {
      seen = {std::min(seen.low, values_(a, criterion)), std::max(seen.high, values_(a, criterion))};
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
    for (Index j = 0; j < columns(); ++j) validate_column(j);
  }

  void validate_column(Index j) const {
    const Criterion& criterion = criteria_[j];
    criterion.validate();
    for (Index a = 0; a < rows(); ++a) {
      if (const auto fault = criterion.fault_of(values_(a, j))) {
        detail::refuse("alternative ", detail::quote(alternatives_[a]), ", criterion ",
                       detail::quote(criterion.name), ": ", *fault);
      }
    }
    if (const Interval ends = range(j); !std::isfinite(ends.high - ends.low)) {
      detail::refuse("criterion ", detail::quote(criterion.name),
                     ": its values are too far apart to subtract");
    }
  }

  List<Criterion> criteria_;
  Matrix values_;
  Names alternatives_;
  Names criterion_names_;
};

}  // namespace rankwise
