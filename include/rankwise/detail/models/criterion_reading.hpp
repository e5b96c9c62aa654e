#pragma once

#include <algorithm>
#include <optional>

#include "rankwise/models/scale.hpp"

namespace rankwise::detail {

/// What a classic method takes a cell for: its score where the criterion has a rule, and otherwise the cell.
class CriterionReading {
 public:
  CriterionReading(const Table& table, Index j) {
    if (table.criteria()[j].has_rule()) {
      rule_ = Scale<>::of_rule(table, j);
      breakpoints_ = rule_->breakpoints();
      std::ranges::sort(breakpoints_);
      return;
    }
    const auto [low, high] = table.range(j);
    breakpoints_ = low < high ? List<double>{low, high} : List<double>{low};
    sign_ = table.criteria()[j].direction == Direction::maximize ? 1 : -1;
  }

  double operator()(double cell) const { return rule_ ? rule_->ramp(0, cell) : cell; }
  /// 1 if a higher reading is better, and otherwise -1.
  double sign() const { return sign_; }
  /// Between these, ascending, the reading is monotone.
  const List<double>& breakpoints() const { return breakpoints_; }

 private:
  std::optional<Scale<>> rule_;
  List<double> breakpoints_;
  double sign_ = 1;
};

}  // namespace rankwise::detail
