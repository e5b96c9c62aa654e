#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "rankwise/detail/polytope/target.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise::detail {

/// The random shape of one criterion's marginal function. Each function adds its leaves to `columns`, as the
/// θ that one unit of each gives, and returns the criterion's node.
class MarginalPrior {
 public:
  /// The general model's grid, on a scale without levels.
  static constexpr Index grid_intervals = 8;

  MarginalPrior(const Scale<>& scale, Index first_parameter, List<lp::Terms>& columns)
      : scale_{scale}, first_{first_parameter}, columns_{columns} {
    for (const double point : scale.breakpoints()) points_.push_back(towards_best(point));
  }

  /// Uniform on the simplex of the model's own ramps.
  PriorNode uniform_on_ramps() {
    List<PriorNode> leaves;
    for (Index k = 0; k < scale_.segments(); ++k) leaves.push_back(add_leaf({{first_ + k, 1}}));
    return PriorNode::over(std::move(leaves));
  }

  /// The general model has a ramp for each value in the table, so a shape that is uniform on those would
  /// depend on every row. This one is uniform over a fixed grid. The `named` values cut the grid's intervals
  /// into pieces, which share their interval's rise uniformly, and the function is straight on each piece.
  /// That is fine enough to meet whatever is said of the named values.
  PriorNode on_grid(List<double> named) {
    if (scale_.segments() == 1) return uniform_on_ramps();
    for (double& value : named) value = towards_best(value);
    std::ranges::sort(named);
    const Index levels = scale_.criterion().scale.levels.count();
    const Index count = levels > 0 ? levels - 1 : grid_intervals;
    List<PriorNode> intervals;
    double low = points_.front();
    auto next = named.begin();
    for (Index i = 1; i <= count; ++i) {
      const double end = i == count ? points_.back() : grid_point(share(i, count));
      List<PriorNode> pieces;
      for (; next != named.end() && *next < end; ++next) {
        if (*next > low) pieces.push_back(add_piece(std::exchange(low, *next), *next));
      }
      pieces.push_back(add_piece(std::exchange(low, end), end));
      intervals.push_back(PriorNode::over(std::move(pieces)));
    }
    return PriorNode::over(std::move(intervals));
  }

 private:
  double towards_best(double value) const {
    return scale_.criterion().direction == Direction::maximize ? value : -value;
  }

  /// A value that is on the grid on paper stays on it, in any units.
  double grid_point(double fraction) const {
    const double point = std::lerp(points_.front(), points_.back(), fraction);
    const double near = rounding_tolerance * (points_.back() - points_.front());
    const double above = *std::ranges::lower_bound(points_, point - near);
    return above <= point + near ? above : point;
  }

  PriorNode add_leaf(lp::Terms column) {
    std::erase_if(column, [](const lp::Term& term) { return term.coefficient == 0; });
    columns_.push_back(std::move(column));
    return PriorNode::leaf(columns_.count() - 1);
  }

  Index segment_at(double point) const {
    return std::min<Index>(std::ranges::upper_bound(points_, point) - points_.begin(), scale_.segments()) - 1;
  }

  /// The piece's ramp, of the scale's shape, as the mix of the model's ramps that equals it at every
  /// breakpoint.
  PriorNode add_piece(double low, double high) {
    const Shape shape = scale_.criterion().scale.shape;
    lp::Terms column;
    if (shape == Shape::any) {
      for (Index k = segment_at(low); k < scale_.segments() && points_[k] < high; ++k) {
        const double overlap = std::min(high, points_[k + 1]) - std::max(low, points_[k]);
        column.push_back({first_ + k, overlap / (high - low)});
      }
      return add_leaf(std::move(column));
    }
    // Such a ramp has one kink, which is shared out between the breakpoints on either side of it.
    const bool is_concave = shape == Shape::concave;
    const double kink = is_concave ? high : low;
    const auto length_to = [&](double point) {
      return is_concave ? point - points_.front() : points_.back() - point;
    };
    const Index k = segment_at(kink);
    const double along = (kink - points_[k]) / (points_[k + 1] - points_[k]);
    const Index ramp = first_ + (is_concave ? k - 1 : k);
    return add_leaf({{ramp, (1 - along) * length_to(points_[k]) / length_to(kink)},
                     {ramp + 1, along * length_to(points_[k + 1]) / length_to(kink)}});
  }

  const Scale<>& scale_;
  Index first_;
  List<lp::Terms>& columns_;
  List<double> points_;  // The breakpoints, ascending from the worst.
};

}  // namespace rankwise::detail
