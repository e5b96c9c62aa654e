#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/srmp/heat_bath.hpp"
#include "rankwise/detail/srmp/pair_lanes.hpp"

namespace rankwise::srmp::detail {

/// One model on its way to breaking fewer statements. Each move redraws one cut or weight over its whole
/// range, from the cost of the broken claims at every value.
class AnnealingChain {
 public:
  /// The greatest weight that load() takes.
  static constexpr int finest_weight = 500;
  /// The temperature at which each cooling ends, in claims.
  static constexpr double coldest = 0.14;

  /// What the moves may change: everything, or only the cuts of the steps after the first.
  enum class Free { all, later_cuts };

  /// One cooling.
  struct Schedule {
    int sweeps = 2;        ///< Over all free parameters; at least 2.
    double hot = coldest;  ///< The first temperature.
    /// Profiles may cross, which lets each find its place. A crossing costs this at first, and more later.
    int crossing_cost = 0;
    /// A claim costs more after each sweep that leaves it broken, which lifts the model out of a local
    /// minimum (Morris's breakout). The claims that hold cost less after every so many sweeps.
    int memory = 2;
  };

  /// The constraints must outlive it, unchanged.
  explicit AnnealingChain(const Constraints& constraints, Free free = Free::all)
      : given_{constraints},
        free_{free},
        criteria_{constraints.criteria},
        profiles_{constraints.profiles},
        pairs_{constraints},
        blocks_{pairs_.senses.count()},
        leads_(profiles_ * blocks_),
        costs_(blocks_),
        row_costs_(constraints.rows.count()),
        contexts_(blocks_),
        events_(blocks_),
        bath_{std::max<Index>(finest_weight, 2 * constraints.pairs.count())} {}

  /// Starts from a model, scaled so that its greatest weight is `heaviest`. Moves keep the weights to
  /// `top_weight`.
  void load(const Candidate& start, int heaviest, int top_weight) {
    top_weight_ = top_weight;
    now_ = start;
    std::ranges::copy(given_.known_order, now_.height);
    const double scale = share(heaviest, std::ranges::max(start.weight));
    std::ranges::fill(leads_, Lanes{});
    for (int j = 0; j < criteria_; ++j) {
      now_.weight[j] = std::max(1, static_cast<int>(std::lround(start.weight[j] * scale)));
      for (int step = 0; step < profiles_; ++step) {
        const Levels& cut =
            given_.known_cuts.empty() ? start.cut[step] : given_.known_cuts[now_.height[step]];
        now_.cut[step].on[j] = static_cast<int>(std::ranges::lower_bound(pairs_.levels[j], cut.on[j]) -
                                                pairs_.levels[j].begin());
        add_to_leads(step, j, now_.weight[j]);
      }
    }
  }

  /// Moves the model until the schedule ends, or it meets every statement.
  void cool(const Schedule& schedule, RandomStream& random) {
    std::ranges::fill(costs_, Lanes{Shorts{} + 1});
    std::ranges::fill(row_costs_, 1);
    for (int sweep = 0; sweep < schedule.sweeps && !solved(); ++sweep, ++sweeps_) {
      const double progress = share(sweep, schedule.sweeps - 1);
      bath_.set_temperature(schedule.hot * std::pow(coldest / schedule.hot, progress));
      crossing_cost_ = std::max(schedule.crossing_cost, static_cast<int>(highest_cost * progress));
      if (given_.known_cuts.empty()) move_cuts(random);
      if (free_ == Free::all) {
        for (int j = 0; j < criteria_; ++j) move_weight(j, random);
      }
      if (given_.known_cuts.empty() && given_.known_order.empty()) sort_heights();
      if (!best_ || broken_claims() < best_claims_) record();
      reprice((sweep + 1) % schedule.memory == 0);
    }
  }

  /// The claims that the present model breaks.
  Index broken_claims() {
    Shorts counts{};
    for (Index b = 0; b < blocks_; ++b) counts -= broken_from(0, b);
    Index total =
        std::ranges::count_if(given_.rows, [&](const auto& row) { return !row.holds(now_.weight); });
    for (Index lane = 0; lane < PairLanes::width; ++lane) total += counts[lane];
    return total;
  }

  /// The present model, in levels, with each criterion's cuts in the order of their profiles.
  Candidate uncrossed() const {
    Candidate model = now_;
    for (int j = 0; j < criteria_; ++j) {
      int sorted[limits::srmp_profiles] = {};
      for (int step = 0; step < profiles_; ++step) sorted[step] = now_.cut[step].on[j];
      std::partial_sort(sorted, sorted + profiles_, sorted + profiles_);
      for (int step = 0; step < profiles_; ++step) {
        const int place = sorted[now_.height[step]];
        model.cut[step].on[j] = place < places(j) ? pairs_.levels[j][place] : given_.level_count.on[j];
      }
    }
    for (int step = 0; step < given_.known_cuts.count(); ++step)
      model.cut[step] = given_.known_cuts[model.height[step]];
    return model;
  }

  /// Of all coolings so far.
  std::int64_t sweeps() const { return sweeps_; }
  /// The statements that best() breaks.
  Index least_broken() const { return best_statements_; }
  /// Whether best() meets every statement.
  bool solved() const { return best_ && best_statements_ == 0; }
  /// The best model of all coolings so far.
  const Candidate& best() const { return *best_; }

 private:
  using Shorts = PairLanes::Shorts;

  static constexpr int highest_cost = 8;

  struct Lanes {
    Shorts value{};
  };
  /// The costs of the pairs that the steps before one leave tied, and whether those after it would break
  /// them.
  struct Context {
    Shorts open_cost{}, later_broken{};
  };

  Shorts& lead(int step, Index block) { return leads_[step * blocks_ + block].value; }
  const PairLanes::Span& span(int j, Index block) const { return pairs_.spans[j * blocks_ + block]; }
  int places(int j) const { return static_cast<int>(pairs_.levels[j].count()); }

  Shorts broken_from(int first_step, Index block) {
    Shorts broken = pairs_.senses[block].bars_tie;
    for (int step = profiles_ - 1; step >= first_step; --step)
      broken = pairs_.senses[block].broken(lead(step, block), broken);
    return broken;
  }

  void add_to_leads(int step, int j, int weight) {
    const int cut = now_.cut[step].on[j];
    for (Index b = 0; b < blocks_; ++b)
      lead(step, b) += span(j, b).share(cut) * static_cast<std::int16_t>(weight);
  }

  void record() {
    const Candidate model = uncrossed();
    const Index statements = given_.broken_by(model).count();
    if (best_ && statements >= best_statements_) return;
    best_ = model;
    best_statements_ = statements;
    best_claims_ = std::max(statements, broken_claims());
  }

  void reprice(bool forgets) {
    // All costs together stay within what the bath can add up.
    const auto most = static_cast<std::int16_t>(std::min<Index>(
        highest_cost, limits::srmp_claims / (given_.pairs.count() + given_.rows.count() + 1)));
    for (Index b = 0; b < blocks_; ++b) {
      const Shorts broken = broken_from(0, b);
      Shorts& costs = costs_[b].value;
      costs -= broken & (costs < most);
      if (forgets) costs += ~broken & (costs > 1);
    }
    for (Index r = 0; r < row_costs_.count(); ++r) {
      int& cost = row_costs_[r];
      cost += given_.rows[r].holds(now_.weight) ? -int{forgets && cost > 1} : int{cost < most};
    }
  }

  void sort_heights() {
    double size[limits::srmp_profiles] = {};
    for (int step = 0; step < profiles_; ++step) {
      for (int j = 0; j < criteria_; ++j)
        size[step] += share(Index{now_.cut[step].on[j]} * now_.weight[j], places(j) + 1);
    }
    for (int step = 0; step < profiles_; ++step) {
      now_.height[step] = 0;
      for (int other = 0; other < profiles_; ++other)
        now_.height[step] += int{std::pair{size[other], other} < std::pair{size[step], step}};
    }
  }

  void move_cuts(RandomStream& random) {
    for (int step = free_ == Free::all ? 0 : 1; step < profiles_; ++step) {
      for (Index b = 0; b < blocks_; ++b) {
        Shorts earlier{};
        for (int before = 0; before < step; ++before) earlier |= lead(before, b);
        contexts_[b] = {(earlier == 0) & costs_[b].value, broken_from(step + 1, b)};
      }
      for (int j = 0; j < criteria_; ++j) move_cut(step, j, random);
    }
  }

  void move_cut(int step, int j, RandomStream& random) {
    int& cut = now_.cut[step].on[j];
    const auto weight = static_cast<std::int16_t>(now_.weight[j]);
    for (Index b = 0; b < blocks_; ++b) {
      const PairLanes::Span& pairs = span(j, b);
      const auto& [open_cost, later_broken] = contexts_[b];
      const Shorts without = lead(step, b) -= pairs.share(cut) * weight;
      const Shorts change =
          open_cost * (pairs_.senses[b].broken(without, later_broken) -
                       pairs_.senses[b].broken(without + pairs.sign * weight, later_broken));
      events_[b] = {pairs.low + 1, change, pairs.high + 1, -change};
    }
    bath_.add(events_);
    for (int other = 0; other < profiles_; ++other) {
      if (now_.height[other] < now_.height[step]) bath_.add_from(now_.cut[other].on[j], -crossing_cost_);
      if (now_.height[other] > now_.height[step]) bath_.add_from(now_.cut[other].on[j] + 1, crossing_cost_);
    }
    cut = bath_.draw(0, places(j), random);
    add_to_leads(step, j, weight);
  }

  /// A pair turns at the one weight that ties the first step at which it is not tied anyway.
  void move_weight(int j, RandomStream& random) {
    const auto weight = static_cast<std::int16_t>(now_.weight[j]);
    const auto too_heavy = static_cast<std::int16_t>(top_weight_ + 1);
    for (Index b = 0; b < blocks_; ++b) {
      Shorts shares[limits::srmp_profiles];
      Shorts slope{};
      Shorts rest{};
      for (int step = profiles_ - 1; step >= 0; --step) {
        shares[step] = span(j, b).share(now_.cut[step].on[j]);
        const Shorts others = lead(step, b) -= shares[step] * weight;
        const Shorts is_tied = (others | shares[step]) == 0;
        slope = shares[step] | (slope & is_tied);
        rest = others | (rest & is_tied);
      }
      Shorts turn = -rest * slope;
      turn &= turn > 0;
      turn += (too_heavy - turn) & (turn > too_heavy);
      const PairLanes::Senses& senses = pairs_.senses[b];
      Shorts at_turn = senses.bars_tie;
      for (int step = profiles_ - 1; step >= 0; --step)
        at_turn = senses.broken(lead(step, b) + shares[step] * turn, at_turn);
      events_[b] = {turn, costs_[b].value * (senses.broken(-slope, at_turn) - at_turn), turn + 1,
                    costs_[b].value * (at_turn - senses.broken(slope, at_turn))};
    }
    bath_.add(events_);
    for (Index r = 0; r < given_.rows.count(); ++r) {
      const WeightRow& row = given_.rows[r];
      const std::int64_t others = row.lead(now_.weight) - std::int64_t{row.factor[j]} * weight;
      if (row.factor[j] == 0) continue;
      for (int w = 1; w <= top_weight_; ++w) {
        if (satisfies(others + std::int64_t{row.factor[j]} * w, row.sense)) continue;
        bath_.add_from(w, row_costs_[r]);
        bath_.add_from(w + 1, -row_costs_[r]);
      }
    }
    now_.weight[j] = bath_.draw(1, top_weight_, random);
    for (int step = 0; step < profiles_; ++step) add_to_leads(step, j, now_.weight[j]);
  }

  const Constraints& given_;
  Free free_;
  int criteria_;
  int profiles_;
  PairLanes pairs_;
  Index blocks_;
  List<Lanes> leads_;
  List<Lanes> costs_;
  List<int> row_costs_;
  List<Context> contexts_;
  List<HeatBath::Event> events_;
  HeatBath bath_;

  Candidate now_;  // Its cuts are places among the compared levels.
  std::int64_t sweeps_ = 0;
  int top_weight_ = 0;
  int crossing_cost_ = 0;
  std::optional<Candidate> best_;
  Index best_statements_ = 0;
  Index best_claims_ = 0;
};

}  // namespace rankwise::srmp::detail
