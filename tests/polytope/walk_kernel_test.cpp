#include "rankwise/detail/polytope/walk_kernel.hpp"

#include "oracles/plain_kernels.hpp"
#include "support/catch.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::walk_kernel_test {

TEST_CASE("the walk follows a plain one step for step, at every width", "[polytope]") {
  RandomStream random{1};
  Matrix facets = Matrix::Zero(13, 4);
  for (Index k = 0; k < facets.size(); ++k)
    facets.data()[k] = random.below(3) == 0 ? 0 : random.uniform(-1, 1);
  facets.topRows(4) = Matrix::Identity(4, 4) / 2;
  facets.row(4).setConstant(-0.3);
  for (const List<Index>& sweep : {List<Index>{0, 1, 2, 3}, List<Index>{2, 0, 3, 1, 3, 0, 1, 2}}) {
    const detail::WalkPlan plan{facets, sweep};
    for (const SimdWidth width : simd_widths()) {
      const detail::ChainGroup start{plan, RandomStream{2}};
      detail::ChainGroup group = start;
      detail::run_vectorised(width, detail::WalkKernel{plan, group, 1});
      group.sweeps_until_refresh = 0;
      detail::run_vectorised(width, detail::WalkKernel{plan, group, 1});
      for (int lane = 0; lane < detail::lanes; ++lane) {
        const Vector expected = oracle::plain_walk(facets, plan.distance, sweep, start, lane, 2);
        for (Index k = 0; k < 4; ++k) CHECK(group.position[k].lane[lane] == near(expected[k], 1e-3));
      }
    }
  }
}

}  // namespace rankwise::test::walk_kernel_test
