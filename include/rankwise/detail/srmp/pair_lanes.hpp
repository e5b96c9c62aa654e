#pragma once

#include <algorithm>
#include <cstdint>

#include "rankwise/detail/simd.hpp"
#include "rankwise/detail/srmp/constraints.hpp"

namespace rankwise::srmp::detail {

/// The pairs of some constraints in blocks, a pair to each lane of a vector. Spare lanes never break.
struct PairLanes {
  /// A number for each pair of a block. A truth is -1 or 0.
  using Shorts = Vectors16::Shorts;
  /// The pairs in a block.
  static constexpr Index width = Vectors16::shorts;

  /// A block on one criterion. A cut separates a pair if low < cut <= high, and favours `sign`.
  struct Span {
    Shorts low{}, high{}, sign{};

    /// What a cut adds to each pair's lead, for each unit of weight.
    Shorts share(int cut) const {
      const auto at = static_cast<std::int16_t>(cut);
      return (low < at) & (high >= at) & sign;
    }
  };

  /// What a block's claims rule out, beside a loss.
  struct Senses {
    Shorts bars_tie{}, bars_win{};

    /// Where a lead breaks the claim. `on_tie` says so for the leads that are zero.
    Shorts broken(Shorts lead, Shorts on_tie) const {
      return (lead < 0) | ((lead > 0) & bars_win) | ((lead == 0) & on_tie);
    }
  };

  List<List<int>> levels;  ///< Each criterion's compared levels. A span holds places among them.
  List<Senses> senses;     ///< By block.
  List<Span> spans;        ///< By criterion, then by block.

  /// Lays out the pairs, in their order.
  explicit PairLanes(const Constraints& constraints)
      : senses(ceil_div(constraints.pairs.count(), width)), spans(constraints.criteria * senses.count()) {
    for (int j = 0; j < constraints.criteria; ++j) {
      const List<int>& used = levels.emplace_back(constraints.compared_levels(j));
      List<std::int16_t> place(constraints.level_count.on[j]);
      for (Index p = 0; p < used.count(); ++p) place[used[p]] = static_cast<std::int16_t>(p);
      for (Index i = 0; i < constraints.pairs.count(); ++i) {
        const int left = constraints.pairs[i].left.on[j];
        const int right = constraints.pairs[i].right.on[j];
        Span& span = spans[j * senses.count() + i / width];
        span.low[i % width] = place[std::min(left, right)];
        span.high[i % width] = place[std::max(left, right)];
        span.sign[i % width] = static_cast<std::int16_t>(int{left > right} - int{left < right});
      }
    }
    for (Index i = 0; i < constraints.pairs.count(); ++i) {
      senses[i / width].bars_tie[i % width] = constraints.pairs[i].sense == Sense::strict ? -1 : 0;
      senses[i / width].bars_win[i % width] = constraints.pairs[i].sense == Sense::equal ? -1 : 0;
    }
  }
};

}  // namespace rankwise::srmp::detail
