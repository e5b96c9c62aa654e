#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "rankwise/detail/additive/normal_rows.hpp"

namespace rankwise::detail {

/// What CellEffects gives, for NormalRows. It draws each row's value as it goes, and stores no cell.
class NormalEffects {
 public:
  /// `thetas` has a row for each draw. The first four must outlive it.
  NormalEffects(const AdditiveProblem& problem, const NormalRows& rows, const List<Index>& ranked,
                const Matrix& thetas, std::uint64_t seed)
      : problem_{problem}, rows_{rows}, ranked_{ranked}, thetas_{thetas}, seed_{seed} {}

  /// Each draw's part in the value of knowing the cells of one criterion, or else of all.
  Vector gains(std::optional<Index> criterion) const {
    const Vector mean = thetas_.colwise().mean();
    Vector known = mean;  // The parameters of the cells that are to be known.
    if (criterion) known = known.cwiseProduct(Vector::Unit(mean.size(), rows_.parameter_of(*criterion)));
    const Vector deviations = rows_.deviations(known);
    Vector means(ranked_.count());
    for (Index k = 0; k < means.size(); ++k) means[k] = problem_.features().row(ranked_[k]).dot(mean);
    Index best = 0;
    means.maxCoeff(&best);
    List<Index> entrants = rivals_within_reach(means, deviations, best);
    entrants.insert(entrants.begin(), best);

    Vector gains(thetas_.rows());
    // For each entrant, the draws that it turns, and the sum of its normals in them.
    Vector turned = Vector::Zero(entrants.count());
    Vector luck = turned;
    RandomStream random{seed_, first_stream + 2 + static_cast<std::uint64_t>(criterion.value_or(-1))};
    List<Lanes<float>> normals(entrants.count());
    for (Index s = 0; s < gains.size(); ++s) {
      const Index l = s % lanes;
      if (l == 0) fill_with_normals(random, normals);
      const auto value_of = [&](Index e) {
        return means[entrants[e]] + deviations[entrants[e]] * normals[e].lane[l];
      };
      Index winner = 0;
      double highest = value_of(0);
      for (Index e = 1; e < entrants.count(); ++e) {
        const double value = value_of(e);
        if (value > highest) winner = e;
        highest = std::max(highest, value);
      }
      gains[s] = highest - value_of(0);
      turned[winner] += 1;
      turned[0] -= 1;
      luck[winner] += normals[winner].lane[l];
      luck[0] -= normals[0].lane[l];
    }

    // The gradient of the mean gain in the parameters. A value's luck is shared by its cells' variances.
    Vector slope = Vector::Zero(mean.size());
    for (Index e = 0; e < entrants.count(); ++e) {
      const Index k = entrants[e];
      slope += turned[e] * problem_.features().row(ranked_[k]).transpose();
      for (Index j = 0; j < problem_.table().columns() && deviations[k] > 0; ++j) {
        const Index p = rows_.parameter_of(j);
        slope[p] += luck[e] * known[p] * rows_.variance(k, j) / deviations[k];
      }
    }
    for (Index p = 0; p < slope.size(); ++p)
      gains.array() += slope[p] / static_cast<double>(gains.size()) * (thetas_.col(p).array() - mean[p]);
    return gains;
  }

  /// Each draw's part in the value of knowing θ and the cells, given its values at the expected cells.
  Vector gains_of_everything(const Matrix& expected, Index best) const {
    RandomStream random{seed_, first_stream};
    Vector gains(expected.rows());
    Block theta(thetas_.cols());
    Block values(expected.cols());
    for (Index first = 0; first < gains.size(); first += lanes) {
      const Index count = std::min<Index>(lanes, gains.size() - first);
      for (Index p = 0; p < theta.count(); ++p)
        std::copy_n(&thetas_.coeffRef(first, p), count, theta[p].lane);
      for (Index k = 0; k < values.count(); ++k)
        std::copy_n(&expected.coeffRef(first, k), count, values[k].lane);
      rows_.add_draws(random, theta.data(), values.data(), SimdWidth::widest);
      Lanes<double> highest = values[best];
      for (const Lanes<double>& row : values) {
        for (int l = 0; l < lanes; ++l) highest.lane[l] = std::max(highest.lane[l], row.lane[l]);
      }
      for (Index l = 0; l < count; ++l) gains[first + l] = highest.lane[l] - values[best].lane[l];
    }
    return gains;
  }

 private:
  /// Clear of the streams that the sampler takes from the same seed.
  static constexpr std::uint64_t first_stream = std::uint64_t{1} << 40;

  const AdditiveProblem& problem_;
  const NormalRows& rows_;
  const List<Index>& ranked_;
  const Matrix& thetas_;
  std::uint64_t seed_;
};

}  // namespace rankwise::detail
