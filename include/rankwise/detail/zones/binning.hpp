#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/sorted_order.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/zones/decimal.hpp"
#include "rankwise/detail/zones/inputs.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise::detail::zoning {

using Bin = std::uint16_t;

/// Up to this many records, a limit can fall between any two values.
inline constexpr Index exact_records = 2'048;

/// The number with the fewest digits from `value` halfway to `neighbour`.
inline double readable_limit(double value, double neighbour) {
  const double halfway = value / 2 + neighbour / 2;
  const auto [low, high] = std::minmax(value, halfway);
  for (int digits = 1; digits < 17; ++digits) {
    for (const double from : {value, value / 2 + halfway / 2}) {
      std::array<char, 32> text{};

      const auto written =
          std::to_chars(text.data(), text.data() + text.size(), from, std::chars_format::general, digits);
      const double rounded = decimal_in({text.data(), written.ptr}).value_or(neighbour);
      if (low <= rounded && rounded <= high && rounded != neighbour) return rounded;
    }
  }
  return value;
}

/// A limit in terms of bins: `low` to `high`, or for a categorical input a flag for each level.
struct Span {
  Index input = 0;
  Index low = 0;
  Index high = 0;
  List<char> levels = {};

  bool holds(Bin bin) const { return levels.empty() ? low <= bin && bin <= high : levels[bin] != 0; }
};

/// An input with each value replaced by its bin. Numeric bins ascend, and hold about equally many records.
struct BinnedInput {
  const RecordColumn* column = nullptr;
  List<Bin> bins;      ///< Of each record, padded to a multiple of 64.
  List<double> least;  ///< The values at the ends of each bin.
  List<double> greatest;

  BinnedInput() = default;
  BinnedInput(const RecordColumn& source, Index most_bins)
      : column{&source}, bins(64 * ceil_div(source.values.count(), 64)) {
    if (source.is_categorical()) {
      least = greatest = List<double>(source.levels.count());
      std::ranges::transform(source.values, bins.begin(), [](double v) { return static_cast<Bin>(v); });
    } else {
      assign(bin_starts(most_bins));
    }
  }

  Index count() const { return least.count(); }

  ZoneLimit limit(const Span& span) const {
    ZoneLimit result{column->name};
    for (Index level = 0; level < span.levels.count(); ++level) {
      if (span.levels[level] != 0) result.levels.push_back(column->levels[level]);
    }
    if (column->is_categorical()) return result;
    if (span.low > 0) result.low = readable_limit(least[span.low], greatest[span.low - 1]);
    if (span.high + 1 < count()) result.high = readable_limit(greatest[span.high], least[span.high + 1]);
    return result;
  }

 private:
  /// The quantiles of a sample. A value that is common starts a bin, and so does the next one.
  List<double> bin_starts(Index most_bins) const {
    const List<double>& values = column->values;
    List<double> sample(std::min(values.count(), 8 * most_bins));
    RandomStream random{0};
    for (Index i = 0; i < sample.count(); ++i) {
      sample[i] = values[sample.count() == values.count() ? i : random.below(values.count())];
    }
    List<double> sorted;
    for (const std::uint32_t i : sorted_order(sample)) sorted.push_back(sample[i]);
    Index distinct = 1;
    for (Index i = 1; i < sorted.count(); ++i) distinct += sorted[i] != sorted[i - 1] ? 1 : 0;
    const Index stride = distinct <= most_bins ? 1 : ceil_div(sorted.count(), most_bins);
    List<double> starts{sorted[0]};
    for (Index i = 1, last = 0; i < sorted.count(); ++i) {
      if (i - last < stride || sorted[i] == sorted[i - 1]) continue;
      starts.push_back(sorted[i]);
      last = i;
    }
    return starts;
  }

  void assign(List<double> starts) {
    least = greatest = starts;
    const std::size_t padded = std::bit_ceil(starts.size());
    starts.resize(padded, infinity);
    const List<double>& values = column->values;
    // Several branch-free searches at once hide each other's latency.
    constexpr std::size_t batch = 8;
    for (std::size_t first = 0; first < values.size(); first += batch) {
      const std::size_t size = std::min(batch, values.size() - first);
      std::array<double, batch> value{};
      std::array<std::size_t, batch> bin{};
      for (std::size_t k = 0; k < size; ++k) value[k] = values[first + k];
      for (std::size_t step = padded / 2; step > 0; step /= 2) {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < batch; ++k) bin[k] += step * (value[k] >= starts[bin[k] + step]);
      }
      for (std::size_t k = 0; k < size; ++k) {
        bins[first + k] = static_cast<Bin>(bin[k]);
        least[bin[k]] = std::min(least[bin[k]], value[k]);
        greatest[bin[k]] = std::max(greatest[bin[k]], value[k]);
      }
    }
  }
};

using Binned = List<BinnedInput>;

/// Bins fine enough for a zone of `smallest` records to be cut from one input alone.
inline Binned binned(const Inputs& inputs, Index smallest, int threads) {
  const Index records = inputs[0]->values.count();
  const auto by_size = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(std::sqrt(2 * records))));
  const Index most = records <= exact_records
                         ? records
                         : std::clamp<Index>(std::max(by_size, 4 * records / smallest), 256, 1 << 15);
  Binned all(inputs.count());
  parallel_for(inputs.count(),
               threads_worth_starting(threads, 5.0 * static_cast<double>(records * all.count())),
               [&](Index j) {
                 all[j] = {*inputs[j], most};
               });
  return all;
}

inline ZoneBox box_of(const Binned& inputs, List<Span> spans) {
  std::ranges::sort(spans, {}, &Span::input);
  ZoneBox box;
  for (const Span& span : spans) box.push_back(inputs[span.input].limit(span));
  return box;
}

/// The records that a share of them makes, at least 1.
inline Index records_for_support(double support, Index records) {
  if (!(support >= 0 && support <= 1)) refuse("the minimum support must be from 0 to 1, not ", support);
  return std::max<Index>(
      1, static_cast<Index>(std::ceil(support * static_cast<double>(records) - tolerance::whole_count)));
}

/// What the best of all the limits on some inputs adds to a chi-squared statistic by luck alone.
inline double luck_of_a_limit(double records, Index inputs) {
  return std::log(records) + 2 * std::log(inputs);
}

}  // namespace rankwise::detail::zoning
