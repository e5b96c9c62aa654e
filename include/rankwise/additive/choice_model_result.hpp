#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/core/ranking.hpp"

namespace rankwise::detail {
struct ChoiceDraws;
}

namespace rankwise {

/// A quantity that choices were used to learn.
struct Learned {
  double value = 0;        ///< The posterior mean. For a ratio or a sharpness it is the median.
  Interval interval = {};  ///< It holds the quantity with a probability of 95%.
};

/// One person, as their own choices and everybody else's show them.
struct Chooser {
  std::string name;
  Index tasks = 0;
  List<Learned> weights = {};  ///< One for each criterion.
  Vector values = {};          ///< Of the table's alternatives, under the person's mean function.
  Ranking ranking = {};        ///< By those values.
};

/// How many units of `paid_in` one unit of `criterion` is worth, on average over their two ranges. The unit
/// of a criterion with levels is one level.
struct TradeOffRate {
  std::string criterion;
  std::string paid_in;
  Learned rate = {};           ///< That of the typical person.
  Interval among_people = {};  ///< It holds the rates of 80% of the people.
};

/// What learn_choices() found. Copies share the draws.
struct [[nodiscard]] ChoiceModel {
  Labels criteria;
  Index tasks = 0;
  /// In the order of their first tasks. Tasks that name nobody give one person with an empty name.
  List<Chooser> people = {};
  /// Those of the typical person, around whom the others vary.
  List<Learned> weights = {};
  /// Each holds that weight of 80% of the people.
  List<Interval> weights_among_people = {};
  /// The typical person's log-odds of picking an option that is best on every criterion over one that is
  /// worst on all, slips aside.
  Learned sharpness = {};
  /// The share of picks that are made at random.
  Learned random_picks = {};
  /// Each monotone criterion in each of ChoiceOptions::paid_in.
  List<TradeOffRate> trade_offs = {};

  Prior prior = Prior::weights;
  std::uint64_t seed = 0;
  /// How many independent draws would tell as much of the typical person's least settled weight or value.
  double effective_samples = 0;
  /// The work limit means that the precision was out of reach.
  Stopped stopped = Stopped::no;
  /// For predict() and smaa().
  std::shared_ptr<const detail::ChoiceDraws> draws = {};

  /// Whether the tasks named who made them.
  bool names_people() const { return !people.empty() && !people.front().name.empty(); }
  /// These three throw if a name is unknown.
  const Chooser& person(std::string_view name) const;
  const Learned& weight_of(std::string_view criterion) const;
  const TradeOffRate& trade_off(std::string_view criterion, std::string_view paid_in) const;
};

/// What predict() found.
struct [[nodiscard]] Prediction {
  /// For each task, the probability that each of its options is picked.
  List<Vector> probabilities;
  /// Over the tasks whose pick is known, if any: the share in which it was the most probable option. A tie
  /// among k options counts 1/k.
  std::optional<double> hit_rate = {};
  /// Over the same tasks, the mean of −ln(probability of the pick).
  std::optional<double> log_loss = {};
  /// That of the model.
  Stopped stopped = Stopped::no;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/choice_model_result.ipp"
#endif
