#pragma once

#include <memory>
#include <optional>

#include "rankwise/detail/polytope/noisy_readings.hpp"
#include "rankwise/detail/polytope/walk.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise::detail {

/// A prior on the simplex: each node splits its mass among its children, uniformly and independently of the
/// other nodes. A leaf is one coordinate. A coordinate under no leaf is 0.
struct PriorNode {
  Index first = 0;  ///< The coordinates under it run from here to before `end`.
  Index end = 0;
  List<PriorNode> children = {};  ///< None, or two or more, in the order of their coordinates.

  bool is_leaf() const { return children.empty(); }

  static PriorNode leaf(Index coordinate) { return {coordinate, coordinate + 1}; }

  /// The node over one or more children. An only child stands for its parent.
  static PriorNode over(List<PriorNode> nodes) {
    if (nodes.count() == 1) return std::move(nodes[0]);
    return {nodes.front().first, nodes.back().end, std::move(nodes)};
  }

  /// Calls visit(node) for this node and all below it, parents first.
  template <class Visit>
  void for_each(const Visit& visit) const {
    visit(*this);
    for (const PriorNode& child : children) child.for_each(visit);
  }
};

/// A condition on some linear readings of a point, such as the alternatives' values.
///
/// It must allow more points as a `level` grows from 0, so that islands can
/// close in on a part that chance would never hit. Threads call it at once.
class Likelihood {
 public:
  virtual ~Likelihood() = default;

  /// A row of coefficients on θ for each reading.
  virtual const RowMatrix& readings() const = 0;
  /// Adds its logarithm to `sum`: minus infinity in the lanes that it rules out at their level.
  virtual void add_logarithm(const Lanes<double>* readings, const Lanes<double>& level,
                             Lanes<double>& sum) const = 0;
  /// Raises `level`, where needed, to that above which it allows each lane's point.
  virtual void raise_level(const Lanes<double>* /*readings*/, Lanes<double>& /*level*/) const {}
};

/// A distribution to sample: prior × likelihoods, on a polytope.
struct Target {
  /// (terms · x) to a power.
  struct Factor {
    lp::Terms terms;
    int exponent = 1;
  };
  struct Evidence {
    const Likelihood* likelihood = nullptr;  ///< It must outlive all that is made from the target.
    RowMatrix readings;                      ///< On the polytope's coordinates.
  };

  Polytope polytope;
  AffineHull hull;
  /// Without it the prior is uniform. With it, the polytope must lie in the simplex.
  std::optional<PriorNode> tree = {};
  List<Factor> factors = {};  ///< They multiply the prior's density.
  List<Evidence> evidence = {};
  std::shared_ptr<const NoisyReadings> noisy = {};
};

}  // namespace rankwise::detail
