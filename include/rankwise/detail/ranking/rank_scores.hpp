#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/ranking/for_each_pair.hpp"
#include "rankwise/detail/ranking/precedences.hpp"
#include "rankwise/detail/tolerances.hpp"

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
  return ceiling - score <= rounding_tolerance + tolerance::sum_noise * std::abs(score) ? 0 : ceiling - score;
}

/// The probabilities of a model's options. It refers to the caller's matrices.
struct Choices {
  Index count = 0;
  bool ties = false;
  const RowMatrix* rai = nullptr;
  const RowMatrix* pwi = nullptr;
  double rai_weight = 0;               ///< The pairs have the rest of 1.
  const BitMatrix* unknown = nullptr;  ///< The pairs that choose nothing, both ways, if there are any.
  const Precedences* given = nullptr;  ///< What the ranks must respect, if anything.

  bool is_unknown(Index a, Index b) const { return unknown != nullptr && (*unknown)(a, b); }
  bool may_tie(Index a, Index b) const { return ties || (given != nullptr && given->must_tie(a, b)); }
  bool some_may_tie() const { return ties || (given != nullptr && given->has_ties()); }

  /// Ranks that the model allows, whatever they score.
  List<int> any_ranks() const {
    return given != nullptr ? given->nearest_ranks(indices(count)) : ranks_of_order(indices(count), count);
  }

  /// Calls visit(probability, weight) for what the ranks choose, unless its weight is 0.
  template <class Visit>
  [[gnu::always_inline]] void for_each_chosen(const List<int>& ranks, const Visit& visit) const {
    if (rai_weight > 0) {
      for (Index a = 0; a < count; ++a) visit((*rai)(a, ranks[a] - 1), rai_weight);
    }
    if (rai_weight == 1) return;
    const double weight = 1 - rai_weight;
    const auto in_order = [&](Index a, Index b) {
      const Index reversed = ranks[b] < ranks[a] ? b - a : 0;  // A branch here would mispredict.
      return (*pwi)(a + reversed, b - reversed);
    };
    // The default model reads its matrix only a few times, so the tests below would show in its time.
    if (unknown == nullptr && !some_may_tie()) {
      for_each_pair(count, [&](Index a, Index b) { visit(in_order(a, b), weight); });
      return;
    }
    for_each_pair(count, [&](Index a, Index b) {
      if (is_unknown(a, b)) return;
      const bool is_tie = ranks[a] == ranks[b] && may_tie(a, b);
      visit(is_tie ? tie_probability(*pwi, a, b) : in_order(a, b), weight);
    });
  }

  /// score(probability, weight) for each option that has a weight, and `if_unknown` for each option of an
  /// unknown pair. Item i stands for copies[i] alternatives like items[i].
  template <class Score>
  RankScores scored(const List<Index>& items, const List<double>& copies, const Score& score,
                    double if_unknown = 0) const {
    const Index n = items.count();
    RankScores scores{n, some_may_tie()};
    if (rai != nullptr) scores.at_rank = RowMatrix::Zero(n, n);
    if (pwi != nullptr) scores.before = RowMatrix::Zero(n, n);
    if (pwi != nullptr && scores.ties) scores.tied = RowMatrix::Zero(n, n);
    if (rai_weight > 0) {
      for (Index k = 0; k < n * n; ++k) scores.at_rank.data()[k] = score(rai->data()[k], rai_weight);
    }
    if (rai_weight == 1) return scores;
    for_each_pair(n, [&](Index i, Index j) {
      const bool is_known = !is_unknown(items[i], items[j]);
      const auto of_all = [&](double p) {
        return is_known ? copies[i] * copies[j] * score(p, 1 - rai_weight) : if_unknown;
      };
      scores.before(i, j) = of_all((*pwi)(items[i], items[j]));
      scores.before(j, i) = of_all((*pwi)(items[j], items[i]));
      if (scores.ties)
        scores.tied(i, j) = scores.tied(j, i) = of_all(tie_probability(*pwi, items[i], items[j]));
    });
    return scores;
  }

  template <class Score>
  RankScores scored(const Score& score, double if_unknown = 0) const {
    return scored(indices(count), List<double>(count, 1.0), score, if_unknown);
  }
};

}  // namespace rankwise::detail::ordering
