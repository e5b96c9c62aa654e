#include "oracles/random_problems.hpp"
#include "rankwise/additive/uta.hpp"
#include "rankwise/detail/additive/near_optimal.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::uta_votes_test {

Table trips() { return {{minimize("price"), minimize("time")}, {{"A", {20, 100}}, {"B", {30, 80}}}}; }

Statements votes(int for_a, int for_b) {
  Statements said;
  for (int k = 0; k < for_a; ++k) said.prefer("A", "B");
  for (int k = 0; k < for_b; ++k) said.prefer("B", "A");
  return said;
}

TEST_CASE("a fit sides with the greater number of votes", "[additive]") {
  const Fit found = fit({trips(), Linear{}, votes(3, 1)});
  CHECK(found.method == UtaMethod::pairs);
  CHECK(found.ranking.ranks == List<int>{1, 2});
  CHECK(found.total_error == near(0.02));
  CHECK(found.kendall_tau == near(0.5));
  CHECK(found.misfits.count() == 1);
  CHECK(found.is_only_optimum);
  CHECK(fit({trips(), Linear{}, votes(1, 3)}).ranking.ranks == List<int>{2, 1});
  CHECK(fit({trips(), Linear{}, votes(2, 2)}).ranking.ranks == List<int>{1, 1});
  CHECK_FALSE(fit({trips(), Linear{}, votes(3, 1)}, {.tolerance = 0.1}).is_only_optimum);
  CHECK(fit({trips(), Linear{}, votes(3, 0)}).method == UtaMethod::utastar);
}

TEST_CASE("a certain comparison is not outvoted, and two that conflict are refused", "[additive]") {
  const auto certain = [](Statement statement) {
    statement.certain = true;
    return statement;
  };
  Statements said = votes(3, 0);
  said.add(certain(votes(0, 1)[0]));
  CHECK(fit({trips(), Linear{}, said}).value_of("B") >= 0.5 - 1e-9);
  said.add(certain(votes(1, 0)[0]));
  CHECK_THROWS_WITH(fit({trips(), Linear{}, said}),
                    mentions("statement 4") && mentions("statement 5") && !mentions("statement 1"));
}

TEST_CASE("a fit says when its margins add up to more than the value scale", "[additive]") {
  const AdditiveProblem problem{oracle::unit_table(Matrix{{1}, {0.5}, {0}}), Linear{},
                                Statements{}.chain({"a1", "a2", "a3"})};
  CHECK(fit(problem, {.delta = 0.6}).greatest_useful_delta == 0.5);
  CHECK_FALSE(fit(problem, {.delta = 0.5}).greatest_useful_delta);
}

TEST_CASE("a fit to cyclic comparisons is the same in any units and order", "[additive]") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table drawn = oracle::random_table(random, 6, 3, 4);
    Labels names = drawn.alternatives().labels();
    const Table table{{maximize("x"), maximize("y"), minimize("z")}, names, drawn.values()};
    List<Comparison> pairs{{names[0], Sense::strict, names[1]}, {names[1], Sense::weak, names[0]}};
    for (int k = 0; k < 8; ++k) {
      const Index a = random.below(6);
      pairs.push_back(
          {names[a], k == 0 ? Sense::equal : Sense::strict, names[(a + 1 + random.below(5)) % 6]});
    }
    const auto fit_on = [&](const Table& any) {
      Statements said;
      for (const auto& [left, sense, right] : pairs) said.chain({left, right}, sense);
      return fit({any, PiecewiseLinear{2}, said}, {.work_limit = 0});
    };
    const Fit one = fit_on(table);
    List<Criterion> criteria = table.criteria();
    std::ranges::reverse(criteria);
    std::ranges::reverse(names);
    random.shuffle(pairs);
    const Fit other = fit_on({criteria, names, table.values().reverse() * 0.1});
    CHECK(distance(one.contributions, other.contributions.reverse()) < 1e-7);
  }
}

TEST_CASE("cutting planes give the errors and ranges of the full program", "[additive]") {
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const UtaMethod method = List<UtaMethod>{UtaMethod::uta, UtaMethod::utastar, UtaMethod::pairs}[seed % 3];
    const Table table = oracle::random_table(random, 100, 3, seed % 4 == 0 ? 5 : 0);
    Vector noisy = table.values().rowwise().sum() / table.values().maxCoeff();
    for (double& value : noisy) value += (seed % 5 == 0 ? 0 : 0.1) * random.normal();
    const List<Index> ranked = detail::descending_order(noisy);
    Statements said;
    for (Index k = 1; k < ranked.count(); ++k) {
      const Index kind = random.below(8);
      said.chain({table.alternatives()[ranked[k - 1]], table.alternatives()[ranked[k]]},
                 kind == 0                    ? Sense::equal
                 : kind == 1 && seed % 2 == 0 ? Sense::weak
                                              : Sense::strict);
    }
    if (seed % 7 == 0) said.weight_between("c1", 0.5, 1);
    const AdditiveProblem problem{table, PiecewiseLinear{2}, said};
    const detail::ReferenceOrder order{problem, method == UtaMethod::pairs};
    const double delta = seed % 2 == 0 ? 0.01 : 1e-4;
    detail::UtaProgram cut{problem, order, method, delta, 0};
    detail::UtaProgram full{problem, order, method, delta};
    REQUIRE(cut.cuts());
    REQUIRE_FALSE(full.cuts());
    detail::NearOptimal quick{problem, cut};
    detail::NearOptimal plain{problem, full};
    CHECK(quick.least_error() == near(plain.least_error(), 1e-7));
    Watch watch{{}};
    const Vector one = quick.extreme_weights(watch).centre;
    const Vector other = plain.with_even_errors(plain.extreme_weights(watch).centre, watch);
    CHECK(distance(quick.theta_in(one), plain.theta_in(other)) < 1e-6);
    if (method != UtaMethod::pairs) CHECK(distance(cut.errors(one), full.errors(other)) < 1e-6);
    quick.allow(0.05);
    plain.allow(0.05);
    CHECK(quick.bands(watch)[1].values[1].high == near(plain.bands(watch)[1].values[1].high, 1e-6));
  }
}

TEST_CASE("tau of a chain equals that of the same order stated with a further link", "[additive]") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    RandomStream random{seed};
    const Table table = oracle::random_table(random, 8, 2, 3);
    const Labels& names = table.alternatives().labels();
    Statements said = Statements{}.prefer(names[0], names[1]);
    for (Index k = 2; k < 8; ++k)
      said.chain({names[k - 1], names[k]},
                 List<Sense>{Sense::strict, Sense::equal, Sense::weak}[random.below(seed % 2 == 0 ? 2 : 3)]);
    const detail::ReferenceOrder chain{{table, Linear{}, said}};
    const detail::ReferenceOrder closed{{table, Linear{}, said.prefer(names[0], names[7])}};
    REQUIRE(chain.chain().count() == 8);
    REQUIRE(closed.chain().empty());
    const Vector values = table.values().rowwise().sum();
    CHECK(chain.kendall_tau(values) == near(closed.kendall_tau(values)));
  }
}

}  // namespace rankwise::test::uta_votes_test
