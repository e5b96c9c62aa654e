#pragma once

#include "rankwise/additive/methods_by_draws.hpp"
#include "rankwise/io/problem_contents.hpp"

namespace rankwise::io {

/// Whether a file's model has no AdditiveProblem: TOPSIS, or PROMETHEE on a table with distributions.
bool gives_odds_alone(const ProblemFile& file);

/// analyze_by_draws() for such a file.
Analysis analyze_odds_alone(const ProblemFile& file, const AnalysisOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/sampled_models.ipp"
#endif
