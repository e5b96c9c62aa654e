#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/missing_scales.hpp"
#include "rankwise/detail/io/read/named_models.hpp"
#include "rankwise/elicit/step.hpp"
#include "rankwise/io/additive_problem.hpp"

namespace rankwise::io {

RANKWISE_INLINE AdditiveProblem additive_problem(const ProblemFile& file) {
  detail::require_scales_in(file);
  if (!file.people.empty())
    detail::refuse(
        "the file has a panel in [people], which only analyze takes as a whole; explain and check take one "
        "member, with --person");
  if (file.choices) detail::refuse("the file has choices, which only analyze and predict learn from");
  if (!file.class_column.empty()) {
    detail::refuse("the examples in the column ", detail::quote(file.class_column),
                   " are for sorting: run rankwise sort, or put the column under ignore");
  }
  std::optional<AdditiveProblem> problem;
  detail::for_each_named_model(file, [&](std::string_view name, const auto& model) {
    if (name == file.model)
      problem.emplace(file.table, model,
                      file.estimates_errors ? file.statements.with_errors_estimated() : file.statements,
                      ProblemOptions{file.strictly_monotone, file.min_margin});
  });
  if (!problem)
    detail::refuse("there is no model ", detail::quote(file.model),
                   detail::suggestion(file.model, detail::model_names(file)));
  return std::move(*problem);
}

RANKWISE_INLINE SmaaOptions smaa_options(const ProblemFile& file, SmaaOptions options) {
  if (file.prior) options.prior = file.prior == "weights" ? Prior::weights : Prior::uniform;
  if (file.answers > 0) options.errors = elicit::answer_errors;
  options.indifference = file.indifference;
  return options;
}

}  // namespace rankwise::io
