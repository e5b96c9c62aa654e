#pragma once

#include "rankwise/additive/problem.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/io/additive_problem.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"

namespace rankwise::io {

RANKWISE_INLINE AdditiveProblem additive_problem(const ProblemFile& file) {
  const auto with = [&](const auto& model) {
    return AdditiveProblem{file.table, model, file.statements, {file.strictly_monotone, file.min_margin}};
  };

  if (file.model == "linear") return with(Linear{});
  if (file.model == "piecewise") return with(PiecewiseLinear{file.segments});
  if (file.model == "general") return with(General{});
  if (file.model == "choquet") return with(Choquet{});
  detail::refuse("there is no model ", detail::quote(file.model));
}

RANKWISE_INLINE SmaaOptions smaa_options(const ProblemFile& file, SmaaOptions options) {
  if (file.prior) options.prior = file.prior == "weights" ? Prior::weights : Prior::uniform;
  options.indifference = file.indifference;
  return options;
}

}  // namespace rankwise::io
