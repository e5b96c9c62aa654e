#pragma once

#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/class_rule.hpp"

namespace rankwise {

RANKWISE_INLINE const std::string& Classification::class_of(std::string_view alternative) const {
  return classes[assigned[Names{"alternative", valuation.ranking.alternatives}.index_of(alternative)]];
}

RANKWISE_INLINE ClassRule::ClassRule(ValueFunction<> function, Labels classes, Vector thresholds)
    : function_{std::move(function)},
      classes_{Names{"class", std::move(classes)}.labels()},
      thresholds_{std::move(thresholds)} {
  if (classes_.count() < 2) detail::refuse("sorting needs at least two classes, from worst to best");
  if (thresholds_.size() != classes_.count() - 1) {
    detail::refuse(classes_.count(), " classes need ", classes_.count() - 1, " thresholds, not ",
                   thresholds_.size());
  }
  for (Index h = 0; h < thresholds_.size(); ++h) {
    if (std::isfinite(thresholds_[h]) && (h == 0 || thresholds_[h] > thresholds_[h - 1])) continue;
    detail::refuse("the thresholds must be finite and ascend, but that of ", detail::quote(classes_[h + 1]),
                   " is ", thresholds_[h]);
  }
}

RANKWISE_INLINE Index ClassRule::class_at(double value) const {
  Index reached = 0;
  for (const double threshold : thresholds_) reached += value >= threshold - rounding_tolerance ? 1 : 0;
  return reached;
}

RANKWISE_INLINE Classification ClassRule::classify(const Table& table) const {
  Classification found{classes_, thresholds_, {function_, table}, {}};
  for (const double value : found.valuation.values) found.assigned.push_back(class_at(value));
  return found;
}

}  // namespace rankwise
