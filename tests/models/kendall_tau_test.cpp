#include "rankwise/core/random.hpp"
#include "rankwise/core/ranking.hpp"
#include "support/catch.hpp"

namespace rankwise::test::kendall_tau_test {

TEST_CASE("Kendall's tau equals a count over all pairs", "[models]") {
  RandomStream random{1};
  for (Index n = 2; n < 60; ++n) {
    const auto draw = [&] {
      Vector values(n);
      const Index levels = 1 + random.below(2 * n);
      for (double& value : values) value = static_cast<double>(random.below(levels));
      return ranks_of(values);
    };
    List<int> one = draw();
    const List<int> other = draw();
    if (n % 2 == 0) std::ranges::sort(one);
    Index halves = 0;
    for (Index a = 0; a < n; ++a) {
      for (Index b = 0; b < a; ++b)
        halves += std::abs(std::clamp(one[a] - one[b], -1, 1) - std::clamp(other[a] - other[b], -1, 1));
    }
    CHECK(kendall_tau(one, other) == near(1 - 2 * detail::share(halves, n * (n - 1))));
  }
  CHECK(kendall_tau({1, 2, 3}, {3, 2, 1}) == -1);
  CHECK_THROWS_WITH(kendall_tau({1, 2}, {1}), mentions("the other 1"));
  CHECK_THROWS_WITH(kendall_tau({1, 2}, {0, 1}), mentions("from 1 to 2"));
}

}  // namespace rankwise::test::kendall_tau_test
