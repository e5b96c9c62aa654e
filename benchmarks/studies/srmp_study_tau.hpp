#pragma once

#include <algorithm>
#include <rankwise/models/srmp.hpp>

namespace rankwise::study {

/// Kendall's τ between a hidden ranking of test alternatives and an SRMP model's: 1 − 4d / (n(n − 1)), where
/// d counts 1 for each reversed pair and ½ for each pair that only one of the two ties.
///
/// A model cannot tell apart alternatives that reach as many profiles on each criterion, so it ranks those
/// cells and not the alternatives. It suits gains, and few enough cells to list.
class SrmpTau {
 public:
  SrmpTau(const Table& test, const Ranking& hidden) : values_(test.rows(), test.columns()) {
    for (const Index a : hidden.order()) {
      values_.row(hidden_.count()) = test.values().row(a);
      hidden_.push_back(hidden.ranks[a]);
    }
  }

  double operator()(const SrmpModel<>& model) const {
    const Index n = hidden_.count();
    const List<int> ranks = ranks_by(model);
    // Walking down the hidden ranking, `above` counts the strictly better alternatives by their other rank.
    List<int> above(std::ranges::max(ranks) + 1);
    List<int> cumulative(above.count() + 1);  // A Fenwick tree over `above`.
    List<int> beside(above.count());
    Index halves = 0;
    for (Index first = 0, last = 0; first < n; first = last) {
      List<int> present;
      for (; last < n && hidden_[last] == hidden_[first]; ++last) {
        if (beside[ranks[last]]++ == 0) present.push_back(ranks[last]);
      }
      Index unlike = (last - first) * (last - first);
      for (const int rank : present) {
        Index better = 0;
        for (int i = rank; i > 0; i &= i - 1) better += cumulative[i];
        halves += beside[rank] * (2 * (first - better) - above[rank]);
        unlike -= Index{beside[rank]} * beside[rank];
      }
      halves += unlike / 2;
      for (const int rank : present) {
        for (int i = rank + 1; i < cumulative.count(); i += i & -i) cumulative[i] += beside[rank];
        above[rank] += std::exchange(beside[rank], 0);
      }
    }
    return 1 - 2 * detail::share(halves, n * (n - 1));
  }

 private:
  /// From 0 for the best, and below the count of cells.
  List<int> ranks_by(const SrmpModel<>& model) const {
    const Index n = hidden_.count();
    List<int> cells(n);
    int stride = 1;
    for (Index j = 0; j < values_.cols(); ++j, stride *= static_cast<int>(model.profiles().count() + 1)) {
      for (const List<double>& profile : model.profiles()) {
        const double threshold = profile[j];
        for (Index a = 0; a < n; ++a) cells[a] += stride & -int{values_(a, j) >= threshold};
      }
    }
    List<Index> member(stride, -1);
    for (Index a = 0; a < n; ++a) member[cells[a]] = a;
    std::erase(member, -1);
    List<int> rank_of_cell(stride);
    const List<int> ranks =
        model.ranks_of_rows(member.count(), [&](Index i) { return values_.row(member[i]); });
    for (Index i = 0; i < member.count(); ++i) rank_of_cell[cells[member[i]]] = ranks[i] - 1;
    for (int& cell : cells) cell = rank_of_cell[cell];
    return cells;
  }

  Matrix values_;  // From the best to the worst of the hidden ranking.
  List<int> hidden_;
};

}  // namespace rankwise::study
