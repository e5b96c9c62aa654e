#include "rankwise/detail/ranking/rank_tally.hpp"

#include "oracles/plain_tally.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::rank_tally_test {

void check_every_width(const Matrix& values, const oracle::PlainIndices& expected, double indifference = 0) {
  for (const SimdWidth width : simd_widths()) {
    CAPTURE(width);
    detail::RankTally tally{Labels(values.cols()), {.indifference = indifference, .simd = width}};
    tally.add(values.topRows(10));
    tally.add(values.bottomRows(values.rows() - 10), 2);
    const auto [rai, pwi] = std::move(tally).finish();
    CHECK(distance(rai.probabilities, expected.rai) == 0);
    CHECK(distance(pwi.probabilities, expected.pwi) == 0);
  }
}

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
      CAPTURE(n, step);
      check_every_width(values, oracle::plain_tally(values));
    }
  }
}

TEST_CASE("the tally sorts any number of alternatives", "[ranking]") {
  RandomStream random{2};
  List<Index> sizes{255, 257, 520};
  for (Index n = 1; n < 70; ++n) sizes.push_back(n);
  for (const Index n : sizes) {
    const Matrix values = oracle::random_table(random, n, 21).values().transpose();
    CAPTURE(n);
    check_every_width(values, oracle::plain_tally(values));
  }
}

TEST_CASE("the tally orders values that are close beside their range, at any scale", "[ranking]") {
  RandomStream random{3};
  for (const double scale : {1.0, -1.0, 1e-300, 1.7e308}) {
    for (const double gap : {1e-11, 1e-8}) {
      Matrix values(70, 40);
      for (double& value : values.reshaped())
        value = scale * (1 - gap * static_cast<double>(random.below(60)));
      values.col(7).setConstant(-scale);
      values.row(3).setConstant(scale);
      CAPTURE(scale, gap);
      check_every_width(values, oracle::plain_tally(values));
    }
  }
}

TEST_CASE("the tally with a threshold counts only the wider leads, at every width", "[ranking]") {
  RandomStream random{4};
  constexpr double threshold = 0.1;
  for (const Index grid : {0, 16}) {
    const Matrix values = oracle::random_table(random, 37, 100, grid).values().transpose();
    oracle::PlainIndices expected{RowMatrix::Zero(37, 37), RowMatrix::Zero(37, 37)};
    for (Index s = 0; s < values.rows(); ++s) {
      for (Index a = 0; a < values.cols(); ++a) {
        ++expected.rai(a, (values.row(s).array() > values(s, a) + threshold).count());
        for (Index b = 0; b < values.cols(); ++b)
          expected.pwi(a, b) += values(s, a) > values(s, b) + threshold;
      }
    }
    check_every_width(values, {expected.rai / 100, expected.pwi / 100}, threshold);
  }
}

TEST_CASE("the tally refuses draws that it cannot rank", "[ranking]") {
  detail::RankTally tally{{"A", "B"}};
  CHECK_THROWS_WITH(tally.add(Matrix::Zero(1, 3)), mentions("3 values for 2"));
  CHECK_THROWS_WITH(tally.add(Matrix{{1, infinity}}), mentions("not finite"));
}

}  // namespace rankwise::test::rank_tally_test
