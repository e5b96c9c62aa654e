#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/polytope/sample.hpp"
#include "rankwise/ranking/rank_tally_error.hpp"

namespace rankwise {

struct SmaaOptions {
  /// Sampling goes on until `max_error` is at most this. Halving it takes four times as long.
  double precision = 0.01;
  /// Draw exactly this many samples instead.
  std::optional<Index> samples = {};
  std::uint64_t seed = 1;
  SimdWidth simd = SimdWidth::widest;
  Control control = {};
};

struct Smaa {
  RankAcceptability rank_acceptability;  ///< (a, rank − 1): the probability that a has that rank.
  PairwiseWinning pairwise_winning;      ///< (a, b): the probability that a is strictly better than b.
  Labels criteria;
  Vector mean_weights;
  /// The mean weights among the draws in which an alternative is first. Absent if it never is.
  List<std::optional<Vector>> central_weights;
  std::uint64_t seed = 0;
  Index samples = 0;
  double effective_samples = 0;
  /// The largest 95% half-width of any entry of the two matrices, allowing for autocorrelation.
  double max_error = 1;
  Index dimension = 0;  ///< Of the compatible set.
  Stopped stopped = Stopped::no;
};

namespace detail {

/// Draws of the alternatives' values, followed by the weights, uniform on the compatible set.
class UniformDraws {
 public:
  UniformDraws(const CompatibleSet& set, const WalkAxes& course, const SmaaOptions& options, Watch& watch)
      : walk_{course, options.seed, watch, options.simd} {
    const AdditiveProblem& problem = set.problem();
    const Index n = problem.alternatives();
    RowMatrix outputs(n + problem.weight_map().rows(), problem.parameters());
    outputs << problem.features(), problem.weight_map();
    map_ = outputs * course.body.axes;
    offset_ = outputs * course.body.centre;
    for (Index a = 0; a < n; ++a) {
      map_.row(a) = map_.row(set.tie_leader(a));
      offset_[a] = offset_[set.tie_leader(a)];
    }
  }

  /// Picks the thinning, and returns what a draw then costs in all.
  double plan(double counting_nanoseconds) {
    const double others = counting_nanoseconds + 0.02 * static_cast<double>(map_.size());
    thinning_ = walk_.thinning(others);
    return others + static_cast<double>(thinning_) * walk_.sweep_nanoseconds();
  }

  void draw(Index group, HitAndRun::Block& out) {
    walk_.advance(group, thinning_);
    walk_.place(group, map_, offset_, out);
  }

 private:
  HitAndRun walk_;
  RowMatrix map_;
  Vector offset_;
  Index thinning_ = 1;
};

/// Sums of the weights over all draws, and over those that each alternative wins. One for each group of
/// chains, added up in order, so that rounding does not depend on the threads.
struct WeightSums {
  RowMatrix by_winner;
  List<Lanes<double>> overall;

  WeightSums(Index alternatives, Index criteria)
      : by_winner{RowMatrix::Zero(alternatives, criteria)}, overall(criteria) {}

  void add(const RankTally& tally, Index slot, const Lanes<double>* weights) {
    tally.for_each_winner(slot, [&](Index a, int lane) {
      for (Index j = 0; j < overall.count(); ++j) by_winner(a, j) += weights[j].lane[lane];
    });
    Lanes<double> counts{};
    for (int l = 0; l < lanes; ++l) counts.lane[l] = (tally.counted(slot) >> l) & 1U;
    for (Index j = 0; j < overall.count(); ++j) {
      const Lanes<double> weight = weights[j];
      for (int l = 0; l < lanes; ++l) overall[j].lane[l] += counts.lane[l] * weight.lane[l];
    }
  }
};

inline void fill_weights(Smaa& result, const List<WeightSums>& groups) {
  RowMatrix by_winner = RowMatrix::Zero(groups[0].by_winner.rows(), groups[0].by_winner.cols());
  result.mean_weights = Vector::Zero(by_winner.cols());
  const auto draws = static_cast<double>(std::max<Index>(result.samples, 1));
  for (const WeightSums& sums : groups) {
    by_winner += sums.by_winner;
    for (Index j = 0; j < by_winner.cols(); ++j) {
      for (const double sum : sums.overall[j].lane) result.mean_weights[j] += sum / draws;
    }
  }
  for (Index a = 0; a < by_winner.rows(); ++a) {
    const double wins = std::round(result.rank_acceptability(a, 0) * draws);
    result.central_weights.push_back(wins > 0 ? std::optional<Vector>{by_winner.row(a) / wins}
                                              : std::nullopt);
  }
}

inline void validate(const SmaaOptions& options) {
  if (options.samples) return require_sample_count(*options.samples);
  if (!(options.precision >= 5e-5 && options.precision <= 1)) {
    refuse("the precision must be from 0.00005 to 1, not ", options.precision);
  }
}

/// Counts rounds of draws until the options are met or the watch stops it.
template <class Draws>
Smaa tally_draws(const Table& table, Draws& source, RankTally tally, const SmaaOptions& options,
                 Watch& watch) {
  constexpr Index groups = HitAndRun::groups;
  constexpr Index first_round = 8 * HitAndRun::chains;
  const double per_draw = source.plan(tally.counting_nanoseconds());
  // Rounds stay under about a tenth of a second where they can, so that a time limit is kept.
  const Index longest_round =
      HitAndRun::chains *
      std::clamp<Index>(static_cast<Index>(1e8 / per_draw) / HitAndRun::chains, 2, tally.capacity() / groups);
  RankTallyError error{groups};
  List<WeightSums> weight_sums(groups, {table.rows(), table.columns()});
  Index wanted = options.samples.value_or(first_round);
  while (tally.draws() < wanted && watch.keep_going("sampling", share(tally.draws(), wanted))) {
    const Index draws = std::min(wanted - tally.draws(), longest_round);
    const Index slots = ceil_div(draws, lanes);
    parallel_for_each_worker(
        groups, threads_worth_starting(watch.threads(), per_draw * static_cast<double>(draws)), [&] {
          return [&, block = HitAndRun::Block(table.rows() + table.columns()),
                  scratch = HitAndRun::Block{}](Index group) mutable {
            for (Index slot = group; slot < slots; slot += groups) {
              source.draw(group, block);
              tally.stage(slot, block.data(), RankTally::first_lanes(draws - slot * lanes), scratch);
              weight_sums[group].add(tally, slot, &block[table.rows()]);
            }
          };
        });
    tally.commit(slots, watch.threads());
    error.observe(tally, slots, tally.draws() >= wanted);
    if (options.samples || tally.draws() < wanted || error.half_width() <= options.precision) continue;
    // The first estimates of the error run high, so a long way is not covered in one go.
    const double needed =
        std::min(1.02 * error.draws_needed(options.precision), static_cast<double>(limits::samples));
    const auto aim = static_cast<Index>(needed > 1.5 * static_cast<double>(wanted) ? 0.85 * needed : needed);
    wanted =
        std::min(HitAndRun::chains * ceil_div(std::max(aim, wanted + 1), HitAndRun::chains), limits::samples);
  }
  if (watch.stopped() != Stopped::no) error.observe(tally, 0, true);

  Smaa result{.rank_acceptability = {},
              .pairwise_winning = {},
              .criteria = table.criterion_names().labels(),
              .mean_weights = {},
              .central_weights = {},
              .seed = options.seed,
              .samples = tally.draws(),
              .effective_samples = static_cast<double>(tally.draws()) / error.inflation(),
              .max_error = error.half_width(),
              .stopped = watch.stopped()};
  if (result.stopped == Stopped::no && !options.samples && result.max_error > options.precision)
    result.stopped = Stopped::work_limit;
  std::tie(result.rank_acceptability, result.pairwise_winning) = std::move(tally).finish();
  fill_weights(result, weight_sums);
  return result;
}

}  // namespace detail

/// Stochastic multicriteria acceptability analysis: how probable each rank and each pairwise win is, if all
/// compatible functions are equally likely. Draws are counted as they come and never stored.
template <class = void>
Smaa smaa(const CompatibleSet& set, const SmaaOptions& options = {}) {
  detail::validate(options);
  Watch watch{options.control};
  const Table& table = set.problem().table();
  RankTally tally{table.alternatives().labels(), options.simd};
  detail::UniformDraws source{set, walk_axes(set.polytope(), set.hull()), options, watch};
  Smaa result = detail::tally_draws(table, source, std::move(tally), options, watch);
  result.dimension = set.hull().dimension();
  if (result.dimension == 0 && result.samples > 0) result.max_error = 0;
  return result;
}

}  // namespace rankwise
