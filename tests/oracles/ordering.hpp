#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/random.hpp"
#include "rankwise/lp/solver.hpp"

// Plain answers to the linear ordering problem, and matrices to ask it of.
namespace rankwise::oracle {

/// The sum of scores(a, b) over the pairs with a before b.
inline double ordering_score(const RowMatrix& scores, const List<Index>& order) {
  double sum = 0;
  for (Index i = 0; i < order.count(); ++i) {
    for (Index j = i + 1; j < order.count(); ++j) sum += scores(order[i], order[j]);
  }
  return sum;
}

inline double best_ordering_by_enumeration(const RowMatrix& scores) {
  List<Index> order = detail::indices(scores.rows());
  double best = -infinity;
  do {
    best = std::max(best, ordering_score(scores, order));
  } while (std::next_permutation(order.begin(), order.end()));
  return best;
}

/// The textbook program: a binary for each pair i < j that puts i first, and a row for each triple.
/// Its objective leaves out the scores below the diagonal, a constant.
inline lp::Model ordering_mip(const RowMatrix& scores) {
  const Index n = scores.rows();
  const auto pair = [](Index i, Index j) { return j * (j - 1) / 2 + i; };
  lp::Model model;
  lp::Terms objective;
  for (Index k = 0; k < n; ++k) {
    for (Index j = 0; j < k; ++j) {
      objective.push_back({model.add_binary(), scores(j, k) - scores(k, j)});
      for (Index i = 0; i < j; ++i)
        model.add_row({{pair(i, j), 1}, {pair(j, k), 1}, {pair(i, k), -1}}, {0, 1});
    }
  }
  model.set_objective(lp::Goal::maximize, objective);
  return model;
}

inline double best_ordering_by_mip(const RowMatrix& scores) {
  List<Index> backwards = detail::indices(scores.rows());
  std::ranges::reverse(backwards);
  return lp::solve(ordering_mip(scores)).expect_optimal("an ordering").objective() +
         ordering_score(scores, backwards);
}

/// Independent pairs, with probabilities that are multiples of 1 / levels. With `ties` they may sum to less
/// than 1.
inline RowMatrix random_tournament(RandomStream& random, Index size, Index levels, bool ties = false) {
  RowMatrix wins = RowMatrix::Zero(size, size);
  for (Index a = 0; a < size; ++a) {
    for (Index b = 0; b < a; ++b) {
      const Index won = random.below(levels + 1);
      wins(a, b) = static_cast<double>(won);
      wins(b, a) = static_cast<double>(ties ? random.below(levels - won + 1) : levels - won);
    }
  }
  return wins / static_cast<double>(levels);
}

/// The PWI of a uniform random table, by rejection sampling of weights from the simplex. The weights must
/// order the first `comparisons` disjoint pairs of alternatives as equal weights do.
inline RowMatrix random_pairwise_winning(RandomStream& random, Index size, Index criteria, Index samples,
                                         Index comparisons = 0) {
  List<double> table(size * criteria);
  for (double& cell : table) cell = random.uniform();
  const auto values_at = [&](const List<double>& weights, Index count) {
    List<double> values(count);
    for (Index a = 0; a < count; ++a) {
      for (Index c = 0; c < criteria; ++c) values[a] += table[a * criteria + c] * weights[c];
    }
    return values;
  };
  const auto answers_at = [&](const List<double>& weights) {
    const List<double> values = values_at(weights, 2 * comparisons);
    List<bool> answers;
    for (Index k = 0; k < comparisons; ++k) answers.push_back(values[2 * k] > values[2 * k + 1]);
    return answers;
  };
  List<double> weights(criteria, 1.0);
  const List<bool> stated = answers_at(weights);
  RowMatrix wins = RowMatrix::Zero(size, size);
  for (Index sample = 0; sample < samples; ++sample) {
    do {
      for (double& weight : weights) weight = random.exponential();
    } while (answers_at(weights) != stated);
    const List<double> values = values_at(weights, size);
    const double* const value = values.data();
    for (Index a = 0; a < size; ++a) {
      double* const row = &wins(a, 0);
      for (Index b = 0; b < size; ++b) row[b] += value[a] > value[b] ? 1 : 0;
    }
  }
  return wins / static_cast<double>(samples);
}

}  // namespace rankwise::oracle
