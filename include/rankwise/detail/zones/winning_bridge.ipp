#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/withdrawal.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/sorted_order.hpp"
#include "rankwise/detail/zones/weight_draws_bridge.hpp"
#include "rankwise/detail/zones/weight_prover_bridge.hpp"
#include "rankwise/zones/find_zones.hpp"
#include "rankwise/zones/winning_bridge.hpp"

namespace rankwise::detail::zoning {

/// If the statements conflict without the row, only what holds with no statements at all survives its
/// withdrawal.
inline CompatibleSet set_without(const AdditiveProblem& problem, Index row) {
  const AdditiveProblem smaller = withdraw(problem, row);
  try {
    return CompatibleSet{smaller};
  } catch (const InconsistentStatements&) {
    return CompatibleSet{smaller.with(Statements{})};
  }
}

/// A table without one of the rows that set its scales.
struct SmallerTable {
  SmallerTable(std::string row, CompatibleSet rest) : withdrawn{std::move(row)}, set{std::move(rest)} {}

  std::string withdrawn;
  CompatibleSet set;
  View every_value{set};
  View on_average = View::on_average(set);
};

/// What the searches for all the alternatives share. The set and the options must outlive it.
class WinningSearch {
 public:
  WinningSearch(const CompatibleSet& set, const WinningOptions& options, Watch& watch)
      : set_{set},
        options_{options},
        watch_{watch},
        seen_{draw(options.seed), on_average_, watch},
        unseen_{draw(~options.seed), on_average_, watch} {
    if (every_value_.is_uncertain()) sure_leaders_.emplace(every_value_, seen_.thetas(), watch.remaining());
    const AdditiveProblem& problem = set.problem();
    for (const Index row : problem.rows_that_set_scales()) {
      if (!watch.keep_going("withdrawing", 0)) break;
      smaller_.emplace_back(problem.table().alternatives()[row], set_without(problem, row));
    }
  }

  const WeightDraws& seen() const { return seen_; }
  const WeightDraws& unseen() const { return unseen_; }

  /// Several threads may call this at once.
  WinningAlternative study(Index a, double progress) const {
    Index wins = 0;
    Index wins_on_average = 0;
    for (Index i = 0; i < unseen_.count(); ++i) {
      wins += unseen_.is_first(a, i) ? 1 : 0;
      wins_on_average += unseen_.on_average().is_first(a, i) ? 1 : 0;
    }
    WinningAlternative found{
        every_value_.labels()[a], share(wins, unseen_.count()), {}, share(wins_on_average, unseen_.count())};
    if (!watch_.keep_going("proving", progress)) return found;
    if (sure_leaders_) add_boxes({a, *sure_leaders_, false, progress}, found.boxes);
    add_boxes({a, seen_.on_average(), sure_leaders_.has_value(), progress}, found.boxes);
    return found;
  }

 private:
  static constexpr double time_share_of_draws = 0.3;
  static constexpr double least_share_of_a_further_box = 0.02;  ///< Of the wins.
  static constexpr double least_share_of_all_boxes = 0.1;       ///< Below it, they say little alone.
  static constexpr Index clearest_wins_tried = 100;
  static constexpr double weight_digits =
      1e9;  ///< A weight that the statements fix differs in the digits beyond.

  /// In what sense an alternative is to be first.
  struct Claim {
    Index alternative;
    const Leaders& leaders;
    bool on_average;
    double progress;
  };

  SmaaDraws draw(std::uint64_t seed) const {
    SmaaOptions sampling{.samples = options_.samples,
                         .seed = seed,
                         .prior = options_.prior,
                         .control = watch_.remaining(time_share_of_draws)};
    // Without distributions the values follow from θ, and need not be stored.
    if (!set_.problem().table().has_distributions()) sampling.among = {every_value_.labels()[0]};
    return smaa_draws(set_, sampling);
  }

  List<Index> wins_among(List<Index> draws, const Claim& claim) const {
    std::erase_if(draws, [&](Index i) { return !claim.leaders.is_first(claim.alternative, i); });
    return draws;
  }

  /// Boxes around the winning draws among some: the most distinct, and the widest pure one. On the grid they
  /// are rounded outwards.
  List<WeightGrid> sampled_boxes(const List<Index>& among, const Claim& claim) const {
    const Labels& criteria = set_.problem().table().criterion_names().labels();
    List<RecordColumn> columns;
    for (Index j = 0; j < criteria.count(); ++j) {
      columns.push_back(numeric(criteria[j], {}));
      for (const Index i : among)
        columns[j].values.push_back(std::round(seen_.weights()(i, j) * weight_digits) / weight_digits);
    }
    ZoneScore wins{"first", {}, Direction::maximize, true};
    for (const Index i : among) wins.values.push_back(claim.leaders.is_first(claim.alternative, i) ? 1 : 0);
    const WeightGrid anywhere{options_.steps, List<Index>(2 * criteria.count())};
    if (std::ranges::count(wins.values, 0.0) == 0) return {anywhere};

    const Records records{std::move(columns)};
    const Zones found = find_zones(records, wins,
                                   {.inputs = criteria,
                                    .regions = 1,
                                    .densities = {1},
                                    .folds = 0,
                                    .seed = options_.seed,
                                    .control = {.time_limit = watch_.seconds_left()}});
    List<WeightGrid> boxes;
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

  /// The proved box that holds most of the wins, if one is worth more than `to_beat`.
  static std::optional<WeightGrid> best_proved(WeightProver& prover, const List<WeightGrid>& starts,
                                               const List<Index>& wins, const Claim& claim, double to_beat) {
    std::optional<WeightGrid> best;
    const auto offer = [&](WeightGrid box) {
      const double worth = prover.grow(box, wins);
      if (worth > to_beat) best = std::move(box);
      to_beat = std::max(to_beat, worth);
    };
    for (WeightGrid box : starts) {
      if (prover.shrink(box, wins)) offer(std::move(box));
    }
    List<double> shortfalls;
    for (const Index i : wins) shortfalls.push_back(-claim.leaders.lead(claim.alternative, i));
    List<Index> clearest;
    for (const std::uint32_t k : sorted_order(shortfalls)) {
      if (clearest.count() < clearest_wins_tried) clearest.push_back(wins[k]);
    }
    if (auto smallest = prover.smallest_proved(starts[0], clearest)) offer(std::move(*smallest));
    return best;
  }

  WinningBox judged(const WeightGrid& box, Index a) const {
    WinningBox result;
    for (Index j = 0; j < unseen_.weights().cols(); ++j) {
      const auto [low, high] = box.range(j);
      if (low > -infinity || high < infinity)
        result.limits.push_back({set_.problem().table().criterion_names()[j], low, high});
    }
    Index inside = 0, wins = 0, wins_inside = 0;
    for (Index i = 0; i < unseen_.count(); ++i) {
      const Index is_inside = box.holds(unseen_.weights(), i) ? 1 : 0;
      const Index is_first = unseen_.is_first(a, i) ? 1 : 0;
      inside += is_inside;
      wins += is_first;
      wins_inside += is_inside * is_first;
    }
    result.support = share(inside, unseen_.count());
    result.coverage = share(wins_inside, wins);
    result.density = share(wins_inside, inside);
    return result;
  }

  /// Adds a box that is proved on the table's own scales, with the withdrawals that overturn it. If it is the
  /// first and some do, a part of it that survives them all follows.
  void add_proved(WeightGrid box, const List<Index>& wins, const Claim& claim,
                  List<WinningBox>& boxes) const {
    WinningBox found = judged(box, claim.alternative);
    if (std::ranges::count(boxes, found.limits, &WinningBox::limits) > 0) return;
    const std::string& name = every_value_.labels()[claim.alternative];
    WeightProver prover{seen_.weights(), watch_, claim.progress};
    prover.add(set_, claim.on_average ? on_average_ : every_value_, claim.alternative);
    Labels withdrawn{""};
    for (const SmallerTable& table : smaller_) {
      if (table.withdrawn == name) continue;
      prover.add(table.set, claim.on_average ? table.on_average : table.every_value,
                 table.set.problem().table().alternatives().index_of(name));
      withdrawn.push_back(table.withdrawn);
    }
    const std::optional<List<Index>> against =
        withdrawn.count() > 1 ? prover.versions_against(box) : List<Index>{};
    if (!against) return;
    for (const Index version : *against) {
      if (version > 0) found.hangs_on.push_back(withdrawn[version]);
    }
    found.on_average = claim.on_average;
    found.certified = !found.is_conditional();
    const bool needs_part = boxes.empty() && !found.on_average && !found.certified;
    boxes.push_back(std::move(found));
    if (!needs_part || !prover.shrink(box, wins)) return;
    prover.widen(box);
    boxes.push_back(judged(box, claim.alternative));
    boxes.back().certified = true;
  }

  void add_boxes(const Claim& claim, List<WinningBox>& boxes) const {
    List<Index> left = indices(seen_.count());
    List<Index> wins = wins_among(left, claim);
    const auto all_wins = static_cast<double>(wins.count());
    if (wins.empty()) return;
    WeightProver prover{seen_.weights(), watch_, claim.progress};
    prover.add(set_, claim.on_average ? on_average_ : every_value_, claim.alternative);
    prover.drop_harmless_rivals();
    std::optional<WeightGrid> likeliest;
    for (int region = 0; region < options_.boxes; ++region) {
      const double to_beat = region == 0 ? 0 : least_share_of_a_further_box * all_wins;
      if (watch_.stopped() != Stopped::no || static_cast<double>(wins.count()) <= to_beat) break;
      const List<WeightGrid> starts = sampled_boxes(left, claim);
      if (!likeliest) likeliest = starts[0];
      const std::optional<WeightGrid> best = best_proved(prover, starts, wins, claim, to_beat);
      if (!best) break;
      const WeightGrid& chosen = *best;
      add_proved(chosen, wins, claim, boxes);
      std::erase_if(left, [&](Index i) { return chosen.holds(seen_.weights(), i); });
      wins = wins_among(left, claim);
    }
    const bool is_last_claim = claim.on_average || !sure_leaders_;
    if (likeliest && is_last_claim &&
        static_cast<double>(wins.count()) > (1 - least_share_of_all_boxes) * all_wins)
      boxes.push_back(judged(*likeliest, claim.alternative));
  }

  const CompatibleSet& set_;
  const WinningOptions& options_;
  Watch& watch_;
  View every_value_{set_};
  View on_average_ = View::on_average(set_);
  WeightDraws seen_;    ///< These guide the search.
  WeightDraws unseen_;  ///< These give the figures.
  std::optional<Leaders>
      sure_leaders_;  ///< Of the seen draws for every value of the cells, if any are uncertain.
  std::deque<SmallerTable> smaller_;
};

}  // namespace rankwise::detail::zoning

namespace rankwise {

RANKWISE_INLINE WinningWeights winning_weights(const CompatibleSet& set, const WinningOptions& options) {
  constexpr int most_boxes = 100;
  constexpr int most_steps = 10'000;
  Watch watch{options.control};
  if (options.boxes < 1 || options.boxes > most_boxes)
    detail::refuse("boxes must be from 1 to ", most_boxes, ", not ", options.boxes);
  if (options.steps < 2 || options.steps > most_steps)
    detail::refuse("steps must be from 2 to ", most_steps, ", not ", options.steps);
  const AdditiveProblem& problem = set.problem();
  const Table& table = problem.table();
  List<Index> chosen = detail::indices(options.alternatives.empty() ? table.rows() : 0);
  for (const std::string& name : options.alternatives) chosen.push_back(table.alternatives().index_of(name));

  const detail::zoning::WinningSearch search{set, options, watch};
  WinningWeights result{.criteria = table.criterion_names().labels(),
                        .alternatives = List<WinningAlternative>(chosen.count()),
                        .samples = search.unseen().count(),
                        .ignores_rank_statements = !problem.rank_rows().empty(),
                        .seed = options.seed,
                        .prior = search.unseen().prior(),
                        .has_statements = problem.statements().count() > 0,
                        .has_distributions = table.has_distributions()};
  for (Index j = 0; j < table.columns(); ++j) {
    result.ranges.push_back(table.range(j));
    if (!table.criteria()[j].declared_range()) result.observed.push_back(result.criteria[j]);
  }
  detail::parallel_for(chosen.count(), watch.threads(), [&](Index k) {
    result.alternatives[k] = search.study(chosen[k], detail::share(k, chosen.count()));
  });
  if (options.alternatives.empty()) {
    std::erase_if(result.alternatives,
                  [](const WinningAlternative& a) { return !(a.first > 0) && a.boxes.empty(); });
  }
  for (const Stopped stopped : {search.seen().stopped(), search.unseen().stopped(), watch.stopped()}) {
    if (stopped != Stopped::no) result.stopped = stopped;
  }
  return result;
}

}  // namespace rankwise
