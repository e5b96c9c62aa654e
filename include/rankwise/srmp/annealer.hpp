#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/srmp/constraints.hpp"
#include "rankwise/srmp/heat_bath.hpp"

namespace rankwise::srmp {

/// Looks for the model that breaks the fewest statements. Each move redraws one cut or weight over its whole
/// range, from the count of broken claims at every value. It is quick, and proves nothing.
class Annealer {
 public:
  /// The constraints must outlive it, unchanged.
  explicit Annealer(const Constraints& constraints)
      : given_{constraints},
        m_{constraints.criteria},
        k_{constraints.profiles},
        blocks_{detail::ceil_div(constraints.pairs.count(), width)},
        spans_(m_ * blocks_),
        leads_(k_ * blocks_),
        senses_(blocks_),
        contexts_(blocks_),
        events_(blocks_) {
    Index most_values = finest_weight;
    for (int j = 0; j < m_; ++j) {
      const List<int>& used = levels_.emplace_back(constraints.telling_levels(j));
      most_values = std::max(most_values, used.count());
      List<std::int16_t> place(constraints.level_count.on[j]);
      for (Index p = 0; p < used.count(); ++p) place[used[p]] = static_cast<std::int16_t>(p);
      for (Index i = 0; i < constraints.pairs.count(); ++i) {
        const int left = constraints.pairs[i].left.on[j];
        const int right = constraints.pairs[i].right.on[j];
        Span& span = spans_[j * blocks_ + i / width];
        span.low[i % width] = place[std::min(left, right)];
        span.high[i % width] = place[std::max(left, right)];
        span.sign[i % width] = static_cast<std::int16_t>(int{left > right} - int{left < right});
      }
    }
    for (Index i = 0; i < constraints.pairs.count(); ++i) {
      senses_[i / width].bars_tie[i % width] = constraints.pairs[i].sense == Sense::strict ? -1 : 0;
      senses_[i / width].bars_win[i % width] = constraints.pairs[i].sense == Sense::equal ? -1 : 0;
    }
    bath_ = HeatBath{most_values};
  }

  /// One more cooling run, each longer than the last: from `start`, gently, or else from a random model.
  /// Returns the sweeps it took.
  Index run(RandomStream& random, const std::optional<Candidate>& start = {}) {
    const Index before = sweeps_;
    const int length = static_cast<int>(1.5 * m_ * k_ * std::min(std::pow(1.08, runs_++), 32.0)) + 4;
    const double hot = coldest + 0.06 * std::sqrt(static_cast<double>(given_.pairs.count()));
    const int fine = std::min(finest_weight, 4 << m_);
    load(start ? *start : random_model(random), fine * 2 / 3, fine);
    cool(length, start ? 0.3 : hot, start ? 2 : 0, random);
    if (!solved()) {
      // Coalitions tie only by luck among large weights, so they are rounded to the small ones that fit best.
      const Candidate found = uncrossed();
      std::pair<Index, int> best{std::numeric_limits<Index>::max(), 0};
      for (int heaviest = 1; heaviest <= (runs_ % 2 == 0 ? 12 : 4); ++heaviest) {
        load(found, heaviest, heaviest);
        best = std::min(best, {broken_claims(), heaviest});
      }
      load(found, best.second, best.second + 1);
      cool(length * 3 / 2, 0.4, 1, random);
    }
    return sweeps_ - before;
  }

  bool solved() const { return best_ && best_statements_ == 0; }
  /// The best model of all runs so far.
  const Candidate& best() const { return *best_; }

 private:
  using Shorts = detail::Vectors16::Shorts;
  static constexpr Index width = detail::Vectors16::shorts;
  static constexpr int finest_weight = 500;
  static constexpr double coldest = 0.14;

  /// Eight pairs on one criterion. A cut separates a pair if low < cut <= high, and favours `sign`.
  struct Span {
    Shorts low{}, high{}, sign{};

    Shorts share(int cut) const {
      const auto at = static_cast<std::int16_t>(cut);
      return (low < at) & (high >= at) & sign;
    }
  };
  struct Senses {
    Shorts bars_tie{}, bars_win{};

    /// -1 where a lead breaks the claim. `on_tie` says so for the leads that are zero.
    Shorts broken(Shorts lead, Shorts on_tie) const {
      return (lead < 0) | ((lead > 0) & bars_win) | ((lead == 0) & on_tie);
    }
  };
  struct Lead {
    Shorts value{};
  };
  /// Whether the steps before one leave the pairs tied, and whether those after it would break them.
  struct Context {
    Shorts is_open{}, later_broken{};
  };
  /// Profiles may cross at first, for `crossing_cost` claims a time, which lets each find its place.
  void cool(int sweeps, double hot, int crossing_cost, RandomStream& random) {
    for (int sweep = 0; sweep < sweeps && !solved(); ++sweep, ++sweeps_) {
      const double progress = detail::share(sweep, sweeps - 1);
      bath_.set_temperature(hot * std::pow(coldest / hot, progress));
      crossing_cost_ = std::max(crossing_cost, static_cast<int>(3.0 * progress));
      if (given_.known_cuts.empty()) move_cuts(random);
      for (int j = 0; j < m_; ++j) move_weight(j, random);
      if (given_.known_cuts.empty() && given_.known_order.empty()) sort_heights();
      if (!best_ || broken_claims() < best_claims_) record();
    }
  }

  Shorts& lead(int step, Index block) { return leads_[step * blocks_ + block].value; }
  const Span& span(int j, Index block) const { return spans_[j * blocks_ + block]; }
  int places(int j) const { return static_cast<int>(levels_[j].count()); }

  Shorts broken_from(int first_step, Index block) {
    Shorts broken = senses_[block].bars_tie;
    for (int step = k_ - 1; step >= first_step; --step)
      broken = senses_[block].broken(lead(step, block), broken);
    return broken;
  }

  Index broken_claims() {
    Shorts counts{};
    for (Index b = 0; b < blocks_; ++b) counts -= broken_from(0, b);
    Index total =
        std::ranges::count_if(given_.rows, [&](const auto& row) { return !row.holds(now_.weight); });
    for (Index lane = 0; lane < width; ++lane) total += counts[lane];
    return total;
  }

  Candidate random_model(RandomStream& random) const {
    Candidate model;
    List<Index> order = detail::indices(k_);
    random.shuffle(order);
    for (int step = 0; step < k_; ++step) {
      model.height[step] = static_cast<int>(order[step]);
      for (int j = 0; j < m_; ++j)
        model.cut[step].on[j] = static_cast<int>(random.below(given_.level_count.on[j] + 1));
    }
    std::fill_n(model.weight, m_, 1);
    return model;
  }

  /// Scales the weights so that the greatest is `heaviest`. Inside, a cut is a place among the telling
  /// levels.
  void load(const Candidate& start, int heaviest, int top_weight) {
    top_weight_ = top_weight;
    now_ = start;
    std::ranges::copy(given_.known_order, now_.height);
    const double scale = detail::share(heaviest, std::ranges::max(start.weight));
    std::ranges::fill(leads_, Lead{});
    for (int j = 0; j < m_; ++j) {
      now_.weight[j] = std::max(1, static_cast<int>(std::lround(start.weight[j] * scale)));
      for (int step = 0; step < k_; ++step) {
        const Levels& cut =
            given_.known_cuts.empty() ? start.cut[step] : given_.known_cuts[now_.height[step]];
        now_.cut[step].on[j] =
            static_cast<int>(std::ranges::lower_bound(levels_[j], cut.on[j]) - levels_[j].begin());
        add_to_leads(step, j, now_.weight[j]);
      }
    }
  }

  void add_to_leads(int step, int j, int weight) {
    const int cut = now_.cut[step].on[j];
    for (Index b = 0; b < blocks_; ++b)
      lead(step, b) += span(j, b).share(cut) * static_cast<std::int16_t>(weight);
  }

  /// The present model, in levels, with each criterion's cuts in the order of their profiles.
  Candidate uncrossed() const {
    Candidate model = now_;
    for (int j = 0; j < m_; ++j) {
      int sorted[limits::srmp_profiles] = {};
      for (int step = 0; step < k_; ++step) sorted[step] = now_.cut[step].on[j];
      std::partial_sort(sorted, sorted + k_, sorted + k_);
      for (int step = 0; step < k_; ++step) {
        const int place = sorted[now_.height[step]];
        model.cut[step].on[j] = place < places(j) ? levels_[j][place] : given_.level_count.on[j];
      }
    }
    for (int step = 0; step < given_.known_cuts.count(); ++step)
      model.cut[step] = given_.known_cuts[model.height[step]];
    return model;
  }

  void record() {
    const Candidate model = uncrossed();
    const Index statements = given_.broken_by(model).count();
    if (best_ && statements >= best_statements_) return;
    best_ = model;
    best_statements_ = statements;
    best_claims_ = std::max(statements, broken_claims());
  }

  void sort_heights() {
    double size[limits::srmp_profiles] = {};
    for (int step = 0; step < k_; ++step) {
      for (int j = 0; j < m_; ++j)
        size[step] += detail::share(Index{now_.cut[step].on[j]} * now_.weight[j], places(j) + 1);
    }
    for (int step = 0; step < k_; ++step) {
      now_.height[step] = 0;
      for (int other = 0; other < k_; ++other)
        now_.height[step] += int{std::pair{size[other], other} < std::pair{size[step], step}};
    }
  }

  void move_cuts(RandomStream& random) {
    for (int step = 0; step < k_; ++step) {
      for (Index b = 0; b < blocks_; ++b) {
        Shorts earlier{};
        for (int before = 0; before < step; ++before) earlier |= lead(before, b);
        contexts_[b] = {earlier == 0, broken_from(step + 1, b)};
      }
      for (int j = 0; j < m_; ++j) move_cut(step, j, random);
    }
  }

  void move_cut(int step, int j, RandomStream& random) {
    int& cut = now_.cut[step].on[j];
    const auto weight = static_cast<std::int16_t>(now_.weight[j]);
    for (Index b = 0; b < blocks_; ++b) {
      const Span& pairs = span(j, b);
      const auto& [is_open, later_broken] = contexts_[b];
      const Shorts without = lead(step, b) -= pairs.share(cut) * weight;
      const Shorts change = is_open & (senses_[b].broken(without, later_broken) -
                                       senses_[b].broken(without + pairs.sign * weight, later_broken));
      events_[b] = {pairs.low + 1, change, pairs.high + 1, -change};
    }
    bath_.tally(events_, places(j));
    for (int other = 0; other < k_; ++other) {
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
      for (int step = k_ - 1; step >= 0; --step) {
        shares[step] = span(j, b).share(now_.cut[step].on[j]);
        const Shorts others = lead(step, b) -= shares[step] * weight;
        const Shorts is_tied = (others | shares[step]) == 0;
        slope = shares[step] | (slope & is_tied);
        rest = others | (rest & is_tied);
      }
      Shorts turn = -rest * slope;
      turn &= turn > 0;
      turn += (too_heavy - turn) & (turn > too_heavy);
      const Senses& senses = senses_[b];
      Shorts at_turn = senses.bars_tie;
      for (int step = k_ - 1; step >= 0; --step)
        at_turn = senses.broken(lead(step, b) + shares[step] * turn, at_turn);
      events_[b] = {turn, senses.broken(-slope, at_turn) - at_turn, turn + 1,
                    at_turn - senses.broken(slope, at_turn)};
    }
    bath_.tally(events_, top_weight_);
    for (const WeightRow& row : given_.rows) {
      const std::int64_t others = row.lead(now_.weight) - std::int64_t{row.factor[j]} * weight;
      for (int w = 1; w <= top_weight_ && row.factor[j] != 0; ++w) {
        if (satisfies(others + std::int64_t{row.factor[j]} * w, row.sense)) continue;
        bath_.add_from(w, 1);
        bath_.add_from(w + 1, -1);
      }
    }
    now_.weight[j] = bath_.draw(1, top_weight_, random);
    for (int step = 0; step < k_; ++step) add_to_leads(step, j, now_.weight[j]);
  }

  const Constraints& given_;
  int m_;
  int k_;
  Index blocks_;
  List<List<int>> levels_;
  List<Span> spans_;
  List<Lead> leads_;
  List<Senses> senses_;
  List<Context> contexts_;
  List<HeatBath::Event> events_;
  HeatBath bath_;

  Candidate now_;
  int runs_ = 0;
  Index sweeps_ = 0;
  int top_weight_ = 0;
  int crossing_cost_ = 0;
  std::optional<Candidate> best_;
  Index best_statements_ = 0;
  Index best_claims_ = 0;
};

}  // namespace rankwise::srmp
