#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/zones/box_merit.hpp"

namespace rankwise::detail::zoning {

/// Improves a box one input at a time: with the other limits fixed, one pass over the records within them
/// shows what every limit on this input would hold. Unlike peeling, a step can also widen or drop a limit.
class BoxClimber {
 public:
  BoxClimber(const SearchSpace& space, const RecordSet& searched)
      : space_{space},
        searched_{searched},
        allowed_(space.inputs.count()),
        allowed_for_(space.inputs.count()) {
    Index bins = 0;
    for (const BinnedInput& input : space.inputs) bins = std::max(bins, input.count());
    histogram_ = List<Totals>(bins);
    before_ = List<Totals>(bins + 1);
    filled_ = List<Index>(bins + 1);
  }

  /// A box near `start` that no change to one input improves. Inputs are tried in `order`, round and round.
  Candidate climb(List<Span> start, const Merit& merit, const List<Index>& order) {
    box_ = {std::move(start), {}, 0};
    for (const Span& span : box_.spans) {
      box_.complexity += complexity(span);
      mark(span);
    }
    inside_count_.reset();
    const Index inputs = order.count();
    constexpr Index most_rounds = 20;
    for (Index step = 0, settled = 0; step < most_rounds * inputs; ++step) {
      settled = improve(order[step % inputs], merit) ? 1 : settled + 1;
      if (settled == inputs) break;
    }
    return box_;
  }

  bool is_wide_enough(const Span& span) const {
    const BinnedInput& input = space_.inputs[span.input];
    return input.greatest[span.high] - input.least[span.low] >= space_.min_widths[span.input];
  }

 private:
  /// The filled bins from `first` up to `end`.
  struct Run {
    Index first = 0;
    Index end = 0;
    double merit = -infinity;
  };

  double complexity(const Span& span) const {
    return span.levels.empty() && span.low > 0 && span.high + 1 < space_.inputs[span.input].count() ? 1.5 : 1;
  }

  void mark(const Span& span) {
    auto& known = allowed_for_[span.input];
    if (known && known->low == span.low && known->high == span.high && known->levels == span.levels) return;
    allowed_[span.input].assign(space_.inputs[span.input], span);
    known = span;
  }

  Index list_within_limits(Index but, List<std::uint32_t>& into) {
    scratch_ = searched_;
    for (const Span& span : box_.spans) {
      if (span.input != but) scratch_.keep_only(allowed_[span.input]);
    }
    return scratch_.list(into);
  }

  /// Lists the filled bins of an input, and the totals before each, for the records within the other limits.
  void tabulate(Index j, bool is_limited) {
    if (!is_limited && !inside_count_) inside_count_ = list_within_limits(j, inside_);
    const Index count = is_limited ? list_within_limits(j, beside_) : inside_count_.value_or(0);
    const std::uint32_t* records = is_limited ? beside_.data() : inside_.data();
    const BinnedInput& input = space_.inputs[j];
    const Bin* bins = input.bins.data();
    const double* gains = space_.gains.data();
    Totals* histogram = histogram_.data();
    for (Index k = 0; k < count; ++k) {
      Totals& bin = histogram[bins[records[k]]];
      bin = bin + Totals{1, gains[records[k]]};
    }
    size_ = 0;
    if (2 * count < input.count()) {  // Most bins are empty, so they are not visited.
      RecordSet touched{input.count()};
      for (Index k = 0; k < count; ++k) touched.insert(bins[records[k]]);
      touched.for_each([&](Index bin) { filled_[size_++] = bin; });
    } else {
      for (Index bin = 0; bin < input.count(); ++bin) {
        filled_[size_] = bin;
        size_ += histogram[bin].count > 0 ? 1 : 0;
      }
    }
    if (input.column->is_categorical()) {  // The best set of levels then comes first.
      std::stable_sort(filled_.begin(), filled_.begin() + size_, [&](Index a, Index b) {
        return histogram[a].sum * histogram[b].count > histogram[b].sum * histogram[a].count;
      });
    }
    Totals running;
    for (Index k = 0; k < size_; ++k) {
      before_[k + 1] = running = running + std::exchange(histogram[filled_[k]], {});
    }
  }

  /// A limit falls halfway between the records that it parts.
  Span span_of(Index j, const Run& run) const {
    const BinnedInput& input = space_.inputs[j];
    if (input.column->is_categorical()) {
      Span span{j, 0, 0, List<char>(input.count())};
      for (Index k = run.first; k < run.end; ++k) span.levels[filled_[k]] = 1;
      return span;
    }
    return {j, run.first == 0 ? 0 : (filled_[run.first - 1] + filled_[run.first] + 2) / 2,
            run.end == size_ ? input.count() - 1 : (filled_[run.end - 1] + filled_[run.end] - 1) / 2};
  }

  /// The run with the greatest sum of gains above a level, by Kadane's scan.
  Run richest_run(double level) const {
    Run best{0, size_};
    double lowest = 0;
    for (Index end = 1, first = 0; end <= size_; ++end) {
      const double surplus = before_[end].sum - level * before_[end].count;
      if (surplus - lowest > best.merit) best = {first, end, surplus - lowest};
      first = surplus < lowest ? end : first;
      lowest = std::min(lowest, surplus);
    }
    return best;
  }

  /// Tries every one-sided limit, every move of one side, and the most promising two-sided limits.
  Run best_run(Index j, const Run& now, const Merit& merit, double others) const {
    const Merit one_side = merit.with_complexity(others + 1);
    const Merit two_sides = merit.with_complexity(others + 1.5);
    const bool has_width = space_.min_widths[j] > 0;
    Run best{0, size_, merit.with_complexity(others)(before_[size_])};
    const auto offer = [&](Index first, Index end, const Merit& kind) __attribute__((always_inline)) {
      const double value = kind(before_[end] - before_[first]);
      if (value > best.merit && (!has_width || is_wide_enough(span_of(j, {first, end})))) {
        best = {first, end, value};
      }
    };
    for (Index end = size_ - 1; end > 0; --end) offer(0, end, one_side);
    if (space_.inputs[j].column->is_categorical()) return best;
    for (Index first = 1; first < size_; ++first) offer(first, size_, one_side);
    if (now.first > 0) {
      for (Index end = size_ - 1; end > now.first; --end) offer(now.first, end, two_sides);
    }
    if (now.end < size_) {
      for (Index first = 1; first < now.end; ++first) offer(first, now.end, two_sides);
    }

    const Run rich = richest_run(merit.break_even(box_.totals));
    const auto is_too_small = [&](Index first, Index end) {
      return before_[end].count - before_[first].count < merit.fewest() ||
             (has_width && !is_wide_enough(span_of(j, {first, end})));
    };
    if (!is_too_small(rich.first, rich.end)) {
      if (rich.first > 0 && rich.end < size_) offer(rich.first, rich.end, two_sides);
      return best;
    }
    for (Index first = 1, end = 2; end < size_; end = std::max(end, ++first + 1)) {
      while (end < size_ && is_too_small(first, end)) ++end;
      if (end < size_) offer(first, end, two_sides);
    }
    return best;
  }

  bool improve(Index j, const Merit& merit) {
    const auto old = std::ranges::find(box_.spans, j, &Span::input);
    const bool is_limited = old != box_.spans.end();
    tabulate(j, is_limited);
    Run now{0, size_};
    box_.totals = before_[size_];
    if (is_limited && old->levels.empty()) {
      const auto last = filled_.begin() + size_;
      now.first = std::lower_bound(filled_.begin(), last, old->low) - filled_.begin();
      now.end = std::upper_bound(filled_.begin(), last, old->high) - filled_.begin();
      box_.totals = before_[now.end] - before_[now.first];
    } else if (is_limited) {
      box_.totals = {};
      for (Index k = 0; k < size_; ++k) {
        if (old->levels[filled_[k]] != 0) box_.totals = box_.totals + (before_[k + 1] - before_[k]);
      }
    }
    now.merit = merit.of(box_);
    const double others = box_.complexity - (is_limited ? complexity(*old) : 0);
    const Run best = size_ == 0 ? now : best_run(j, now, merit, others);
    const bool is_free = best.first == 0 && best.end == size_;
    const bool is_better = best.merit > now.merit + rounding_tolerance * std::abs(now.merit);
    if (is_free ? !is_limited : !is_better) return false;

    if (is_limited) box_.spans.erase(old);
    box_.complexity = others;
    box_.totals = before_[best.end] - before_[best.first];
    if (!is_free) {
      box_.spans.push_back(span_of(j, best));
      box_.complexity += complexity(box_.spans.back());
      mark(box_.spans.back());
    }
    inside_count_.reset();
    return true;
  }

  const SearchSpace& space_;
  const RecordSet& searched_;
  Candidate box_;
  List<RecordSet> allowed_;  ///< For each input, the records within the span in `allowed_for_`.
  List<std::optional<Span>> allowed_for_;
  RecordSet scratch_;
  List<std::uint32_t> inside_, beside_;  ///< The records within all the limits, and within all but one.
  std::optional<Index> inside_count_;    ///< Nothing while `inside_` is out of date.
  List<Totals> histogram_, before_;
  List<Index> filled_;
  Index size_ = 0;  ///< Of `filled_`.
};

}  // namespace rankwise::detail::zoning
