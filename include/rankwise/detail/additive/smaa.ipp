#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "rankwise/additive/smaa.hpp"
#include "rankwise/detail/additive/confidence.hpp"
#include "rankwise/detail/additive/round_planner.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/ranking/rank_tally_error.hpp"
#include "rankwise/ranking/acceptability.hpp"

namespace rankwise::detail {

/// Sums of some quantities over all draws, and over those that each alternative wins. There is one for each
/// group of chains, added up in order, so that rounding does not depend on the threads.
struct DrawSums {
  List<Vector> by_winner;  // Empty until it wins.
  List<Lanes<double>> overall;

  DrawSums(Index alternatives, Index quantities) : by_winner(alternatives), overall(quantities) {}

  void add(const RankTally& tally, Index slot, const Lanes<double>* quantities) {
    tally.for_each_winner(slot, [&](Index a, int lane) {
      if (by_winner[a].size() == 0) by_winner[a] = Vector::Zero(overall.count());
      for (Index j = 0; j < overall.count(); ++j) by_winner[a][j] += quantities[j].lane[lane];
    });
    Lanes<double> counts{};
    for (int l = 0; l < lanes; ++l) counts.lane[l] = (tally.counted(slot) >> l) & 1U;
    for (Index j = 0; j < overall.count(); ++j) {
      const Lanes<double> quantity = quantities[j];
      for (int l = 0; l < lanes; ++l) overall[j].lane[l] += counts.lane[l] * quantity.lane[l];
    }
  }
};

/// Fills in the mean and central weights, which the sums start with. Returns the central values of the rest.
inline List<std::optional<Vector>> fill_weights(Smaa& result, const List<DrawSums>& groups) {
  const Index criteria = result.criteria.count();
  const auto draws = static_cast<double>(std::max<Index>(result.samples, 1));
  result.mean_weights = Vector::Zero(criteria);
  for (const DrawSums& sums : groups) {
    for (Index j = 0; j < criteria; ++j) {
      for (const double sum : sums.overall[j].lane) result.mean_weights[j] += sum / draws;
    }
  }
  List<std::optional<Vector>> rest(groups[0].by_winner.count());
  result.central_weights = rest;
  for (Index a = 0; a < rest.count(); ++a) {
    const double wins = std::round(result.rank_acceptability(a, 0) * draws);
    if (wins == 0) continue;
    Vector mean = Vector::Zero(groups[0].overall.count());
    for (const DrawSums& sums : groups) {
      if (sums.by_winner[a].size() > 0) mean += sums.by_winner[a] / wins;
    }
    result.central_weights[a] = mean.head(criteria);
    rest[a] = mean.tail(mean.size() - criteria);
  }
  return rest;
}

inline Vector mean_of_parameters(const List<DrawSums>& groups, Index criteria, Index draws) {
  Vector mean = Vector::Zero(groups[0].overall.count() - criteria);
  for (const DrawSums& sums : groups) {
    for (Index k = 0; k < mean.size(); ++k) {
      for (const double sum : sums.overall[criteria + k].lane) mean[k] += sum / static_cast<double>(draws);
    }
  }
  return mean;
}

/// Counts rounds of draws until the options are met. Returns false if it was stopped before that.
inline bool count_draws(ValueDraws& source, RankTally& tally, RankTallyError& error, List<DrawSums>& sums,
                        const SmaaOptions& options, Watch& watch) {
  std::optional<Index> fixed = options.samples;
  if (!fixed && source.prior() == Prior::given) fixed = options.parameter_draws.rows();
  RoundPlanner rounds{source.plan(tally.counting_nanoseconds()), tally.capacity(),
                      source.filters() && source.prior() != Prior::given};
  // Even where all indices are certain, the mean weights need draws: enough for a weight uniform on [0, 1].
  const auto for_weights = static_cast<Index>(0.33 / (options.precision * options.precision));
  Index wanted =
      fixed.value_or(HitAndRun::chains * std::max<Index>(8, ceil_div(for_weights, HitAndRun::chains)));
  for (Index made = 0; (source.prior() == Prior::given ? made : tally.draws()) < wanted;) {
    const Index done = source.prior() == Prior::given ? made : tally.draws();
    const Index draws = watch.keep_going("sampling", share(done, wanted)) ? rounds.next(done, wanted) : 0;
    if (draws == 0) return false;
    rounds.run(source, watch.threads(),
               [&](Index group, Index slot, RankTally::LaneMask kept, const Block& block, Block& scratch) {
                 tally.stage(slot, block.data(), kept, scratch);
                 sums[group].add(tally, slot, &block[source.first_weight()]);
               });
    made += draws;
    tally.commit(ceil_div(draws, lanes), watch.threads());
    error.observe(tally, ceil_div(draws, lanes), tally.draws() >= wanted);
    if (fixed || tally.draws() < wanted || error.half_width() <= options.precision) continue;
    if (wanted >= limits::samples) return false;
    // The first estimates of the error run high, so a long way is not covered in one go.
    const double needed =
        std::min(1.02 * error.draws_needed(options.precision), static_cast<double>(limits::samples));
    const auto aim = static_cast<Index>(needed > 1.5 * static_cast<double>(wanted) ? 0.85 * needed : needed);
    wanted = std::min(HitAndRun::chains * ceil_div(std::max(aim, tally.draws() + 1), HitAndRun::chains),
                      limits::samples);
  }
  return tally.draws() >= wanted;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Prior default_prior(const AdditiveProblem& problem) {
  return problem.feature_map().interacts() ? Prior::uniform : Prior::weights;
}

RANKWISE_INLINE Smaa smaa(const CompatibleSet& set, const SmaaOptions& options) {
  detail::validate(options);
  Watch watch{options.control};
  const Table& table = set.problem().table();
  Labels names;
  for (const std::string& name : options.among)
    names.push_back(table.alternatives()[table.alternatives().index_of(name)]);
  if (names.empty()) names = table.alternatives().labels();
  RankTally tally{std::move(names), {options.ranks, options.pairwise, options.indifference, options.simd}};
  detail::ValueDraws source{set, options, watch, detail::ValueDraws::Keep::parameters};
  RankTallyError error{detail::chain_groups};
  List<detail::DrawSums> sums(detail::chain_groups,
                              {tally.alternatives(), source.first_cell() - source.first_weight()});
  const bool finished = detail::count_draws(source, tally, error, sums, options, watch);
  if (!finished) error.observe(tally, 0, true);

  Smaa result;
  result.criteria = table.criterion_names().labels();
  result.prior = source.prior();
  result.seed = options.seed;
  result.samples = tally.draws();
  result.effective_samples = static_cast<double>(tally.draws()) / error.inflation();
  result.dimension = set.hull().dimension();
  const bool is_exact = result.dimension == 0 && source.redrawn().empty() && result.samples > 0;
  result.max_error = is_exact ? 0 : error.half_width();
  std::tie(result.rank_acceptability, result.pairwise_winning) = std::move(tally).finish();
  const auto centres = detail::fill_weights(result, sums);
  if (result.samples > 0)
    result.mean_parameters = detail::mean_of_parameters(sums, table.columns(), result.samples);
  if (source.redrawn().empty()) {  // The θ at which an alternative is first are convex, so their mean is one.
    for (const auto& centre : centres)
      result.confidence.push_back(centre ? std::optional{1.0} : std::nullopt);
  } else {
    result.confidence = detail::confidence_factors(set.problem(), source, centres, options, watch);
  }
  const bool gave_up = !finished && watch.stopped() == Stopped::no && result.prior != Prior::given;
  result.stopped = gave_up ? Stopped::work_limit : watch.stopped();
  return result;
}

}  // namespace rankwise
