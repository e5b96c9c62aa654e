#pragma once

#include <optional>
#include <string>
#include <utility>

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
inline Fit fit_of(const Problem& problem, Model model) {
  Fit fit{std::move(model)};
  fit.broken = problem.broken_by(fit.model);
  fit.upper_bound = problem.statements().count();
  fit.restored = fit.upper_bound - fit.broken.count();
  if (fit.broken.empty()) fit.consistent = true;
  return fit;
}

namespace detail {

template <class = void>
Fit fit_by_mip(const Problem& problem, const LearnOptions& options) {
  if (options.fewest_profiles) refuse("the mixed-integer program does not seek the fewest profiles");
  const MipFit found =
      learn_by_mip(problem, {options.configuration, options.previous, MipOptions{}.margin, options.control});
  if (!found.model) {
    refuse("the mixed-integer program ",
           found.complete ? "has no solution" : "was stopped before it found a model",
           "; the default learner restores as many statements as it can");
  }
  Fit fit = fit_of(problem, *found.model);
  fit.stopped = found.stopped;
  return fit;
}

}  // namespace detail

/// Learns or applies a model, and ranks the table by it.
template <class = void>
Analysis analyze(const Problem& problem, const AnalysisOptions& options = {}) {
  const Table& table = problem.table();
  const LearnOptions& common = options.learn;
  if (!options.explain.empty() && options.explain.count() != 2)
    detail::refuse("name two alternatives to explain");
  for (const std::string& name : options.explain) table.alternatives().index_of(name);
  if (options.robust) detail::check_robust_size(table, options.pool);
  const Watch watch{common.control};
  const Fit fit = options.model    ? fit_of(problem, *options.model)
                  : options.by_mip ? detail::fit_by_mip(problem, common)
                                   : learn(problem, common);
  Analysis analysis{table, problem.statements(), fit, fit.model.rank(table), common.seed};
  if (!options.explain.empty())
    analysis.explanation = explain_pair(fit.model, table, options.explain[0], options.explain[1]);
  if (options.robust && fit.broken.empty()) {
    Shape shape = problem.shape();
    shape.profiles = static_cast<int>(fit.model.profiles().count());
    analysis.robust = robust({table, problem.statements(), shape},
                             {options.pool, common.effort, fit.model, common.seed, watch.remaining()});
  }
  return analysis;
}

}  // namespace rankwise::srmp
