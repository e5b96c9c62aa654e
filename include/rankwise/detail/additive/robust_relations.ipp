#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>
#include <vector>

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/detail/additive/cell_search.hpp"
#include "rankwise/detail/additive/pair_judge.hpp"
#include "rankwise/detail/additive/robust_relations.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"

namespace rankwise::detail {

RANKWISE_INLINE void require_same_table(const AdditiveProblem& problem, const RobustRelations& robust) {
  if (robust.necessary.size() != problem.alternatives()) refuse("the relations are those of another table");
}

/// Works up from the worst alternative under one compatible function, which no necessary pair can contradict.
/// Each alternative meets the nearest below it first, and inherits all that they are known to beat.
class RelationBuilder {
 public:
  explicit RelationBuilder(const CompatibleSet& set)
      : set_{set},
        n_{set.problem().alternatives()},
        values_{set.problem().features() * set.hull().interior},
        tied_(n_),
        never_below_{set.problem().table().alternatives()},
        always_above_{n_},
        barely_above_{n_},
        finished_(static_cast<std::size_t>(n_)) {
    for (const Index a : descending_order(values_)) {
      if (set.tie_leader(a) == a) leaders_.push_back(a);
      tied_[set.tie_leader(a)].push_back(a);
      never_below_.set(set.tie_leader(a), a);
    }
  }

  RobustRelations build(const std::optional<SignSearch>& search, Watch& watch) && {
    std::atomic<Index> programs{0};
    VertexExchange exchange;
    const Index count = leaders_.count();
    const int threads = threads_worth_starting(watch.threads(), 100 * static_cast<double>(count * count));
    parallel_for_each_worker(count, threads, [&] {
      return [&, judge = PairJudge{set_, &exchange, search}](Index task) mutable {
        const Index before = judge.programs_solved();
        settle(count - 1 - task, judge,
               [&] { return watch.keep_going("relations", share(task * task, count * count)); });
        programs += judge.programs_solved() - before;
      };
    });
    if (set_.problem().options().min_margin > 0) forgive_small_losses(watch, threads);
    for (Index a = 0; a < n_; ++a) never_below_.merge_row(a, never_below_, set_.tie_leader(a));
    Relation possible = possible_relation(threads);
    return {std::move(never_below_), std::move(possible), watch.stopped(), programs};
  }

 private:
  /// A band of rows at a time, since each reads a column of the other matrices.
  Relation possible_relation(int threads) const {
    constexpr Index band = 64;
    Relation possible{never_below_.alternatives()};
    parallel_for(ceil_div(n_, band), threads, [&](Index task) {
      for (Index b = 0; b < n_; ++b) {
        const Index leader = set_.tie_leader(b);
        for (Index a = task * band; a < std::min(n_, (task + 1) * band); ++a) {
          if (!always_above_(leader, a) && !barely_above_(b, a)) possible.set(a, b);
        }
      }
    });
    return possible;
  }

  template <class KeepGoing>
  void settle(Index position, PairJudge& judge, const KeepGoing& keep_going) {
    const Index a = leaders_[position];
    Index first = position;  // Rounding may have put some that a beats just above it.
    while (first > 0 && values_[leaders_[first - 1]] - values_[a] <= rounding_tolerance) --first;
    Index polled_at = -1;
    for (Index k = first; k < leaders_.count(); ++k) {
      const Index b = leaders_[k];
      if (b == a || always_above_(a, b)) continue;
      if (std::exchange(polled_at, judge.programs_solved()) != judge.programs_solved() && !keep_going())
        return;
      const LeastGap gap = judge.least_gap(a, b, never_below_(a, b));
      if (gap != LeastGap::negative) record(a, b, gap == LeastGap::positive);
      if (gap == LeastGap::faint) record_faint(a, b, judge);
    }
    finished_[static_cast<std::size_t>(a)].store(true, std::memory_order_release);
  }

  /// Tools with a fixed margin call a pair necessary unless it can be lost by that margin. That is not
  /// transitive.
  void forgive_small_losses(Watch& watch, int threads) {
    parallel_for_each_worker(leaders_.count(), threads, [&] {
      return [&, judge = PairJudge{set_}](Index task) mutable {
        const Index a = leaders_[task];
        for (Index b = 0; b < n_ && watch.keep_going("relations", 1); ++b) {
          if (!never_below_(a, b) && !judge.can_lose_by(a, b, set_.problem().options().min_margin))
            never_below_.set(a, b);
        }
      };
    });
  }

  /// Those tied with a or b are so only to within rounding, so they are judged on their own.
  void record_faint(Index a, Index b, PairJudge& judge) {
    const Vector faint = set_.problem().difference(a, b);
    for (const Index upper : tied_[a]) {
      for (const Index lower : tied_[b]) {
        if (set_.problem().difference(upper, lower) == faint ||
            judge.least_gap(upper, lower, false) > LeastGap::zero)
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

  const CompatibleSet& set_;
  Index n_;
  Vector values_;
  List<Index> leaders_;
  List<List<Index>> tied_;
  Relation never_below_;
  BitMatrix always_above_;
  BitMatrix barely_above_;
  std::vector<std::atomic<bool>> finished_;
};

/// Rank requirements leave fewer functions, so they can only add necessary pairs and take possible ones away.
/// Each pair that no function found so far has settled gets a search of its own.
inline void narrow_by_rank_requirements(const AdditiveProblem& problem, RobustRelations& found,
                                        Watch& watch) {
  const Index n = problem.alternatives();
  const CellSearch search{problem};
  BitMatrix seen_better{n};
  BitMatrix seen_as_good{n};
  const auto is_ruled_out = [&](Index a, Sense sense, Index b) {
    if ((sense == Sense::strict ? seen_better : seen_as_good)(a, b)) return false;
    const auto [cell, proved] = search.find({problem.comparison(a, sense, b)}, watch);
    if (!cell) return proved;
    const Vector values = problem.features() * cell->theta;
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) {
        if (values[i] - values[j] > problem.options().min_margin + rounding_tolerance) seen_better.set(i, j);
        if (values[i] >= values[j]) seen_as_good.set(i, j);
      }
    }
    return false;
  };
  for (Index a = 0; a < n; ++a) {
    for (Index b = 0; b < n && watch.keep_going("rank requirements", share(a, n)); ++b) {
      if (!found.necessary(a, b) && is_ruled_out(b, Sense::strict, a)) found.necessary.set(a, b);
      if (a != b && found.possible(a, b) && is_ruled_out(a, Sense::weak, b)) found.possible.clear(a, b);
    }
  }
  found.stopped = watch.stopped();
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE RobustRelations robust_relations(const CompatibleSet& set, const RobustOptions& options) {
  detail::require_pairwise_size(set.problem().alternatives());
  Watch watch{options.control};
  RobustRelations found = detail::RelationBuilder{set}.build(detail::sign_search_for(set), watch);
  if (!set.is_convex()) detail::narrow_by_rank_requirements(set.problem(), found, watch);
  return found;
}

}  // namespace rankwise
