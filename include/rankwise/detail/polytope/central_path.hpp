#pragma once

#include <optional>

#include "rankwise/lp/model.hpp"

namespace rankwise::detail {

/// sign × terms · x is at least `value` + `share` × the margin, or else equal to `value`.
struct MarginRow {
  const lp::Terms* terms = nullptr;
  double sign = 1;
  double value = 0;
  double share = 0;
  bool is_equality = false;
};

struct CentralPoint {
  Vector x;
  double margin = 0;
};

enum class Aim {
  room,     ///< At least half the widest margin, if that is above 0.
  optimum,  ///< The widest margin, and the centre of the points that have it.
};

/// The point of the simplex that meets some rows by the widest margin, by an interior-point method.
///
/// Under the general model, hundreds of statements give long rows that are a few stretches of equal
/// coefficients. The simplex method takes seconds on those, but they make the normal equations cheap. There
/// is nothing for rows of any other kind, or unless the duals prove the answer, so lp::Solver must stand
/// behind this.
std::optional<CentralPoint> widest_on_simplex(Index coordinates, const List<MarginRow>& rows, Aim aim);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/central_path.ipp"
#endif
