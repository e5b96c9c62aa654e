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
#include "rankwise/detail/tolerances.hpp"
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
    add_lanes(quantities, tally.counted(slot), overall);
  }
};

/// Fills in the mean and central weights, which the sums start with. Returns the central values of the rest.
inline List<std::optional<Vector>> fill_weights(Smaa& result, const List<DrawSums>& groups,
                                                const List<Index>& kept) {
  const Index criteria = result.criteria.count();
  const auto draws = static_cast<double>(std::max<Index>(result.samples, 1));
  result.mean_weights = Vector::Zero(criteria);
  for (const DrawSums& sums : groups) {
    for (Index j = 0; j < criteria; ++j) {
      for (const double sum : sums.overall[j].lane) result.mean_weights[j] += sum / draws;
    }
  }
  List<std::optional<Vector>> rest(groups[0].by_winner.count());
  result.central_weights.resize(kept.size());
  for (Index row = 0; row < kept.count(); ++row) {
    const Index a = kept[row];
    const double wins = std::round(result.rank_acceptability(row, 0) * draws);
    if (wins == 0) continue;
    Vector mean = Vector::Zero(groups[0].overall.count());
    for (const DrawSums& sums : groups) {
      if (sums.by_winner[a].size() > 0) mean += sums.by_winner[a] / wins;
    }
    result.central_weights[row] = mean.head(criteria);
    rest[a] = mean.tail(mean.size() - criteria);
  }
  return rest;
}

/// A value with redrawn cells that equals another on paper can differ from it by rounding. That cannot happen
/// if each such value is normal, as it is on straight scales while no weight is held at 0.
inline bool drawn_values_can_tie(const CompatibleSet& set, const SmaaOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const bool has_all_weights = set.is_convex() && set.dimension() == problem.parameters() - 1 &&
                               problem.parameters() == problem.table().columns() &&
                               options.parameter_draws.size() == 0;
  return problem.table().has_distributions() &&
         !(has_all_weights && NormalRows::of(problem, indices(problem.alternatives())));
}

/// Counts rounds of draws until the options are met, and returns what stopped it before that, if anything.
inline Stopped count_draws(ValueDraws& source, RankTally& tally, RankTallyError& error, List<DrawSums>& sums,
                           const SmaaOptions& options, Watch& watch) {
  std::optional<Index> fixed = options.samples;
  if (!fixed && source.prior() == Prior::given) fixed = options.parameter_draws.rows();
  RoundPlanner rounds{source, tally.counting_nanoseconds(), tally.capacity(), watch};
  const auto stage = [&](Index group, Index slot, LaneMask kept, const Block& block, Block& scratch) {
    tally.stage(slot, block.data(), kept, scratch);
    sums[group].add(tally, slot, &block[source.first_weight()]);
  };
  // Even where all indices are certain, the mean weights need draws: enough for a weight uniform on [0, 1].
  const auto for_weights = static_cast<Index>(0.33 / (options.precision * options.precision));
  Index wanted = fixed.value_or(chain_count * std::max<Index>(8, ceil_div(for_weights, chain_count)));
  while (rounds.done(tally.draws()) < wanted) {
    const Index slots = rounds.run(tally.draws(), wanted, stage);
    if (slots > 0) tally.commit(slots, watch.threads());
    const bool is_reached = rounds.done(tally.draws()) >= wanted;
    error.observe(tally, slots, is_reached || slots == 0);
    if (slots == 0) return rounds.reason();
    // More draws would not mend a posterior that is not sound.
    if (is_reached && !source.is_sound()) return rounds.reason();
    if (fixed || !is_reached || error.half_width() <= options.precision) continue;
    // The first estimates of the error run high, so a long way is not covered in one go.
    const double needed =
        std::min(1.02 * error.draws_needed(options.precision), static_cast<double>(limits::samples));
    const auto aim = static_cast<Index>(needed > 1.5 * static_cast<double>(wanted) ? 0.85 * needed : needed);
    wanted = std::min(chain_count * ceil_div(std::max(aim, tally.draws() + 1), chain_count), limits::samples);
    if (wanted <= tally.draws()) return Stopped::work_limit;
  }
  return Stopped::no;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Smaa smaa(const CompatibleSet& set, const SmaaOptions& options) {
  options.validate();
  Watch watch{options.control};
  const Table& table = set.problem().table();
  Labels names;
  for (const std::string& name : options.among)
    names.push_back(table.alternatives()[table.alternatives().index_of(name)]);
  if (names.empty()) names = table.alternatives().labels();
  const double indifference = detail::drawn_values_can_tie(set, options)
                                  ? std::max(options.indifference, detail::tolerance::drift)
                                  : options.indifference;
  const Index competitors = names.count();
  detail::RankTally tally{std::move(names),
                          {options.ranks, options.pairwise, indifference, options.simd, options.leaders}};
  detail::ValueDraws source{set, options, watch};
  source.tally_errors();
  detail::RankTallyError error{detail::chain_groups};
  List<detail::DrawSums> sums(detail::chain_groups,
                              {competitors, source.first_cell() - source.first_weight()});
  const Stopped stopped = detail::count_draws(source, tally, error, sums, options, watch);

  Smaa result;
  result.criteria = table.criterion_names().labels();
  result.prior = source.prior();
  result.seed = options.seed;
  result.samples = tally.draws();
  result.effective_samples = static_cast<double>(tally.draws()) / error.inflation();
  result.dimension = (set.is_convex() ? source.set() : set).dimension();
  const bool is_exact = result.dimension == 0 && source.redrawn().empty() && result.samples > 0;
  result.max_error = !source.is_sound() ? 1 : is_exact ? 0 : error.half_width();
  if (source.posterior().has_stated_order() && result.samples > 0) result.max_error = 0;
  if (!source.is_sound()) result.effective_samples = std::min(result.effective_samples, 1.0);
  const List<Index> kept = tally.kept();
  result.trailing = competitors - kept.count();
  std::tie(result.rank_acceptability, result.pairwise_winning) = std::move(tally).finish();
  const auto centres = detail::fill_weights(result, sums, kept);
  if (result.samples > 0) {
    result.mean_parameters = source.mean_parameters();
    result.errors = source.errors();
  }
  if (source.redrawn().empty()) {  // The θ at which an alternative is first are convex, so their mean is one.
    for (const Index a : kept) result.confidence.push_back(centres[a] ? std::optional{1.0} : std::nullopt);
  } else {
    const auto factors = detail::confidence_factors(set.problem(), source, centres, options, watch);
    for (const Index a : kept) result.confidence.push_back(factors[a]);
  }
  result.stopped = stopped != Stopped::no ? stopped : watch.stopped();
  return result;
}

}  // namespace rankwise
