#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "rankwise/detail/additive/pair_judge.hpp"
#include "rankwise/detail/additive/value_bounds.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"

namespace rankwise::detail {

/// The relations over a set's convex closure. It works up from the worst alternative under one compatible
/// function, which no necessary pair can contradict. Each alternative meets the nearest below it first, and
/// inherits all that they are known to beat. The bounds must outlive it.
class RelationBuilder {
 public:
  explicit RelationBuilder(const ValueBounds& bounds)
      : bounds_{bounds},
        n_{bounds.count()},
        values_{bounds.view().values_at(bounds.set().interior())},
        tied_(n_),
        never_below_{bounds.view().labels()},
        always_above_{n_},
        barely_above_{n_},
        finished_(static_cast<std::size_t>(n_)) {
    for (const Index a : descending_order(values_)) {
      if (bounds.tie_leader(a) == a) leaders_.push_back(a);
      tied_[bounds.tie_leader(a)].push_back(a);
      never_below_.set(bounds.tie_leader(a), a);
    }
  }

  RobustRelations build(Watch& watch) && {
    const std::optional<SignSearch> search = sign_search_for(bounds_.set(), n_);
    std::atomic<std::int64_t> programs{0};
    VertexExchange exchange;
    const Index count = leaders_.count();
    const int threads =
        threads_worth_starting(watch.threads(), nanoseconds_a_pair * static_cast<double>(count * count));
    parallel_for_each_worker(count, threads, [&] {
      return [&, judge = PairJudge{bounds_.set(), bounds_.rows(), &exchange, search}](Index task) mutable {
        const std::int64_t before = judge.programs_solved();
        settle(count - 1 - task, judge,
               [&] { return watch.keep_going("relations", share(task * task, count * count)); });
        programs += judge.programs_solved() - before;
      };
    });
    if (bounds_.set().problem().options().min_margin > 0) forgive_small_losses(watch, threads);
    for (Index a = 0; a < n_; ++a) never_below_.merge_row(a, never_below_, bounds_.tie_leader(a));
    Relation possible = possible_relation(threads);
    return {std::move(never_below_), std::move(possible), watch.stopped(), programs};
  }

 private:
  static constexpr double nanoseconds_a_pair = 100;

  LeastGap least_gap(Index a, Index b, PairJudge& judge, bool never_negative) const {
    return judge.least_gap(ValueBounds::least(a), bounds_.greatest(b), never_negative);
  }

  /// A band of rows at a time, since each reads a column of the other matrices.
  Relation possible_relation(int threads) const {
    constexpr Index band = 64;
    Relation possible{never_below_.alternatives()};
    BitMatrix whole{n_};
    for (Index b = 0; b < n_; ++b) whole.set(0, b);
    parallel_for(ceil_div(n_, band), threads, [&](Index task) {
      const Index first = task * band;
      for (Index a = first; a < std::min(n_, first + band); ++a) possible.merge_row(a, whole, 0);
      for (Index b = 0; b < n_; ++b) {
        const auto rule_out = [&](Index a) { possible.clear(a, b); };
        always_above_.for_each_in_row(bounds_.tie_leader(b), first, first + band, rule_out);
        barely_above_.for_each_in_row(b, first, first + band, rule_out);
      }
    });
    return possible;
  }

  template <class KeepGoing>
  void settle(Index position, PairJudge& judge, const KeepGoing& keep_going) {
    const Index a = leaders_[position];
    if (!bounds_.view().has_floor(a)) return;
    Index first = position;  // Rounding may have put some that a beats just above it.
    while (first > 0 && values_[leaders_[first - 1]] - values_[a] <= rounding_tolerance) --first;
    std::int64_t polled_at = -1;
    for (Index k = first; k < leaders_.count(); ++k) {
      const Index b = leaders_[k];
      if (b == a || always_above_(a, b) || !bounds_.view().has_ceiling(b)) continue;
      if (polled_at != judge.programs_solved()) {
        if (!keep_going()) return;
        polled_at = judge.programs_solved();
      }
      const LeastGap gap = least_gap(a, b, judge, never_below_(a, b));
      if (gap != LeastGap::negative) record(a, b, gap == LeastGap::positive);
      if (gap == LeastGap::barely_positive) record_barely_above(a, b, judge);
    }
    finished_[static_cast<std::size_t>(a)].store(true, std::memory_order_release);
  }

  /// Tools with a fixed margin call a pair necessary unless it can be lost by that margin. That is not
  /// transitive.
  void forgive_small_losses(Watch& watch, int threads) {
    const double margin = bounds_.set().problem().options().min_margin;
    parallel_for_each_worker(leaders_.count(), threads, [&] {
      return [&, judge = PairJudge{bounds_.set(), bounds_.rows()}](Index task) mutable {
        const Index a = leaders_[task];
        for (Index b = 0; b < n_; ++b) {
          if (never_below_(a, b) || !bounds_.view().can_be_certain(a, b)) continue;
          if (!watch.keep_going("relations", 1)) return;
          if (!judge.can_lose_by(ValueBounds::least(a), bounds_.greatest(b), margin)) never_below_.set(a, b);
        }
      };
    });
  }

  /// Those tied with a or b are so only to within rounding, so they are judged on their own.
  void record_barely_above(Index a, Index b, PairJudge& judge) {
    const Vector lead = bounds_.view().least_difference(a, b);
    for (const Index upper : tied_[a]) {
      for (const Index lower : tied_[b]) {
        if (bounds_.view().least_difference(upper, lower) == lead ||
            least_gap(upper, lower, judge, false) > LeastGap::zero)
          barely_above_.set(upper, lower);
      }
    }
  }

  void record(Index a, Index b, bool strictly) {
    if (finished_[static_cast<std::size_t>(b)].load(std::memory_order_acquire)) {
      never_below_.merge_row(a, never_below_, b);
      always_above_.merge_row(a, strictly ? never_below_ : always_above_, b);
      return;
    }
    for (const Index member : tied_[b]) {
      never_below_.set(a, member);
      if (strictly) always_above_.set(a, member);
    }
  }

  const ValueBounds& bounds_;
  Index n_;
  Vector values_;
  List<Index> leaders_;
  List<List<Index>> tied_;
  Relation never_below_;
  BitMatrix always_above_;
  BitMatrix barely_above_;
  std::vector<std::atomic<bool>> finished_;
};

}  // namespace rankwise::detail
