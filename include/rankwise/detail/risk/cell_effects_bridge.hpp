#pragma once

#include <algorithm>
#include <optional>

#include "rankwise/additive/smaa_draws.hpp"

namespace rankwise::detail {

/// What it gains to know the drawn cells, at the mean of the drawn parameters.
class CellEffects {
 public:
  /// `ranked` holds the rows of the alternatives to choose from. All three must outlive it.
  CellEffects(const AdditiveProblem& problem, const SmaaDraws& draws, const List<Index>& ranked)
      : problem_{problem},
        draws_{draws},
        ranked_{ranked},
        theta_{draws.parameters.colwise().mean()},
        cells_of_(problem.alternatives()) {
    for (Index c = 0; c < draws.redrawn_cells.count(); ++c)
      cells_of_[draws.redrawn_cells[c].first].push_back(c);
  }

  /// Each draw's part in the value of knowing the cells of one criterion, or else of all. Their mean is that
  /// value. Their spread includes the draw's pull on the mean parameters, to first order.
  Vector gains(std::optional<Index> criterion) const {
    const Index count = draws_.parameters.rows();
    Vector highest = Vector::Constant(count, -infinity);
    Vector values(count);
    Vector of_best = highest;
    List<Index> winners(count);
    Index best = 0;
    double best_total = -infinity;
    for (Index k = 0; k < ranked_.count(); ++k) {
      values.setConstant(problem_.features().row(ranked_[k]).dot(theta_));
      for_each_change(ranked_[k], criterion, all_draws_,
                      [&](Index s, Index p, double change) { values[s] += theta_[p] * change; });
      for (Index s = 0; s < count; ++s) winners[s] = values[s] > highest[s] ? k : winners[s];
      highest = highest.cwiseMax(values);
      if (const double total = values.sum(); total > best_total) {
        best_total = total;
        best = k;
        of_best = values;
      }
    }
    Vector gains = highest - of_best;
    const Vector slope = slope_of(winners, best, criterion);
    for (Index p = 0; p < slope.size(); ++p)
      gains.array() += slope[p] * (draws_.parameters.col(p).array() - theta_[p]);
    return gains;
  }

 private:
  /// The gradient of the mean gain in the parameters, given who wins each draw.
  Vector slope_of(const List<Index>& winners, Index best, std::optional<Index> criterion) const {
    List<List<Index>> turned(ranked_.count());  // The best has every draw that another wins.
    for (Index s = 0; s < winners.count(); ++s) {
      if (winners[s] == best) continue;
      turned[winners[s]].push_back(s);
      turned[best].push_back(s);
    }
    Vector slope = Vector::Zero(theta_.size());
    for (Index k = 0; k < ranked_.count(); ++k) {
      const double share = (k == best ? -1 : 1) / static_cast<double>(winners.count());
      slope +=
          share * static_cast<double>(turned[k].count()) * problem_.features().row(ranked_[k]).transpose();
      for_each_change(ranked_[k], criterion, turned[k],
                      [&](Index, Index p, double change) { slope[p] += share * change; });
    }
    return slope;
  }

  /// Calls visit(draw, parameter, change) for what the drawn cells add to an alternative's expected features.
  template <class Visit>
  void for_each_change(Index a, std::optional<Index> criterion, const List<Index>& draws,
                       const Visit& visit) const {
    const FeatureMap<>& map = problem_.feature_map();
    if (!problem_.is_separable()) return for_each_joint_change(a, draws, visit);
    for (const Index c : cells_of_[a]) {
      const Index j = draws_.redrawn_cells[c].second;
      if (criterion.value_or(j) != j) continue;
      const Scale<>& scale = map.scales()[j];
      for (Index k = 0; k < scale.segments(); ++k) {
        const Index p = map.first_parameter(j) + k;
        const double expected = problem_.features()(a, p);
        for (const Index s : draws) visit(s, p, scale.ramp(k, draws_.cells(s, c)) - expected);
      }
    }
  }

  /// The same for all of its cells at once, as criteria that interact need.
  template <class Visit>
  void for_each_joint_change(Index a, const List<Index>& draws, const Visit& visit) const {
    if (cells_of_[a].empty()) return;
    const Table& table = problem_.table();
    List<const UncertainValue*> lotteries;
    for (Index j = 0; j < table.columns(); ++j) lotteries.push_back(table.uncertain(a, j));
    for (const Index c : cells_of_[a]) lotteries[draws_.redrawn_cells[c].second] = nullptr;
    Vector row = table.values().row(a);
    for (const Index s : draws) {
      for (const Index c : cells_of_[a]) row[draws_.redrawn_cells[c].second] = draws_.cells(s, c);
      const Vector features = problem_.feature_map().expected(row, [&](Index j) { return lotteries[j]; });
      for (Index p = 0; p < features.size(); ++p) visit(s, p, features[p] - problem_.features()(a, p));
    }
  }

  const AdditiveProblem& problem_;
  const SmaaDraws& draws_;
  const List<Index>& ranked_;
  Vector theta_;
  List<List<Index>> cells_of_;  // Each alternative's columns among the drawn cells.
  List<Index> all_draws_ = indices(draws_.parameters.rows());
};

}  // namespace rankwise::detail
