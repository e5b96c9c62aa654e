#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "rankwise/additive/choice_model_result.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/core/choices.hpp"

// Value functions from the picks of one person, or of many.
//
//     const CompatibleSet set{{trips, Linear{}}};
//     const ChoiceModel model = learn_choices(set, io::read_choices("tasks.csv", trips).choices);
//     model.trade_off("time", "price").rate.value;  // What a minute is worth.
//     model.person("Ann").ranking;
//     smaa(set, model).rank_acceptability(0, 0);    // The share of people for whom the first trip is best.
namespace rankwise {

namespace limits {
/// People times alternatives, and people times parameters, in a choice model.
inline constexpr Index values_of_people = 5'000'000;
}  // namespace limits

/// For learn_choices().
struct ChoiceOptions {
  /// As in SmaaOptions: sampling aims at odds that are right to within this, under a limit on work.
  double precision = 0.01;
  std::uint64_t seed = 1;
  /// That of the typical person's function. Without it, default_prior() applies.
  std::optional<Prior> prior = {};
  /// The criteria in whose units trade-off rates are given. Without any, all are if there are at most 12, and
  /// otherwise the first numeric one whose weight is clearly above 0.
  Labels paid_in = {};
  Control control = {};
};

/// Samples the posterior of a hierarchical logit. A person picks an option with odds that grow exponentially
/// with its value, or now and then at random. Each person's weights are the typical person's times log-normal
/// factors, whose spreads and correlations are learned; the shapes of the marginal functions are common.
/// Every person's function is in the set, so it meets the typed statements.
///
/// One seed gives one result at any thread count. It throws, naming the task, if one has under two options,
/// no pick, an unknown alternative or a value that its criterion does not allow. It throws too if the set has
/// a rank requirement, a statement that may err, or class thresholds.
ChoiceModel learn_choices(const CompatibleSet& set, const Choices& choices,
                          const ChoiceOptions& options = {});

/// The odds of each rank and each win for one of the people, taken at random. `set` must be the one that the
/// model was learned on, or this throws. The prior is the model's.
Smaa smaa(const CompatibleSet& set, const ChoiceModel& model, const SmaaOptions& options);

/// The same with default options. It is a template so that options in braces are never taken for a model.
template <std::same_as<ChoiceModel> Model>
Smaa smaa(const CompatibleSet& set, const Model& model) {
  return smaa(set, model, SmaaOptions{});
}

/// The probability of each option of some tasks, averaged over the posterior. A task that names no person is
/// put to the whole population. Throws, naming the task, for a person that the model does not know.
Prediction predict(const ChoiceModel& model, const Choices& tasks);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/choice_model.ipp"
#endif
