#include "oracles/plain_prior.hpp"
#include "rankwise/ranking/acceptability.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::smaa_priors_test {

/// The indices over 60,000 draws of θ that meet the statements, ranks included.
template <class Draw>
oracle::PlainIndices rejected(const AdditiveProblem& problem, const Draw& draw) {
  return oracle::by_rejection(problem, 60'000, draw).indices;
}

void check_agreement(const Smaa& odds, const oracle::PlainIndices& exact) {
  CHECK(distance(odds.rank_acceptability.probabilities, exact.rai) < 0.01);
  CHECK(distance(odds.pairwise_winning.probabilities, exact.pwi) < 0.01);
}

TEST_CASE("the uniform prior favours segments, and the weights prior does not", "[additive]") {
  for (const auto& [segments, expected] : {std::pair{1, 0.5}, {2, 0.75}, {4, 0.9375}}) {
    const Table mirror{{maximize("x", {.segments = segments}), maximize("y", {.segments = 1})},
                       {{"A", {1, 0}}, {"B", {0, 1}}}};
    const CompatibleSet set{{mirror, PiecewiseLinear{}}};
    CHECK(smaa(set, {.precision = 0.004, .prior = Prior::uniform}).pairwise_winning(0, 1) ==
          near(expected, 0.008));
    CHECK(smaa(set, {.precision = 0.004, .prior = Prior::weights}).pairwise_winning(0, 1) ==
          near(0.5, 0.008));
  }
}

TEST_CASE("the weights prior agrees with rejection sampling", "[additive]") {
  const AdditiveProblem drawn = oracle::random_problem(3, 7, 3, PiecewiseLinear{3}, 3);
  const AdditiveProblem problem = drawn.with(Statements{drawn.statements()}.weight_between("c1", 0.1, 0.7));
  RandomStream random{1};
  const auto exact = rejected(problem, [&] {
    const Vector weights = oracle::random_simplex_point(random, 3);
    Vector theta(9);
    for (Index j = 0; j < 3; ++j)
      theta.segment(3 * j, 3) = weights[j] * oracle::random_simplex_point(random, 3);
    return theta;
  });
  const Smaa odds =
      smaa(CompatibleSet{problem}, {.precision = 0.004, .prior = Prior::weights, .control = {.threads = 2}});
  check_agreement(odds, exact);
  CHECK(distance(odds.mean_weights,
                 smaa(CompatibleSet{problem}, {.precision = 0.004, .prior = Prior::weights}).mean_weights) ==
        0);
}

TEST_CASE("the weights prior takes equalities of weights", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{0.3, 0.9, 0.5, 0.1}, {0.8, 0.2, 0.5, 0.7}});
  const auto odds = [&](const Statements& said) {
    return smaa(CompatibleSet{{table, PiecewiseLinear{}, said}},
                {.precision = 0.004, .prior = Prior::weights});
  };
  const Smaa fixed = odds(Statements{}.weight_ratio("c1", 1, "c2", Sense::equal).weight_between("c4", 0, 0));
  CHECK(distance(fixed.mean_weights, vector_of({0.25, 0.25, 0.5, 0})) < 0.01);
}

TEST_CASE("an ordinal criterion gets the spacing of SMAA-O", "[additive]") {
  // B beats A if w × v > 1 − w, with v uniform: the probability is 1 − ln 2.
  const Table table{{minimize("place", {.ordinal = true}), maximize("x")},
                    {{"A", {30, 1}}, {"B", {2, 0}}, {"C", {1, 0}}}};
  const Smaa odds = smaa(CompatibleSet{{table, Linear{}}}, {.precision = 0.003});
  CHECK(odds.prior == Prior::weights);
  CHECK(odds.pairwise_winning(1, 0) == near(1 - std::log(2), 0.006));
}

TEST_CASE("rank requirements filter the draws", "[additive]") {
  RandomStream random{4};
  const AdditiveProblem problem{oracle::random_table(random, 6, 3), Linear{},
                                Statements{}.rank_between("a1", 2, 3)};
  const CompatibleSet set{problem};
  check_agreement(smaa(set, {.precision = 0.004}),
                  rejected(problem, [&] { return oracle::random_simplex_point(random, 3); }));
  const SmaaDraws draws = smaa_draws(set, {.samples = 999});
  REQUIRE(draws.values.rows() == 999);
  CHECK(distance(draws.values, draws.parameters * problem.features().transpose()) < 1e-12);
  CHECK(oracle::plain_tally(draws.values).rai.block(0, 1, 1, 2).sum() == near(1));
}

TEST_CASE("Choquet capacities are uniform, with statements on interactions", "[additive]") {
  RandomStream random{5};
  const Table table = oracle::random_table(random, 6, 3);
  const AdditiveProblem problem{table, Choquet{},
                                Statements{}.interaction("c1", "c2").interaction("c2", "c3", -1)};
  // Each pattern of signs is a simplex of the lesser or greater of each pair, and all have one volume.
  const auto exact = rejected(problem, [&] {
    Vector theta = oracle::random_simplex_point(random, 6);
    problem.feature_map().for_each_interaction([&](Index i, Index j, Index both) {
      if (random.below(2) == 0) return;
      theta[i] += theta[both];
      theta[j] += theta[both];
      theta[both] = -theta[both];
    });
    return theta;
  });
  check_agreement(smaa(CompatibleSet{problem}, {.precision = 0.004}), exact);
}

Table with_cells(const Matrix& values, UncertainCells cells) {
  const Table unit = oracle::unit_table(values);
  return {unit.criteria(), unit.alternatives().labels(), values, std::move(cells)};
}

TEST_CASE("distributions are redrawn, and lotteries are weighed", "[additive]") {
  const auto odds = [](const UncertainValue& cell, double other) {
    return smaa(CompatibleSet{{with_cells(Matrix::Constant(2, 1, other), {{{0, 0}, cell}}), Linear{}}},
                {.precision = 0.003});
  };
  const Smaa normal = odds(UncertainValue::normal(0.6, 0.1), 0.5);
  CHECK(normal.pairwise_winning(0, 1) == near(0.8413, 0.006));
  CHECK(normal.confidence[0].value() == near(0.8413, 0.006));
  CHECK(normal.max_error > 0);
  CHECK(odds(UncertainValue::normal(0.9, 0.1), 1).pairwise_winning(0, 1) == near(0.1587, 0.006));
  CHECK(odds(UncertainValue::lottery({{0.7, 0.4}, {0.3, 0.9}}), 0.5).pairwise_winning(0, 1) == 1);

  const Table joint = with_cells(Matrix::Zero(2, 1), {{{0, 0}, UncertainValue::draws({0.2, 0.5, 0.9})},
                                                      {{1, 0}, UncertainValue::draws({0.1, 0.4, 0.8})}});
  CHECK(smaa(CompatibleSet{{joint, Linear{}}}).pairwise_winning(0, 1) == 1);
  const SmaaDraws draws = smaa_draws(CompatibleSet{{joint, Linear{}}}, {.samples = 50});
  CHECK(distance(draws.cells, draws.values) < 1e-12);
}

TEST_CASE("a threshold, a subset and fewer ranks give what a plain count does", "[additive]") {
  const CompatibleSet set{oracle::random_problem(8, 12, 4, Linear{}, 2)};
  const SmaaOptions options{
      .samples = 2000, .indifference = 0.03, .among = {"a9", "a2", "a4", "a1", "a7", "a3"}, .ranks = 3};
  const Smaa odds = smaa(set, options);
  const Matrix values = smaa_draws(set, {.samples = 60'000, .among = options.among}).values;
  Matrix wins = Matrix::Zero(6, 6);
  Matrix ranks = Matrix::Zero(6, 6);
  for (Index s = 0; s < values.rows(); ++s) {
    for (Index b = 0; b < 6; ++b) {
      const auto beats = values.row(s).transpose().array() > values(s, b) + 0.03;
      wins.col(b).array() += beats.cast<double>() / 60'000;
      ranks(b, beats.count()) += 1.0 / 60'000;
    }
  }
  CHECK(odds.pairwise_winning.alternatives == options.among);
  CHECK(distance(odds.pairwise_winning.probabilities, wins) < 2 * odds.max_error);
  CHECK(distance(odds.rank_acceptability.probabilities, ranks.leftCols(3)) < 2 * odds.max_error);
  CHECK(smaa(set, {.pairwise = false}).pairwise_winning.probabilities.size() == 0);
}

TEST_CASE("expected ranks, top-k and holistic acceptability", "[additive]") {
  const RankAcceptability rai{{"A", "B", "C"}, Matrix{{0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}}};
  CHECK(distance(expected_ranks(rai), vector_of({1.5, 2, 2.5})) < 1e-12);
  CHECK(distance(top_acceptability(rai, 2), vector_of({1, 0.5, 0.5})) < 1e-12);
  CHECK(distance(holistic_acceptability(rai), vector_of({8, 6.5, 3.5}) / 11) < 1e-12);
  const RankAcceptability first_only{rai.alternatives, rai.probabilities.leftCols(1)};
  CHECK_THROWS_WITH(expected_ranks(first_only), mentions("only 1 were counted"));
  CHECK_THROWS_WITH(top_acceptability(first_only, 2), mentions("first 2 ranks"));
}

TEST_CASE("given draws that break a rank requirement are left out, not replaced", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{1, 0}, {0, 1}});
  const CompatibleSet set{{table, Linear{}, Statements{}.in_top("a1", 1)}};
  const Matrix given{{0.9, 0.1}, {0.2, 0.8}, {0.6, 0.4}};
  CHECK(smaa_draws(set, {.parameter_draws = given}).parameters == Matrix{{0.9, 0.1}, {0.6, 0.4}});
  CHECK_THROWS_AS(smaa_draws(set, {.parameter_draws = given.row(1)}), InputError);
}

}  // namespace rankwise::test::smaa_priors_test
