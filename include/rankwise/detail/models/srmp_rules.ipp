#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/srmp_rules.hpp"

namespace rankwise::detail {

/// "2 if energy <= 40, 5 if risk is medium or better", with `link` between the points and their condition.
inline std::string points_text(const SrmpParameters& model, int profile, const List<Index>& criteria,
                               std::string_view link) {
  Labels parts;
  for (const Index j : criteria)
    parts.push_back(
        concat(model.weights[j], link, requirement_text(model.criteria[j], model.profiles[profile][j])));
  return parts.empty() ? "nothing reached" : join(parts, ", ");
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE std::string requirement_text(const Criterion& criterion, double threshold) {
  const Labels& levels = criterion.scale.levels;
  const bool is_cost = criterion.direction == Direction::minimize;
  if (levels.empty()) return detail::concat(criterion.name, is_cost ? " <= " : " >= ", threshold);
  const auto last = static_cast<double>(levels.count() - 1);
  if (is_cost ? threshold < 0 : threshold > last)
    return detail::concat(criterion.name, " is better than ", is_cost ? levels.front() : levels.back());
  const double level = std::clamp(is_cost ? std::floor(threshold) : std::ceil(threshold), 0.0, last);
  const bool is_best = level == (is_cost ? 0 : last);
  return detail::concat(criterion.name, " is ", levels[static_cast<Index>(level)],
                        is_best ? "" : " or better");
}

RANKWISE_INLINE Labels rules_of(const SrmpParameters& model) {
  const List<Index> all = detail::indices(model.criteria.count());
  Labels rules;
  for (const int profile : model.order) {
    rules.push_back(detail::concat("Rule ", rules.count() + 1, rules.empty() ? "" : ", on a tie",
                                   ": prefer the higher score, counting ",
                                   detail::points_text(model, profile, all, " if "), "."));
  }
  return rules;
}

RANKWISE_INLINE Labels sentences_of(const SrmpParameters& model, const SrmpExplanation& why,
                                    std::string_view first_name, std::string_view second_name) {
  Labels sentences;
  for (const SrmpStep& step : why.steps) {
    const auto score = [&](std::string_view name, std::int64_t support, const List<Index>& reached) {
      return detail::concat(name, " scores ", support, " (",
                            detail::points_text(model, step.profile, reached, " as "), ")");
    };
    sentences.push_back(detail::concat("Rule ", sentences.count() + 1, ": ",
                                       score(first_name, step.first_support, step.first_reaches), "; ",
                                       score(second_name, step.second_support, step.second_reaches), "."));
  }
  if (why.outcome < 0) std::swap(first_name, second_name);
  sentences.push_back(why.outcome == 0
                          ? detail::concat("No rule separates ", first_name, " and ", second_name, ".")
                          : detail::concat("So ", first_name, " is preferred to ", second_name, "."));
  return sentences;
}

}  // namespace rankwise
