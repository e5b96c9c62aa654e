#pragma once

#include <optional>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/additive/repair.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/ranking/rank_from.hpp"

namespace rankwise {

struct AnalysisOptions {
  Parts parts = {};
  /// Its `control` is not used: the parts share the one below.
  SmaaOptions smaa = {};
  /// See RankingOptions::effort.
  double ranking_effort = 1;
  /// How many repairs to list if the statements conflict.
  Index repairs = 5;
  /// The k of the top-k acceptability in the output.
  Index top_k = 3;
  Control control = {};
};

/// From a problem to what is certain, what is probable, and one ranking. Inconsistency is a result here.
Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/analysis.ipp"
#endif
