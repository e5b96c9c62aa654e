#pragma once

#include <optional>

#include "rankwise/models/srmp_rules.hpp"
#include "rankwise/srmp/mip.hpp"
#include "rankwise/srmp/robust.hpp"

namespace rankwise::srmp {

/// For analyze().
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

/// All that `rankwise srmp` reports.
struct Analysis {
  Table table;                                      ///< The problem's alternatives.
  Statements statements;                            ///< What was said about them.
  Fit fit;                                          ///< The model that was learned or given.
  Ranking ranking;                                  ///< Of the table, by that model.
  std::uint64_t seed = 1;                           ///< As in the options.
  std::optional<Robust> robust = {};                ///< If it was asked for, and the model fits.
  std::optional<SrmpExplanation> explanation = {};  ///< If it was asked for.
};

/// What is known of a model that nothing was proved about.
Fit fit_of(const Problem& problem, Model model);

/// Learns or applies a model, and ranks the table by it.
Analysis analyze(const Problem& problem, const AnalysisOptions& options = {});

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/analysis.ipp"
#endif
