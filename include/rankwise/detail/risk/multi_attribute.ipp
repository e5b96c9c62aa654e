#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <utility>

#include "rankwise/core/relation.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/expectation.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/risk/dominance.hpp"
#include "rankwise/risk/multi_attribute.hpp"

namespace rankwise::detail {

/// Each cell's expected utility, from 0 to 1 over its criterion's range.
inline Matrix marginal_utilities(const Table& table, const risk::AttributeOptions& options) {
  List<const risk::UtilityFunction*> stated(table.columns(), nullptr);
  for (const auto& [name, utility] : options.utilities)
    stated[table.criterion_names().index_of(name)] = &utility;
  Matrix marginals = Matrix::Zero(table.rows(), table.columns());
  for (Index j = 0; j < table.columns(); ++j) {
    const Interval range = table.range(j);
    const risk::UtilityFunction utility = stated[j] != nullptr ? *stated[j] : risk::UtilityFunction::linear();
    const Criterion& criterion = table.criteria()[j];
    const double sign = criterion.direction == utility.direction() ? 1 : -1;
    try {
      const auto [worst, best] = std::minmax({utility(sign * range.low), utility(sign * range.high)});
      if (range.low == range.high) continue;
      if (worst == best) refuse("its utility is flat over its range, to within rounding");
      for (Index a = 0; a < table.rows(); ++a) {
        const UncertainValue* cell = stated[j] != nullptr ? table.uncertain(a, j) : nullptr;
        double mean = 0;
        for (const auto& [probability, value] :
             cell != nullptr ? outcomes_of(*cell) : List<Outcome>{{1, table.values()(a, j)}}) {
          mean += probability * utility(sign * value);
        }
        marginals(a, j) = (mean - worst) / (best - worst);
      }
    } catch (const InputError& error) {
      refuse("criterion ", quote(criterion.name), ": ", error.what());
    }
  }
  return marginals;
}

inline Vector joined_utilities(const Matrix& marginals, const risk::MultiAttributeUtility& form) {
  Vector utilities(marginals.rows());
  for (Index a = 0; a < marginals.rows(); ++a) {
    const Vector row = marginals.row(a);
    utilities[a] = form({row.data(), row.data() + row.size()});
  }
  return utilities;
}

/// The rows that alone reach an end of a range that is not declared, in ascending order.
inline List<Index> rows_at_observed_ends(const Table& table) {
  List<Index> rows;
  for (Index j = 0; j < table.columns(); ++j) {
    if (table.criteria()[j].declared_range()) continue;
    const Interval ends = table.observed_range(j);
    List<Index> lowest, highest;
    for (Index a = 0; a < table.rows(); ++a) {
      const UncertainValue* cell = table.uncertain(a, j);
      const Interval span =
          cell != nullptr ? cell->span() : Interval{table.values()(a, j), table.values()(a, j)};
      if (span.low <= ends.low) lowest.push_back(a);
      if (span.high >= ends.high) highest.push_back(a);
    }
    for (const List<Index>* end : {&lowest, &highest}) {
      if (end->count() == 1 && std::ranges::count(rows, end->front()) == 0) rows.push_back(end->front());
    }
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace rankwise::detail

namespace rankwise::risk {

RANKWISE_INLINE MultiAttributeUtility MultiAttributeUtility::additive(List<double> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(sum > 0 && std::isfinite(sum)))
    detail::refuse("the weights must be finite, and add up to more than 0");
  for (double& weight : weights) weight /= sum;
  return MultiAttributeUtility{std::move(weights)};
}

RANKWISE_INLINE MultiAttributeUtility MultiAttributeUtility::multiplicative(List<double> constants) {
  MultiAttributeUtility made{std::move(constants)};
  const List<double> best(made.constants_.count(), 1);
  const double sum = made(best);
  if (std::abs(sum - 1) < detail::tolerance::tie) return made;
  // The utility of the best outcome rises with K, and has to be 1.
  constexpr double largest_interaction = 1e100;
  constexpr int bisections = 100;
  double low = sum > 1 ? -1 : 0;
  double high = sum > 1 ? 0 : 1;
  for (made.interaction_ = high; made(best) < 1; made.interaction_ = high *= 2) {
    if (high > largest_interaction)
      detail::refuse("constants that add up to less than 1 need two that are above 0");
  }
  for (int step = 0; step < bisections; ++step) {
    made.interaction_ = (low + high) / 2;
    (made(best) < 1 ? low : high) = made.interaction_;
  }
  return made;
}

RANKWISE_INLINE double MultiAttributeUtility::operator()(const List<double>& utilities) const {
  if (utilities.count() != constants_.count())
    detail::refuse("there are ", constants_.count(), " constants for ", utilities.count(), " attributes");
  double total = 0;  // Multiplied out one factor at a time, which needs no division by K.
  for (Index j = 0; j < utilities.count(); ++j)
    total += constants_[j] * utilities[j] * (1 + interaction_ * total);
  return total;
}

RANKWISE_INLINE double MultiAttributeUtility::expected(
    const List<std::pair<double, List<double>>>& outcomes) const {
  List<Outcome> joined;
  for (const auto& [probability, utilities] : outcomes) joined.push_back({probability, (*this)(utilities)});
  return Lottery(std::move(joined)).mean();
}

RANKWISE_INLINE MultiAttributeUtility::MultiAttributeUtility(List<double> constants)
    : constants_{std::move(constants)} {
  for (const double k : constants_) {
    if (!(k >= 0 && k <= 1))
      detail::refuse("each scaling constant or share of the weight must be from 0 to 1, not ", k);
  }
}

RANKWISE_INLINE Relation strict_dominance(const Table& table) {
  detail::require_pairwise_size(table.rows());
  table.require_directions("dominance");
  List<Interval> reach;  // With more as better.
  for (Index a = 0; a < table.rows(); ++a) {
    for (Index j = 0; j < table.columns(); ++j) {
      const UncertainValue* cell = table.uncertain(a, j);
      const Interval span =
          cell != nullptr ? cell->span(infinity) : Interval{table.values()(a, j), table.values()(a, j)};
      reach.push_back(table.criteria()[j].direction == Direction::maximize ? span
                                                                           : Interval{-span.high, -span.low});
    }
  }
  Relation dominates{table.alternatives()};
  for (Index a = 0; a < table.rows(); ++a) {
    for (Index b = 0; b < table.rows(); ++b) {
      const Interval* own = &reach[a * table.columns()];
      const Interval* other = &reach[b * table.columns()];
      bool can_win = false;
      Index j = 0;
      for (; j < table.columns(); ++j) {
        if (own[j].low < other[j].high) break;
        can_win = can_win || own[j].high > other[j].low;
      }
      if (j == table.columns() && can_win) dominates.set(a, b);
    }
  }
  return dominates;
}

RANKWISE_INLINE double AttributeUtilities::expected_utility(std::string_view alternative) const {
  return expected_utilities[Names{"alternative", alternatives}.index_of(alternative)];
}

RANKWISE_INLINE AttributeUtilities evaluate(const Table& table, const MultiAttributeUtility& form,
                                            const AttributeOptions& options) {
  if (table.joint_draws() > 0 && form.interaction() != 0)
    detail::refuse("joint draws are not independent; use MultiAttributeUtility::expected");
  const Matrix marginals = detail::marginal_utilities(table, options);
  AttributeUtilities all{table.alternatives().labels(),
                         table.criterion_names().labels(),
                         form,
                         marginals,
                         detail::joined_utilities(marginals, form),
                         strict_dominance(table)};
  for (Index j = 0; j < table.columns(); ++j) {
    all.ranges.push_back(table.range(j));
    if (!table.criteria()[j].declared_range()) all.observed.push_back(all.criteria[j]);
  }
  Index leader = 0;
  all.expected_utilities.maxCoeff(&leader);
  for (const Index row : detail::rows_at_observed_ends(table)) {
    if (row == leader) continue;
    const Vector rest =
        detail::joined_utilities(detail::marginal_utilities(table.without({row}), options), form);
    if (rest.maxCoeff() > rest[leader - (row < leader ? 1 : 0)] + detail::tolerance::tie)
      all.hangs_on.push_back(all.alternatives[row]);
  }
  return all;
}

}  // namespace rankwise::risk
