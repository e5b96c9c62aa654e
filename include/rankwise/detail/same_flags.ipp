#pragma once

#include "rankwise/detail/same_flags.hpp"

#ifdef RANKWISE_COMPILED
namespace rankwise::detail {

template <int EigenAlignment, bool UsesPlainMalloc>
const char BuildRankwiseWithTheSameFlagsAsThisFile<EigenAlignment, UsesPlainMalloc>::mark = 0;

template struct BuildRankwiseWithTheSameFlagsAsThisFile<EIGEN_DEFAULT_ALIGN_BYTES,
                                                        EIGEN_MALLOC_ALREADY_ALIGNED != 0>;

}  // namespace rankwise::detail
#endif
