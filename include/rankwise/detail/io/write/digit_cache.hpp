#pragma once

#include <bit>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <string>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/text.hpp"

namespace rankwise::detail {

/// Writes numbers in their shortest digits. Shares of one sample count recur throughout a matrix, so the
/// digits of recent numbers are kept.
class DigitCache {
 public:
  void append(std::string& out, double number) {
    if (++numbers_ == numbers_before_caching) recent_ = List<Digits>(Index{1} << slot_bits);
    if (recent_.empty()) return detail::append(out, number);
    const auto bits = std::bit_cast<std::uint64_t>(number);
    Digits& digits = recent_[(bits * golden_ratio) >> (64 - slot_bits)];
    if (digits.bits != bits) {
      digits.bits = bits;
      digits.size = static_cast<std::uint8_t>(std::to_chars(digits.text, std::end(digits.text), number).ptr -
                                              digits.text);
    }
    out.append(digits.text, digits.size);
  }

 private:
  static constexpr std::int64_t numbers_before_caching = 4096;
  static constexpr int slot_bits = 15;
  static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

  struct Digits {
    std::uint64_t bits = 0;
    char text[24] = "0";
    std::uint8_t size = 1;
  };

  std::int64_t numbers_ = 0;
  List<Digits> recent_;
};

}  // namespace rankwise::detail
