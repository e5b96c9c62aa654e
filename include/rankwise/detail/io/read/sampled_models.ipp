#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/missing_scales.hpp"
#include "rankwise/io/sampled_models.hpp"

namespace rankwise::io {

RANKWISE_INLINE bool gives_odds_alone(const ProblemFile& file) {
  return file.model == name_of(ClassicMethod::topsis) ||
         (file.model == name_of(ClassicMethod::promethee) && file.table.has_distributions());
}

RANKWISE_INLINE Analysis analyze_odds_alone(const ProblemFile& file, const AnalysisOptions& options) {
  detail::require_scales_in(file);
  if (!file.people.empty() || file.choices || !file.class_column.empty()) {
    detail::refuse("the model ", detail::quote(file.model),
                   " gives odds alone here, and takes no panel, choices or class column; use another model");
  }
  const bool is_topsis = file.model == name_of(ClassicMethod::topsis);
  return analyze_by_draws(file.table, is_topsis ? ClassicMethod::topsis : ClassicMethod::promethee,
                          file.estimates_errors ? file.statements.with_errors_estimated() : file.statements,
                          options);
}

}  // namespace rankwise::io
