#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "rankwise/detail/zones/binning.hpp"

namespace rankwise::detail::zoning {

/// Some of the records, as a bit for each.
class RecordSet {
 public:
  RecordSet() = default;
  /// None of them.
  explicit RecordSet(Index records) : words_(ceil_div(records, 64)) {}

  static RecordSet all(Index records) {
    RecordSet set{records};
    std::ranges::fill(set.words_, ~std::uint64_t{0});
    set.words_.back() >>= -records & 63;
    return set;
  }

  Index count() const {
    Index members = 0;
    for (const std::uint64_t word : words_) members += std::popcount(word);
    return members;
  }

  void insert(Index record) { words_[record / 64] |= std::uint64_t{1} << (record % 64); }

  /// Becomes the records within a span. It may hold padding, so it only serves to cut another set.
  void assign(const BinnedInput& input, const Span& span) {
    words_.resize(input.bins.size() / 64);
    const auto low = static_cast<Bin>(span.low);
    const auto width = static_cast<Bin>(span.high - span.low);
    const Bin* bins = input.bins.data();
    for (std::uint64_t& word : words_) {
      std::array<std::uint8_t, 64> inside;
      if (span.levels.empty()) {
        for (std::size_t k = 0; k < 64; ++k) inside[k] = static_cast<Bin>(bins[k] - low) <= width;
      } else {
        for (std::size_t k = 0; k < 64; ++k) inside[k] = static_cast<std::uint8_t>(span.levels[bins[k]]);
      }
      word = packed(inside);
      bins += 64;
    }
  }

  void keep_only(const RecordSet& other) {
    for (std::size_t w = 0; w < words_.size(); ++w) words_[w] &= other.words_[w];
  }
  void remove(const RecordSet& other) {
    for (std::size_t w = 0; w < words_.size(); ++w) words_[w] &= ~other.words_[w];
  }

  RecordSet within(const Binned& inputs, const List<Span>& spans) const {
    RecordSet inside = *this;
    RecordSet allowed;
    for (const Span& span : spans) {
      allowed.assign(inputs[span.input], span);
      inside.keep_only(allowed);
    }
    return inside;
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (Index w = 0; w < words_.count(); ++w) {
      for (std::uint64_t word = words_[w]; word != 0; word &= word - 1)
        visit(64 * w + std::countr_zero(word));
    }
  }

  /// Lists the members in `into`, which grows as needed and never shrinks. Gives their number.
  Index list(List<std::uint32_t>& into) const {
    Index count = 0;
    for (Index w = 0; w < words_.count(); ++w) {
      if (into.count() < count + 64) into.resize(2 * static_cast<std::size_t>(count) + 64);
      // Eight at a time, whether or not there are so many, spares most mispredicted branches.
      for (std::uint64_t word = words_[w]; word != 0;) {
#pragma GCC unroll 8
        for (int k = 0; k < 8; ++k, word &= word - 1) {
          into[count] = static_cast<std::uint32_t>(64 * w + std::countr_zero(word | std::uint64_t{1} << 63));
          count += word != 0 ? 1 : 0;
        }
      }
    }
    return count;
  }

 private:
  /// One product gathers the low bits of eight bytes.
  static std::uint64_t packed(const std::array<std::uint8_t, 64>& flags) {
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
    std::uint64_t word = 0;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 64; k += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &flags[k], 8);
      word |= eight * gather >> 56 << k;
    }
    return word;
  }

  List<std::uint64_t> words_;
};

/// The number, sum and sum of squares of some records' values.
struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  Moments() = default;
  Moments(const RecordSet& records, const List<double>& values) {
    records.for_each([&](Index i) { add(values[i]); });
  }

  void add(double value) {
    count += 1;
    sum += value;
    squares += value * value;
  }
  void operator+=(const Moments& other) {
    count += other.count;
    sum += other.sum;
    squares += other.squares;
  }
  double mean() const { return sum / count; }
  double variance() const { return std::max(0.0, squares / count - mean() * mean()); }
};

}  // namespace rankwise::detail::zoning
