#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/srmp_checks.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise {

RANKWISE_INLINE void SrmpParameters::validate() const {
  if (criteria.empty()) detail::refuse("the model has no criteria");
  if (weights.count() != criteria.count())
    detail::refuse("the model has ", weights.count(), " weights for ", criteria.count(), " criteria");
  Labels names;
  std::int64_t left = limits::srmp_total_weight;
  for (Index j = 0; j < criteria.count(); ++j) {
    criteria[j].validate();
    names.push_back(criteria[j].name);
    if (weights[j] < 1)
      detail::refuse("the weight of ", detail::quote(names[j]), " must be at least 1, not ", weights[j]);
    if (weights[j] > left) detail::refuse("the weights add up to more than ", limits::srmp_total_weight);
    left -= weights[j];
  }
  const Names distinct{"criterion", std::move(names)};
  if (profiles.empty()) detail::refuse("an SRMP model needs at least one profile");
  detail::validate_profiles(criteria, profiles);
  detail::validate_profile_order(order, profiles.count());
}

RANKWISE_INLINE std::int64_t SrmpParameters::weight_of(std::string_view criterion) const {
  Labels names;
  for (const Criterion& own : criteria) names.push_back(own.name);
  return weights[Names{"criterion", std::move(names)}.index_of(criterion)];
}

RANKWISE_INLINE Index SrmpParameters::column_of(Index criterion, const Table& table) const {
  const Criterion& own = criteria[criterion];
  const auto column = table.criterion_names().find(own.name);
  if (!column) {
    detail::refuse("the table lacks the model's criterion ", detail::quote(own.name),
                   detail::suggestion(own.name, table.criterion_names().labels()));
  }
  const Criterion& theirs = table.criteria()[*column];
  if (theirs.direction != own.direction || theirs.scale.levels != own.scale.levels) {
    detail::refuse("criterion ", detail::quote(own.name),
                   " has another direction or other levels in the table than in the model");
  }
  return *column;
}

RANKWISE_INLINE RowMatrix SrmpParameters::aligned(const Table& table) const {
  RowMatrix values(table.rows(), criteria.count());
  for (Index j = 0; j < criteria.count(); ++j) values.col(j) = table.values().col(column_of(j, table));
  return values;
}

RANKWISE_INLINE List<int> SrmpParameters::ranks_by(const List<std::int64_t>& supports) const {
  const Index steps = order.count();
  const Index count = supports.count() / std::max<Index>(steps, 1);
  const auto better = [&](Index a, Index b) {
    const auto first = supports.begin();
    return std::lexicographical_compare(first + b * steps, first + (b + 1) * steps, first + a * steps,
                                        first + (a + 1) * steps);
  };
  List<Index> best_first = detail::indices(count);
  std::ranges::sort(best_first, better);
  List<int> ranks(count, 1);
  for (Index i = 1; i < count; ++i) {
    const Index above = best_first[i - 1];
    ranks[best_first[i]] = better(above, best_first[i]) ? static_cast<int>(i + 1) : ranks[above];
  }
  return ranks;
}

}  // namespace rankwise
