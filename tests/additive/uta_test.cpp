#include "oracles/plain_ranks.hpp"
#include "oracles/random_problems.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"

namespace rankwise::test::uta_test {

/// Słowiński's example: the middle alternative cannot be last under straight marginals.
Table gains() { return {{maximize("g1"), maximize("g2")}, {{"a1", {4, 6}}, {"a2", {5, 5}}, {"a3", {6, 4}}}}; }

TEST_CASE("the three-alternative example fails with one segment and fits with two", "[additive]") {
  const Statements said = Statements{}.chain({"a1", "a3", "a2"});
  const Fit straight = fit({gains(), Linear{}, said}, {.method = UtaMethod::uta});
  CHECK(straight.total_error > 0);
  CHECK(straight.kendall_tau < 0.75);
  CHECK_FALSE(straight.misfits.empty());
  const SegmentedFit bent = fit_adding_segments(gains(), said);
  CHECK(bent.segments == 2);
  CHECK(bent.total_error == near(0));
  CHECK(bent.kendall_tau == 1);
  CHECK(bent.ranking.ranks == List<int>{1, 3, 2});
  CHECK(bent.misfits.empty());
}

/// By the definition: r is 1, ½ or 0, and τ = 1 − 4d / (m(m − 1)).
double plain_tau(const List<int>& one, const List<int>& other) {
  const auto code = [](int a, int b) { return a < b ? 1.0 : a == b ? 0.5 : 0.0; };
  const Index m = one.count();
  double d = 0;
  for (Index i = 0; i < m; ++i) {
    for (Index j = 0; j < m; ++j) d += std::abs(code(one[i], one[j]) - code(other[i], other[j])) / 2;
  }
  return 1 - 4 * d / static_cast<double>(m * (m - 1));
}

TEST_CASE("errors restore the ranking, and the best tau equals enumeration", "[additive]") {
  Index imperfect = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table table = oracle::random_table(random, 5, 3);
    Statements said;
    List<int> ranks{1};
    for (int a = 1; a < 5; ++a) {
      const bool tied = random.below(4) == 0;
      said.chain({table.alternatives()[a - 1], table.alternatives()[a]}, tied ? Sense::equal : Sense::strict);
      ranks.push_back(tied ? ranks.back() : a + 1);
    }
    const AdditiveProblem problem =
        seed % 4 < 2 ? AdditiveProblem{table, Linear{}, said} : AdditiveProblem{table, Choquet{}, said};
    const Fit found = fit(problem, {seed % 2 == 0 ? UtaMethod::uta : UtaMethod::utastar, 0.02, 100, 100'000});
    Vector corrected = found.values;
    double total = 0;
    for (Index a = 0; a < 5; ++a) {
      corrected[a] += found.errors[a].value();
      total += std::abs(*found.errors[a]);
    }
    CHECK(ranks_of(corrected, 1e-7) == ranks);
    CHECK(total == near(found.total_error, 1e-7));
    CHECK(found.kendall_tau == near(plain_tau(ranks, ranks_of(found.values, 1e-9))));

    double best = -1;
    oracle::for_each_weak_order(
        problem, [](Index) { return false; },
        [&](const List<int>& order, const auto&) { best = std::max(best, plain_tau(ranks, order)); });
    CHECK(found.best_tau_proved);
    CHECK(found.best_kendall_tau == near(best));
    imperfect += best > found.kendall_tau + 1e-9 ? 1 : 0;
  }
  CHECK(imperfect > 5);
}

TEST_CASE("other statements are hard in a fit, and strict ones hold strictly where they can", "[additive]") {
  const Fit found = fit({gains(), Linear{}, Statements{}.prefer("a1", "a3").weight_between("g1", 0.6, 1)});
  CHECK(found.weights[0] == near(0.6));
  CHECK(found.total_error == near(0.21));
  CHECK(found.errors[1] == std::nullopt);
  const Fit monotone =
      fit({gains(), PiecewiseLinear{4}, Statements{}.prefer("a1", "a3"), {.strictly_monotone = true}});
  CHECK(monotone.function.parameters().minCoeff() > 1e-3);
}

TEST_CASE("a fit refuses what it cannot do, by name", "[additive]") {
  const auto fit_of = [](const Statements& said, const FitOptions& options = {}) {
    return fit({gains(), Linear{}, said}, options);
  };
  CHECK_THROWS_WITH(fit_of({}), mentions("too few reference alternatives"));
  CHECK_THROWS_WITH(fit_of(Statements{}.prefer("a1", "a2"), {.delta = 0}), mentions("delta"));
  CHECK_THROWS_WITH(fit_of(Statements{}.prefer("a1", "a2").in_top("a3", 1)),
                    mentions("statement 2") && mentions("rank requirement"));
  CHECK_THROWS_WITH(fit_of(Statements{}.prefer("a1", "a2").prefer("a3", "a3")), mentions("statement 2"));
  CHECK_THROWS_WITH(fit_of(Statements{}.prefer("a1", "a2").more_important("g1", "g1")),
                    mentions("statement 2"));
  CHECK_THROWS_WITH(fit_of(Statements{}.interaction("g1", "g2")),
                    mentions("statement 1") && mentions("Choquet"));
}

TEST_CASE("bounds that miss each other by a rounding error hold in every method", "[additive]") {
  Statements said;
  for (const char* criterion : {"c1", "c2", "c3"}) said.weights({{1, criterion}}, Sense::weak, 0.3333333337);
  said.prefer("a1", "a2");
  const AdditiveProblem problem{oracle::unit_table(Matrix{{1, 1, 0}, {0, 0, 1}}), Linear{}, said};
  const Analysis found = analyze(problem);
  REQUIRE(found.consistent());
  CHECK(found.representative->slack.value() == near(1.0 / 3, 1e-7));
  CHECK(fit(problem, {.delta = 0.1}).total_error == near(0));
}

}  // namespace rankwise::test::uta_test
