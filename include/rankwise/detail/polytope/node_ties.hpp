#pragma once

#include <cmath>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/polytope/null_space.hpp"
#include "rankwise/detail/polytope/target.hpp"

namespace rankwise::detail {

/// A row on the masses of a node's children, at the shapes that they have in a point.
inline Vector on_children(const double* row, const PriorNode& node, const Vector& point) {
  Vector by_child(node.children.count());
  for (Index c = 0; c < by_child.size(); ++c) {
    double value = 0;
    double mass = 0;
    for (Index k = node.children[c].first; k < node.children[c].end; ++k) {
      value += row[k] * point[k];
      mass += point[k];
    }
    by_child[c] = value / mass;
  }
  return by_child;
}

/// How a target's equalities bear on the nodes of its tree.
class NodeTies {
 public:
  /// `interior` is 0 on the coordinates that are under no leaf.
  NodeTies(const RowMatrix& ties, const Vector& interior, const Matrix& basis)
      : homogeneous_(ties.rows(), ties.cols()), generic_{interior} {
    for (Index i = 0; i < ties.rows(); ++i) {
      const double value = ties.row(i).dot(interior);
      for (Index k = 0; k < ties.cols(); ++k) homogeneous_(i, k) = interior[k] > 0 ? ties(i, k) - value : 0;
    }
    rank_ = rank_of(homogeneous_);
    // The interior point is a program's vertex, where ranks can drop by coincidence.
    RandomStream random{0};
    Vector shift = Vector::Zero(interior.size());
    for (Index c = 0; c < basis.cols() && rank_ > 0; ++c) shift += random.uniform(-1, 1) * basis.col(c);
    for (Index k = 0; k < interior.size(); ++k) generic_[k] += interior[k] > 0 ? 0.1 * shift[k] : 0;
  }

  /// The number of independent equalities on a node's shape alone. Scaling the node keeps them, and each
  /// divides the density of its mass by that mass.
  int confined_to(const PriorNode& node) const {
    if (rank_ == 0) return 0;
    Matrix outside = homogeneous_;
    outside.middleCols(node.first, node.end - node.first).setZero();
    return static_cast<int>(rank_ - rank_of(outside));
  }

  /// Whether a node's children have room to exchange mass, along lines on which their density is known. It is
  /// not known where equalities that span several children coincide once the shapes are fixed.
  bool allow_exchanges(const PriorNode& node) const {
    if (rank_ == 0) return true;
    const Index ties = homogeneous_.rows();
    Matrix on_masses = Matrix::Ones(ties + 1, node.children.count());
    for (Index i = 0; i < ties; ++i) on_masses.row(i) = on_children(&homogeneous_(i, 0), node, generic_);
    Index rank = rank_of(on_masses);
    if (rank == node.children.count()) return false;
    if (confined_to(node) == 0) return true;
    Matrix on_leaves(ties + 1, node.end - node.first);
    on_leaves.topRows(ties) = homogeneous_.middleCols(node.first, on_leaves.cols());
    for (Index k = node.first; k < node.end; ++k) on_leaves(ties, k - node.first) = generic_[k] != 0 ? 1 : 0;
    for (const PriorNode& child : node.children) rank += confined_to(child);
    return rank == rank_of(on_leaves);
  }

 private:
  static Index rank_of(Matrix rows) {
    if (rows.isZero(rounding_tolerance)) return 0;
    keep_independent_rows(rows);
    return rows.rows();
  }

  RowMatrix homogeneous_;
  Vector generic_;
  Index rank_ = 0;
};

}  // namespace rankwise::detail
