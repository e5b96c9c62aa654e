#pragma once

#include <string>

#include "rankwise/additive/explain_result.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"

// What the text and the report of an explanation both say.
namespace rankwise::detail {

/// The gaps are those of the mean function, unless no function was drawn.
inline bool has_mean_gaps(const Explanation& why) { return !why.gaps.empty() && why.gaps.front().mean; }

inline std::string pair_odds_clause(const Explanation& why) {
  const Names& names = why.table.alternatives();
  return concat(names[why.a], " is better with probability ", io::percent(why.odds.pairwise_winning(0, 1)),
                ", and ", names[why.b], " with ", io::percent(why.odds.pairwise_winning(1, 0)));
}

/// What holds of the expected values alone.
inline Labels on_average_sentences(const Explanation& why) {
  Labels sentences;
  const auto add = [&](Index better, Index worse) {
    sentences.push_back(concat("On average, by expected values, ", why.table.alternatives()[better],
                               " is at least as good as ", why.table.alternatives()[worse], '.'));
  };
  if (why.necessary_on_average.value_or(false) && !why.necessary) add(why.a, why.b);
  if (why.reverse_on_average.value_or(false) && !why.reverse_reason) add(why.b, why.a);
  return sentences;
}

/// The value on criterion j that would be enough, or how far none is. It is empty if none was tried.
inline std::string enough_text(const Explanation& why, Index j) {
  const CriterionGap& gap = why.gaps[j];
  const Criterion& criterion = why.table.criteria()[j];
  if (gap.enough) return io::sufficient_value_text(criterion, *gap.enough);
  if (!gap.best_tried) return {};
  return concat("none ", criterion.direction == Direction::maximize ? "up" : "down", " to ",
                io::value_text(criterion, *gap.best_tried));
}

}  // namespace rankwise::detail
