#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>

#include "rankwise/additive/explain_result.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"
#include "rankwise/detail/additive/extreme_features.hpp"
#include "rankwise/detail/additive/minimiser.hpp"

namespace rankwise::detail {

/// Finds how far one of a's cells must improve for a to be necessarily as good as b. Its arguments must
/// outlive it.
class ImprovementSearch {
 public:
  ImprovementSearch(const CompatibleSet& set, Index a, Index b, Minimiser& minimiser, Watch& watch)
      : set_{set},
        table_{set.problem().table()},
        a_{a},
        b_{b},
        minimiser_{minimiser},
        watch_{watch},
        replaces_row_{!set.problem().is_named(a) && set.is_convex()},
        sets_scales_{replaces_row_ && std::ranges::count(set.problem().rows_that_set_scales(), a) > 0} {}

  /// Sets the gap's `enough`, `best_tried` and `moves_range`.
  void run(Index j, CriterionGap& gap) {
    if (table_.uncertain(a_, j) != nullptr) return;
    const Scale<>& scale = set_.problem().feature_map().scales()[j];
    const double best_end = scale.criterion().has_rule() ? scale.worst_and_best_in(table_.range(j)).second
                                                         : scale.breakpoints().back();
    const List<double> steps = steps_of(scale);
    gap.best_tried = steps.empty() && is_movable(j) ? beyond_best_end(scale, best_end) : best_end;
    if (!suffices(j, best_end)) {
      if (gap.best_tried == best_end || !suffices(j, *gap.best_tried)) return;
      gap.enough = bisected(j, best_end, *gap.best_tried);
    } else if (steps.empty()) {
      gap.enough = bisected(j, table_.values()(a_, j), best_end);
    } else {
      const auto own = std::ranges::find(steps, table_.values()(a_, j));
      gap.enough = *std::partition_point(own < steps.end() - 1 ? own + 1 : steps.begin(), steps.end() - 1,
                                         [&](double step) { return !suffices(j, step); });
    }
    gap.moves_range =
        changes_scales(j, *gap.enough) && table_with(j, *gap.enough).range(j) != table_.range(j);
  }

 private:
  /// The only values worth trying, from worst to best, or none if any value is.
  List<double> steps_of(const Scale<>& scale) const {
    if (set_.problem().feature_map().kind() == FeatureMap<>::Kind::stepwise && !scale.has_curve() &&
        scale.criterion().scale.levels.empty())
      return scale.breakpoints();
    const List<Index> positions = indices(scale.criterion().scale.levels.count());
    return {positions.begin(), positions.end()};
  }

  /// Nothing is better than a target, and only a row can set the best value of a ratio.
  bool is_movable(Index j) const {
    const Criterion& criterion = table_.criteria()[j];
    return !criterion.declared_range() && !criterion.scale.target &&
           (replaces_row_ || !criterion.scale.ratio);
  }

  /// A ratio, or any curve such as a logarithm, may have no score at 0.
  static double beyond_best_end(const Scale<>& scale, double best) {
    const double worst = scale.breakpoints().front();
    if (scale.has_curve() && best > 0)
      return scale.criterion().direction == Direction::minimize ? best / 2 : 2 * best;
    const double far = best + (best - worst);
    if (!std::isfinite(far - worst)) return best;
    const bool crosses_zero = (far < 0 && best >= 0) || (far > 0 && best <= 0);
    return crosses_zero ? 0 : far;
  }

  double bisected(Index j, double too_little, double enough) {
    constexpr int halvings = 40;
    for (int halving = 0; halving < halvings; ++halving) {
      if (!watch_.keep_going("improvements", 0)) break;
      const double middle = std::midpoint(too_little, enough);
      (suffices(j, middle) ? enough : too_little) = middle;
    }
    return enough;
  }

  bool changes_scales(Index j, double value) const {
    return sets_scales_ || (is_movable(j) && !table_.range(j).contains(value));
  }

  Table table_with(Index j, double value) const {
    if (replaces_row_) return table_.with_cell(a_, j, value);
    List<Criterion> criteria = table_.criteria();
    const auto [low, high] = table_.range(j);
    criteria[j].scale.range = Interval{std::min(low, value), std::max(high, value)};
    criteria[j].scale.observed = false;
    return table_.with_criteria(std::move(criteria));
  }

  bool suffices(Index j, double value) {
    if (!changes_scales(j, value)) return suffices_in(set_, minimiser_, j, value);
    try {
      const CompatibleSet moved{set_.problem().with(table_with(j, value))};
      Minimiser minimiser{moved.problem()};
      // An ordinal column of numbers gets its levels anew.
      const Table& table = moved.problem().table();
      return suffices_in(moved, minimiser, j, replaces_row_ ? table.values()(a_, j) : value);
    } catch (const InconsistentStatements&) {
      return false;  // On the new scale the statements no longer hold, so nothing follows from them.
    }
  }

  bool suffices_in(const CompatibleSet& set, Minimiser& minimiser, Index j, double value) {
    const Matrix& cells = set.problem().table().values();
    Vector improved = cells.row(a_);
    improved[j] = value;
    const List<Index> all = indices(table_.columns());
    const ExtremeFeatures own = extreme_features(set, a_, std::move(improved), CellEnd::worst, all);
    const ExtremeFeatures rival = extreme_features(set, b_, cells.row(b_), CellEnd::best, all);
    return own.is_bound && rival.is_bound &&
           minimiser.minimum(without_noise(own.features - rival.features), watch_).value >= -tolerance::tie;
  }

  const CompatibleSet& set_;
  const Table& table_;
  Index a_;
  Index b_;
  Minimiser& minimiser_;
  Watch& watch_;
  bool replaces_row_;
  bool sets_scales_;
};

}  // namespace rankwise::detail
