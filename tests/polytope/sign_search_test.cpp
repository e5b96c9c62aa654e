#include "rankwise/detail/polytope/sign_search.hpp"
#include "rankwise/lp/solver.hpp"

#include "rankwise/core/random.hpp"
#include "support/catch.hpp"

namespace rankwise::test::sign_search_test {

/// The simplex, cut by rows that its middle meets.
Polytope cut_simplex(RandomStream& random, Index coordinates, Index cuts) {
  Polytope polytope = Polytope::simplex(coordinates);
  for (Index i = 0; i < cuts; ++i) {
    Vector row(coordinates);
    for (double& x : row) x = random.normal();
    polytope.add_at_most(lp::terms_of(row), row.mean() + 0.1 * random.uniform());
  }
  return polytope;
}

TEST_CASE("a sign search agrees with a program at every vector width, and seldom gives up", "[polytope]") {
  for (const SimdWidth width : {SimdWidth::bytes16, SimdWidth::bytes32, SimdWidth::bytes64}) {
    Index bounds = 0;
    Index points = 0;
    for (const Index coordinates : {2, 5, 16, 17, 35}) {
      CAPTURE(width, coordinates);
      RandomStream random{static_cast<std::uint64_t>(coordinates)};
      const Polytope polytope = cut_simplex(random, coordinates, 15);
      detail::SignSearch search{detail::rounded(polytope, nonempty_affine_hull(polytope), 1e-6), width};
      lp::Solver solver{polytope.program()};
      for (int trial = 0; trial < 60; ++trial) {
        Vector function(coordinates);
        for (double& x : function) x = random.normal();
        const double least = solver.optimize(lp::Goal::minimize, lp::terms_of(function)).objective();
        const double level = least + random.uniform(-0.3, 0.3);
        const auto found = search.search(function, {level, level});
        if (!found) continue;
        if (found->point.size() == 0) {
          ++bounds;
          CHECK((level < found->value && found->value <= least + 1e-12));
        } else {
          ++points;
          CHECK((polytope.contains(found->point) && function.dot(found->point) < level));
        }
      }
    }
    CHECK(bounds > 120);
    CHECK(points > 120);
  }
}

}  // namespace rankwise::test::sign_search_test
