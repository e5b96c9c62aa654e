#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "rankwise/detail/ranking/bottleneck.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

// The three objectives, reduced to sums of scores. `product` and `min` both avoid the options below a floor
// first: the zeros, or what lies below the bottleneck.
namespace rankwise::detail::ordering {

/// What a method returns.
struct Outcome {
  List<int> ranks;
  bool proved = false;  ///< The tie-break included.
  /// The objective's bound, unless proved.
  double ceiling = infinity;
};

inline constexpr double least_positive = std::numeric_limits<double>::denorm_min();

/// What an option adds to the sum, or under `product` to the sum of logarithms. A zero adds nothing.
inline double worth(RankingObjective objective, double probability, double weight) {
  if (objective != RankingObjective::product) return weight * probability;
  return probability > 0 ? weight * std::log(probability) : 0;
}

inline double least_chosen(const Choices& choices, const List<int>& ranks) {
  double least = 1;
  choices.for_each_chosen(ranks, [&](double p, double) { least = std::min(least, p); });
  return least;
}

/// A floor that admits what equals `least` on paper: a tie's probability comes from a subtraction.
inline double just_below(double least) { return std::max(least / 2, least - negligible); }

/// The greatest worth among the ranks of the twins' groups that have the fewest options below `floor`.
inline Outcome best_above(double floor, const Choices& choices, const Groups& twins,
                          RankingObjective objective, WorkBudget& budget) {
  constexpr double share_of_each_try = 0.8;
  const auto best_under = [&](double penalty, WorkBudget& allowed) -> Outcome {
    const RankScores scores = choices.scored(twins.leaders, twins.copies, [&](double p, double weight) {
      return p < floor ? -penalty : worth(objective, p, weight);
    });
    const Found found = choices.given == nullptr
                            ? best_ranks(scores, allowed)
                            : best_respecting(scores, choices.given->between(twins.group_of, scores.count),
                                              choices.ties, allowed);
    return {found.ranks, found.gap == 0, scores.total(found.ranks) + found.gap};
  };
  if (floor == 0) return best_under(0, budget);

  double least = 1;
  const RankScores faults = choices.scored(twins.leaders, twins.copies, [&](double p, double) {
    if (p > 0 && objective == RankingObjective::product) least = std::min(least, p);
    return p < floor ? -1.0 : 0.0;
  });
  const double range = 1 - std::log(least);
  const double unavoidable = faults.ceiling();
  const auto n = static_cast<double>(choices.count);
  const double decisive = range * (choices.pwi != nullptr ? n * (n + 1) / 2 : n) + 1;
  for (double penalty = choices.pwi != nullptr ? first_penalty * range : decisive; penalty < decisive;
       penalty *= penalty_growth) {
    WorkBudget part = budget.portion(share_of_each_try);
    Outcome best = best_under(penalty, part);
    if (faults.total(best.ranks) >= unavoidable) return best;
  }
  return best_under(decisive, budget);
}

/// `first_twin` may be empty if there are no twins. `share_ranks` shows twins with one rank.
inline Outcome search(const Choices& choices, RankingObjective objective, const List<Index>& first_twin,
                      bool share_ranks, WorkBudget& budget) {
  if (choices.pwi == nullptr && choices.ties && choices.given == nullptr)
    return {likeliest_ranks(*choices.rai), true};
  Bottleneck widest;
  double floor = objective == RankingObjective::product ? least_positive : 0;
  if (objective == RankingObjective::min) {
    widest = bottleneck(choices, budget);
    floor = just_below(least_chosen(choices, widest.ranks));
  }
  const Groups twins{first_twin.empty() ? indices(choices.count) : first_twin};
  Outcome best = best_above(floor, choices, twins, objective, budget);
  best.ranks = twins.spread(std::move(best.ranks), share_ranks);
  if (!best.proved && choices.rai == nullptr && least_chosen(choices, best.ranks) < floor)
    best.ranks = ranks_clearing(choices, floor, order_of(best.ranks)).value_or(best.ranks);
  if (objective != RankingObjective::min) return best;
  if (least_chosen(choices, best.ranks) < floor) best.ranks = std::move(widest.ranks);
  return {std::move(best.ranks), best.proved && floor >= widest.ceiling - rounding_tolerance, widest.ceiling};
}

/// The default model, which needs no copy of the matrix.
inline Outcome search_strict_sum(const Choices& choices, const List<Index>& first_twin, bool share_ranks,
                                 WorkBudget& budget) {
  PairScores scores{*choices.pwi, List<double>(choices.count, first_twin.empty() ? 1 : 0)};
  for (const Index twin : first_twin) ++scores.copies[twin];
  Solution best = best_order(scores, budget);
  Outcome outcome{{}, best.gap == 0, best.gap};
  if (first_twin.empty()) {
    outcome.ranks = ranks_of_order(best.order, choices.count);
  } else {
    const Groups twins{first_twin};
    for (Index& item : best.order) item = twins.group_of[item];
    outcome.ranks = twins.spread(ranks_of_order(best.order, best.order.count()), share_ranks);
  }
  if (!outcome.proved)
    choices.for_each_chosen(outcome.ranks, [&](double p, double) { outcome.ceiling += p; });
  return outcome;
}

/// The reference: one full program, after another for the floor under `product` and `min`.
inline Outcome solve_programs(const Choices& choices, RankingObjective objective, const WorkBudget& budget) {
  const RankScores worths =
      choices.scored([&](double p, double weight) { return worth(objective, p, weight); });
  // A strict ranking by RAI alone needs the pairs only to say what must tie, and what must come first.
  const bool with_pairs = worths.has_pairs() || (choices.given != nullptr && !choices.ties);
  RankProgram program{choices.count, {with_pairs, worths.has_ranks(), worths.ties}};
  program.add_transitivity();
  if (choices.given != nullptr) program.require(*choices.given, choices.ties);
  lp::Model& model = program.model();
  Outcome best{choices.any_ranks(), true, objective == RankingObjective::min ? 1 : worths.ceiling()};
  const auto maximise = [&](lp::Terms terms, bool is_objective) {
    const lp::Result result = program.solver().optimize(
        lp::Goal::maximize, std::move(terms),
        {.time_limit = budget.seconds_left(), .keep_going = [&] { return budget.may_finish(0); }});
    if (result.has_solution()) best.ranks = program.ranks(result.values());
    if (is_objective) best.ceiling = std::min(best.ceiling, result.bound().value_or(infinity));
    best.proved = result.optimal();
  };
  if (objective == RankingObjective::product) {
    const RankScores zeros = choices.scored([](double p, double) { return p > 0 ? 0.0 : -1.0; });
    maximise(program.terms(zeros), false);
    model.add_row(program.terms(zeros), lp::at_least(zeros.total(best.ranks)));
  } else if (objective == RankingObjective::min) {
    const Index least = model.add_variable({0, 1});
    const RankScores probabilities = choices.scored([](double p, double) { return p; }, 1);
    program.for_each_choice(probabilities, [&](lp::Terms options) {
      options.push_back({least, -1});
      model.add_row(std::move(options), lp::at_least(0));
    });
    maximise({{least, 1}}, true);
    const double floor = least_chosen(choices, best.ranks);
    if (best.proved) best.ceiling = floor;
    for (const auto& [option, probability] : program.terms(probabilities)) {
      if (probability < just_below(floor)) model.set_variable_bounds(option, lp::exactly(0));
    }
  }
  if (best.proved) maximise(program.terms(worths), objective != RankingObjective::min);
  return best;
}

}  // namespace rankwise::detail::ordering
