#pragma once

#include "rankwise/additive/problem.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/io/problem_file.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"

namespace rankwise::io {

/// The problem that a file describes, under the model that it names.
inline AdditiveProblem additive_problem(const ProblemFile& file) {
  const auto with = [&](const auto& model) {
    return AdditiveProblem{file.table, model, file.statements, {file.strictly_monotone, file.min_margin}};
  };

  if (file.model == "linear") return with(Linear{});
  if (file.model == "piecewise") return with(PiecewiseLinear{file.segments});
  if (file.model == "general") return with(General{});
  if (file.model == "choquet") return with(Choquet{});
  detail::refuse("there is no model ", detail::quote(file.model));
}

/// `options` with the prior and the indifference threshold that a file gives.
inline SmaaOptions smaa_options(const ProblemFile& file, SmaaOptions options = {}) {
  if (file.prior) options.prior = file.prior == "weights" ? Prior::weights : Prior::uniform;
  options.indifference = file.indifference;
  return options;
}

}  // namespace rankwise::io
