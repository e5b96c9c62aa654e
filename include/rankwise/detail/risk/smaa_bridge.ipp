#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/risk/cell_effects_bridge.hpp"
#include "rankwise/detail/risk/gains.hpp"
#include "rankwise/detail/risk/normal_effects_bridge.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/risk/sample_information.hpp"
#include "rankwise/risk/smaa_bridge.hpp"

namespace rankwise::detail {

inline constexpr double fewest_draws_to_value = 256;

/// Values that are equal on paper differ by rounding, which is worth nothing.
inline risk::Estimate without_rounding(risk::Estimate estimate) {
  return estimate.value > tolerance::noise ? estimate : risk::Estimate{};
}

}  // namespace rankwise::detail

namespace rankwise::risk {

RANKWISE_INLINE WhatToLearn what_to_learn(const CompatibleSet& set, const SmaaOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const Table& table = problem.table();
  if (options.parameter_draws.size() > 0 && table.joint_draws() > 0) {
    detail::refuse(
        "joint draws of the parameters and the cells need not be independent; use sample_information()");
  }
  if (options.ranks || !options.pairwise || options.indifference != 0)
    detail::refuse("the value of information ranks nothing, so it takes no ranks, pairwise or indifference");
  List<Index> ranked = detail::indices(options.among.empty() ? table.rows() : 0);
  for (const std::string& name : options.among) {
    const Index a = table.alternatives().index_of(name);
    if (std::ranges::count(ranked, a) > 0) detail::refuse(detail::quote(name), " is listed twice");
    ranked.push_back(a);
  }
  const std::optional<detail::NormalRows> normal = detail::NormalRows::of(problem, ranked);
  SmaaOptions sampling = options;
  if (normal) sampling.among = {table.alternatives()[ranked[0]]};  // Only θ is needed.
  // The work on the draws cannot stop halfway, so a time limit bounds how many there are.
  const Index passes =
      table.has_distributions() && !normal ? table.columns() + problem.parameters() : table.columns();
  const auto nanoseconds_a_draw = static_cast<double>((5 * ranked.count() + 25) * passes);
  const double affordable =
      std::max(options.control.time_limit * 0.4e9 / nanoseconds_a_draw, detail::fewest_draws_to_value);
  const bool is_cut_short = options.parameter_draws.size() == 0 &&
                            affordable < static_cast<double>(options.samples.value_or(default_draws));
  if (is_cut_short) sampling.samples = static_cast<Index>(affordable);
  sampling.control = Watch{options.control}.remaining(0.5);
  const SmaaDraws draws = smaa_draws(set, sampling);
  WhatToLearn found;
  found.samples = draws.values.rows();
  found.stopped = is_cut_short && draws.stopped == Stopped::no ? Stopped::time_limit : draws.stopped;
  if (found.samples < 2 && found.stopped != Stopped::no) return found;

  const int threads = detail::threads_worth_starting(options.control.threads,
                                                     nanoseconds_a_draw * static_cast<double>(found.samples));
  limits::require(found.samples, 5 * limits::matrix_cells / ranked.count(), "samples to store");
  const bool has_only_weights =
      !normal && !table.has_distributions();  // The drawn values are then those by the weights.
  Matrix at_expected_cells(has_only_weights ? 0 : found.samples, ranked.count());
  detail::parallel_for(has_only_weights ? 0 : ranked.count(), threads, [&](Index c) {
    at_expected_cells.col(c).setZero();
    for (Index p = 0; p < problem.parameters(); ++p)
      at_expected_cells.col(c) += problem.features()(ranked[c], p) * draws.parameters.col(p);
  });
  const Matrix& by_weights = has_only_weights ? draws.values : at_expected_cells;
  const Index best = detail::best_on_average(by_weights);
  found.best = table.alternatives()[ranked[best]];
  found.expected_value = by_weights.col(best).mean();

  const detail::StandardError error_of = [&](const Vector& each) {
    return detail::error_of_walk(each, draws.chains);
  };
  const auto worth = [&](const Vector& gains) {
    return detail::without_rounding(detail::mean_gain(gains, error_of));
  };
  const detail::CellEffects stored{problem, draws, ranked};
  std::optional<detail::NormalEffects> streamed;
  if (normal) streamed.emplace(problem, *normal, ranked, draws.parameters, options.seed);
  const auto worth_of_cells = [&](std::optional<Index> criterion) {
    return worth(streamed ? streamed->gains(criterion) : stored.gains(criterion));
  };
  const bool has_own_effects = problem.is_separable() && table.joint_draws() == 0;
  for (Index j = 0; j < table.columns(); ++j) {
    const auto is_redrawn = [&](Index a) {
      return table.uncertain(a, j) != nullptr && table.uncertain(a, j)->is_redrawn();
    };
    if (has_own_effects && std::ranges::any_of(ranked, is_redrawn))
      found.each_evaluation.push_back({{}, table.criteria()[j].name});
  }
  found.each_weight = List<PartialValue>(table.columns());

  // The longest come first, so that the threads finish together.
  List<std::function<void()>> jobs{[&] {
    if (!has_only_weights) found.evaluations = worth_of_cells(std::nullopt);
  }};
  for (CriterionValue& each : found.each_evaluation) {
    jobs.emplace_back([&] {
      each = {worth_of_cells(table.criterion_names().index_of(each.criterion)), each.criterion};
    });
  }
  for (Index j = 0; j < table.columns(); ++j) {
    jobs.emplace_back([&, j] {
      found.each_weight[j] = detail::partial_value(by_weights, best, draws.weights.col(j), {}, error_of);
      found.each_weight[j].parameter = table.criteria()[j].name;
    });
  }
  jobs.emplace_back([&] {
    found.everything =
        worth(streamed ? streamed->gains_of_everything(by_weights, best)
                       : detail::gains_over(detail::best_on_average(draws.values), draws.values));
  });
  jobs.emplace_back([&] { found.weights = worth(detail::gains_over(best, by_weights)); });
  detail::parallel_for(jobs.count(), threads, [&](Index k) { jobs[k](); });

  if (found.weights.value > 0 || found.evaluations.value > 0) {
    found.advice = found.weights.value >= found.evaluations.value ? WhatToLearn::Advice::ask
                                                                  : WhatToLearn::Advice::measure;
  }
  return found;
}

}  // namespace rankwise::risk
