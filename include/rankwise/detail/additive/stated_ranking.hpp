#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/ranking/rank_from.hpp"

// Statements are about expected values, and the odds about the cells as they may turn out. So the ranking
// that agrees most with the odds can go against a statement, unless it is told not to.
namespace rankwise::detail {

/// The comparisons between `ranked` alternatives that are taken as true, also those that pass through others.
inline List<Comparison> stated_precedences(const AdditiveProblem& problem, const Labels& ranked) {
  struct Step {
    Index lower;
    bool is_strict;
  };
  const Names& names = problem.table().alternatives();
  List<List<Step>> steps(names.count());
  for (const Statement& statement : problem.statements()) {
    if (statement.is_evidence()) continue;
    for (const Claim& claim : statement.claims) {
      const auto* pair = std::get_if<Comparison>(&claim);
      if (pair == nullptr) continue;
      const Index left = names.index_of(pair->left);
      const Index right = names.index_of(pair->right);
      steps[left].push_back({right, pair->sense == Sense::strict});
      if (pair->sense == Sense::equal) steps[right].push_back({left, false});
    }
  }
  List<bool> is_ranked(names.count(), false);
  for (const std::string& name : ranked) is_ranked[names.index_of(name)] = true;
  List<Comparison> precedences;
  for (Index upper = 0; upper < names.count(); ++upper) {
    if (!is_ranked[upper] || steps[upper].empty()) continue;
    List<bool> was_reached(2 * names.count(), false);  // Weakly, and strictly.
    List<Step> open = steps[upper];
    while (!open.empty()) {
      const auto [lower, is_strict] = open.back();
      open.pop_back();
      const Index state = 2 * lower + (is_strict ? 1 : 0);
      if (lower == upper || was_reached[state]) continue;
      was_reached[state] = true;
      if (is_ranked[lower]) {
        precedences.push_back({names[upper], is_strict ? Sense::strict : Sense::weak, names[lower]});
      } else {
        for (const Step& next : steps[lower]) open.push_back({next.lower, is_strict || next.is_strict});
      }
    }
  }
  return precedences;
}

inline bool meets_rank_requirements(const AdditiveProblem& problem, const Ranking& ranking) {
  return std::ranges::all_of(problem.rank_rows(), [&](const RankRow& required) {
    return required.best <= ranking.ranks[required.alternative] &&
           ranking.ranks[required.alternative] <= required.worst;
  });
}

/// Precedences that are enough for each rank requirement, and that all hold in `witness`, which meets them.
inline void add_precedences_for_ranks(const AdditiveProblem& problem, const Ranking& witness,
                                      List<Comparison>& precedences) {
  const Labels& names = witness.alternatives;
  for (const RankRow& required : problem.rank_rows()) {
    List<Index> others = witness.order();
    std::erase(others, required.alternative);
    for (Index k = 0; k < required.best - 1; ++k)
      precedences.push_back({names[others[k]], Sense::strict, names[required.alternative]});
    for (Index k = required.worst - 1; k < others.count(); ++k)
      precedences.push_back({names[required.alternative], Sense::weak, names[others[k]]});
  }
}

/// The ranking that agrees most with an analysis's odds, among those that go against no statement.
inline DerivedRanking rank_as_stated(const AdditiveProblem& problem, const Analysis& analysis,
                                     RankingOptions options) {
  const Watch watch{options.control};
  const PairwiseWinning& wins = analysis.smaa->pairwise_winning;
  // A rank requirement says nothing of the places within a part of the table.
  const bool has_rank_requirements =
      !problem.rank_rows().empty() && wins.alternatives.count() == problem.alternatives();
  options.precedences = stated_precedences(problem, wins.alternatives);
  options.control = watch.remaining(has_rank_requirements ? 0.5 : 1);
  DerivedRanking best = [&] {
    try {
      return rank_from(wins, options);
    } catch (const InconsistentStatements&) {
      // Rows that differ by less than rounding can tie with a third and yet be stated to differ.
      options.precedences.clear();
      return rank_from(wins, options);
    }
  }();
  if (!has_rank_requirements) return best;

  Ranking in_table_order{problem.table().alternatives().labels(), List<int>(problem.alternatives())};
  for (Index a = 0; a < problem.alternatives(); ++a)
    in_table_order.ranks[problem.table().alternatives().index_of(wins.alternatives[a])] =
        best.ranking.ranks[a];
  if (meets_rank_requirements(problem, in_table_order)) return best;

  Ranking witness = analysis.scores->ranking;
  if (!meets_rank_requirements(problem, witness))
    witness = analysis.representative ? analysis.representative->ranking : representative(problem).ranking;
  add_precedences_for_ranks(problem, witness, options.precedences);
  options.control = watch.remaining();
  DerivedRanking within = rank_from(wins, options);
  // Other precedences could meet the requirements too, so only the first bound holds for them all.
  within.bound = std::max(best.bound, within.objective);
  within.optimal = within.objective >= within.bound - rounding_tolerance;
  return within;
}

}  // namespace rankwise::detail
