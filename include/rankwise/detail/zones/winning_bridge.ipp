#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/zones/weight_prover_bridge.hpp"
#include "rankwise/polytope/sample.hpp"
#include "rankwise/zones/find_zones.hpp"
#include "rankwise/zones/winning_bridge.hpp"

namespace rankwise::detail::zoning {

/// Draws of compatible functions, by their weights and the best value that they give.
struct WeightDraws {
  const AdditiveProblem& problem;
  RowMatrix thetas;
  Matrix weights;
  List<double> best;

  WeightDraws(const AdditiveProblem& of, const Matrix& points)
      : problem{of},
        thetas{points},
        weights(points.rows(), of.weight_map().rows()),
        best(points.rows(), -infinity) {
    for (Index i = 0; i < count(); ++i) {
      for (Index j = 0; j < weights.cols(); ++j) weights(i, j) = of.weight_map().row(j).dot(thetas.row(i));
      for (Index a = 0; a < of.alternatives(); ++a) best[i] = std::max(best[i], value(a, i));
    }
  }

  Index count() const { return thetas.rows(); }
  double value(Index a, Index draw) const { return problem.features().row(a).dot(thetas.row(draw)); }
  bool is_first(Index a, Index draw) const { return value(a, draw) >= best[draw] - 1e-12; }
};

/// Boxes around the winning draws among some: the widest pure one, and the most distinct. On the grid they
/// are rounded outwards.
inline List<WeightGrid> sampled_boxes(const WeightDraws& draws, const List<Index>& among, Index a,
                                      const WinningOptions& options, const Watch& watch) {
  const Index criteria = draws.weights.cols();
  List<RecordColumn> columns;
  for (Index j = 0; j < criteria; ++j) {
    columns.push_back(numeric(draws.problem.table().criterion_names()[j], {}));
    for (const Index i : among) columns[j].values.push_back(std::round(draws.weights(i, j) * 1e9) / 1e9);
  }
  ZoneScore wins{"first", {}, Direction::maximize, true};
  for (const Index i : among) wins.values.push_back(draws.is_first(a, i) ? 1 : 0);
  const WeightGrid anywhere{options.steps, List<Index>(2 * criteria)};
  if (std::ranges::count(wins.values, 0.0) == 0) return {anywhere};

  const Records records{std::move(columns)};
  ZoneOptions search{
      .regions = 1, .densities = {1}, .folds = 0, .seed = options.seed, .control = watch.remaining()};
  search.control.threads = 1;
  search.control.progress = {};
  List<WeightGrid> boxes;
  const Zones found = find_zones(records, wins, search);
  for (const Zone& zone : found.zones) {
    if (zone.region == 0 && &zone != &found.zones.back()) continue;
    WeightGrid& box = boxes.emplace_back(anywhere);
    for (const ZoneLimit& limit : zone.limits) {
      const Index j = records.names().index_of(limit.input);
      box.moved[2 * j] = box.room(0, std::max(limit.low, 0.0));
      box.moved[2 * j + 1] = box.room(1, std::min(limit.high, 1.0));
    }
  }
  return boxes.empty() ? List<WeightGrid>{anywhere} : boxes;
}

inline WinningBox judged(const WeightGrid& box, bool certified, const WeightDraws& unseen, Index a) {
  WinningBox result{{}, certified};
  for (Index j = 0; j < unseen.weights.cols(); ++j) {
    const auto [low, high] = box.range(j);
    if (low > -infinity || high < infinity) {
      result.limits.push_back({unseen.problem.table().criterion_names()[j], low, high});
    }
  }
  Index inside = 0, wins = 0, wins_inside = 0;
  for (Index i = 0; i < unseen.count(); ++i) {
    const Index is_inside = box.holds(unseen.weights, i) ? 1 : 0;
    const Index is_first = unseen.is_first(a, i) ? 1 : 0;
    inside += is_inside;
    wins += is_first;
    wins_inside += is_inside * is_first;
  }
  result.support = share(inside, unseen.count());
  result.coverage = share(wins_inside, wins);
  result.density = share(wins_inside, inside);
  return result;
}

inline List<WinningBox> winning_boxes(const CompatibleSet& set, Index a, const WeightDraws& seen,
                                      const WeightDraws& unseen, const WinningOptions& options,
                                      Watch& watch) {
  List<Index> left = indices(seen.count());
  const auto winning = [&] {
    List<Index> draws = left;
    std::erase_if(draws, [&](Index i) { return !seen.is_first(a, i); });
    return draws;
  };
  const Index all_wins = winning().count();
  if (all_wins == 0) return {};
  WeightProver prover{set, a, watch};
  List<WinningBox> boxes;
  std::optional<WeightGrid> likeliest;
  while (boxes.count() < options.boxes && watch.stopped() == Stopped::no) {
    const List<Index> wins = winning();
    // A further box must add about 2% of the wins.
    double most = boxes.empty() ? 0 : share(all_wins, 50);
    if (static_cast<double>(wins.count()) <= most) break;
    const List<WeightGrid> starts = sampled_boxes(seen, left, a, options, watch);
    if (!likeliest) likeliest = starts[0];
    std::optional<WeightGrid> best;
    const auto offer = [&](WeightGrid box) {
      const double worth = prover.grow(box, seen.weights, wins);
      if (worth > most) best = box;
      most = std::max(most, worth);
    };
    for (WeightGrid box : starts) {
      if (prover.shrink(box, seen.weights, wins)) offer(box);
    }
    if (const auto cell = prover.proved_cell(starts[0], seen.weights, seen.thetas, wins)) offer(*cell);
    if (!best) break;
    const WeightGrid& chosen = *best;
    boxes.push_back(judged(chosen, true, unseen, a));
    std::erase_if(left, [&](Index i) { return chosen.holds(seen.weights, i); });
  }
  // Proved boxes that are only a corner of the wins say little alone.
  if (likeliest && 10 * winning().count() > 9 * all_wins)
    boxes.push_back(judged(*likeliest, false, unseen, a));
  return boxes;
}

}  // namespace rankwise::detail::zoning

namespace rankwise {

RANKWISE_INLINE WinningWeights winning_weights(const CompatibleSet& set, const WinningOptions& options) {
  using detail::zoning::WeightDraws;
  Watch watch{options.control};
  if (options.boxes < 1 || options.boxes > 100)
    detail::refuse("boxes must be from 1 to 100, not ", options.boxes);
  if (options.steps < 2 || options.steps > 10'000)
    detail::refuse("steps must be from 2 to 10000, not ", options.steps);
  const AdditiveProblem& problem = set.problem();
  const Names& names = problem.table().alternatives();
  List<Index> chosen = detail::indices(options.alternatives.empty() ? names.count() : 0);
  for (const std::string& name : options.alternatives) chosen.push_back(names.index_of(name));

  const auto draw = [&](std::uint64_t seed) {
    return WeightDraws{
        problem,
        sample(set.polytope(), {.samples = options.samples, .seed = seed, .control = watch.remaining(0.3)})
            .points};
  };
  const WeightDraws seen = draw(options.seed);
  const WeightDraws unseen = draw(~options.seed);
  WinningWeights result{problem.table().criterion_names().labels(), List<WinningAlternative>(chosen.count()),
                        unseen.count(), !problem.rank_rows().empty(), options.seed};
  detail::parallel_for(chosen.count(), watch.threads(), [&](Index k) {
    const Index a = chosen[k];
    Index wins = 0;
    for (Index i = 0; i < unseen.count(); ++i) wins += unseen.is_first(a, i) ? 1 : 0;
    result.alternatives[k] = {names[a], detail::share(wins, unseen.count())};
    if (!watch.keep_going("proving", detail::share(k, chosen.count()))) return;
    result.alternatives[k].boxes = detail::zoning::winning_boxes(set, a, seen, unseen, options, watch);
  });
  if (options.alternatives.empty()) {
    std::erase_if(result.alternatives,
                  [](const WinningAlternative& a) { return !(a.first > 0) && a.boxes.empty(); });
  }
  result.stopped = watch.stopped();
  if (result.stopped == Stopped::no && std::min(seen.count(), unseen.count()) < options.samples) {
    result.stopped = Stopped::time_limit;
  }
  return result;
}

}  // namespace rankwise
