#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/lp/solver.hpp"

namespace rankwise::detail {

/// Minimises U(a) − U(b) over one polyhedron for many pairs, and keeps each optimal vertex for the pairs to
/// come. A kept vertex answers a pair as a counter-example, if it is low enough, or as the optimum, if no
/// edge leads down from it. Only when neither holds does the solver run.
class VertexPool {
 public:
  /// θ is the program's first variables. `features` must outlive the pool.
  VertexPool(const RowMatrix& features, lp::Model program)
      : features_{features},
        solver_{std::move(program)},
        capacity_{chunk *
                  std::clamp<Index>((Index{1} << 17) / std::max(features.rows(), features.cols()), 4, 64)} {}

  /// The kept vertex where U(a) − U(b) is least, or an early one where it is below `low_enough`.
  struct Lowest {
    Index vertex = -1;
    float gap = std::numeric_limits<float>::infinity();  ///< In single precision.
  };
  Lowest lowest(Index a, Index b, float low_enough) const {
    Lowest best;
    for (Index c = 0; c < values_.count() && !(best.gap < low_enough); ++c) {
      const float gap = (values_[c].col(a) - values_[c].col(b)).minCoeff();
      if (gap < best.gap) best = {c * chunk, gap};
    }
    return best;
  }

  /// The minimum of difference · θ, or else some value of it that is at most `low_enough`.
  /// Nothing if rounding defeats the solver, which can happen where the polyhedron is all but flat.
  std::optional<double> minimum(Index a, Index b, const Vector& difference, Lowest hint, double low_enough) {
    double known = infinity;
    if (hint.vertex >= 0) {
      const Chunk& values = values_[hint.vertex / chunk];
      while (values(hint.vertex % chunk, a) - values(hint.vertex % chunk, b) > hint.gap) ++hint.vertex;
      const Vertex& vertex = vertices_[hint.vertex];
      known = difference.dot(vertex.theta);
      if (known <= low_enough || vertex.minimises(difference)) return known;
    }
    ++programs_;
    const lp::Result least = solver_.optimize(lp::Goal::minimize, lp::terms_of(difference));
    if (!least.optimal()) return std::nullopt;
    if (least.objective() < known - rounding_tolerance) keep(least.values().head(features_.cols()));
    return least.objective();
  }

  Index programs_solved() const { return programs_; }

 private:
  static constexpr Index chunk = 64;
  /// With more parameters, two pairs hardly ever share an optimum, and edges cost more than they save.
  static constexpr Index most_parameters_for_edges = 24;
  using Chunk = Eigen::Array<float, chunk, Eigen::Dynamic>;

  struct Vertex {
    Vector theta;
    std::optional<Matrix> edges;

    bool minimises(const Vector& objective) const {
      if (!edges) return false;
      const double noise = 1e-12 * objective.lpNorm<Eigen::Infinity>();
      for (Index e = 0; e < edges->cols(); ++e) {
        if (edges->col(e).dot(objective) < -noise) return false;
      }
      return true;
    }
  };

  void keep(Vector theta) {
    const Index slot = kept_++ % capacity_;  // When the pool is full, the oldest makes way.
    const Eigen::VectorXf values = Vector{features_ * theta}.cast<float>();
    if (slot / chunk == values_.count()) {
      values_.emplace_back(
          values.transpose().array().replicate<chunk, 1>());  // Unused rows repeat the first.
    }
    values_[slot / chunk].row(slot % chunk) = values;
    if (slot == vertices_.count()) vertices_.emplace_back();
    vertices_[slot] = {std::move(theta), {}};
    if (features_.cols() <= most_parameters_for_edges)
      vertices_[slot].edges = solver_.edges().topRows(features_.cols());
  }

  const RowMatrix& features_;
  lp::Solver solver_;
  Index capacity_;
  List<Vertex> vertices_;
  List<Chunk> values_;  // Each alternative's value at each vertex.
  Index kept_ = 0;
  Index programs_ = 0;
};

}  // namespace rankwise::detail
