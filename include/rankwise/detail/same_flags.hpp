#pragma once

#include <Eigen/Core>

// Eigen allocates differently for each vector width, so a matrix cannot pass between files built for two of
// them. This turns a program that differs so from its compiled library into a link error, and not a crash.
#ifdef RANKWISE_COMPILED
namespace rankwise::detail {

template <int EigenAlignment, bool UsesPlainMalloc>
struct BuildRankwiseWithTheSameFlagsAsThisFile {
  static const char mark;
};

using SameFlags =
    BuildRankwiseWithTheSameFlagsAsThisFile<EIGEN_DEFAULT_ALIGN_BYTES, EIGEN_MALLOC_ALREADY_ALIGNED != 0>;
[[gnu::used]] static const char* const same_flags_mark = &SameFlags::mark;

}  // namespace rankwise::detail
#endif
