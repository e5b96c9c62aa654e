#include "rankwise/polytope/walk_kernel.hpp"

#include <bit>

#include "support/catch.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::walk_kernel_test {

/// One chain in double precision, with each chord worked out afresh, on the same random bits.
Vector plain_walk(const Matrix& walls, double distance, const List<Index>& sweep,
                  std::array<std::uint32_t, 4> state, int sweeps) {
  auto& [a, b, c, d] = state;
  Vector x = Vector::Zero(walls.cols());
  for (Index step = 0; step < sweeps * sweep.count(); ++step) {
    const Index axis = sweep[step % sweep.count()];
    double low = -infinity;
    double high = infinity;
    for (Index i = 0; i < walls.rows(); ++i) {
      const double reach = (distance - walls.row(i).dot(x)) / walls(i, axis);
      if (walls(i, axis) > 0) high = std::min(high, reach);
      if (walls(i, axis) < 0) low = std::max(low, reach);
    }
    const double noise = static_cast<double>((a + d) >> 9) * 0x1p-23 - 0.5;
    const std::uint32_t shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 11);
    const double wanted = high + low + (high - low) * noise * double{detail::WalkKernel::noise_width};
    x[axis] += wanted > high ? 2 * high - wanted : wanted < low ? 2 * low - wanted : wanted;
  }
  return x;
}

TEST_CASE("the walk follows a plain one step for step, at every width", "[polytope]") {
  RandomStream random{1};
  Matrix walls = Matrix::Zero(13, 4);
  for (Index k = 0; k < walls.size(); ++k) walls.data()[k] = random.below(3) == 0 ? 0 : random.uniform(-1, 1);
  walls.topRows(4) = Matrix::Identity(4, 4) / 2;
  walls.row(4).setConstant(-0.3);
  for (const List<Index>& sweep : {List<Index>{0, 1, 2, 3}, List<Index>{2, 0, 3, 1, 3, 0, 1, 2}}) {
    const detail::WalkPlan plan{walls, sweep};
    for (const SimdWidth width : simd_widths()) {
      const detail::ChainGroup start{plan, RandomStream{2}};
      detail::ChainGroup group = start;
      detail::run_vectorised(width, detail::WalkKernel{plan, group, 1});
      group.sweeps_until_refresh = 0;
      detail::run_vectorised(width, detail::WalkKernel{plan, group, 1});
      for (int lane = 0; lane < detail::lanes; ++lane) {
        const auto& words = start.generator;
        const Vector expected = plain_walk(
            walls, plan.distance, sweep,
            {words[0].lane[lane], words[1].lane[lane], words[2].lane[lane], words[3].lane[lane]}, 2);
        for (Index k = 0; k < 4; ++k) CHECK(group.position[k].lane[lane] == near(expected[k], 1e-3));
      }
    }
  }
}

}  // namespace rankwise::test::walk_kernel_test
