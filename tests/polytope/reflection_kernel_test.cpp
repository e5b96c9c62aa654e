#include "oracles/plain_kernels.hpp"
#include "support/catch.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::reflection_kernel_test {

TEST_CASE("the reflections follow plain ones at every width", "[polytope]") {
  for (const auto& [facets, axes] : {std::pair<Index, Index>{3, 2}, {16, 16}, {37, 17}}) {
    const oracle::Reflections input{RandomStream{1}, facets, axes};
    const Eigen::VectorXf expected = input.plainly(6);
    for (const SimdWidth width : simd_widths()) {
      CAPTURE(facets, axes, width);
      CHECK((input.by_kernel(6, width) - expected).norm() < 1e-5F * expected.norm());
    }
  }
}

}  // namespace rankwise::test::reflection_kernel_test
