#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

template <class Real, class Vec, class Parts>
struct LanePackOf;

/// All the lanes of one quantity in vector registers, with arithmetic on them. Use it only within a kernel.
template <class Real, class Vec, std::size_t... I>
struct LanePackOf<Real, Vec, std::index_sequence<I...>> {
  using Pack = LanePackOf;
  static constexpr std::size_t width = sizeof(Vec) / sizeof(Real);

  Vec part[sizeof...(I)];

  [[gnu::always_inline]] static Pack all(Real value) { return Pack{} + value; }

  [[gnu::always_inline]] static Pack of(const Lanes<Real>& from) {
    Pack pack;
    (load(pack.part[I], from.lane + I * width), ...);
    return pack;
  }

  [[gnu::always_inline]] void store_in(Lanes<Real>& to) const { (store(to.lane + I * width, part[I]), ...); }

  [[gnu::always_inline]] Pack operator+(const Pack& other) const { return {{(part[I] + other.part[I])...}}; }
  [[gnu::always_inline]] Pack operator-(const Pack& other) const { return {{(part[I] - other.part[I])...}}; }
  [[gnu::always_inline]] Pack operator*(const Pack& other) const { return {{(part[I] * other.part[I])...}}; }
  [[gnu::always_inline]] Pack operator/(const Pack& other) const { return {{(part[I] / other.part[I])...}}; }
  [[gnu::always_inline]] Pack operator+(Real term) const { return {{(part[I] + term)...}}; }
  [[gnu::always_inline]] Pack operator*(Real factor) const { return {{(part[I] * factor)...}}; }

  /// This plus a × b, as one expression, which compilers fuse.
  [[gnu::always_inline]] Pack plus(const Pack& a, const Pack& b) const {
    return {{(part[I] + a.part[I] * b.part[I])...}};
  }
  [[gnu::always_inline]] Pack plus(const Pack& a, Real b) const { return {{(part[I] + a.part[I] * b)...}}; }

  [[gnu::always_inline]] Pack min(const Pack& other) const {
    return {{(part[I] < other.part[I] ? part[I] : other.part[I])...}};
  }
  [[gnu::always_inline]] Pack max(const Pack& other) const {
    return {{(other.part[I] < part[I] ? part[I] : other.part[I])...}};
  }
  /// 1 where this is the greater, and 0 elsewhere.
  [[gnu::always_inline]] Pack exceeds(const Pack& other) const {
    return {{(other.part[I] < part[I] ? Vec{} + Real{1} : Vec{})...}};
  }
};

template <class Real, class V>
using LanePack =
    LanePackOf<Real, std::conditional_t<std::is_same_v<Real, float>, typename V::Floats, typename V::Doubles>,
               std::make_index_sequence<lanes * sizeof(Real) / sizeof(typename V::Floats)>>;

}  // namespace rankwise::detail
