#pragma once

#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/relation_prover.hpp"
#include "rankwise/models/srmp_rules.hpp"
#include "rankwise/srmp/analysis.hpp"
#include "rankwise/srmp/mip.hpp"
#include "rankwise/srmp/robust.hpp"

namespace rankwise::srmp {

RANKWISE_INLINE Fit fit_of(const Problem& problem, Model model) {
  Fit fit{std::move(model)};
  fit.broken = problem.broken_by(fit.model);
  fit.upper_bound = problem.statements().count();
  fit.restored = fit.upper_bound - fit.broken.count();
  if (fit.broken.empty()) fit.consistent = true;
  return fit;
}

}  // namespace rankwise::srmp

namespace rankwise::srmp::detail {

inline void refuse_idle_options(const AnalysisOptions& options) {
  const LearnOptions& learn = options.learn;
  const LearnOptions plain;
  if (options.model && (options.by_mip || learn.fewest_profiles || learn.previous ||
                        learn.configuration != plain.configuration))
    refuse("a given model is applied as it is, so leave out the options that say how to learn one");
  if (options.robust) return;
  if (options.pool != AnalysisOptions{}.pool)
    refuse("the pool votes only in a robust analysis; ask for that too");
  if ((options.model || options.by_mip) && learn.effort != plain.effort)
    refuse("the effort limits only the default learner and a robust analysis, and this run has neither");
}

inline Fit fit_by_mip(const Problem& problem, const LearnOptions& options) {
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

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE Analysis analyze(const Problem& problem, const AnalysisOptions& options) {
  const Table& table = problem.table();
  const LearnOptions& common = options.learn;
  if (!options.explain.empty() && options.explain.count() != 2)
    detail::refuse("name two alternatives to explain");
  for (const std::string& name : options.explain) table.alternatives().index_of(name);
  detail::refuse_idle_options(options);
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
