#pragma once

#include <cmath>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/srmp.hpp"
#include "rankwise/models/srmp_rules.hpp"

namespace rankwise {

RANKWISE_INLINE std::string requirement_text(const Criterion& criterion, double threshold) {
  const Labels& levels = criterion.scale.levels;
  if (levels.empty()) {
    return detail::concat(criterion.name,
                          criterion.direction == Direction::minimize ? " <= " : " >= ", threshold);
  }
  if (threshold > static_cast<double>(levels.count() - 1))
    return detail::concat(criterion.name, " > ", levels.back());
  return detail::concat(criterion.name,
                        " >= ", levels[static_cast<Index>(std::ceil(std::max(threshold, 0.0)))]);
}

}  // namespace rankwise

namespace rankwise::detail {

RANKWISE_INLINE std::string points_text(const SrmpParameters& model, int profile,
                                        const List<Index>& criteria) {
  Labels parts;
  for (const Index j : criteria) {
    parts.push_back(
        concat(model.weights[j], " for ", requirement_text(model.criteria[j], model.profiles[profile][j])));
  }
  return parts.empty() ? "nothing reached" : join(parts, ", ");
}

}  // namespace rankwise::detail
