#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/zones/binning.hpp"

namespace rankwise::detail::zoning {

struct GrownLeaf {
  List<Span> spans;
  List<Index> grown;  ///< Records of each class.
  List<Index> held_out;
};

/// Splits by Gini impurity, from one histogram for each input and node.
class TreeGrower {
 public:
  using Rows = std::span<std::uint32_t>;

  struct Settings {
    Index classes = 0;
    Index min_leaf = 1;
    int max_depth = 0;
    /// The least that each split of a subtree must add to twice the log-likelihood, on average.
    double split_cost = 0;
  };

  TreeGrower(const Binned& inputs, const List<Bin>& classes, const Settings& settings, Watch& watch)
      : inputs_{inputs}, classes_{classes}, settings_{settings}, watch_{watch} {}

  List<GrownLeaf> grow(Rows rows, Rows held_out) {
    total_ = std::ssize(rows);
    grow({}, rows, held_out, 0);
    return std::move(leaves_);
  }

 private:
  struct Split {
    double purity = 0;  ///< The sum over both sides of Σ count² / records.
    Span left;
  };

  List<Index> count_classes(Rows rows) const {
    List<Index> counts(settings_.classes);
    for (const std::uint32_t i : rows) ++counts[classes_[i]];
    return counts;
  }

  /// Adds the leaves below a node, and gives twice their log-likelihood less the cost of their splits.
  double grow(const List<Span>& spans, Rows rows, Rows held_out, int depth) {
    const List<Index> counts = count_classes(rows);
    const Index size = std::ssize(rows);
    double own_fit = 0;
    for (const Index count : counts) {
      if (count > 0) own_fit += 2 * static_cast<double>(count) * std::log(share(count, size));
    }
    const bool may_split = depth < settings_.max_depth && size >= 2 * settings_.min_leaf &&
                           -own_fit > settings_.split_cost &&
                           watch_.keep_going("growing", share(done_, total_));
    const Index done_before = done_;
    if (const auto split = may_split ? best_split(rows, counts) : std::nullopt) {
      const Index leaves_before = leaves_.count();
      const std::size_t left = partition(rows, *split);
      const std::size_t held_left = partition(held_out, *split);
      double fit = grow(narrowed(spans, *split), rows.first(left), held_out.first(held_left), depth + 1);
      fit +=
          grow(narrowed(spans, opposite(*split)), rows.subspan(left), held_out.subspan(held_left), depth + 1);
      if (fit - settings_.split_cost > own_fit + rounding_tolerance) return fit - settings_.split_cost;
      leaves_.erase(leaves_.begin() + leaves_before, leaves_.end());
    }
    done_ = done_before + size;
    leaves_.push_back({spans, counts, count_classes(held_out)});
    return own_fit;
  }

  std::optional<Span> best_split(Rows rows, const List<Index>& counts) const {
    List<Split> best(inputs_.count());
    const double work = static_cast<double>(std::ssize(rows) * inputs_.count());
    parallel_for(inputs_.count(), threads_worth_starting(watch_.threads(), work),
                 [&](Index j) { best[j] = best_split_of(j, rows, counts); });
    const Split& chosen = *std::ranges::max_element(best, {}, &Split::purity);
    return chosen.purity > 0 ? std::optional{chosen.left} : std::nullopt;
  }

  Split best_split_of(Index j, Rows rows, const List<Index>& counts) const {
    const BinnedInput& input = inputs_[j];
    const Index classes = settings_.classes;
    List<std::uint32_t> histogram(input.count() * classes);
    for (const std::uint32_t i : rows) ++histogram[input.bins[i] * classes + classes_[i]];
    List<Index> filled;
    List<Index> sizes(input.count());
    for (Index bin = 0; bin < input.count(); ++bin) {
      for (Index c = 0; c < classes; ++c) sizes[bin] += histogram[bin * classes + c];
      if (sizes[bin] > 0) filled.push_back(bin);
    }

    Split best;
    const bool has_levels = input.column->is_categorical();
    // Levels are tried in the order of each class's share, which for two classes holds the best subset.
    const Index orders = has_levels && classes > 2 ? classes : 1;
    for (Index by = 0; by < orders; ++by) {
      if (has_levels) {
        std::ranges::stable_sort(filled, {},
                                 [&](Index bin) { return share(histogram[bin * classes + by], sizes[bin]); });
      }
      List<Index> left(classes);
      Index cut = -1;
      for (Index k = 0, size = 0; k + 1 < filled.count(); ++k) {
        Index left_squares = 0;
        Index right_squares = 0;
        for (Index c = 0; c < classes; ++c) {
          left[c] += histogram[filled[k] * classes + c];
          left_squares += left[c] * left[c];
          right_squares += (counts[c] - left[c]) * (counts[c] - left[c]);
        }
        size += sizes[filled[k]];
        if (std::min(size, std::ssize(rows) - size) < settings_.min_leaf) continue;
        const double purity = share(left_squares, size) + share(right_squares, std::ssize(rows) - size);
        cut = purity > best.purity ? k : cut;
        best.purity = std::max(best.purity, purity);
      }
      if (cut < 0) continue;
      best.left = {j, 0, (filled[cut] + filled[cut + 1] - 1) / 2, List<char>(has_levels ? input.count() : 0)};
      if (!has_levels) continue;
      for (Index k = 0; k <= cut; ++k) best.left.levels[filled[k]] = 1;
    }
    return best;
  }

  /// Keeps the order on each side, so that the columns are read front to back.
  std::size_t partition(Rows rows, const Span& left) {
    const List<Bin>& bins = inputs_[left.input].bins;
    right_.resize(std::max(right_.size(), rows.size()));
    std::size_t kept = 0;
    std::size_t moved = 0;
    for (const std::uint32_t i : rows) {
      const std::size_t goes_left = left.holds(bins[i]) ? 1 : 0;
      rows[kept] = right_[moved] = i;
      kept += goes_left;
      moved += 1 - goes_left;
    }
    std::copy_n(right_.begin(), moved, rows.subspan(kept).begin());
    return kept;
  }

  Span opposite(Span span) const {
    for (char& allowed : span.levels) allowed = allowed == 0 ? 1 : 0;
    return {span.input, span.high + 1, inputs_[span.input].count() - 1, span.levels};
  }

  static List<Span> narrowed(List<Span> spans, Span span) {
    const auto old = std::ranges::find(spans, span.input, &Span::input);
    if (old == spans.end()) {
      spans.push_back(std::move(span));
      return spans;
    }
    old->low = std::max(old->low, span.low);
    old->high = std::min(old->high, span.high);
    for (Index k = 0; k < span.levels.count(); ++k)
      old->levels[k] = old->levels[k] != 0 && span.levels[k] != 0 ? 1 : 0;
    return spans;
  }

  const Binned& inputs_;
  const List<Bin>& classes_;
  Settings settings_;
  Watch& watch_;
  List<GrownLeaf> leaves_;
  List<std::uint32_t> right_;
  Index done_ = 0;
  Index total_ = 0;
};

}  // namespace rankwise::detail::zoning
