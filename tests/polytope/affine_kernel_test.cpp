#include "rankwise/detail/affine_kernel.hpp"

#include "oracles/plain_kernels.hpp"
#include "support/catch.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::affine_kernel_test {

TEST_CASE("the affine product equals a plain one at every width, and equal rows stay equal", "[polytope]") {
  RandomStream random{1};
  for (const auto& [rows, columns] : {std::pair<Index, Index>{1, 1}, {4, 0}, {7, 5}, {10, 23}}) {
    RowMatrix matrix(rows, columns);
    Vector offset(rows);
    List<detail::Lanes<double>> in(columns);
    for (double& x : matrix.reshaped()) x = random.normal();
    for (double& x : offset) x = random.normal();
    for (auto& row : in) std::ranges::generate(row.lane, [&] { return random.normal(); });
    matrix.row(rows - 1) = matrix.row(0);
    offset[rows - 1] = offset[0];
    List<detail::Lanes<double>> expected(rows);
    oracle::plain_affine(matrix, offset, in, expected);
    for (const SimdWidth width : simd_widths()) {
      List<detail::Lanes<double>> out(rows);
      detail::run_vectorised(
          width, detail::AffineKernel{matrix.data(), offset.data(), rows, columns, in.data(), out.data()});
      for (int l = 0; l < detail::lanes; ++l) {
        for (Index r = 0; r < rows; ++r) CHECK(out[r].lane[l] == near(expected[r].lane[l], 1e-12));
        CHECK(out[0].lane[l] == out.back().lane[l]);
      }
    }
  }
}

}  // namespace rankwise::test::affine_kernel_test
