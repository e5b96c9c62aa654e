#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "rankwise/detail/srmp/pool.hpp"
#include "rankwise/detail/srmp/search.hpp"
#include "rankwise/srmp/results.hpp"

namespace rankwise::srmp::detail {

/// Settles each pair by a model already seen, by transitivity, or else by a search.
///
/// A model never ranks an alternative lower for a better value. So a is necessarily as good as b if its worst
/// values are as good as b's best, and possibly so if its best are as good as b's worst.
class RelationProver {
 public:
  /// `work` is the limit for each search. With `by_means`, every cell has its mean for its only value.
  RelationProver(const EncodedProblem& problem, bool by_means, Search& search, Watch& watch,
                 std::int64_t work)
      : problem_{problem},
        by_means_{by_means},
        search_{search},
        watch_{watch},
        work_{work},
        n_{problem.table().rows()},
        found_{Relation{problem.table().alternatives()}, Relation{problem.table().alternatives()}},
        seen_better_{n_},
        seen_as_good_{n_},
        always_better_{n_} {
    for (Index a = 0; a < n_; ++a) {
      const bool is_one_point = by_means || !problem.is_uncertain(a);
      if (!is_one_point) ends_.push_back({a, Reading::worst});
      ends_.push_back({a, is_one_point ? Reading::mean : Reading::best});
    }
    values_.resize(ends_.count(), problem.table().columns());
    for (Index e = 0; e < values_.rows(); ++e) {
      const Levels& levels = problem.levels(ends_[e].alternative, ends_[e].reading);
      for (Index j = 0; j < values_.cols(); ++j) values_(e, j) = problem.value_at(j, levels.on[j]);
    }
  }

  /// Notes what a compatible model shows. If each alternative is one point, the result is their ranks.
  List<int> witness(const Candidate& candidate, const Model& model) {
    latest_ = candidate;
    const Index count = ends_.count();
    List<int> ranks = model.ranks_of_rows(count, [&](Index e) { return values_.row(e); });
    List<Index> worst_first = indices(count);
    std::ranges::sort(worst_first, {}, [&](Index e) { return -ranks[e]; });
    const auto for_each_end = [&](Index first, Index last, Reading passed_over, const auto& visit) {
      for (Index i = first; i < last; ++i) {
        if (const End& end = ends_[worst_first[i]]; end.reading != passed_over) visit(end.alternative);
      }
    };
    BitMatrix passed{n_};  // Only its first row is used.
    for (Index first = 0, last = 0; first < count; first = last) {
      while (last < count && ranks[worst_first[last]] == ranks[worst_first[first]]) ++last;
      for_each_end(first, last, Reading::worst, [&](Index a) { seen_better_.merge_row(a, passed, 0); });
      for_each_end(first, last, Reading::best, [&](Index a) { passed.set(0, a); });
      for_each_end(first, last, Reading::worst, [&](Index a) { seen_as_good_.merge_row(a, passed, 0); });
    }
    return ranks;
  }

  /// Neighbours in `best_first` go first, so that transitivity settles the distant pairs.
  Relations settle(const List<Index>& best_first) && {
    for (Index a = 0; a < n_; ++a) {
      found_.necessary.set(a, a);
      found_.possible.set(a, a);
    }
    for (Index gap = 1; gap < n_; ++gap) {
      for (Index i = 0; i + gap < n_; ++i) {
        settle_pair(best_first[i], best_first[i + gap]);
        settle_pair(best_first[i + gap], best_first[i]);
      }
      watch_.keep_going("comparing pairs", share(gap, n_));
    }
    return std::move(found_);
  }

 private:
  struct End {
    Index alternative;
    Reading reading;
  };

  void settle_pair(Index a, Index b) {
    if (!seen_better_(b, a) && (linked(found_.necessary, a, b) || is_impossible(b, Sense::strict, a)))
      found_.necessary.set(a, b);
    if (!seen_as_good_(b, a) && (linked(always_better_, a, b) || is_impossible(b, Sense::weak, a))) {
      always_better_.set(a, b);
    } else {
      found_.possible.set(b, a);
    }
  }

  /// Whether a chain through a third alternative has one link in `relation`, and the other necessary.
  bool linked(const BitMatrix& relation, Index a, Index b) const {
    const BitMatrix& necessary = found_.necessary;
    for (Index c = 0; c < n_; ++c) {
      if ((relation(a, c) && necessary(c, b)) || (necessary(a, c) && relation(c, b))) return true;
    }
    return false;
  }

  bool is_impossible(Index left, Sense sense, Index right) {
    constexpr int neighbours = 4;  // Those of a rare model often settle other pairs.
    WorkBudget budget{watch_, "comparing pairs", work_};
    const Finding found =
        watch_.stopped() != Stopped::no
            ? Finding{}
            : search_.find_also(problem_.constraints(), problem_.pair_of(left, sense, right, by_means_),
                                budget, latest_);
    if (found.fits == Truth::unknown) ++found_.undecided;
    if (found.fits != Truth::yes) return found.fits == Truth::no;
    Candidate model = found.best;
    for (int step = 0; step < neighbours; ++step) {
      witness(model, problem_.model_of(model));
      Walk{problem_.constraints(), search_.random()}.sweep(model);
    }
    return false;
  }

  const EncodedProblem& problem_;
  bool by_means_;
  Search& search_;
  Watch& watch_;
  std::int64_t work_;
  Index n_;
  List<End> ends_;
  RowMatrix values_;  // By end.
  Relations found_;
  BitMatrix seen_better_;
  BitMatrix seen_as_good_;
  BitMatrix always_better_;
  Candidate latest_;
};

inline void check_robust_size(const Table& table, Index pool) {
  limits::require(table.rows(), limits::srmp_robust_alternatives, "alternatives for robust SRMP");
  check_pool_size(pool);
}

}  // namespace rankwise::srmp::detail
