#pragma once

#include <string_view>

#include "rankwise/core/claims.hpp"
#include "rankwise/core/control.hpp"
#include "rankwise/core/ranking.hpp"

namespace rankwise {

/// What a ranking maximises of the probabilities that it chooses.
enum class RankingObjective {
  sum,
  product,  ///< As the sum of logarithms. If every ranking chooses a zero, the fewest zeros win.
  min,      ///< The greatest sum decides between optima.
};

enum class RankingMethod {
  combinatorial,
  program,  ///< The full mixed-integer program. It is the reference, and slow.
};

/// Which indices a ranking comes from.
enum class RankingSource { rai, pwi, linked };

constexpr std::string_view name_of(RankingObjective objective) {
  return objective == RankingObjective::sum ? "sum" : objective == RankingObjective::min ? "min" : "product";
}

constexpr std::string_view name_of(RankingSource source) {
  return source == RankingSource::rai ? "rai" : source == RankingSource::pwi ? "pwi" : "linked";
}

/// For rank_from().
struct RankingOptions {
  RankingObjective objective = RankingObjective::sum;
  /// Lets alternatives share a rank. A tied pair chooses what its two winning probabilities leave of 1.
  bool ties = false;
  /// In the linked model the RAI's objective counts this much, and the PWI's the rest of 1.
  double rai_weight = 0.5;
  RankingMethod method = RankingMethod::combinatorial;
  /// Multiplies the work allowed to the combinatorial method, which is counted in steps so that one input
  /// gives one result. Infinity leaves only the limits in `control`. The program refuses any effort but 1.
  double effort = 1;
  /// In a strict combinatorial ranking from PWI, alternatives that always tie are shown with one rank.
  /// Otherwise they follow each other in the table's order. The objective is the same.
  bool keep_ties = true;
  /// What the ranking respects whatever the indices say, and however early it is stopped: the left side has a
  /// better rank (`strict`), a rank no worse (`weak`) or the same rank (`equal`). Alternatives that must tie
  /// do so even without `ties`, and their pair then chooses the probability of a tie.
  List<Comparison> precedences = {};
  /// The search runs on one thread.
  Control control = {};
};

/// Which of the models a ranking was derived by.
struct RankingModel {
  RankingSource source = RankingSource::pwi;
  RankingObjective objective = RankingObjective::sum;
  bool ties = false;
  double rai_weight = 0;  ///< 1 for RAI alone, and 0 for PWI alone.
};

/// What rank_from() returns. "No ranking" below means none that respects the options' precedences.
struct [[nodiscard]] DerivedRanking {
  Ranking ranking;
  /// The sum, the sum of logarithms (minus infinity with a zero) or the least of the chosen probabilities.
  double objective = 0;
  /// Whether it is proved, to 1e-9, that no ranking has a greater objective.
  bool optimal = false;
  /// No ranking has a greater objective than this.
  double bound = 0;
  /// What ended the search early. Under `min` that may have left only `tie_break` unproved.
  Stopped stopped = Stopped::no;
  RankingModel model = {};
  /// Under `product`, how many of the chosen probabilities are 0.
  Index zeros = 0;
  /// What decides between equal objectives: the sum of the chosen probabilities, or under `product` that of
  /// the logarithms of those above 0.
  double tie_break = 0;
  /// With RAI, the rank whose probability each alternative chose. Ties renumber these in `ranking`.
  List<int> chosen_ranks = {};

  /// How far the objective may lie below the optimum.
  double gap() const { return optimal ? 0 : bound - objective; }
};

}  // namespace rankwise
