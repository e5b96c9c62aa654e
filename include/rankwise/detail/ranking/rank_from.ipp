#pragma once

#include <algorithm>

#include "rankwise/detail/config.hpp"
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

/// `first_twin` gives each alternative's stand-in, or is empty if each stands for itself.
inline DerivedRanking derive_ranking(const Labels& alternatives, const ordering::Choices& choices,
                                     const List<Index>& first_twin, const RankingOptions& options) {
  Watch watch{options.control};
  if (!(options.effort > 0)) refuse("the ranking effort must be more than 0, not ", options.effort);
  const bool by_program = options.method == RankingMethod::program;
  if (by_program)
    limits::require(choices.count, limits::alternatives_in_ranking_program,
                    "alternatives for the full program");
  // The default model is part of every analysis. The others are asked for by name, and get more time.
  const bool is_default =
      choices.rai == nullptr && !choices.ties && options.objective == RankingObjective::sum;
  const auto cells = static_cast<double>(choices.count * choices.count);
  Budget budget{watch, options.effort * (2e7 + 1.5 * cells) * (is_default ? 1 : 10)};
  const bool share_ranks = options.keep_ties || choices.ties;
  ordering::Outcome outcome =
      choices.count == 0 || (choices.count == 1 && choices.rai == nullptr)
          ? ordering::Outcome{List<int>(choices.count, 1), true}
      : by_program ? ordering::solve_programs(choices, options.objective, budget)
      : is_default ? ordering::search_strict_sum(choices, first_twin, share_ranks, budget)
                   : ordering::search(choices, options.objective, first_twin, share_ranks, budget);
  const bool proved = outcome.proved;
  if (!proved && by_program) budget.may_finish(1);  // The solver keeps a clock of its own.
  DerivedRanking result = described(alternatives, choices, options.objective, std::move(outcome));
  if (!proved) result.stopped = watch.stopped() == Stopped::no ? Stopped::work_limit : watch.stopped();
  return result;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE DerivedRanking rank_from(const PairwiseWinning& wins, const RankingOptions& options) {
  const Index count = wins.alternatives.count();
  const List<Index> twins =
      detail::check_pairwise_winning(wins) ? detail::first_twins(wins.probabilities) : List<Index>{};
  return detail::derive_ranking(wins.alternatives, {count, options.ties, nullptr, &wins.probabilities, 0},
                                twins, options);
}

RANKWISE_INLINE DerivedRanking rank_from(const RankAcceptability& acceptability,
                                         const RankingOptions& options) {
  detail::check_rank_acceptability(acceptability);
  const Index count = acceptability.alternatives.count();
  return detail::derive_ranking(acceptability.alternatives,
                                {count, options.ties, &acceptability.probabilities, nullptr, 1}, {}, options);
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
      {count, options.ties, &acceptability.probabilities, &wins.probabilities, options.rai_weight}, {},
      options);
}

}  // namespace rankwise
