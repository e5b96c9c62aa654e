#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "rankwise/additive/sorting_result.hpp"
#include "rankwise/additive/view.hpp"
#include "rankwise/detail/additive/class_region.hpp"
#include "rankwise/detail/core/ranking.hpp"

namespace rankwise::detail {

/// The features at the breakpoints just below some values, or just above them: the bounds of a function that
/// is free in between. Only scales of ramps are rounded.
inline void round_to_breakpoints(const FeatureMap<>& map, double* features, bool upwards) {
  for (Index j = 0; j < map.criteria(); ++j) {
    if (map.scales()[j].has_curve()) continue;
    for (Index k = map.first_parameter(j); k < map.first_parameter(j + 1); ++k) {
      if (features[k] > 0 && features[k] < 1) features[k] = upwards ? 1 : 0;
    }
  }
}

/// The features of the least and the greatest value of each row. An example is about its expected value.
struct ClassBounds {
  RowMatrix least;
  RowMatrix greatest;
  List<bool> has_floor;
  List<bool> has_ceiling;

  explicit ClassBounds(const ClassRegion& classes)
      : least{classes.problem().features()},
        greatest{least},
        has_floor(least.rows(), true),
        has_ceiling(least.rows(), true) {
    const AdditiveProblem& problem = classes.problem();
    if (classes.sorting().is_free_between_breakpoints()) {
      for (Index a = 0; a < least.rows(); ++a) {
        round_to_breakpoints(problem.feature_map(), least.row(a).data(), false);
        round_to_breakpoints(problem.feature_map(), greatest.row(a).data(), true);
      }
    }
    if (!problem.table().has_distributions()) return;
    List<bool> is_example(least.rows(), false);
    for (const ClassExample& example : classes.sorting().examples()) is_example[example.alternative] = true;
    const View view{CompatibleSet{problem}};
    for (Index a = 0; a < least.rows(); ++a) {
      if (is_example[a]) continue;
      least.row(a) = view.least().row(a);
      greatest.row(a) = view.greatest().row(a);
      has_floor[a] = view.has_floor(a);
      has_ceiling[a] = view.has_ceiling(a);
    }
  }
};

/// Finds the possible classes. The set is convex, so a row passes through every class between its worst and
/// its best, and only those two are looked for. Each program's optimum is a witness for all rows, and each
/// refusal holds for all the rows that the refused one dominates.
class ClassSearch {
 public:
  /// The statements must be consistent. The region must outlive it.
  ClassSearch(const ClassRegion& classes, Watch& watch)
      : classes_{classes},
        problem_{classes.problem()},
        watch_{watch},
        region_{classes.with_all_examples()},
        bounds_{classes},
        count_{problem_.alternatives()} {}

  PossibleClasses run() {
    const Index last = classes_.classes() - 1;
    limit_ = {List<Index>(count_, 0), List<Index>(count_, last)};
    seen_ = {limit_[up], limit_[down]};
    for (const ClassExample& example : classes_.sorting().examples()) {
      limit_[down][example.alternative] = std::max(limit_[down][example.alternative], example.worst);
      limit_[up][example.alternative] = std::min(limit_[up][example.alternative], example.best);
    }
    const bool is_plain = !problem_.rank_rows().empty() || region_.min_margin > 0;
    if (!is_plain) find_ends();
    PossibleClasses found{problem_.table().alternatives(), classes_.sorting().classes(),
                          List<List<bool>>(count_, List<bool>(last + 1, false))};
    for (Index a = 0; a < count_; ++a) {
      for (Index h = limit_[down][a]; h <= limit_[up][a]; ++h)
        found.entries[a][h] = !is_plain || limit_[down][a] == limit_[up][a] || may_be_in(a, h);
    }
    found.stopped = watch_.stopped();
    return found;
  }

 private:
  enum Side : unsigned char { down, up };

  bool may_be_in(Index a, Index h) {
    if (!watch_.keep_going("classes", share(a, count_))) return true;
    const Rows rows =
        classes_.within(bounds_.least.row(a), bounds_.greatest.row(a), bounds_.has_ceiling[a] ? h : 0,
                        bounds_.has_floor[a] ? h : classes_.classes() - 1);
    if (!pieces_) pieces_.emplace(problem_, region_);
    return pieces_->find(rows, watch_).exists().value_or(true);
  }

  void find_ends() {
    solver_.emplace(region_.closure());
    const Vector middle = bounds_.least.rowwise().sum() + bounds_.greatest.rowwise().sum();
    List<Index> rows = descending_order(middle);
    for (const Side side : {up, down}) {
      for (Index step = 1; step < classes_.classes(); ++step)
        try_crossing(side, side == up ? step : classes_.classes() - step, rows);
      std::ranges::reverse(rows);
    }
  }

  /// Settles which rows can reach threshold h, or can stay below it. The likeliest come first.
  void try_crossing(Side side, Index h, const List<Index>& rows) {
    const Index stay = side == up ? h - 1 : h;
    const auto crosses = [&](Index position) { return side == up ? position >= h : position < h; };
    List<Index> refused;
    for (const Index a : rows) {
      if (!crosses(limit_[side][a])) refused.push_back(a);
    }
    for (const Index a : rows) {
      const bool is_bound = side == up ? bounds_.has_ceiling[a] : bounds_.has_floor[a];
      const bool is_known = crosses(seen_[side][a]) || crosses(limit_[side == up ? down : up][a]);
      if (!is_bound || is_known || !crosses(limit_[side][a])) continue;
      if (!watch_.keep_going("classes", share(h, classes_.classes()))) return;
      if (std::ranges::any_of(refused, [&](Index b) { return is_behind(side, a, b); })) {
        limit_[side][a] = stay;
      } else if (!can_cross(side, a, h)) {
        limit_[side][a] = stay;
        refused.push_back(a);
      }
    }
  }

  const RowMatrix& features(Side side) const { return side == up ? bounds_.greatest : bounds_.least; }

  /// Whether a never gets farther to that side than b.
  bool is_behind(Side side, Index a, Index b) const {
    if (side == down) std::swap(a, b);
    const RowMatrix& all = features(side);
    if (!problem_.has_marginals()) return problem_.least_in_model(all.row(b) - all.row(a)) >= 0;
    for (Index k = 0; k < all.cols(); ++k) {
      if (all(a, k) > all(b, k)) return false;
    }
    return true;
  }

  bool can_cross(Side side, Index a, Index h) {
    const PreferenceRow row = classes_.reaches(features(side).row(a), h);
    const lp::Result farthest = solver_
                                    ->optimize(side == up ? lp::Goal::maximize : lp::Goal::minimize,
                                               row.terms, {.known_feasible = true})
                                    .expect_optimal("the reach of a row among the classes");
    witness(farthest.values());
    if (side == down) return farthest.objective() < -rounding_tolerance;
    if (std::abs(farthest.objective()) > rounding_tolerance) return farthest.objective() > 0;
    // It touches the threshold, but perhaps only where a strict row fails.
    Region touching = region_;
    touching.rows.push_back(row);
    return classes_.point_in(std::move(touching)).has_value();
  }

  /// What holds with room to spare on the boundary also holds just inside.
  void witness(const Vector& point) {
    const Vector theta = point.head(problem_.parameters());
    const Vector highest = bounds_.greatest * theta;
    const Vector lowest = bounds_.least * theta;
    for (Index h = 1; h < classes_.classes(); ++h) {
      const double threshold = point[classes_.threshold(h)];
      for (Index a = 0; a < count_; ++a) {
        if (highest[a] > threshold + rounding_tolerance) seen_[up][a] = std::max(seen_[up][a], h);
        if (lowest[a] < threshold - rounding_tolerance) seen_[down][a] = std::min(seen_[down][a], h - 1);
      }
    }
  }

  const ClassRegion& classes_;
  const AdditiveProblem& problem_;
  Watch& watch_;
  Region region_;
  ClassBounds bounds_;
  Index count_;
  std::array<List<Index>, 2> limit_;  // For each side, the class that a row is proved not to pass.
  std::array<List<Index>, 2> seen_;   // The farthest class that it was seen in.
  std::optional<lp::Solver> solver_;
  std::optional<PieceSearch> pieces_;
};

}  // namespace rankwise::detail
