#pragma once

#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// A complete ranking. A rank is 1 + the number of strictly better alternatives, so ties share the better.
struct [[nodiscard]] Ranking {
  Labels alternatives;
  List<int> ranks;

  /// Throws if the name is unknown.
  int rank_of(std::string_view name) const;

  /// The alternatives' indices, best first. Tied ones keep the table's order.
  List<Index> order() const;
};

/// The ranks of values, greatest first. Neighbours within `tolerance` tie.
List<int> ranks_of(const Vector& values, double tolerance = 0);

/// Kendall's τ between two rankings of the same n alternatives, by their ranks from 1 to n. It is
/// 1 − 4d / (n(n − 1)), where d counts 1 for each reversed pair and ½ for each pair that only one of them
/// ties. It is quickest if `ranks` ascend.
double kendall_tau(const List<int>& ranks, const List<int>& others);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/ranking.ipp"
#endif
