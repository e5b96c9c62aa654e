#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "rankwise/core/random.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

// The ranking models by their definitions, and by enumeration.
namespace rankwise::oracle {

/// What a model judges ranks by: `first`, and between equals `second`.
struct RankingValue {
  double first = -infinity;  ///< The sum, minus the count of zeros, or the least.
  double second = -infinity;
};

/// The precedences that ranks must respect, and the pairs that choose nothing.
struct RankingRules {
  List<std::tuple<Index, Sense, Index>> precedences = {};
  List<std::pair<Index, Index>> unknown_pairs = {};

  /// Whether a chain of precedences leads down from a to b.
  bool leads(Index a, Index b) const {
    List<Index> reached{a};
    for (Index next = 0; next < reached.count(); ++next) {
      for (const auto& [left, sense, right] : precedences) {
        const Index from = reached[next];
        const Index to = left == from ? right : right == from && sense == Sense::equal ? left : from;
        if (std::ranges::count(reached, to) == 0) reached.push_back(to);
      }
    }
    return std::ranges::count(reached, b) > 0;
  }

  /// Without `ties`, only alternatives that must tie may.
  bool allow(const List<int>& ranks, bool ties) const {
    for (const auto& [left, sense, right] : precedences) {
      const int lead = ranks[right] - ranks[left];
      if (sense == Sense::strict ? lead <= 0 : sense == Sense::weak ? lead < 0 : lead != 0) return false;
    }
    if (ties) return true;
    for (Index a = 0; a < ranks.count(); ++a) {
      for (Index b = 0; b < a; ++b) {
        if (ranks[a] == ranks[b] && !(leads(a, b) && leads(b, a))) return false;
      }
    }
    return true;
  }

  bool is_unknown(Index a, Index b) const {
    return std::ranges::any_of(unknown_pairs, [&](auto pair) {
      return pair == std::pair{a, b} || pair == std::pair{b, a};
    });
  }
};

inline RankingValue ranking_value(const RowMatrix& rai, const RowMatrix& pwi, const RankingModel& model,
                                  const List<int>& ranks, const RankingRules& rules = {}) {
  double sum = 0, logs = 0, zeros = 0, least = 1;
  const auto choose = [&](double p, double weight) {
    if (weight == 0) return;
    sum += weight * p;
    least = std::min(least, p);
    if (model.objective == RankingObjective::product) p > 1e-12 ? logs += weight * std::log(p) : ++zeros;
  };
  for (Index a = 0; a < ranks.count(); ++a) {
    if (model.source != RankingSource::pwi) choose(rai(a, ranks[a] - 1), model.rai_weight);
    for (Index b = 0; b < a; ++b) {
      if (model.source == RankingSource::rai || rules.is_unknown(a, b)) continue;
      const double tie = std::max(0.0, 1 - pwi(a, b) - pwi(b, a));
      choose(ranks[a] < ranks[b] ? pwi(a, b) : ranks[b] < ranks[a] ? pwi(b, a) : tie, 1 - model.rai_weight);
    }
  }
  if (model.objective == RankingObjective::product) return {-zeros, logs};
  return {model.objective == RankingObjective::min ? least : sum, sum};
}

/// Tries every permutation, every weak order, or for RAI with ties every choice of ranks.
inline RankingValue best_ranking_by_enumeration(const RowMatrix& rai, const RowMatrix& pwi,
                                                const RankingModel& model, const RankingRules& rules = {}) {
  const Index n = std::max(rai.rows(), pwi.rows());
  RankingValue best;
  List<int> ranks(n);
  const auto judge = [&] {
    if (!rules.allow(ranks, model.ties)) return;
    const RankingValue value = ranking_value(rai, pwi, model, ranks, rules);
    if (value.first > best.first + 1e-12 || (value.first > best.first - 1e-12 && value.second > best.second))
      best = value;
  };
  const auto any_ranks = [&](const auto& again, Index a) -> void {
    if (a == n) return judge();
    for (ranks[a] = 1; ranks[a] <= n; ++ranks[a]) again(again, a + 1);
  };
  const auto classes = [&](const auto& again, unsigned left, int rank) -> void {
    if (left == 0) return judge();
    for (unsigned next = left; next != 0; next = (next - 1) & left) {
      if (!model.ties && rules.precedences.empty() && std::popcount(next) > 1) continue;
      for (Index a = 0; a < n; ++a) ranks[a] = (next >> a & 1U) != 0 ? rank : ranks[a];
      again(again, left ^ next, rank + std::popcount(next));
    }
  };
  model.ties&& model.source == RankingSource::rai ? any_ranks(any_ranks, 0)
                                                  : classes(classes, (1U << n) - 1, 1);
  return best;
}

/// The RAI and PWI of a few draws around fixed means. Values are rounded to `grain`, so that they often tie.
inline std::pair<RowMatrix, RowMatrix> random_indices(RandomStream& random, Index size, Index draws,
                                                      double noise, double grain) {
  RowMatrix rai = RowMatrix::Zero(size, size);
  RowMatrix pwi = rai;
  List<double> means(size);
  for (double& mean : means) mean = random.uniform();
  for (Index draw = 0; draw < draws; ++draw) {
    List<double> values = means;
    for (double& value : values) value = std::floor((value + noise * random.uniform()) / grain);
    for (Index a = 0; a < size; ++a) {
      ++rai(a, std::ranges::count_if(values, [&](double value) { return value > values[a]; }));
      for (Index b = 0; b < size; ++b) pwi(a, b) += values[a] > values[b] ? 1 : 0;
    }
  }
  return {rai / static_cast<double>(draws), pwi / static_cast<double>(draws)};
}

}  // namespace rankwise::oracle
