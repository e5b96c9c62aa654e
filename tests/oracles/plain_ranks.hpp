#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "oracles/plain_relations.hpp"

namespace rankwise::oracle {

/// Calls visit(ranks, rows) for each weak order of the alternatives that some function gives, by trying them
/// all. Only the statements for which `keep` is true count, those on ranks too.
template <class Keep, class Visit>
void for_each_weak_order(const AdditiveProblem& problem, const Keep& keep, const Visit& visit) {
  const Index n = problem.alternatives();
  const std::function<void(const List<List<Index>>&, Index)> insert = [&](const List<List<Index>>& groups,
                                                                          Index next) {
    List<PreferenceRow> rows;
    List<int> ranks(n);
    int rank = 1;
    for (Index g = 0; g < groups.count(); rank += static_cast<int>(groups[g++].count())) {
      if (g > 0) rows.push_back(problem.comparison(groups[g - 1][0], Sense::strict, groups[g][0]));
      for (const Index a : groups[g]) {
        if (a != groups[g][0]) rows.push_back(problem.comparison(a, Sense::equal, groups[g][0]));
        ranks[a] = rank;
      }
    }
    if (!can_hold(problem, rows, keep)) return;
    const auto is_met = [&](const RankRow& row) {
      return !keep(row.statement) ||
             (row.best <= ranks[row.alternative] && ranks[row.alternative] <= row.worst);
    };
    if (next == n && std::ranges::all_of(problem.rank_rows(), is_met)) visit(ranks, rows);
    for (Index place = 0; next < n && place <= 2 * groups.count(); ++place) {
      List<List<Index>> longer = groups;
      if (place % 2 == 0) longer.insert(longer.begin() + place / 2, List<Index>{});
      longer[place / 2].push_back(next);
      insert(longer, next + 1);
    }
  };
  insert({}, 0);
}

/// The textbook big-M program for one extreme rank, with a binary for each other alternative and a fixed ε.
/// Nothing if the time limit stops it.
inline std::optional<int> extreme_rank_by_mip(const AdditiveProblem& problem, Index a, bool is_best,
                                              double time_limit = infinity) {
  constexpr double epsilon = 1e-5;
  lp::Model model = problem.polytope(epsilon).program();
  lp::Terms exceptions;
  for (Index b = 0; b < problem.alternatives(); ++b) {
    if (b == a) continue;
    lp::Terms terms = lp::terms_of(is_best ? problem.difference(a, b) : problem.difference(b, a));
    exceptions.push_back({model.add_binary(), 1});
    terms.push_back({exceptions.back().variable, 1 + epsilon});
    model.add_row(std::move(terms), lp::at_least(is_best ? 0 : epsilon));
  }
  model.set_objective(lp::Goal::minimize, exceptions);
  const lp::Result fewest = lp::solve(std::move(model), {.time_limit = time_limit});
  if (!fewest.has_solution() || fewest.limit() == lp::Limit::time) return std::nullopt;
  const auto count = static_cast<int>(std::lround(fewest.objective()));
  return is_best ? 1 + count : static_cast<int>(problem.alternatives()) - count;
}

}  // namespace rankwise::oracle
