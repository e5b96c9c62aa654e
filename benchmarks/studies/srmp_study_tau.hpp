#pragma once

#include <algorithm>
#include <rankwise/models/srmp.hpp>

namespace rankwise::study {

/// Kendall's τ between a hidden ranking of test alternatives and an SRMP model's.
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

  double operator()(const SrmpModel<>& model) const { return kendall_tau(hidden_, ranks_by(model)); }

 private:
  /// The ranks among the cells.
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
    for (Index i = 0; i < member.count(); ++i) rank_of_cell[cells[member[i]]] = ranks[i];
    for (int& cell : cells) cell = rank_of_cell[cell];
    return cells;
  }

  Matrix values_;  // From the best to the worst of the hidden ranking.
  List<int> hidden_;
};

}  // namespace rankwise::study
