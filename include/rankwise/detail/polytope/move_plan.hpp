#pragma once

#include <cstdint>
#include <memory>

#include "rankwise/detail/polytope/target.hpp"

namespace rankwise::detail {

/// What a chain does next, which is of one of two kinds.
///
/// A *straight* move is one step in a fixed direction. An *exchange* is several steps that pass mass among
/// the children of one node of the prior, and scale everything under each. Along such lines the prior is
/// uniform, however sharply its density in the coordinates varies.
template <class Real>
struct MoveOf {
  /// A quantity that the move changes.
  struct Visit {
    std::uint32_t quantity = 0;
    Real rate = 0;   ///< Of a straight move.
    Real reach = 0;  ///< 1 / |rate|.
  };
  /// One child in an exchange.
  struct Part {
    Index first = 0;
    Index end = 0;
  };
  /// A coefficient on one of the running sums of the parts' shapes. A comparison's row is constant over long
  /// runs of coordinates, so it needs few of these.
  struct Term {
    std::uint32_t sum = 0;
    Real coefficient = 0;
  };

  /// How fast a step changes the mass of a part.
  struct Rate {
    Index part = 0;
    Real rate = 0;
  };

  /// In order: bounds ahead, other bounds, factors that weigh the step, all the readings, and the rest.
  List<Visit> visits;
  Index ahead = 0;
  Index bounds = 0;
  List<int> exponents;  ///< Of those factors.
  bool is_weighed = false;

  List<Part> parts;  ///< Empty in a straight move.
  List<Term> terms;  ///< `width` for each visit and part, since loops of one length are predicted.
  Index width = 0;
  List<List<Rate>> steps;
  List<Index> ties;  ///< The rows of MovePlan::ties that each step must be bent to keep.
};

using Move = MoveOf<double>;

/// The moves that sample a target. A chain's quantities are its coordinates and then `offset + rows × those`:
/// the slacks of the facets, the factors of the density, and the likelihoods' readings.
struct MovePlan {
  enum class Kind {
    sparse,   ///< Moves that each change few coordinates. They need a tree.
    rounded,  ///< Also straight moves along the axes of the polytope, which cross a thin one.
  };

  MovePlan(const Target& target, Kind kind);

  Index first_reading() const { return coordinates + facets + factors; }
  Index quantities() const { return coordinates + rows.rows(); }

  Index coordinates = 0;
  Index facets = 0;
  Index factors = 0;
  RowMatrix rows;
  Vector offset;
  RowMatrix ties;  ///< The equalities, other than the simplex's own.
  /// If there are ties, orthonormal rows for all the equalities. Scaling a node up would magnify what
  /// rounding leaves of them, so chains are projected back.
  List<Vector> normals;
  List<const Likelihood*> likelihoods;
  std::shared_ptr<const NoisyReadings> noisy;
  List<List<Move>> sweeps;  ///< A chain takes them in turn.

  Vector interior;
  double interior_slack = 1;  ///< The least, over the facets.
  /// Single precision is twice as fast, and ample where the polytope is roomy and nothing weighs a step.
  bool is_single = false;
  List<List<MoveOf<float>>> single_sweeps;
  double sweep_nanoseconds = 0;
};

/// Whether the simplex alone implies an inequality.
bool holds_on_simplex(const LinearConstraint& row, Index coordinates);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/move_plan.ipp"
#endif
