#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/ranking/index_checks.hpp"
#include "rankwise/detail/ranking/objectives.hpp"
#include "rankwise/ranking/derived_ranking.hpp"
#include "rankwise/ranking/rank_from.hpp"

namespace rankwise::detail {

/// Works out the objective from the ranks, whichever method found them.
inline DerivedRanking described(const Labels& alternatives, const ordering::Choices& choices,
                                RankingObjective objective, ordering::Outcome outcome) {
  const RankingSource source = choices.pwi == nullptr   ? RankingSource::rai
                               : choices.rai == nullptr ? RankingSource::pwi
                                                        : RankingSource::linked;
  DerivedRanking result{.ranking = {alternatives, std::move(outcome.ranks)},
                        .model = {source, objective, choices.ties, choices.rai_weight}};
  List<int>& ranks = result.ranking.ranks;
  double sum = 0;
  if (objective == RankingObjective::product) {
    choices.for_each_chosen(ranks, [&](double p, double weight) {
      sum += ordering::worth(objective, p, weight);
      result.zeros += p == 0 ? 1 : 0;
    });
  } else {
    choices.for_each_chosen(ranks, [&](double p, double weight) { sum += weight * p; });
  }
  result.objective = result.tie_break = sum;
  if (objective == RankingObjective::min) result.objective = ordering::least_chosen(choices, ranks);
  if (result.zeros > 0) result.objective = -infinity;
  result.optimal = outcome.proved || (objective == RankingObjective::min &&
                                      result.objective >= outcome.ceiling - rounding_tolerance);
  result.bound = result.optimal ? result.objective : std::max(outcome.ceiling, result.objective);
  if (choices.rai != nullptr) {
    result.chosen_ranks = ranks;
    ranks =
        ranks_of(Vector::NullaryExpr(choices.count, [&](Index a) { return -static_cast<double>(ranks[a]); }));
  }
  return result;
}

/// The comparisons as precedences between rows. Throws if a name is unknown, or no ranking respects them.
inline ordering::Precedences checked_precedences(const Labels& alternatives, const List<Comparison>& stated) {
  const Names names{"alternative", alternatives};
  List<ordering::Precedence> all;
  List<Index> sources;
  for (Index k = 0; k < stated.count(); ++k) {
    const Index left = names.index_of(stated[k].left);
    const Index right = names.index_of(stated[k].right);
    if (left == right && stated[k].sense != Sense::strict) continue;
    all.push_back({left, right, stated[k].sense == Sense::strict});
    if (stated[k].sense == Sense::equal) all.push_back({right, left, false});
    sources.resize(all.size(), k);
  }
  ordering::Precedences given{names.count(), std::move(all)};
  List<Index> cycle = given.contradiction();
  if (cycle.empty()) return given;
  for (Index& member : cycle) member = sources[member];
  std::ranges::sort(cycle);
  Conflict conflict;
  for (const Index k : cycle)
    conflict.quoted.push_back(concat(stated[k].left, symbol_of(stated[k].sense, " ~ "), stated[k].right));
  conflict.statements = std::move(cycle);
  throw InconsistentStatements{std::move(conflict), "no ranking respects all of these:"};
}

/// Gives neighbouring classes one rank where all their members are twins, if the precedences allow it.
inline void join_neighbouring_twins(List<int>& ranks, const List<Index>& first_twin,
                                    const ordering::Precedences& given) {
  const List<Index> order = ordering::order_of(ranks);
  for (Index k = 1; k < order.count(); ++k) {
    const Index a = order[k - 1];
    const Index b = order[k];
    if (ranks[a] == ranks[b] || first_twin[a] != first_twin[b]) continue;
    List<int> joined = ranks;
    bool are_twins = true;
    for (Index c = 0; c < ranks.count(); ++c) {
      if (ranks[c] != ranks[a] && ranks[c] != ranks[b]) continue;
      are_twins = are_twins && first_twin[c] == first_twin[a];
      joined[c] = ranks[a];
    }
    if (are_twins && given.hold(joined)) ranks = std::move(joined);
  }
}

/// The default model is part of every analysis, and has a search of its own.
inline bool is_default_model(const ordering::Choices& choices, RankingObjective objective) {
  return choices.rai == nullptr && !choices.ties && objective == RankingObjective::sum;
}

/// The steps that one combinatorial search may take.
inline std::int64_t ranking_work(const ordering::Choices& choices, const RankingOptions& options) {
  constexpr double base_steps = 2e7;
  constexpr double steps_per_entry = 1.5;
  constexpr double factor_if_asked_for = 10;  // The other models are asked for by name, and get more time.
  const auto count = static_cast<double>(choices.count);
  const double steps = (base_steps + steps_per_entry * count * count) *
                       (is_default_model(choices, options.objective) ? 1 : factor_if_asked_for);
  return std::max<std::int64_t>(work_count(options.effort * steps), 1);
}

/// Indices mostly agree with what was stated. So the quick search that knows no precedences goes first, and
/// its answer stands if it respects them.
inline ordering::Outcome search_ranking(const ordering::Choices& choices, bool may_have_twins,
                                        const RankingOptions& options, Watch& watch) {
  const ordering::Precedences* const given = choices.given;
  const bool share_ranks = options.keep_ties || choices.ties;
  const bool is_default = is_default_model(choices, options.objective);
  const auto twins_but_for = [&](const ordering::Precedences* named) {
    if (!may_have_twins) return List<Index>{};
    return first_twins(*choices.pwi, [&](Index a) {
      return (choices.unknown != nullptr && choices.unknown->count_in_row(a) > 0) ||
             (named != nullptr && named->is_named(a));
    });
  };
  const List<Index> twins = twins_but_for(nullptr);
  // A strict ranking has no ties, but for the default model's twins, whose own pair does not affect the rest.
  if (given == nullptr || !given->has_ties() || choices.ties || is_default) {
    WorkBudget budget{watch, "ranking", ranking_work(choices, options)};
    ordering::Choices free = choices;
    free.given = nullptr;
    ordering::Outcome outcome = is_default
                                    ? ordering::search_strict_sum(choices, twins, share_ranks, budget)
                                    : ordering::search(free, options.objective, twins, share_ranks, budget);
    if (given == nullptr || given->hold(outcome.ranks)) return outcome;
  }
  WorkBudget budget{watch, "ranking as stated", ranking_work(choices, options)};
  ordering::Outcome outcome =
      ordering::search(choices, options.objective, twins_but_for(given), share_ranks, budget);
  if (options.keep_ties && !choices.ties && may_have_twins)
    join_neighbouring_twins(outcome.ranks, twins, *given);
  return outcome;
}

inline DerivedRanking derive_ranking(const Labels& alternatives, ordering::Choices choices,
                                     const BitMatrix& unknown, bool may_have_twins,
                                     const RankingOptions& options) {
  Watch watch{options.control};
  if (!(options.effort > 0)) refuse("the ranking effort must be more than 0, not ", options.effort);
  const bool by_program = options.method == RankingMethod::program;
  if (by_program) {
    limits::require(choices.count, limits::alternatives_in_ranking_program,
                    "alternatives for the full program");
    if (options.effort != RankingOptions{}.effort)
      refuse("the full program runs to its end and takes no effort; give it a time limit instead");
  }
  std::optional<ordering::Precedences> given;
  if (!options.precedences.empty())
    choices.given = &given.emplace(checked_precedences(alternatives, options.precedences));
  if (unknown.size() > 0) choices.unknown = &unknown;

  const WorkBudget unlimited{watch, "ranking"};
  const bool has_no_choice = choices.count == 0 || (choices.count == 1 && choices.rai == nullptr);
  ordering::Outcome outcome = has_no_choice ? ordering::Outcome{List<int>(choices.count, 1), true}
                              : by_program  ? ordering::solve_programs(choices, options.objective, unlimited)
                                            : search_ranking(choices, may_have_twins, options, watch);
  const bool proved = outcome.proved;
  DerivedRanking result = described(alternatives, choices, options.objective, std::move(outcome));
  if (!proved) result.stopped = unlimited.reason();
  return result;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE DerivedRanking rank_from(const PairwiseWinning& wins, const RankingOptions& options) {
  const Index count = wins.alternatives.count();
  const bool may_have_twins = detail::check_pairwise_winning(wins);
  return detail::derive_ranking(wins.alternatives, {count, options.ties, nullptr, &wins.probabilities, 0},
                                detail::checked_unknown_pairs(wins), may_have_twins, options);
}

RANKWISE_INLINE DerivedRanking rank_from(const RankAcceptability& acceptability,
                                         const RankingOptions& options) {
  detail::check_rank_acceptability(acceptability);
  const Index count = acceptability.alternatives.count();
  return detail::derive_ranking(acceptability.alternatives,
                                {count, options.ties, &acceptability.probabilities, nullptr, 1}, BitMatrix{},
                                false, options);
}

RANKWISE_INLINE DerivedRanking rank_from(const RankAcceptability& acceptability, const PairwiseWinning& wins,
                                         const RankingOptions& options) {
  detail::check_rank_acceptability(acceptability);
  detail::check_pairwise_winning(wins);
  const Index count = wins.alternatives.count();
  if (acceptability.alternatives.count() != count)
    detail::refuse("the RAI have ", acceptability.alternatives.count(), " alternatives, but the PWI have ",
                   count);
  for (Index a = 0; a < count; ++a) {
    if (acceptability.alternatives[a] == wins.alternatives[a]) continue;
    detail::refuse("alternative ", a + 1, " is ", detail::quote(acceptability.alternatives[a]),
                   " in the RAI, but ", detail::quote(wins.alternatives[a]), " in the PWI");
  }
  if (!(options.rai_weight >= 0 && options.rai_weight <= 1))
    detail::refuse("the weight of the RAI must be from 0 to 1, not ", options.rai_weight);
  if (options.objective == RankingObjective::min)
    detail::refuse("the linked model adds up two objectives, so it takes sum or product, not min");
  return detail::derive_ranking(
      wins.alternatives,
      {count, options.ties, &acceptability.probabilities, &wins.probabilities, options.rai_weight},
      detail::checked_unknown_pairs(wins), false, options);
}

}  // namespace rankwise
