#pragma once

#include "rankwise/core/types.hpp"

namespace rankwise::detail::evolution {

struct Member {
  List<double> decision;
  List<double> objectives = {};
  double violation = 0;
  Index front = 0;
  double room = 0;  ///< The crowding distance.

  bool beats(const Member& other) const {
    if (violation != other.violation) return violation < other.violation;
    return front != other.front ? front < other.front : room > other.room;
  }
};

inline Matrix rows_of(const List<Member>& members, List<double> Member::*part, Index columns) {
  Matrix rows(members.count(), columns);
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) rows(i, j) = (members[i].*part)[j];
  }
  return rows;
}

}  // namespace rankwise::detail::evolution
