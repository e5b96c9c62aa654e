#pragma once

#include <array>
#include <cstdint>

#include "rankwise/detail/risk/resources.hpp"

namespace rankwise::detail::elimination {

/// Up to three tables, gone through together. The first axis varies fastest.
class Axes {
 public:
  using Offsets = std::array<std::int32_t, 3>;

  void add(Index states, const Offsets& strides) {
    axes_[count_++] = {static_cast<std::int32_t>(states), strides};
  }

  /// Calls visit(a, b, c) with each combination's place in the three tables. Variables have few states, so
  /// the first axes are unrolled into a list of offsets, to make one long inner loop. The entries are
  /// charged to `lease`, if there is one.
  template <class Visit>
  void walk(const Visit& visit, Lease* lease = nullptr) const {
    constexpr std::size_t longest = 256;
    std::array<Offsets, longest> inner;
    inner[0] = {};
    std::size_t length = 1;
    std::size_t outer = 0;
    for (; outer < count_ && length * static_cast<std::size_t>(axes_[outer].states) <= longest; ++outer) {
      const std::size_t longer = length * static_cast<std::size_t>(axes_[outer].states);
      for (std::size_t i = length; i < longer; ++i) inner[i] = moved(inner[i - length], axes_[outer], 1);
      length = longer;
    }
    std::array<std::int32_t, most> state{};
    for (Offsets base{};;) {
      for (std::size_t i = 0; i < length; ++i) {
        visit(base[0] + inner[i][0], base[1] + inner[i][1], base[2] + inner[i][2]);
      }
      if (lease != nullptr) lease->spend(static_cast<Index>(length));
      std::size_t k = outer;
      for (; k < count_ && ++state[k] == axes_[k].states; ++k) {
        base = moved(base, axes_[k], 1 - axes_[k].states);
        state[k] = 0;
      }
      if (k == count_) return;
      base = moved(base, axes_[k], 1);
    }
  }

 private:
  struct Axis {
    std::int32_t states;
    Offsets strides;
  };
  static Offsets moved(const Offsets& from, const Axis& axis, std::int32_t steps) {
    return {from[0] + steps * axis.strides[0], from[1] + steps * axis.strides[1],
            from[2] + steps * axis.strides[2]};
  }

  static constexpr std::size_t most = 40;  // A plan within limits::network_work has fewer.
  std::array<Axis, most> axes_;
  std::size_t count_ = 0;
};

}  // namespace rankwise::detail::elimination
