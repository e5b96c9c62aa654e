#pragma once

#include <string_view>

#include "rankwise/io/problem_contents.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"

namespace rankwise::detail {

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
}

inline Labels model_names(const io::ProblemFile& file) {
  Labels names;
  for_each_named_model(file, [&](std::string_view name, const auto& /*model*/) { names.emplace_back(name); });
  return names;
}

}  // namespace rankwise::detail
