#pragma once

#include <memory>
#include <utility>

#include "rankwise/additive/view.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"
#include "rankwise/detail/additive/extreme_features.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE View::View(WithoutBounds /*tag*/, CompatibleSet set) : set_{std::move(set)} {}

RANKWISE_INLINE View View::on_average(CompatibleSet set) { return {WithoutBounds{}, std::move(set)}; }

RANKWISE_INLINE View::View(CompatibleSet set, const Labels& criteria) : set_{std::move(set)} {
  const Table& table = set_.problem().table();
  const List<Index> chosen = detail::criteria_named(table, criteria);
  if (!criteria.empty()) {
    RowMatrix parts = expected();
    for (Index a = 0; a < count(); ++a)
      parts.row(a) = set_.problem().feature_map().part_on(parts.row(a), chosen);
    own_expected_ = std::make_shared<const RowMatrix>(std::move(parts));
  }
  if (!table.has_distributions()) return;
  Bounds bounds{expected(), expected(), List<bool>(count(), true), List<bool>(count(), true)};
  List<bool> counts(table.columns(), false);
  for (const Index j : chosen) counts[j] = true;
  Index done = -1;
  for (const auto& [place, cell] : table.uncertain_cells()) {
    const Index a = place.first;
    if (!cell.is_redrawn() || !counts[place.second] || a == done) continue;
    done = a;
    const auto worst =
        detail::extreme_features(set_, a, table.values().row(a), detail::CellEnd::worst, chosen);
    const auto best = detail::extreme_features(set_, a, table.values().row(a), detail::CellEnd::best, chosen);
    bounds.least.row(a) = worst.features;
    bounds.greatest.row(a) = best.features;
    bounds.has_floor[a] = worst.is_bound;
    bounds.has_ceiling[a] = best.is_bound;
  }
  keep(std::move(bounds));
}

RANKWISE_INLINE View::View(CompatibleSet set, Names labels, RowMatrix expected)
    : set_{std::move(set)},
      own_labels_{std::make_shared<const Names>(std::move(labels))},
      own_expected_{std::make_shared<const RowMatrix>(std::move(expected))} {
  require_fits(*own_expected_);
}

RANKWISE_INLINE View::View(CompatibleSet set, Names labels, RowMatrix expected, RowMatrix least,
                           RowMatrix greatest)
    : View{std::move(set), std::move(labels), std::move(expected)} {
  require_fits(least);
  require_fits(greatest);
  keep({std::move(least), std::move(greatest), List<bool>(count(), true), List<bool>(count(), true)});
}

RANKWISE_INLINE void View::require_fits(const RowMatrix& features) const {
  if (count() == 0) detail::refuse("a view needs at least one label");
  if (features.rows() != count() || features.cols() != set_.problem().parameters()) {
    detail::refuse("a view's features are ", features.rows(), " by ", features.cols(), ", but there are ",
                   count(), " labels and ", set_.problem().parameters(), " parameters");
  }
  if (!features.allFinite()) detail::refuse("a view's features must be finite");
}

RANKWISE_INLINE void View::keep(Bounds bounds) {
  if (bounds.least != bounds.greatest) bounds_ = std::make_shared<const Bounds>(std::move(bounds));
}

RANKWISE_INLINE bool View::is_uncertain(Index a) const {
  return bounds_ && least().row(a) != greatest().row(a);
}

RANKWISE_INLINE Vector View::values_at(const Vector& theta) const {
  if (own_expected_) return *own_expected_ * theta;
  return set_.problem().feature_rows() * theta;
}

RANKWISE_INLINE Vector View::least_difference(Index a, Index b) const {
  if (is_table()) return set_.problem().difference(a, b);
  if (a == b) return Vector::Zero(expected().cols());
  return detail::without_noise(least().row(a) - greatest().row(b));
}

}  // namespace rankwise
