#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

// Hot kernels are written once over compiler vector types, and compiled for each width through target
// attributes, so that a consumer's default build gets the widest that its processor has. Only pointers cross
// that boundary: a vector passed by value would change the calling convention.
namespace rankwise {

/// Bytes per vector register: SSE2 or NEON, AVX2, AVX-512. A request beyond the processor gets its widest.
enum class SimdWidth { bytes16 = 16, bytes32 = 32, bytes64 = 64, widest = bytes64 };

/// By the processor that runs the program, whatever the flags that it was compiled with.
inline SimdWidth widest_supported_simd() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")) return SimdWidth::bytes64;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return SimdWidth::bytes32;
#endif
  return SimdWidth::bytes16;
}

namespace detail {

// Spelt out for each width, because GCC 12 drops a vector_size that depends on a template parameter.
#define RANKWISE_VECTOR_TYPES(Name, bytes)                           \
  struct Name {                                                      \
    using Floats = float __attribute__((vector_size(bytes)));        \
    using Doubles = double __attribute__((vector_size(bytes)));      \
    using Shorts = std::int16_t __attribute__((vector_size(bytes))); \
    using Words = std::uint32_t __attribute__((vector_size(bytes))); \
    using Longs = std::uint64_t __attribute__((vector_size(bytes))); \
    static constexpr int floats = (bytes) / 4;                       \
    static constexpr int doubles = (bytes) / 8;                      \
    static constexpr int shorts = (bytes) / 2;                       \
  }
RANKWISE_VECTOR_TYPES(Vectors16, 16);
RANKWISE_VECTOR_TYPES(Vectors32, 32);
RANKWISE_VECTOR_TYPES(Vectors64, 64);
#undef RANKWISE_VECTOR_TYPES

template <class Vec, class T>
[[gnu::always_inline]] inline void load(Vec& to, const T* from) {
  std::memcpy(&to, from, sizeof to);
}

template <class Vec, class T>
[[gnu::always_inline]] inline void store(T* to, const Vec& from) {
  std::memcpy(to, &from, sizeof from);
}

#if defined(__x86_64__)
template <class Kernel>
[[gnu::target("avx512f,avx512bw,avx512dq,fma")]] void run_on_64_bytes(const Kernel& kernel) {
  kernel.template run<Vectors64>();
}

template <class Kernel>
[[gnu::target("avx2,fma")]] void run_on_32_bytes(const Kernel& kernel) {
  kernel.template run<Vectors32>();
}
#endif

/// Calls kernel.run<Vectors>(). That and all it calls must be always_inline, to be compiled for the width.
template <class Kernel>
void run_vectorised([[maybe_unused]] SimdWidth wanted, const Kernel& kernel) {
#if defined(__x86_64__)
  const SimdWidth width = std::min(wanted, widest_supported_simd());
  if (width == SimdWidth::bytes64) return run_on_64_bytes(kernel);
  if (width == SimdWidth::bytes32) return run_on_32_bytes(kernel);
#endif
  kernel.template run<Vectors16>();
}

/// How many draws advance together, whatever the width.
inline constexpr int lanes = 32;

/// One quantity for each of the draws that advance together.
template <class T>
struct alignas(64) Lanes {
  T lane[lanes];
};

}  // namespace detail
}  // namespace rankwise
