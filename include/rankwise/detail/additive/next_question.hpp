#pragma once

#include "rankwise/detail/additive/cell_search.hpp"
#include "rankwise/detail/additive/pair_judge.hpp"

namespace rankwise::detail {

/// Answers whether some compatible function orders a pair in a given way. The set must outlive it.
class AnswerJudge {
 public:
  explicit AnswerJudge(const CompatibleSet& set) : set_{set}, pairs_{set} {}

  bool can_be(Index a, Sense sense, Index b) {
    const bool if_convex = sense == Sense::strict ? pairs_.least_gap(b, a, false) == LeastGap::negative
                                                  : pairs_.least_gap(a, b, false) <= LeastGap::zero &&
                                                        pairs_.least_gap(b, a, false) <= LeastGap::zero;
    if (!if_convex || (set_.is_convex() && set_.problem().options().min_margin == 0)) return if_convex;
    Watch unlimited{{}};
    return CellSearch{set_.problem()}
        .find({set_.problem().comparison(a, sense, b)}, unlimited)
        .cell.has_value();
  }

 private:
  const CompatibleSet& set_;
  PairJudge pairs_;
};

}  // namespace rankwise::detail
