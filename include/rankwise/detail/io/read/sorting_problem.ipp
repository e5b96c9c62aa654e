#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/missing_scales.hpp"
#include "rankwise/detail/io/read/named_models.hpp"
#include "rankwise/io/sorting_problem.hpp"

namespace rankwise::io {

RANKWISE_INLINE SortingProblem sorting_problem(const ProblemFile& file) {
  if (file.classes.empty()) {
    detail::refuse(
        "the problem names no classes; add them at the top of its file, from worst to best, as in "
        "classes = [\"reject\", \"fund\"]");
  }
  detail::require_scales_in(file);
  if (!file.people.empty() || file.choices)
    detail::refuse("sorting takes no ", file.choices ? "choices" : "panel in [people]",
                   "; leave that out of the file");
  Statements said = file.estimates_errors ? file.statements.with_errors_estimated() : file.statements;
  for (const Statement& label : file.labelled) said.add(label);
  std::optional<SortingProblem> problem;
  detail::for_each_named_model(file, [&](std::string_view name, const auto& model) {
    if (name == file.model)
      problem.emplace(file.table, model, file.classes, said,
                      ProblemOptions{file.strictly_monotone, file.min_margin});
  });
  if (!problem)
    detail::refuse("there is no model ", quote(file.model),
                   detail::suggestion(file.model, detail::model_names(file)));
  return std::move(*problem);
}

}  // namespace rankwise::io
