#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "rankwise/detail/ranking/best_ranks.hpp"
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
inline double just_below(double least) { return std::max(least / 2, least - 1e-12); }

/// Alternatives with the same row and column of PWI have the same best place, so each group is one item.
struct Twins {
  List<Index> leaders;
  List<double> copies;
  List<Index> group_of;

  /// From each alternative's first twin.
  explicit Twins(const List<Index>& first) : group_of(first.count()) {
    for (Index a = 0; a < first.count(); ++a) {
      group_of[a] = first[a] == a ? leaders.count() : group_of[first[a]];
      if (first[a] == a) leaders.push_back(a);
      copies.resize(leaders.size());
      ++copies[group_of[a]];
    }
  }

  /// The alternatives' ranks, from the groups'. Twins share theirs, or else follow each other.
  List<int> spread(List<int> group_ranks, bool shared) const {
    if (leaders.count() == group_of.count()) return group_ranks;
    List<int> next(group_of.count() + 2);
    next[0] = 1;
    for (const Index group : group_of) ++next[group_ranks[group] + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    List<int> ranks;
    for (const Index group : group_of)
      ranks.push_back(shared ? next[group_ranks[group]] : next[group_ranks[group]]++);
    return ranks;
  }
};

/// The greatest worth among the ranks with the fewest options below `floor`. A penalty that outweighs all
/// else would cost the search its precision, so it starts small and grows only while options below are
/// chosen.
inline Outcome best_above(double floor, const Choices& choices, const Twins& twins,
                          RankingObjective objective, Budget& budget) {
  const auto penalised = [&](double penalty) {
    return choices.scored(twins.leaders, twins.copies, [&](double p, double weight) {
      return p < floor ? -penalty : worth(objective, p, weight);
    });
  };
  double range = 1;
  const RankScores faults = choices.scored(twins.leaders, twins.copies, [&](double p, double) {
    if (p > 0 && objective == RankingObjective::product) range = std::min(range, p);
    return p < floor ? -1.0 : 0.0;
  });
  range = 1 - std::log(range);
  const double unavoidable = faults.ceiling();
  const auto n = static_cast<double>(choices.count);
  const double decisive = range * (choices.pwi != nullptr ? n * (n + 1) / 2 : n) + 1;
  for (double penalty = choices.pwi != nullptr ? 8 * range : decisive;; penalty *= 32) {
    const RankScores scores = penalised(std::min(penalty, decisive));
    Found found;
    budget.spend_at_most(penalty < decisive ? 0.8 : 1, [&] { found = best_ranks(scores, budget); });
    if (penalty < decisive && faults.total(found.ranks) < unavoidable) continue;
    return {found.ranks, found.gap == 0, scores.total(found.ranks) + found.gap};
  }
}

/// `first_twin` may be empty if there are no twins. `share_ranks` shows twins with one rank.
inline Outcome search(const Choices& choices, RankingObjective objective, const List<Index>& first_twin,
                      bool share_ranks, Budget& budget) {
  if (choices.pwi == nullptr && choices.ties) return {likeliest_ranks(*choices.rai), true};
  Bottleneck bottleneck;
  double floor = objective == RankingObjective::product ? least_positive : 0;
  if (objective == RankingObjective::min) {
    bottleneck = choices.pwi != nullptr ? pair_bottleneck(choices, budget)
                                        : bottleneck_assignment(*choices.rai, budget);
    floor = just_below(least_chosen(choices, bottleneck.ranks));
  }
  const Twins twins{first_twin.empty() ? indices(choices.count) : first_twin};
  Outcome best = best_above(floor, choices, twins, objective, budget);
  best.ranks = twins.spread(std::move(best.ranks), share_ranks);
  if (!best.proved && choices.rai == nullptr && least_chosen(choices, best.ranks) < floor)
    best.ranks = ranks_clearing(choices, floor, order_of(best.ranks)).value_or(best.ranks);
  if (objective != RankingObjective::min) return best;
  if (least_chosen(choices, best.ranks) < floor) best.ranks = std::move(bottleneck.ranks);
  return {std::move(best.ranks), best.proved && floor >= bottleneck.ceiling - rounding_tolerance,
          bottleneck.ceiling};
}

/// The default model, which needs no copy of the matrix.
inline Outcome search_strict_sum(const Choices& choices, const List<Index>& first_twin, bool share_ranks,
                                 Budget& budget) {
  PairScores scores{*choices.pwi, List<double>(choices.count, first_twin.empty() ? 1 : 0)};
  for (const Index twin : first_twin) ++scores.copies[twin];
  Solution best = best_order(scores, budget);
  Outcome outcome{{}, best.gap == 0, best.gap};
  if (first_twin.empty()) {
    outcome.ranks = ranks_of_order(best.order, choices.count);
  } else {
    const Twins twins{first_twin};
    for (Index& item : best.order) item = twins.group_of[item];
    outcome.ranks = twins.spread(ranks_of_order(best.order, best.order.count()), share_ranks);
  }
  if (!outcome.proved)
    choices.for_each_chosen(outcome.ranks, [&](double p, double) { outcome.ceiling += p; });
  return outcome;
}

/// The reference: one full program, after another for the floor under `product` and `min`.
inline Outcome solve_programs(const Choices& choices, RankingObjective objective, const Budget& budget) {
  const RankScores worths =
      choices.scored([&](double p, double weight) { return worth(objective, p, weight); });
  RankProgram program{worths};
  program.add_transitivity();
  lp::Model& model = program.model();
  Outcome best{ranks_of_order(indices(choices.count), choices.count), true,
               objective == RankingObjective::min ? 1 : worths.ceiling()};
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
    program.for_each_choice(worths, [&](lp::Terms options) {
      options.push_back({least, -1});
      model.add_row(std::move(options), lp::at_least(0));
    });
    maximise({{least, 1}}, true);
    const double floor = least_chosen(choices, best.ranks);
    if (best.proved) best.ceiling = floor;
    for (const auto& [option, probability] : program.terms(worths)) {
      if (probability < just_below(floor)) model.set_variable_bounds(option, lp::exactly(0));
    }
  }
  if (best.proved) maximise(program.terms(worths), objective != RankingObjective::min);
  return best;
}

}  // namespace rankwise::detail::ordering
