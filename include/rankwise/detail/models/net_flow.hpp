#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/models/criterion_reading.hpp"
#include "rankwise/detail/models/expectation.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// PROMETHEE's net flow on one criterion, for any value set against a column. A row's own cell is in the
/// column, and adds nothing on average, even if it is a lottery.
class NetFlow {
 public:
  /// `cells` stand for the column's numbers and distributions. Its lotteries count by their outcomes.
  NetFlow(const Table& table, Index j, const Vector& cells)
      : reading_{table, j},
        thresholds_{table.criteria()[j].scale.thresholds},
        rivals_{static_cast<double>(std::max<Index>(1, table.rows() - 1))} {
    for (Index a = 0; a < table.rows(); ++a) {
      const UncertainValue* cell = table.uncertain(a, j);
      if (cell == nullptr || cell->is_redrawn()) {
        column_.emplace_back(oriented(cells[a]), 1);
        continue;
      }
      for (const auto& [probability, value] : outcomes_of(*cell))
        column_.emplace_back(oriented(value), probability);
    }
    std::ranges::sort(column_);
    for (const auto& entry : column_) below_.push_back(below_.back() + entry.second);
  }

  const CriterionReading& reading() const { return reading_; }

  /// Only the cells within reach of the thresholds are visited.
  double operator()(double cell) const {
    constexpr double gaussian_reach = 9;
    const double own = oriented(cell);
    const double q = thresholds_.q.value_or(0);
    const double reach = thresholds_.s ? gaussian_reach * *thresholds_.s : thresholds_.p.value_or(q);
    // A difference that equals a threshold on paper does not pass it.
    const double slack = reach > 0 || has_rounding(cell) ? tolerance::noise * (std::abs(own) + reach) : 0;
    const auto value_of = &std::pair<double, double>::first;
    const Index first =
        std::ranges::lower_bound(column_, own - reach - slack, {}, value_of) - column_.begin();
    const Index end = std::ranges::upper_bound(column_, own + reach + slack, {}, value_of) - column_.begin();
    double flow = below_[first] - (below_.back() - below_[end]);
    for (Index i = first; i < end && reach > q; ++i) {
      const double lead = own - column_[i].first;
      const double preference = thresholds_.s ? -std::expm1(-std::pow(lead / *thresholds_.s, 2) / 2)
                                              : std::clamp((std::abs(lead) - q) / (reach - q), 0.0, 1.0);
      flow += column_[i].second * std::copysign(preference, lead);
    }
    return flow / rivals_;
  }

 private:
  double oriented(double cell) const { return reading_.sign() * reading_(cell); }
  /// A rule's scores can be equal on paper, as on both sides of a target.
  bool has_rounding(double cell) const { return reading_(cell) != cell; }

  CriterionReading reading_;
  PreferenceThresholds thresholds_;
  double rivals_;
  List<std::pair<double, double>> column_;  // Values, the better the higher, with their probabilities.
  List<double> below_{0.0};
};

}  // namespace rankwise::detail
