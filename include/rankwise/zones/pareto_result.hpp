#pragma once

#include "rankwise/core/control.hpp"
#include "rankwise/detail/list.hpp"

namespace rankwise {

/// What pareto_sort() finds.
struct [[nodiscard]] ParetoFronts {
  /// For each row: 1 if no other dominates it, 2 if only those do, and so on. Equal rows share a front. It is
  /// 0 past the fronts that were asked for, and where a stopped run did not get to.
  List<Index> front;
  Index count = 0;                ///< Of fronts.
  Stopped stopped = Stopped::no;  ///< What ended the sort early, if anything did.
  /// The same as `front`, with each distribution at its mean. Empty if the table has no distributions.
  List<Index> on_average = {};

  /// The rows of one front, in ascending order.
  List<Index> rows(Index number = 1) const { return rows_at(front, number); }
  /// The same on average.
  List<Index> rows_on_average(Index number = 1) const {
    return rows_at(on_average.empty() ? front : on_average, number);
  }

 private:
  static List<Index> rows_at(const List<Index>& fronts, Index number) {
    List<Index> found;
    for (Index i = 0; i < fronts.count(); ++i) {
      if (fronts[i] == number) found.push_back(i);
    }
    return found;
  }
};

}  // namespace rankwise
