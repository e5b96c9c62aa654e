#include "rankwise/detail/affine_kernel.hpp"

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"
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
    for (const SimdWidth width : simd_widths()) {
      List<detail::Lanes<double>> out(rows);
      detail::run_vectorised(
          width, detail::AffineKernel{matrix.data(), offset.data(), rows, columns, in.data(), out.data()});
      for (int l = 0; l < detail::lanes; ++l) {
        for (Index r = 0; r < rows; ++r) {
          double expected = offset[r];
          for (Index j = 0; j < columns; ++j) expected += matrix(r, j) * in[j].lane[l];
          CHECK(out[r].lane[l] == near(expected, 1e-12));
        }
        CHECK(out[0].lane[l] == out.back().lane[l]);
      }
    }
  }
}

}  // namespace rankwise::test::affine_kernel_test
