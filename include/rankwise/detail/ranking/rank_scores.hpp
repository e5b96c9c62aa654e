#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/ranking/for_each_pair.hpp"

// Every model makes *choices*: a rank for each alternative, an order or a tie for each pair, or both. Each
// option has a probability, and the objectives differ only in the score that they give it.
namespace rankwise::detail::ordering {

/// What is left for a tie. Rounding may leave a trace, or less than nothing.
inline double tie_probability(const RowMatrix& wins, Index a, Index b) {
  const double left = 1 - (wins(a, b) + wins(b, a));
  return left < rounding_tolerance ? 0 : left;
}

/// A score for each option. The matrices of choices that the model does not make are empty.
struct RankScores {
  Index count = 0;
  bool ties = false;
  RowMatrix before = {};
  RowMatrix tied = {};     ///< Symmetric.
  RowMatrix at_rank = {};  ///< [item][rank - 1]

  bool has_pairs() const { return before.size() > 0; }
  bool has_ranks() const { return at_rank.size() > 0; }
  double at(Index item, Index place) const { return has_ranks() ? at_rank(item, place) : 0; }

  double pair_total(const List<int>& ranks) const {
    double sum = 0;
    for_each_pair(before.rows(), [&](Index a, Index b) {
      sum += ranks[a] < ranks[b] ? before(a, b) : ranks[b] < ranks[a] ? before(b, a) : tied(a, b);
    });
    return sum;
  }
  double rank_total(const List<int>& ranks) const {
    double sum = 0;
    for (Index a = 0; a < at_rank.rows(); ++a) sum += at_rank(a, ranks[a] - 1);
    return sum;
  }
  double total(const List<int>& ranks) const { return pair_total(ranks) + rank_total(ranks); }

  double best_option(Index a, Index b) const {
    return std::max({before(a, b), before(b, a), ties ? tied(a, b) : -infinity});
  }

  /// The totals if each pair, or each item, could choose on its own.
  double pair_ceiling() const {
    double sum = 0;
    for_each_pair(before.rows(), [&](Index a, Index b) { sum += best_option(a, b); });
    return sum;
  }
  double rank_ceiling() const {
    double sum = 0;
    for (Index a = 0; a < at_rank.rows(); ++a) sum += at_rank.row(a).maxCoeff();
    return sum;
  }
  double ceiling() const { return pair_ceiling() + rank_ceiling(); }

  /// A tied class, put in any order or else in its reverse, earns at least the mean of its pairs' two orders.
  /// So the pairs gain nothing from ties unless one scores more than that mean.
  bool pairs_want_ties() const {
    bool wanted = false;
    for_each_pair(tied.rows(),
                  [&](Index a, Index b) { wanted |= 2 * tied(a, b) > before(a, b) + before(b, a); });
    return wanted;
  }
};

/// A search's answer.
struct Found {
  List<int> ranks;
  /// No ranks score more than this above them. It is 0 for a proved optimum.
  double gap = 0;
};

inline double gap_between(double score, double ceiling) {
  return ceiling - score <= rounding_tolerance + 1e-13 * std::abs(score) ? 0 : ceiling - score;
}

/// Groups of tied items, best first.
using Classes = List<List<Index>>;

inline List<int> ranks_of_classes(const Classes& classes, Index count) {
  List<int> ranks(count);
  int rank = 1;
  for (const List<Index>& members : classes) {
    for (const Index a : members) ranks[a] = rank;
    rank += static_cast<int>(members.size());
  }
  return ranks;
}

inline List<int> ranks_of_order(const List<Index>& order, Index count) {
  List<int> ranks(count);
  for (Index place = 0; place < order.count(); ++place) ranks[order[place]] = static_cast<int>(place + 1);
  return ranks;
}

inline List<Index> order_of(List<int> ranks) { return Ranking{{}, std::move(ranks)}.order(); }

/// The probabilities of a model's options. It refers to the caller's matrices.
struct Choices {
  Index count = 0;
  bool ties = false;
  const RowMatrix* rai = nullptr;
  const RowMatrix* pwi = nullptr;
  double rai_weight = 0;  ///< The pairs have the rest of 1.

  /// Calls visit(probability, weight) for what the ranks choose, unless its weight is 0.
  template <class Visit>
  [[gnu::always_inline]] void for_each_chosen(const List<int>& ranks, const Visit& visit) const {
    for (Index a = 0; rai_weight > 0 && a < count; ++a) visit((*rai)(a, ranks[a] - 1), rai_weight);
    for_each_pair(rai_weight < 1 ? count : 0, [&](Index a, Index b) {
      const Index reversed = ranks[b] < ranks[a] ? b - a : 0;  // A branch here would mispredict.
      visit(ties && ranks[a] == ranks[b] ? tie_probability(*pwi, a, b) : (*pwi)(a + reversed, b - reversed),
            1 - rai_weight);
    });
  }

  /// score(probability, weight) for each option that has a weight. Item i stands for copies[i] alternatives
  /// like items[i].
  template <class Score>
  RankScores scored(const List<Index>& items, const List<double>& copies, const Score& score) const {
    const Index n = items.count();
    RankScores scores{n, ties};
    if (rai != nullptr) scores.at_rank = RowMatrix::Zero(n, n);
    if (pwi != nullptr) scores.before = RowMatrix::Zero(n, n);
    if (pwi != nullptr && ties) scores.tied = RowMatrix::Zero(n, n);
    for (Index k = 0; rai_weight > 0 && k < n * n; ++k)
      scores.at_rank.data()[k] = score(rai->data()[k], rai_weight);
    for_each_pair(rai_weight < 1 ? n : 0, [&](Index i, Index j) {
      const auto of_all = [&](double p) { return copies[i] * copies[j] * score(p, 1 - rai_weight); };
      scores.before(i, j) = of_all((*pwi)(items[i], items[j]));
      scores.before(j, i) = of_all((*pwi)(items[j], items[i]));
      if (ties) scores.tied(i, j) = scores.tied(j, i) = of_all(tie_probability(*pwi, items[i], items[j]));
    });
    return scores;
  }

  template <class Score>
  RankScores scored(const Score& score) const {
    return scored(indices(count), List<double>(count, 1.0), score);
  }
};

}  // namespace rankwise::detail::ordering
