#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/additive/repair.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/ranking/acceptability.hpp"
#include "rankwise/ranking/rank_from.hpp"

namespace rankwise {

RANKWISE_INLINE Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options) {
  const Parts parts = options.parts;
  const bool sampled = parts.smaa || parts.ranking;
  const bool ranks = parts.extreme_ranks.value_or(
      parts.robust && problem.alternatives() <= (problem.feature_map().interacts() ? 15 : 60));
  const bool related = parts.robust || ranks || parts.ranges || parts.discriminating;
  detail::validate(options.smaa);
  if (options.top_k < 1) detail::refuse("the number of top places must be at least 1, not ", options.top_k);
  if (related || (sampled && options.smaa.among.empty()))
    detail::require_pairwise_size(problem.alternatives());
  if (parts.ranking && !options.smaa.pairwise)
    detail::refuse("the ranking needs the pairwise winning indices");
  const Watch watch{options.control};
  Analysis analysis{problem.table(), problem.statements(), find_conflict(problem, {watch.remaining(0.5)})};
  if (parts.representative || analysis.conflict) analysis.representative = representative(problem);
  if (analysis.conflict)
    analysis.repairs = find_repairs(problem, {.most = options.repairs, .control = watch.remaining()});
  analysis.parts = parts;
  analysis.top_k = options.top_k;
  for (Index j = 0; j < problem.table().columns(); ++j) {
    const Criterion& criterion = problem.table().criteria()[j];
    analysis.scales.push_back(
        {criterion.name, problem.table().range(j), criterion.declared_range().has_value()});
  }
  if (analysis.conflict || !(sampled || related || parts.volume)) return analysis;

  const CompatibleSet set{problem};
  if (sampled) {
    SmaaOptions sampling = options.smaa;
    sampling.control = watch.remaining(related ? 0.5 : 0.9);
    analysis.smaa = smaa(set, sampling);
    if (analysis.smaa->samples > 0) analysis.scores = problem.valuation(analysis.smaa->mean_parameters);
  }
  if (parts.ranking && analysis.smaa->samples > 0) {
    analysis.ranking =
        rank_from(analysis.smaa->pairwise_winning,
                  {.effort = options.ranking_effort, .control = watch.remaining(related ? 0.3 : 1)});
  }
  if (parts.volume)
    analysis.volume =
        volume_share(set, {.seed = options.smaa.seed, .control = watch.remaining(related ? 0.3 : 1)});
  if (!related) return analysis;
  const RobustRelations& robust =
      analysis.robust.emplace(robust_relations(set, {watch.remaining(ranks || parts.ranges ? 0.7 : 1)}));
  if (parts.discriminating && robust.stopped == Stopped::no)
    analysis.discriminating = discriminating_function(set, robust);
  if (parts.ranges) analysis.ranges = value_ranges(set, robust, {watch.remaining(ranks ? 0.5 : 1)});
  if (ranks) {
    const bool if_quick = !parts.extreme_ranks;
    ExtremeRanks found =
        extreme_ranks(set, robust, {if_quick ? 1000 : no_work_limit, if_quick, watch.remaining()});
    if (!if_quick || found.proved()) analysis.extreme_ranks = std::move(found);
  }
  return analysis;
}

}  // namespace rankwise
