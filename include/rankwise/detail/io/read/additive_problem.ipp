#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/missing_scales.hpp"
#include "rankwise/detail/io/read/named_models.hpp"
#include "rankwise/io/additive_problem.hpp"

namespace rankwise::io {

RANKWISE_INLINE AdditiveProblem additive_problem(const ProblemFile& file) {
  detail::require_scales_in(file);
  std::optional<AdditiveProblem> problem;
  detail::for_each_named_model(file, [&](std::string_view name, const auto& model) {
    if (name == file.model)
      problem.emplace(file.table, model, file.statements,
                      ProblemOptions{file.strictly_monotone, file.min_margin});
  });
  if (!problem)
    detail::refuse("there is no model ", detail::quote(file.model),
                   detail::suggestion(file.model, detail::model_names(file)));
  return std::move(*problem);
}

RANKWISE_INLINE SmaaOptions smaa_options(const ProblemFile& file, SmaaOptions options) {
  if (file.prior) options.prior = file.prior == "weights" ? Prior::weights : Prior::uniform;
  options.indifference = file.indifference;
  return options;
}

}  // namespace rankwise::io
