#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <utility>

#include "rankwise/polytope/diagnostics.hpp"
#include "rankwise/risk/cell_effects_bridge.hpp"
#include "rankwise/risk/sample_information.hpp"

namespace rankwise {
namespace risk {

/// The value of knowing one criterion's cells.
struct CriterionValue : Estimate {
  std::string criterion;  ///< Its name.
};

/// What it is worth to learn more before choosing one alternative, on the value scale from 0 to 1. Lotteries
/// are risk that stays; distributions are measurements that could be bettered. The standard errors allow
/// for the dependence between the draws of a chain.
struct WhatToLearn {
  /// Learn nothing more, ask the decision maker, or measure the alternatives better.
  enum class Advice { nothing, ask, measure };

  std::string best;           ///< The alternative with the highest expected value.
  double expected_value = 0;  ///< That of `best`.
  Estimate everything;        ///< The EVPI.
  Estimate weights;           ///< The EVPPI of the whole value function: the weights and any marginal shapes.
  Estimate evaluations;       ///< The EVPPI of all cells that are distributions.
  /// Whichever of those two is worth more, before any cost. `nothing` if both are 0.
  Advice advice = Advice::nothing;
  List<PartialValue> each_weight;  ///< The EVPPI of each criterion's weight alone.
  /// For each criterion that has distributions. Empty if criteria interact or the draws are the user's own.
  List<CriterionValue> each_evaluation;
  Index samples = 0;              ///< The number of draws.
  Stopped stopped = Stopped::no;  ///< What ended the sampling early, if anything did.
};

/// The enumerator's name, as JSON has it.
constexpr std::string_view name_of(WhatToLearn::Advice advice) {
  return advice == WhatToLearn::Advice::ask       ? "ask"
         : advice == WhatToLearn::Advice::measure ? "measure"
                                                  : "nothing";
}

}  // namespace risk

namespace detail {

/// The standard error of a mean over SMAA's draws, from the spread between parts that are independent.
/// Those are the chains. Where draws were dropped or are the user's own, the chain of each is not known, and
/// long runs of consecutive draws stand in.
inline double error_of_walk(const Vector& each, bool by_chain) {
  constexpr Index runs = 16;
  const Index length = each.size() / runs;
  const Matrix dealt = by_chain
                           ? Matrix{each}
                           : Matrix{each.head(runs * length).reshaped(length, runs).transpose().reshaped()};
  const double effective = diagnose(dealt, by_chain ? HitAndRun::chains : runs).effective_samples;
  return error_if_independent(each) *
         (effective > 0 ? std::sqrt(static_cast<double>(dealt.rows()) / effective) : 1);
}

/// Values that are equal on paper differ by rounding, which is worth nothing.
inline risk::Estimate without_rounding(risk::Estimate estimate) {
  return estimate.value > 1e-14 ? estimate : risk::Estimate{};
}

}  // namespace detail

namespace risk {

/// Ask the decision maker, or measure better? A value is linear in the parameters, and the cells are
/// independent of them, so the inner expectation of both EVPPIs is exact and one set of draws serves.
template <class = void>
WhatToLearn what_to_learn(const CompatibleSet& set, const SmaaOptions& options = {}) {
  const AdditiveProblem& problem = set.problem();
  const Table& table = problem.table();
  if (options.parameter_draws.size() > 0 && table.joint_draws() > 0) {
    detail::refuse(
        "joint draws of the parameters and the cells need not be independent; use sample_information()");
  }
  const SmaaDraws draws = smaa_draws(set, options);
  WhatToLearn found;
  found.samples = draws.values.rows();
  found.stopped = draws.stopped;
  if (found.samples < 2 && found.stopped != Stopped::no) return found;

  List<Index> ranked;
  for (const std::string& name : draws.alternatives) ranked.push_back(table.alternatives().index_of(name));
  const int threads = detail::threads_worth_starting(
      options.control.threads,
      static_cast<double>(found.samples * (5 * ranked.count() + 25) * table.columns()));
  Matrix by_weights(found.samples, ranked.count());
  detail::parallel_for(ranked.count(), threads, [&](Index c) {
    by_weights.col(c).setZero();
    for (Index p = 0; p < problem.parameters(); ++p)
      by_weights.col(c) += problem.features()(ranked[c], p) * draws.parameters.col(p);
  });
  const Index best = detail::best_on_average(by_weights);
  found.best = draws.alternatives[best];
  found.expected_value = by_weights.col(best).mean();

  const bool by_chain = draws.prior != Prior::given && problem.rank_rows().empty();
  const detail::StandardError error_of = [=](const Vector& each) {
    return detail::error_of_walk(each, by_chain);
  };
  const auto worth = [&](const Vector& gains) {
    return detail::without_rounding(detail::mean_gain(gains, error_of));
  };
  const detail::CellEffects effects{problem, draws, ranked};
  for (Index j = 0; j < table.columns() && !problem.feature_map().interacts() && table.joint_draws() == 0;
       ++j) {
    if (std::ranges::count(draws.redrawn_cells, j, &std::pair<Index, Index>::second) > 0)
      found.each_evaluation.push_back({{}, table.criteria()[j].name});
  }
  found.each_weight = List<PartialValue>(table.columns());

  // The longest come first, so that the threads finish together.
  List<std::function<void()>> jobs{[&] { found.evaluations = worth(effects.gains(std::nullopt)); }};
  for (CriterionValue& each : found.each_evaluation) {
    jobs.emplace_back([&] {
      each = {worth(effects.gains(table.criterion_names().index_of(each.criterion))), each.criterion};
    });
  }
  for (Index j = 0; j < table.columns(); ++j) {
    jobs.emplace_back([&, j] {
      found.each_weight[j] = detail::partial_value(by_weights, best, draws.weights.col(j), {}, error_of);
      found.each_weight[j].parameter = table.criteria()[j].name;
    });
  }
  jobs.emplace_back([&] {
    found.everything = worth(detail::gains_over(detail::best_on_average(draws.values), draws.values));
  });
  jobs.emplace_back([&] { found.weights = worth(detail::gains_over(best, by_weights)); });
  detail::parallel_for(jobs.count(), threads, [&](Index k) { jobs[k](); });

  if (found.weights.value > 0 || found.evaluations.value > 0) {
    found.advice = found.weights.value >= found.evaluations.value ? WhatToLearn::Advice::ask
                                                                  : WhatToLearn::Advice::measure;
  }
  return found;
}

}  // namespace risk
}  // namespace rankwise
