#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/detail/additive/normal_lanes.hpp"
#include "rankwise/detail/lane_block.hpp"

namespace rankwise::detail {

/// Alternatives whose only distributions are normal cells on straight scales. At any θ each one's value is
/// then normal too, so it takes one draw, however many cells it has.
class NormalRows {
 public:
  /// Nothing unless that is so of all the `rows` of the table, and one has such a cell.
  static std::optional<NormalRows> of(const AdditiveProblem& problem, const List<Index>& rows) {
    const Table& table = problem.table();
    const FeatureMap<>& map = problem.feature_map();
    if (!problem.is_separable() || !table.has_distributions() || table.joint_draws() > 0) return std::nullopt;
    NormalRows found;
    found.variances_ = RowMatrix::Zero(rows.count(), table.columns());
    for (Index j = 0; j < table.columns(); ++j) {
      const Scale<>& scale = map.scales()[j];
      found.parameter_of_.push_back(map.first_parameter(j));
      for (Index k = 0; k < rows.count(); ++k) {
        const UncertainValue* cell = table.uncertain(rows[k], j);
        if (cell == nullptr || !cell->is_redrawn() || scale.is_constant()) continue;
        if (cell->family() != UncertainValue::Family::normal || scale.segments() > 1 || scale.has_curve())
          return std::nullopt;
        const double spread = cell->numbers()[1] / (scale.breakpoints()[1] - scale.breakpoints()[0]);
        if (std::abs(spread) > widest_spread) return std::nullopt;
        found.variances_(k, j) = spread * spread;
      }
    }
    if (found.variances_.isZero(0)) return std::nullopt;
    return found;
  }

  Index count() const { return variances_.rows(); }
  /// Of a row's score on a criterion.
  double variance(Index row, Index criterion) const { return variances_(row, criterion); }
  Index parameter_of(Index criterion) const { return parameter_of_[criterion]; }
  /// A fixed model of the cost of one draw of all rows.
  double nanoseconds() const { return static_cast<double>(count()) * (2 + share(variances_.cols(), 8)); }

  /// The standard deviation of each row's value at θ.
  Vector deviations(const Vector& theta) const {
    Vector sums = Vector::Zero(count());
    for (Index j = 0; j < variances_.cols(); ++j)
      sums += theta[parameter_of_[j]] * theta[parameter_of_[j]] * variances_.col(j);
    return sums.cwiseSqrt();
  }

  /// Turns expected values, one for each row, into one draw in each lane.
  void add_draws(RandomStream& random, const Lanes<double>* theta, Lanes<double>* values,
                 SimdWidth width) const {
    List<Lanes<float>> squares(variances_.cols());
    for (Index j = 0; j < squares.count(); ++j) {
      const Lanes<double>& weight = theta[parameter_of_[j]];
      for (int l = 0; l < lanes; ++l)
        squares[j].lane[l] = static_cast<float>(weight.lane[l] * weight.lane[l]);
    }
    List<Lanes<float>> noise(count());
    fill_with_normals(random, noise, width);
    run_vectorised(width, ScaleKernel{variances_.data(), squares, noise});
    for (Index k = 0; k < count(); ++k) {
      for (int l = 0; l < lanes; ++l) values[k].lane[l] += noise[k].lane[l];
    }
  }

 private:
  /// In widths of the scale. Its square is still a float.
  static constexpr double widest_spread = 1e12;

  /// Multiplies each row's standard normals by its deviation in each lane.
  struct ScaleKernel {
    const double* variances;
    const List<Lanes<float>>& squares;
    List<Lanes<float>>& noise;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<float, V>;
      const double* next = variances;
      for (Lanes<float>& row : noise) {
        Pack sum{};
        for (const Lanes<float>& square : squares)
          sum = sum.plus(Pack::of(square), static_cast<float>(*next++));
        for (auto& part : sum.part) take_square_root(part);
        (sum * Pack::of(row)).store_in(row);
      }
    }
  };

  RowMatrix variances_;
  List<Index> parameter_of_;
};

/// A rival that trails by this many deviations of the difference leads once in a billion draws.
inline constexpr double deviations_out_of_reach = 6;

/// The rows, other than `own`, whose normal values can pass its own.
inline List<Index> rivals_within_reach(const Vector& means, const Vector& deviations, Index own) {
  List<Index> rivals;
  for (Index b = 0; b < means.size(); ++b) {
    const double spread = std::sqrt(deviations[own] * deviations[own] + deviations[b] * deviations[b]);
    if (b != own && means[own] - means[b] < deviations_out_of_reach * spread) rivals.push_back(b);
  }
  return rivals;
}

/// Counts the draws in which one row is first at one θ.
class NormalContest {
 public:
  /// It is still first if it trails by no more than `slack`.
  NormalContest(Vector means, const Vector& deviations, Index own, double slack)
      : own_{own, 0, static_cast<float>(deviations[own])} {
    means[own] += slack;
    for (const Index b : rivals_within_reach(means, deviations, own))
      rivals_.push_back({b, static_cast<float>(means[b] - means[own]), static_cast<float>(deviations[b])});
  }

  /// `normals` has standard normals for each row.
  LaneMask firsts(const List<Lanes<float>>& normals, SimdWidth width) const {
    Lanes<float> highest;
    run_vectorised(width, HighestKernel{rivals_, normals, highest});
    LaneMask first = 0;
    for (int l = 0; l < lanes; ++l)
      first |= static_cast<LaneMask>(own_.deviation * normals[own_.row].lane[l] >= highest.lane[l]) << l;
    return first;
  }

 private:
  struct Entrant {
    Index row;
    float lead;
    float deviation;
  };

  struct HighestKernel {
    const List<Entrant>& rivals;
    const List<Lanes<float>>& normals;
    Lanes<float>& highest;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<float, V>;
      Pack top = Pack::all(static_cast<float>(-infinity));
      for (const Entrant& rival : rivals)
        top = top.max(Pack::of(normals[rival.row]) * rival.deviation + rival.lead);
      top.store_in(highest);
    }
  };

  Entrant own_;
  List<Entrant> rivals_;
};

}  // namespace rankwise::detail
