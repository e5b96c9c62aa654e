#include "rankwise/ranking/rank_tally.hpp"

#include "oracles/plain_tally.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::rank_tally_test {

TEST_CASE("the tally equals sorting and counting, at every width, with and without ties", "[ranking]") {
  RandomStream random{1};
  for (const Index n : {1, 2, 3, 5, 16, 17, 37, 130}) {
    for (const double step : {0.0, 0.25}) {
      // Means far apart make whole tiles of pairs certain. Rounding makes ties, negative zero among them.
      Matrix values(n < 20 ? 9'001 : 333, n);
      for (Index k = 0; k < values.size(); ++k) {
        const double value = random.uniform(-2, 1) + static_cast<double>(k / values.rows() * 7 % n) / 8;
        values.data()[k] = step > 0 ? step * std::round(value / step) : value;
      }
      const auto expected = oracle::plain_tally(values);
      for (const SimdWidth width : simd_widths()) {
        CAPTURE(n, step, width);
        RankTally tally{oracle::unit_table(Matrix::Zero(n, 1)).alternatives().labels(), {.simd = width}};
        tally.add(values.topRows(50));
        tally.add(values.bottomRows(values.rows() - 50), 2);
        const auto [rai, pwi] = std::move(tally).finish();
        CHECK(distance(rai.probabilities, expected.rai) == 0);
        CHECK(distance(pwi.probabilities, expected.pwi) == 0);
      }
    }
  }
}

TEST_CASE("the tally refuses draws that it cannot rank", "[ranking]") {
  RankTally tally{{"A", "B"}};
  CHECK_THROWS_WITH(tally.add(Matrix::Zero(1, 3)), mentions("3 values for 2"));
  CHECK_THROWS_WITH(tally.add(Matrix{{1, infinity}}), mentions("not finite"));
}

}  // namespace rankwise::test::rank_tally_test
