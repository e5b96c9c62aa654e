#pragma once

#include <utility>

#include "rankwise/core/relation.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/srmp/learn.hpp"
#include "rankwise/ranking/rank_tally.hpp"
#include "rankwise/srmp/learn.hpp"
#include "rankwise/srmp/robust.hpp"

namespace rankwise::srmp::detail {

/// Settles each pair by a model already seen, by transitivity, or else by a search.
class RelationProver {
 public:
  RelationProver(const Problem& problem, Search& search, Watch& watch, Index work)
      : problem_{problem},
        search_{search},
        watch_{watch},
        work_{work},
        n_{problem.table().rows()},
        seen_better_{n_},
        seen_as_good_{n_},
        always_as_good_{n_},
        always_better_{n_} {}

  /// Notes what a compatible model shows, and returns its ranks.
  List<int> witness(const Candidate& model) {
    latest_ = model;
    List<int> ranks = problem_.model_of(model).rank(problem_.table()).ranks;
    List<Index> worst_first = indices(n_);
    std::ranges::sort(worst_first, {}, [&](Index a) { return -ranks[a]; });
    BitMatrix passed{n_};  // Only its first row is used.
    for (Index first = 0, last = 0; first < n_; first = last) {
      while (last < n_ && ranks[worst_first[last]] == ranks[worst_first[first]]) ++last;
      for (Index i = first; i < last; ++i) seen_better_.merge_row(worst_first[i], passed, 0);
      for (Index i = first; i < last; ++i) passed.set(0, worst_first[i]);
      for (Index i = first; i < last; ++i) seen_as_good_.merge_row(worst_first[i], passed, 0);
    }
    return ranks;
  }

  /// Neighbours in `best_first` go first, so that transitivity settles the distant pairs.
  void settle(const List<Index>& best_first, Robust& result) {
    for (Index gap = 0; gap < n_; ++gap) {
      for (Index i = 0; i + gap < n_; ++i) {
        settle(best_first[i], best_first[i + gap], result);
        if (gap > 0) settle(best_first[i + gap], best_first[i], result);
      }
      watch_.keep_going("comparing pairs", share(gap, n_));
    }
  }

 private:
  void settle(Index a, Index b, Robust& result) {
    if (!seen_better_(b, a) &&
        (a == b || linked(always_as_good_, a, b) || is_impossible(b, Sense::strict, a, result))) {
      always_as_good_.set(a, b);
      result.necessary.set(a, b);
    }
    if (!seen_as_good_(b, a) && (linked(always_better_, a, b) || is_impossible(b, Sense::weak, a, result))) {
      always_better_.set(a, b);
    } else {
      result.possible.set(b, a);
    }
  }

  /// Whether a chain through a third alternative has one link in `relation`, and the other necessary.
  bool linked(const BitMatrix& relation, Index a, Index b) const {
    for (Index c = 0; c < n_; ++c) {
      if ((relation(a, c) && always_as_good_(c, b)) || (always_as_good_(a, c) && relation(c, b))) return true;
    }
    return false;
  }

  bool is_impossible(Index left, Sense sense, Index right, Robust& result) {
    const Pair pair{problem_.levels(left), sense, problem_.levels(right)};
    Allowance allowance{watch_, "comparing pairs", work_};
    const Finding found = watch_.stopped() != Stopped::no
                              ? Finding{}
                              : search_.find_also(problem_.constraints(), pair, allowance, latest_);
    if (found.fits == Truth::unknown) {
      ++result.undecided;
      result.stopped = allowance.reason();
    } else if (found.fits == Truth::yes) {
      // A rare model's neighbours often settle other pairs.
      Candidate model = found.best;
      for (int step = 0; step < 4; ++step, Walk{problem_.constraints(), search_.random()}.sweep(model))
        witness(model);
    }
    return found.fits == Truth::no;
  }

  const Problem& problem_;
  Search& search_;
  Watch& watch_;
  Index work_;
  Index n_;
  BitMatrix seen_better_;
  BitMatrix seen_as_good_;
  BitMatrix always_as_good_;
  BitMatrix always_better_;
  Candidate latest_;
};

RANKWISE_INLINE void check_robust_size(const Table& table, Index pool) {
  limits::require(table.rows(), limits::srmp_robust_alternatives, "alternatives for robust SRMP");
  check_pool_size(pool);
}

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE Robust robust(const Problem& problem, const RobustOptions& options) {
  const Table& table = problem.table();
  detail::check_robust_size(table, options.pool);
  const Index work = detail::work_for(options.effort);
  Watch watch{options.control};
  detail::Search search{options.seed};
  detail::Allowance allowance{watch, "looking for a model"};
  const Constraints& constraints = problem.constraints();
  Candidate start = options.start ? problem.candidate_of(*options.start) : Candidate{};
  if (!options.start || !detail::has_shape(constraints, start) || !constraints.fit(start))
    start = detail::compatible_model(problem, search, allowance);
  const detail::Pool pool = detail::draw_pool(constraints, start, options.pool, search.random(),
                                              [&] { return watch.keep_going("drawing models", 0); });

  Robust result{Relation{table.alternatives()}, Relation{table.alternatives()}};
  detail::RelationProver prover{problem, search, watch, work};
  RankTally tally{table.alternatives().labels()};
  Vector merit = Vector::Zero(table.rows());
  for (Index first = 0; first < pool.count(); first += 1024) {
    Matrix values(std::min<Index>(1024, pool.count() - first), table.rows());
    for (Index i = 0; i < values.rows(); ++i) {
      const List<int> ranks = prover.witness(pool[first + i]);
      for (Index a = 0; a < table.rows(); ++a) merit[a] += values(i, a) = -ranks[a];
    }
    tally.add(values, watch.threads());
  }
  std::tie(result.rank_votes, result.pairwise_votes) = std::move(tally).finish();
  result.pool = pool.count();
  if (result.pool < options.pool) result.stopped = watch.stopped();
  prover.settle(detail::descending_order(merit), result);
  return result;
}

}  // namespace rankwise::srmp
