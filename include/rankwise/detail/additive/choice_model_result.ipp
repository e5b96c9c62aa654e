#pragma once

#include <string_view>
#include <utility>

#include "rankwise/additive/choice_model_result.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE const Chooser& ChoiceModel::person(std::string_view name) const {
  Labels names;
  for (const Chooser& chooser : people) {
    if (chooser.name == name) return chooser;
    if (names_people()) names.push_back(chooser.name);
  }
  return people[Names{"person", std::move(names)}.index_of(name)];
}

RANKWISE_INLINE const Learned& ChoiceModel::weight_of(std::string_view criterion) const {
  return weights[Names{"criterion", criteria}.index_of(criterion)];
}

RANKWISE_INLINE const TradeOffRate& ChoiceModel::trade_off(std::string_view criterion,
                                                           std::string_view paid_in) const {
  const Names names{"criterion", criteria};
  const std::string& bought = names[names.index_of(criterion)];
  const std::string& paid = names[names.index_of(paid_in)];
  for (const TradeOffRate& found : trade_offs) {
    if (found.criterion == bought && found.paid_in == paid) return found;
  }
  detail::refuse("there is no rate of ", detail::quote(bought), " in ", detail::quote(paid),
                 "; it takes two monotone criteria, the second among those of the option paid_in");
}

}  // namespace rankwise
