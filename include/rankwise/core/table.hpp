#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/core/criteria_tree.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/core/gap_advice.hpp"

namespace rankwise {

/// One row of a Table.
struct Alternative {
  std::string name;
  List<double> values;
};

/// Cells that are not one number, by alternative and criterion.
using UncertainCells = std::map<std::pair<Index, Index>, UncertainValue>;

/// Stands for a value that is missing, as any NaN does. See TableOptions::missing.
inline constexpr double missing_value = std::numeric_limits<double>::quiet_NaN();

/// What is done about gaps.
enum class Missing {
  unknown,  ///< What is certain holds for any value in the range, and SMAA draws from the column's other
            ///< cells.
  worst,    ///< A gap counts as the value in the range that scores least.
  exclude,  ///< A row with a gap is left out.
};

/// A row that is left out before any scale is taken.
struct Exclusion {
  std::string alternative;
  std::string reason;  ///< Such as "delivery is 45, which fails 'delivery <= 30'".

  bool operator==(const Exclusion&) const = default;
};

/// What a Table holds beside its columns and cells.
struct TableOptions {
  /// The groups that criteria name in ScaleOptions::group. They need listing only to have a weight or a
  /// group.
  List<Group> groups = {};
  /// Each local weight may be multiplied by any factor from 1 − t to 1 + t, before they are rescaled.
  double weight_tolerance = 0;
  /// Without it, gaps are refused.
  std::optional<Missing> missing = {};
  /// Rows to leave out, such as those from knock_out(). Their cells are not checked. A name that is not in
  /// the table is kept as the record of a row that was taken out earlier.
  List<Exclusion> excluded = {};
};

/// Alternatives (rows) scored on criteria (columns), in the user's units.
///
///     const Table cars{{minimize("price"), maximize("reach")}, {{"Alba", {31, 420}}, {"Brio", {27, 310}}}};
///
/// A Table is always valid: names are distinct, and values are finite and within their declared ranges.
class Table {
 public:
  /// Throws, naming the row or cell, if the table would not be valid.
  Table(List<Criterion> criteria, const List<Alternative>& rows, TableOptions options = {});

  /// The entries of `values` under `uncertain` cells are not read.
  Table(List<Criterion> criteria, Labels alternatives, Matrix values, UncertainCells uncertain = {},
        TableOptions options = {});

  const Names& alternatives() const { return alternatives_; }
  const Names& criterion_names() const { return criterion_names_; }
  const List<Criterion>& criteria() const { return criteria_; }
  /// The criteria and their groups.
  const CriteriaTree& tree() const { return tree_; }
  /// As given, with the rows that were left out for their gaps added.
  const TableOptions& options() const { return options_; }
  /// Who was left out, and why. Nothing else here holds those rows.
  const List<Exclusion>& excluded() const { return options_.excluded; }
  /// The cells that were missing, by alternative and criterion, ascending. Under Missing::unknown each is an
  /// uncertain cell.
  const List<std::pair<Index, Index>>& gaps() const { return gaps_; }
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

  /// For methods that read only directions. Throws, naming `method`, if a criterion has a target, or points
  /// that rise and fall.
  void require_directions(std::string_view method) const;

  /// @name Changed copies
  /// They keep the groups and the exclusions. Scales that come from the rows are taken anew, and so are gaps.
  /// @{
  /// As if some rows had never been there. Throws if a row does not exist, or none is left.
  Table without(const List<Index>& withdrawn) const;
  /// With a number, on the scale of values(), in place of any cell.
  Table with_cell(Index alternative, Index criterion, double value) const;
  /// With these cells in place of those that stand there.
  Table with_cells(const UncertainCells& cells) const;
  /// With other scales, groups or weights for its columns, which are on the scale of values().
  Table with_criteria(List<Criterion> criteria) const;
  /// With other groups, tolerance, treatment of gaps or exclusions.
  Table with_options(TableOptions options) const;
  /// @}

  /// What a table is made from, beside its names and options.
  struct Cells {
    List<Criterion> criteria;
    Matrix values;
    UncertainCells uncertain;
  };
  /// Gaps are `missing_value` again, and an ordinal column of numbers holds its numbers.
  Cells cells_as_given() const;

 private:
  /// An ordinal column of numbers, before it got its levels.
  struct NumberedLevels {
    Index column = 0;
    Criterion criterion;
    List<double> numbers;
  };

  void validate(Labels alternatives);

  /// Those that are excluded, and those that have a gap if that excludes them.
  void leave_out_rows();

  void find_gaps();

  void fill_gaps(Index j);

  [[noreturn]] void refuse_cell(Index a, Index j, const std::string& cause) const;

  void check_uncertain(Index a, Index j, const UncertainValue& cell);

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
  TableOptions options_;
  CriteriaTree tree_;
  List<std::pair<Index, Index>> gaps_;
  List<NumberedLevels> numbered_levels_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/table.ipp"
#endif
