#pragma once

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::test {

/// Those that this processor can run.
inline List<SimdWidth> simd_widths() {
  List<SimdWidth> widths{SimdWidth::bytes16, SimdWidth::bytes32, SimdWidth::bytes64};
  std::erase_if(widths, [](SimdWidth width) { return width > widest_supported_simd(); });
  return widths;
}

}  // namespace rankwise::test
