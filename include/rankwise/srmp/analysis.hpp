#pragma once

#include <optional>

#include "rankwise/srmp/mip.hpp"
#include "rankwise/srmp/robust.hpp"

namespace rankwise::srmp {

/// For analyze(), which refuses an option that the others would leave without effect.
struct AnalysisOptions {
  /// Its seed, effort and Control apply to the whole analysis.
  LearnOptions learn = {};
  /// Learn by learn_by_mip(), which finds a model only if it meets every statement.
  bool by_mip = false;
  /// Apply this model, and learn none.
  std::optional<Model> model = {};
  /// Add the robust relations and the votes, if the statements are consistent.
  bool robust = false;
  Index pool = RobustOptions{}.pool;  ///< With `robust`: the compatible models that vote.
  /// Two alternatives whose comparison to explain, or none.
  Labels explain = {};
};

/// What is known of a model that nothing was proved about.
Fit fit_of(const Problem& problem, Model model);

/// Learns or applies a model, and ranks the table by it.
///
///     const srmp::Analysis found = srmp::analyze(problem, {.robust = true, .explain = {"Land", "Loiter"}});
///
/// Statements that conflict are a result: see Fit::conflict. Only `by_mip` throws for them.
Analysis analyze(const Problem& problem, const AnalysisOptions& options = {});

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/analysis.ipp"
#endif
