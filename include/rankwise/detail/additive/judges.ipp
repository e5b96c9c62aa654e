#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/judges.hpp"
#include "rankwise/detail/additive/starting_function.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// A judge's cells for a table's rows alone, in its order. An uncertain cell's entry is its mean.
inline Judge in_rows_of(const Table& table, const Judge& judge) {
  if (judge.values.rows() != judge.alternatives.count() || judge.values.cols() != table.columns())
    refuse("the judge ", quote(judge.name), " needs a value for each alternative and criterion");
  const Names own{"alternative", judge.alternatives};
  Judge kept{judge.name, table.alternatives().labels(), Matrix(table.rows(), table.columns())};
  for (Index a = 0; a < table.rows(); ++a) {
    const std::optional<Index> row = own.find(kept.alternatives[a]);
    if (!row) refuse("the judge ", quote(judge.name), " did not score ", quote(kept.alternatives[a]));
    for (Index j = 0; j < table.columns(); ++j) {
      const auto cell = judge.uncertain.find({*row, j});
      kept.values(a, j) = cell == judge.uncertain.end() ? judge.values(*row, j) : cell->second.mean();
      if (cell != judge.uncertain.end()) kept.uncertain.emplace(std::pair{a, j}, cell->second);
    }
  }
  return kept;
}

inline List<Disagreement> disagreements_of(const Table& table, const List<Judge>& judges) {
  List<Disagreement> found;
  for (Index j = 0; j < table.columns(); ++j) {
    Interval ends = table.range(j);
    const Index first = found.count();
    for (Index a = 0; a < table.rows(); ++a) {
      const auto value_of = [&](const Judge& judge) { return judge.values(a, j); };
      const Judge& low = *std::ranges::min_element(judges, {}, value_of);
      const Judge& high = *std::ranges::max_element(judges, {}, value_of);
      if (!(value_of(low) < value_of(high))) continue;
      found.push_back({table.alternatives()[a], table.criterion_names()[j], low.name, high.name,
                       value_of(low), value_of(high)});
      ends = {std::min(ends.low, value_of(low)), std::max(ends.high, value_of(high))};
    }
    for (Index k = first; k < found.count(); ++k)
      found[k].spread = (found[k].high - found[k].low) / (ends.high - ends.low);
  }
  std::ranges::stable_sort(found, {}, [](const Disagreement& cell) { return -cell.spread; });
  return found;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE JudgeResults compare_judges(const AdditiveProblem& problem, const List<Judge>& judges,
                                            const Vector& theta) {
  if (judges.empty()) detail::refuse("there are no judges to compare");
  const Table& table = problem.table();
  const Labels& names = table.alternatives().labels();
  const Valuation start = problem.valuation(detail::at_stated_weights(problem, theta));
  const AdditiveProblem unsaid = problem.with(Statements{});
  const List<Criterion> criteria = table.cells_as_given().criteria;
  const auto values_by = [&](const List<Judge>& some) -> Vector {
    Table own = mean_table(criteria, some, table.options());
    if (problem.feature_map().kind() == FeatureMap<>::Kind::stepwise) return start.function.values_in(own);
    const AdditiveProblem judged = unsaid.with(own);
    // A criterion that is constant in one of the two tables has fewer segments there.
    if (judged.parameters() != problem.parameters()) return start.function.values_in(own);
    return judged.feature_rows() * start.function.parameters();
  };

  List<Judge> aligned;
  for (const Judge& judge : judges) aligned.push_back(detail::in_rows_of(table, judge));
  const Index leader = detail::first_by_value(start.values, names);
  JudgeResults found{.leader = names[leader], .disagreements = detail::disagreements_of(table, aligned)};
  for (Index k = 0; k < aligned.count(); ++k) {
    JudgeResult& judge = found.judges.emplace_back(JudgeResult{aligned[k].name, values_by({aligned[k]})});
    judge.ranking = ValueFunction<>::ranking_by(table, judge.values);
    if (aligned.count() == 1) break;
    List<Judge> others = aligned;
    others.erase(others.begin() + k);
    judge.without = ValueFunction<>::ranking_by(table, values_by(others));
    if (judge.without.ranks[leader] > 1) found.hangs_on.push_back(judge.name);
  }
  return found;
}

}  // namespace rankwise
