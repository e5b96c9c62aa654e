#pragma once

#include "rankwise/additive/problem.hpp"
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
  if (file.prior != "uniform") detail::refuse("the prior ", detail::quote(file.prior), " is not supported");
  if (file.model == "linear") return with(Linear{});
  if (file.model == "piecewise") return with(PiecewiseLinear{file.segments});
  if (file.model == "general") return with(General{});
  detail::refuse("the model ", detail::quote(file.model), " is not supported");
}

}  // namespace rankwise::io
