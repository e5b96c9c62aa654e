#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/methods_result.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/detail/models/net_flow.hpp"
#include "rankwise/models/geometric.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/promethee.hpp"

namespace rankwise::detail {

/// Each row's score on each criterion under a classic method, and the values that weights make of them. The
/// problem, whose θ space the ordinal levels, must outlive it.
class ClassicScores {
 public:
  /// Throws if the method cannot take the table.
  ClassicScores(const AdditiveProblem& problem, ClassicMethod method)
      : problem_{problem},
        table_{problem.table()},
        method_{method},
        map_{method == ClassicMethod::geometric ? Geometric{}.feature_map(table_)
                                                : Linear{.straighten = true}.feature_map(table_)},
        scores_(table_.rows(), table_.columns()) {
    for (const auto& [place, cell] : table_.uncertain_cells()) {
      if (cell.is_redrawn() && std::ranges::count(redrawn_, place.second) == 0)
        redrawn_.push_back(place.second);
    }
    for (Index j = 0; j < table_.columns(); ++j) {
      if (method == ClassicMethod::promethee) Promethee::validate(table_.criteria()[j]);
      if (!is_spaced(j)) score_column(j, table_.values().col(j), true, {});
    }
  }

  /// Takes the spacing of ordinal levels from θ and, if given, one draw of all cells.
  void update(const Vector& theta, const Matrix* cells = nullptr) {
    for (Index j = 0; j < table_.columns(); ++j) {
      const bool is_drawn = cells != nullptr && std::ranges::count(redrawn_, j) > 0;
      if (is_drawn || is_spaced(j))
        score_column(j, (is_drawn ? *cells : table_.values()).col(j), !is_drawn, theta);
    }
  }

  /// TOPSIS's closeness is the distance from the worst ends, as a share of that and the one to the best ends.
  Vector values(const Vector& weights) const {
    if (method_ != ClassicMethod::topsis) return scores_ * weights;
    Vector from_worst = Vector::Zero(scores_.rows());
    Vector to_best = from_worst;
    for (Index j = 0; j < scores_.cols(); ++j) {
      if (map_.scales()[j].is_constant()) continue;
      from_worst.array() += (weights[j] * scores_.col(j).array().max(0)).square();
      to_best.array() += (weights[j] * (1 - scores_.col(j).array()).max(0)).square();
    }
    return from_worst.array().sqrt() /
           (from_worst.array().sqrt() + to_best.array().sqrt() + tolerance::least_divisor);
  }

  /// The values split by criterion. A closeness goes by the parts of the squared distance from the worst
  /// ends.
  RowMatrix contributions(const Vector& weights) const {
    RowMatrix parts = scores_ * weights.asDiagonal();
    if (method_ != ClassicMethod::topsis) return parts;
    const Vector closeness = values(weights);
    for (Index a = 0; a < parts.rows(); ++a)
      parts.row(a) =
          parts.row(a).cwiseAbs2() * closeness[a] / (parts.row(a).squaredNorm() + tolerance::least_divisor);
    return parts;
  }

 private:
  bool is_spaced(Index j) const {
    return method_ != ClassicMethod::promethee && map_.scales()[j].segments() > 1;
  }

  void score_column(Index j, const Vector& cells, bool on_average, const Vector& theta) {
    std::optional<NetFlow> flow;
    if (method_ == ClassicMethod::promethee) flow.emplace(table_, j, cells);
    const auto score = [&](double cell) {
      return flow ? (*flow)(cell) : is_spaced(j) ? spaced(j, cell, theta) : map_.scales()[j].ramp(0, cell);
    };
    for (Index a = 0; a < table_.rows(); ++a) {
      const UncertainValue* cell = table_.uncertain(a, j);
      if (cell == nullptr || (cell->is_redrawn() && (flow || !on_average))) {
        scores_(a, j) = score(cells[a]);
        continue;
      }
      if (!flow && !is_spaced(j)) {
        scores_(a, j) = map_.scales()[j].ramp(0, *cell);
        continue;
      }
      scores_(a, j) = 0;
      for (const auto& [probability, value] : outcomes_of(*cell)) scores_(a, j) += probability * score(value);
    }
  }

  /// A model with a fixed curve for levels has no spacing to offer, and then each is as likely as any other.
  double spaced(Index j, double level, const Vector& theta) const {
    const Scale<>& scale = problem_.feature_map().scales()[j];
    const auto steps = theta.segment(problem_.feature_map().first_parameter(j), scale.segments());
    if (scale.has_curve() || steps.sum() <= 0)
      return level / static_cast<double>(map_.scales()[j].segments());
    double value = 0;
    for (Index k = 0; k < scale.segments(); ++k) value += steps[k] * scale.ramp(k, level);
    return value / steps.sum();
  }

  const AdditiveProblem& problem_;
  const Table& table_;
  ClassicMethod method_;
  FeatureMap<> map_;
  Matrix scores_;
  List<Index> redrawn_;  // The columns with distributions.
};

/// Draws of the set's weights and θ, without the rows' values. A set that is one point needs few.
inline SmaaDraws weight_draws(const CompatibleSet& set, SmaaOptions options, double inflation = 1) {
  constexpr double draws_at_unit_precision = 0.97;
  const bool is_fixed = set.dimension() == 0 && !set.problem().table().has_distributions();
  const double wanted =
      is_fixed ? 1 : std::ceil(inflation * draws_at_unit_precision / std::pow(options.precision, 2));
  if (!options.samples && options.parameter_draws.size() == 0)
    options.samples = static_cast<Index>(std::min(wanted, static_cast<double>(limits::samples)));
  options.among = {set.problem().table().alternatives()[0]};
  options.ranks.reset();
  return smaa_draws(set, options);
}

/// Replaces each distribution in `cells` by a draw. Returns them, or null if there is none.
inline const Matrix* redraw_cells(const Table& table, RandomStream& random, Index sample, Matrix& cells) {
  const Matrix* drawn = nullptr;
  for (const auto& [place, cell] : table.uncertain_cells()) {
    if (!cell.is_redrawn()) continue;
    cells(place.first, place.second) = cell.draw(random, sample % std::max<Index>(1, table.joint_draws()));
    drawn = &cells;
  }
  return drawn;
}

/// The random stream of redraw_cells(), apart from those of the walk.
inline constexpr std::uint64_t stream_of_classic_cells = 1U << 20U;

}  // namespace rankwise::detail
