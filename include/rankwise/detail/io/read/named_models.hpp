#pragma once

#include <string_view>

#include "rankwise/io/problem_contents.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/geometric.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/models/promethee.hpp"

namespace rankwise::detail {

/// TOPSIS is no additive model, and whatever needs one says so. See io::analyze_odds_alone().
struct RefusingTopsis {
  [[noreturn]] static FeatureMap<> feature_map(const Table& /*table*/) {
    refuse(
        "TOPSIS is not linear in the weights, so only rankwise analyze takes it, and gives odds alone; for "
        "anything else use another model");
  }
};

/// Calls visit(name, model) for each value of the key `model`, with the settings that a file gives. This is
/// the only list of them: the reader's choices and additive_problem() both come from it. A file with
/// segments or shapes must name its model, so one that cannot bend was chosen knowingly, and straightens
/// them.
template <class Visit>
void for_each_named_model(const io::ProblemFile& file, const Visit& visit) {
  visit("linear", Linear{.straighten = true});
  visit("piecewise", PiecewiseLinear{file.segments});
  visit("general", General{});
  visit("choquet", Choquet{.straighten = true});
  visit("geometric", Geometric{});
  visit("promethee", Promethee{});
  visit("topsis", RefusingTopsis{});
}

inline Labels model_names(const io::ProblemFile& file) {
  Labels names;
  for_each_named_model(file, [&](std::string_view name, const auto& /*model*/) { names.emplace_back(name); });
  return names;
}

}  // namespace rankwise::detail
