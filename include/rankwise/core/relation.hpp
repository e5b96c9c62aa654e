#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"

namespace rankwise {

/// A square matrix of bits. Threads may write to different rows at once.
class BitMatrix {
 public:
  explicit BitMatrix(Index size = 0)
      : size_{size}, words_{detail::ceil_div(size, 64)}, bits_(size * words_) {}

  bool operator()(Index row, Index column) const {
    return ((bits_[row * words_ + column / 64] >> (column % 64)) & 1U) != 0;
  }
  void set(Index row, Index column) {
    bits_[row * words_ + column / 64] |= std::uint64_t{1} << (column % 64);
  }

  void clear(Index row, Index column) {
    bits_[row * words_ + column / 64] &= ~(std::uint64_t{1} << (column % 64));
  }

  /// Sets in `row` every bit that is set in `other_row` of `other`.
  void merge_row(Index row, const BitMatrix& other, Index other_row) {
    constexpr Index group = 4;  // Loaded before any is stored, so that they go into vectors.
    const Index words = words_;
    std::uint64_t* const to = bits_.data() + row * words;
    const std::uint64_t* const from = other.bits_.data() + other_row * words;
    Index w = 0;
    for (; w + group <= words; w += group) {
      const std::uint64_t merged[group]{to[w] | from[w], to[w + 1] | from[w + 1], to[w + 2] | from[w + 2],
                                        to[w + 3] | from[w + 3]};
      std::copy_n(merged, group, to + w);
    }
    for (; w < words; ++w) to[w] |= from[w];
  }

  Index count_in_row(Index row) const {
    Index total = 0;
    for (Index w = 0; w < words_; ++w) total += std::popcount(bits_[row * words_ + w]);
    return total;
  }

  /// Calls visit(column) for each bit of a row that is set, between two multiples of 64.
  template <class Visit>
  void for_each_in_row(Index row, Index first, Index end, const Visit& visit) const {
    for (Index w = first / 64; w < std::min(end / 64, words_); ++w) {
      for (std::uint64_t left = bits_[row * words_ + w]; left != 0; left &= left - 1)
        visit(64 * w + std::countr_zero(left));
    }
  }

  Index size() const { return size_; }
  bool operator==(const BitMatrix&) const = default;

 private:
  Index size_;
  Index words_;
  List<std::uint64_t> bits_;
};

/// A binary relation between alternatives: relation(a, b) says that a is at least as good as b.
class Relation : public BitMatrix {
 public:
  Relation() = default;
  explicit Relation(Names alternatives)
      : BitMatrix{alternatives.count()}, alternatives_{std::move(alternatives)} {}

  using BitMatrix::operator();
  bool operator()(std::string_view a, std::string_view b) const {
    return (*this)(alternatives_.index_of(a), alternatives_.index_of(b));
  }

  /// a stands in the relation to b, and b does not to a.
  bool strictly(Index a, Index b) const { return (*this)(a, b) && !(*this)(b, a); }
  bool strictly(std::string_view a, std::string_view b) const { return (*this)(a, b) && !(*this)(b, a); }

  /// The pairs of different alternatives that are related one way or both.
  Index related_pairs() const {
    constexpr Index band = 256;  // So that the columns that are read stay in the cache.
    Index pairs = 0;
    for (Index first = 0; first < size(); first += band) {
      for (Index a = 0; a < size(); ++a) {
        for_each_in_row(a, first, first + band,
                        [&](Index b) { pairs += b < a || (b > a && !(*this)(b, a)) ? 1 : 0; });
      }
    }
    return pairs;
  }

  const Names& alternatives() const { return alternatives_; }

 private:
  Names alternatives_;
};

}  // namespace rankwise
