#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/additive/methods.hpp"
#include "rankwise/detail/additive/classic_scores.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE MethodComparison compare_methods(const CompatibleSet& set, const SmaaOptions& options) {
  const Table& table = set.problem().table();
  Watch watch{options.control};
  SmaaOptions drawing = options;
  drawing.control = watch.remaining(0.5);
  const SmaaDraws draws = detail::weight_draws(set, std::move(drawing));
  MethodComparison found{.weights = Vector::Zero(table.columns()), .stopped = draws.stopped};
  if (draws.weights.rows() == 0) return found;
  found.weights = set.problem().valuation(draws.parameters.colwise().mean()).weights;

  List<detail::ClassicScores> scores;
  using enum ClassicMethod;
  for (const ClassicMethod method : {linear, geometric, promethee, topsis}) {
    try {
      detail::ClassicScores& own = scores.emplace_back(set.problem(), method);
      own.update(draws.parameters.colwise().mean());
      const Vector values = own.values(found.weights);
      found.methods.push_back(
          {method, values, ValueFunction<>::ranking_by(table, values), Vector::Zero(table.rows())});
    } catch (const InputError& error) {
      found.left_out.push_back({method, error.what()});
    }
  }
  RandomStream random{options.seed, detail::stream_of_classic_cells};
  Matrix cells = table.values();
  for (Index s = 0; s < draws.weights.rows(); ++s) {
    if (s > 0 && !watch.keep_going("methods", detail::share(s, draws.weights.rows()))) break;
    const Matrix* drawn = detail::redraw_cells(table, random, s, cells);
    for (Index k = 0; k < scores.count(); ++k) {
      scores[k].update(draws.parameters.row(s), drawn);
      const Vector values = scores[k].values(draws.weights.row(s));
      found.methods[k].first.array() +=
          (values.array() >= values.maxCoeff() - detail::tolerance::equal_values).cast<double>();
    }
    ++found.samples;
  }
  for (MethodResult& result : found.methods) result.first /= static_cast<double>(found.samples);
  for (Index a = 0; a < table.rows(); ++a) {
    if (std::ranges::all_of(found.methods,
                            [&](const MethodResult& result) { return result.ranking.ranks[a] == 1; }))
      found.common_winners.push_back(table.alternatives()[a]);
  }
  if (found.stopped == Stopped::no) found.stopped = watch.stopped();
  return found;
}

}  // namespace rankwise
