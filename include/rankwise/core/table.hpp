#pragma once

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
  /// Throws, naming the row or cell, if the table would not be valid.
  Table(List<Criterion> criteria, const List<Alternative>& rows);

  /// The entries of `values` under `uncertain` cells are not read.
  Table(List<Criterion> criteria, Labels alternatives, Matrix values, UncertainCells uncertain = {});

  const Names& alternatives() const { return alternatives_; }
  const Names& criterion_names() const { return criterion_names_; }
  const List<Criterion>& criteria() const { return criteria_; }
  /// An uncertain cell's entry is its mean.
  const Matrix& values() const { return values_; }
  const UncertainCells& uncertain_cells() const { return uncertain_; }
  /// Null for a cell that is one number.
  const UncertainValue* uncertain(Index alternative, Index criterion) const;
  /// Whether any cell is redrawn for each sample. Lotteries are not.
  bool has_distributions() const;
  /// How many joint draws the user gave, if any.
  Index joint_draws() const { return joint_draws_; }
  Index rows() const { return values_.rows(); }
  Index columns() const { return values_.cols(); }

  /// The declared range of a criterion, or else the observed one.
  Interval range(Index criterion) const;

  /// Where that range comes from. The levels of an ordinal column of numbers come from the rows too.
  RangeSource range_source(Index criterion) const { return range_sources_[criterion]; }

  /// From a criterion's least value to its greatest, with the spans of its uncertain cells.
  Interval observed_range(Index criterion) const;

  /// The part of that range which one cell takes up.
  Interval observed_span(Index alternative, Index criterion) const;

  /// The criteria on which all alternatives are equal, and which so tell them nothing apart.
  Labels uninformative_criteria() const;

  /// The table as if some rows had never been in it: scales that come from the rows are taken anew. Throws if
  /// a row does not exist, or none is left.
  Table without(const List<Index>& withdrawn) const;

 private:
  void validate(Labels alternatives);

  [[noreturn]] void refuse_cell(Index a, Index j, const std::string& cause) const;

  void take_mean(Index a, Index j, const UncertainValue& cell);

  /// The distinct numbers of an ordinal column become its levels.
  void turn_into_levels(Index j);

  void validate_column(Index j) const;

  List<Criterion> criteria_;
  List<RangeSource> range_sources_;
  Matrix values_;
  UncertainCells uncertain_;
  Index joint_draws_ = 0;
  Names alternatives_;
  Names criterion_names_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/table.ipp"
#endif
