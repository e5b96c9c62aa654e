#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/risk/sample_information.hpp"

namespace rankwise {
namespace risk {

struct CriterionValue : Estimate {
  std::string criterion;
};

/// What it is worth to learn more before choosing one alternative, on the value scale from 0 to 1. Lotteries
/// are risk that stays; distributions are measurements that could be bettered.
struct WhatToLearn {
  enum class Advice { nothing, ask, measure };

  std::string best;  ///< The alternative with the highest expected value.
  double expected_value = 0;
  Estimate everything;   ///< The EVPI.
  Estimate weights;      ///< The EVPPI of the whole value function: the weights and any marginal shapes.
  Estimate evaluations;  ///< The EVPPI of all cells that are distributions.
  /// Whichever of those two is worth more, before any cost. `nothing` if both are 0.
  Advice advice = Advice::nothing;
  List<PartialValue> each_weight;
  /// For each criterion that has distributions. Empty if criteria interact or the draws are the user's own.
  List<CriterionValue> each_evaluation;
  Index samples = 0;
  Stopped stopped = Stopped::no;
};

constexpr std::string_view name_of(WhatToLearn::Advice advice) {
  return advice == WhatToLearn::Advice::ask       ? "ask"
         : advice == WhatToLearn::Advice::measure ? "measure"
                                                  : "nothing";
}

}  // namespace risk

namespace detail {

/// The alternatives' values at fixed parameters, as the drawn cells vary.
class CellEffects {
 public:
  CellEffects(const AdditiveProblem& problem, const SmaaDraws& draws, const List<Index>& ranked, Vector theta)
      : problem_{problem},
        draws_{draws},
        theta_{std::move(theta)},
        column_of_(problem.alternatives()),
        means_(ranked.count()) {
    for (Index c = 0; c < ranked.count(); ++c) {
      column_of_[ranked[c]] = c;
      means_[c] = problem.features().row(ranked[c]).dot(theta_);
    }
  }

  /// With the cells of the criteria that `is_drawn` picks as drawn, and the others at their expected value.
  template <class IsDrawn>
  Matrix additive(const IsDrawn& is_drawn) const {
    const FeatureMap<>& map = problem_.feature_map();
    Matrix values = means_.transpose().replicate(draws_.cells.rows(), 1);
    for (Index c = 0; c < draws_.redrawn_cells.count(); ++c) {
      const auto [a, j] = draws_.redrawn_cells[c];
      const Scale<>& scale = map.scales()[j];
      for (Index k = 0; is_drawn(j) && k < scale.segments(); ++k) {
        const Index p = map.first_parameter(j) + k;
        const double expected = problem_.features()(a, p);
        for (Index s = 0; s < values.rows(); ++s)
          values(s, column_of_[a]) += theta_[p] * (scale.ramp(k, draws_.cells(s, c)) - expected);
      }
    }
    return values;
  }

  /// With all cells as drawn, under any model. An alternative's drawn cells are listed together.
  Matrix interacting() const {
    const Table& table = problem_.table();
    const auto& cells = draws_.redrawn_cells;
    Matrix values = means_.transpose().replicate(draws_.cells.rows(), 1);
    for (Index first = 0, end = 0; first < cells.count(); first = end) {
      const Index a = cells[first].first;
      List<const UncertainValue*> lotteries;
      for (Index j = 0; j < table.columns(); ++j) lotteries.push_back(table.uncertain(a, j));
      for (; end < cells.count() && cells[end].first == a; ++end) lotteries[cells[end].second] = nullptr;
      Vector row = table.values().row(a);
      for (Index s = 0; s < values.rows(); ++s) {
        for (Index c = first; c < end; ++c) row[cells[c].second] = draws_.cells(s, c);
        values(s, column_of_[a]) =
            problem_.feature_map().expected(row, [&](Index j) { return lotteries[j]; }).dot(theta_);
      }
    }
    return values;
  }

 private:
  const AdditiveProblem& problem_;
  const SmaaDraws& draws_;
  Vector theta_;
  List<Index> column_of_;
  Vector means_;
};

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
  SampleMatrix by_weights{draws.alternatives, Matrix::Zero(found.samples, ranked.count()),
                          table.criterion_names().labels(), draws.weights};
  for (Index c = 0; c < ranked.count(); ++c) {
    for (Index p = 0; p < problem.parameters(); ++p)
      by_weights.benefits.col(c) += problem.features()(ranked[c], p) * draws.parameters.col(p);
  }
  SampleInformation asked = sample_information(by_weights, {.control = {.threads = options.control.threads}});
  found.best = asked.actions[asked.best];
  found.expected_value = asked.expected_benefits[asked.best];
  found.weights = detail::without_rounding(asked.evpi);
  found.each_weight = std::move(asked.evppi);
  found.everything = detail::without_rounding(evpi(draws.values));

  const detail::CellEffects effects{problem, draws, ranked, draws.parameters.colwise().mean()};
  const bool interacts = problem.feature_map().interacts();
  found.evaluations = detail::without_rounding(
      evpi(interacts ? effects.interacting() : effects.additive([](Index) { return true; })));
  for (Index j = 0; j < table.columns() && !interacts && table.joint_draws() == 0; ++j) {
    if (std::ranges::count(draws.redrawn_cells, j, &std::pair<Index, Index>::second) == 0) continue;
    found.each_evaluation.push_back(
        {detail::without_rounding(evpi(effects.additive([&](Index other) { return other == j; }))),
         table.criteria()[j].name});
  }
  if (found.weights.value > 0 || found.evaluations.value > 0) {
    found.advice = found.weights.value >= found.evaluations.value ? WhatToLearn::Advice::ask
                                                                  : WhatToLearn::Advice::measure;
  }
  return found;
}

}  // namespace risk
}  // namespace rankwise
