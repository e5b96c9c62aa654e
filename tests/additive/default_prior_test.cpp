#include "oracles/plain_prior.hpp"
#include "rankwise/additive/next_question.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::default_prior_test {

template <class Check>
void for_each_model(const Check& check) {
  check(Linear{});
  check(PiecewiseLinear{3});
  check(General{});
  check(Choquet{});
}

TEST_CASE("mirror images have even odds, whatever each criterion's segments, levels or values",
          "[additive]") {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    // The first criterion has many distinct values, all low, and the second few.
    Matrix values = Matrix::Zero(6 + random.below(20), 3);
    for (Index a = 4; a < values.rows(); ++a) values(a, 0) = 0.3 * random.uniform();
    const double high = random.uniform(0.5, 1);
    const double low = random.uniform(0, 0.5);
    values.topRows(4) << 1, 0, 0.5, 0, 1, 0.5, high, low, 0.5, low, high, 0.5;
    const Table table = oracle::unit_table(values);
    for_each_model([&](const auto& model) {
      const Smaa odds = smaa(CompatibleSet{{table, model}}, {.seed = seed});
      CHECK(odds.pairwise_winning(0, 1) == near(0.5, 0.02));
      CHECK(odds.pairwise_winning(2, 3) == near(odds.pairwise_winning(3, 2), 0.04));
    });

    const auto segments = static_cast<int>(2 + random.below(30));
    Labels levels;
    for (int k = 0; k <= segments; ++k) levels.push_back(detail::concat("level ", k));
    const Table cut{{maximize("x", {.segments = segments}), maximize("y", {.segments = 1})},
                    {{"A", {1, 0}}, {"B", {0, 1}}}};
    const Table graded{{ordinal("x", levels), maximize("y")}, {{"A", {1.0 * segments, 0}}, {"B", {0, 1}}}};
    for (const AdditiveProblem& problem :
         {AdditiveProblem{cut, PiecewiseLinear{}}, {graded, Linear{}}, {graded, General{}}})
      CHECK(smaa(CompatibleSet{problem}, {.seed = seed}).pairwise_winning(0, 1) == near(0.5, 0.02));
  }
}

TEST_CASE("rows that no statement names change no odds between the others", "[additive]") {
  const auto check = [](const Matrix& values, Shape shape, const auto& model, std::uint64_t seed) {
    const auto odds_among = [&](Index rows) {
      const Table plain = oracle::unit_table(values.topRows(rows));
      List<Criterion> criteria = plain.criteria();
      criteria[0].scale.shape = shape;
      const CompatibleSet set{{Table{criteria, plain.alternatives().labels(), plain.values()}, model,
                               Statements{}.prefer("a1", "a2")}};
      return Matrix{smaa(set, {.seed = seed}).pairwise_winning.probabilities.topLeftCorner(5, 5)};
    };
    CHECK(distance(odds_among(5), odds_among(values.rows())) < 0.025);
  };
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    Matrix values = oracle::random_table(random, 40, 3).values();
    values.topRows(2) << 0.8, 0.3, 0.4, 0.35, 0.7, 0.6;
    values.bottomRows(35) *= 0.4;
    for_each_model([&](const auto& model) { check(values, Shape::any, model, seed); });
    check(values, seed % 2 == 0 ? Shape::concave : Shape::convex, General{}, seed);
  }
}

TEST_CASE("dominated bids do not move the general model's odds", "[additive]") {
  for (const Index dominated : {0, 8}) {
    Matrix values = Matrix::Zero(2 + dominated, 2);
    Labels names{"Cheap", "Safe"};
    values.topRows(2) << 100, 0, 200, 1;
    for (Index k = 0; k < dominated; ++k) {
      values(2 + k, 0) = 110 + 10 * static_cast<double>(k);
      names.push_back(detail::concat("X", k));
    }
    const Table bids{{minimize("price"), maximize("certified")}, names, values};
    CHECK(smaa(CompatibleSet{{bids, General{}}}, {.precision = 0.004}).rank_acceptability(0, 0) ==
          near(0.5, 0.008));
  }
}

const Matrix six_rows{{0.8, 0.3, 0.45}, {0.35, 0.7, 0.6}, {0.55, 0.6, 0.2},
                      {0.4, 0.15, 0.9}, {0.95, 0.1, 0.3}, {0.2, 0.9, 0.5}};

/// The tied rows, and their ranks, differ by ε in the oracle, so only the other pairs are compared.
void check_against_rejection(const AdditiveProblem& problem, Index named, Index tied,
                             double epsilon = 0.004) {
  RandomStream random{11};
  const oracle::Rejection exact = oracle::by_rejection(
      problem, 8'000, [&] { return oracle::default_prior_draw(random, problem, named); }, epsilon);
  const CompatibleSet set{problem};
  CAPTURE(problem.parameters(), tied);
  const Index free = problem.alternatives() - std::max<Index>(tied - 1, 0);
  for (const SimdWidth width : simd_widths()) {
    const Smaa odds = smaa(set, {.precision = 0.007, .simd = width});
    CHECK(odds.prior == Prior::weights);
    CHECK(odds.stopped == Stopped::no);
    CHECK(distance(odds.pairwise_winning.probabilities.bottomRightCorner(free, free),
                   exact.indices.pwi.bottomRightCorner(free, free)) < 0.022);
    CHECK(distance(odds.mean_parameters, exact.mean) < 0.008);
    CHECK(odds.pairwise_winning.probabilities.topLeftCorner(tied, tied).isZero(0));
    CHECK(set.polytope().contains(odds.mean_parameters));
  }
  if (tied > 0) return;
  const VolumeShare volume = volume_share(set);
  CHECK(volume.relative_error <= 0.02);
  CHECK(volume.share == near(exact.share, 0.05 * exact.share));
}

TEST_CASE("the odds and the volume share agree with rejection sampling from the prior", "[additive]") {
  const Table table = oracle::unit_table(six_rows);
  Statements said;
  said.prefer("a2", "a1").prefer("a3", "a4").weight_between("c1", 0.15, 0.7);
  check_against_rejection({table, PiecewiseLinear{4}, said}, 4, 0);
  check_against_rejection({table, General{}, said}, 4, 0);
}

TEST_CASE("a stated tie is the limit of a narrow gap", "[additive]") {
  const Table table = oracle::unit_table(six_rows);
  Statements said;
  said.indifferent("a1", "a2");
  check_against_rejection({table, General{}, said}, 2, 2, 0.01);
  said.prefer("a3", "a4");
  check_against_rejection({table, PiecewiseLinear{3}, said}, 4, 2);
  // With two criteria the shapes decide the weights.
  check_against_rejection(
      {oracle::unit_table(six_rows.leftCols(2)), PiecewiseLinear{3}, Statements{}.indifferent("a1", "a2")}, 2,
      2);
  check_against_rejection(
      {table, PiecewiseLinear{2}, Statements{}.indifferent("a1", "a3").indifferent("a2", "a3")}, 3, 3, 0.012);
}

TEST_CASE("a tie between ordinal levels has the odds that an integral gives", "[additive]") {
  // A ~ B says that w(price) × 0.6 = w(quality) × s, where s is the upper step. The density of s is then
  // proportional to 1 / (0.6 + s). A beats C where w(quality) > w(price), that is, where s < 0.6.
  const Table table{{minimize("price"), ordinal("quality", {"poor", "fair", "good"})},
                    {{"A", {100, 2}}, {"B", {70, 1}}, {"C", {50, 0}}, {"D", {85, 1}}}};
  const CompatibleSet set{{table, Linear{}, Statements{}.indifferent("A", "B")}};
  const Smaa odds = smaa(set, {.precision = 0.003});
  CHECK(odds.prior == Prior::weights);
  CHECK(odds.pairwise_winning(0, 2) == near(std::log(2) / std::log(1.6 / 0.6), 0.006));
  CHECK(next_question(set).value().information > 0.5);
}

TEST_CASE("ties that only zero weights would meet leave the weights their share", "[additive]") {
  const Table table = oracle::unit_table(
      Matrix{{0.75, 0.5, 0.5}, {0.25, 0.5, 0.5}, {0.25, 0.75, 0.5}, {1, 0.25, 0.5}, {0, 0, 1}});
  const auto mean_weights = [&](const Statements& said) {
    const Smaa odds = smaa(CompatibleSet{{table, PiecewiseLinear{4}, said}}, {.precision = 0.005});
    CHECK(odds.stopped == Stopped::no);
    return odds.mean_weights;
  };
  // Each of these speaks of the first criterion's shape alone.
  CHECK(distance(mean_weights(Statements{}.indifferent("a1", "a2")), Vector::Constant(3, 1.0 / 3)) < 0.01);
  const Table steps = oracle::unit_table(Matrix{{1, 0}, {0.5, 0}, {0, 0}, {0, 1}});
  Statements even;
  even.intensity({"a1", "a2", Sense::equal, "a2", "a3"});
  CHECK(smaa(CompatibleSet{{steps, PiecewiseLinear{4}, even}}).pairwise_winning(0, 3) == near(0.5, 0.02));
  // These two say nothing of the third criterion.
  CHECK(mean_weights(Statements{}.indifferent("a1", "a3").indifferent("a3", "a4"))[2] == near(1.0 / 3, 0.01));
}

TEST_CASE("a very thin set is crossed, and no draw leaves it", "[additive]") {
  const Table table = oracle::unit_table(six_rows);
  Statements thin;
  thin.weights({{1, "c1"}, {-2, "c2"}}, Sense::weak, 0).weights({{-1, "c1"}, {2, "c2"}}, Sense::weak, -1e-6);
  const CompatibleSet set{{table, PiecewiseLinear{8}, thin}};
  const Smaa odds = smaa(set);
  CHECK(odds.stopped == Stopped::no);
  CHECK(distance(odds.mean_weights, vector_of({1.0 / 3, 1.0 / 6, 0.5})) < 0.01);
  const Matrix thetas = smaa_draws(set, {.samples = 2000}).parameters;
  Index outside = 0;
  for (Index s = 0; s < thetas.rows(); ++s) outside += set.polytope().contains(thetas.row(s), 1e-12) ? 0 : 1;
  CHECK(outside == 0);
}

TEST_CASE("every method shares one default prior", "[additive]") {
  const Table table{{ordinal("x", {"1", "2", "3", "4", "5"}), maximize("y")}, {{"A", {4, 0}}, {"B", {0, 1}}}};
  const AdditiveProblem problem{table, Linear{}};
  const CompatibleSet set{problem};
  CHECK(default_prior(problem) == Prior::weights);
  CHECK(smaa(set).pairwise_winning(0, 1) == near(0.5, 0.02));
  CHECK(smaa_draws(set).weights.col(0).mean() == near(0.5, 0.02));
  CHECK(next_question(set).value().probability == near(0.5, 0.05));
  const CompatibleSet halved{problem.with(Statements{}.prefer("A", "B"))};
  CHECK(volume_share(halved).share == near(0.5, 0.02));
  CHECK(volume_share(halved, {}, Prior::uniform).share == near(0.9375, 0.03));
  CHECK(volume_share(set).share == 1);

  const CompatibleSet interacting{{oracle::unit_table(six_rows), Choquet{}}};
  CHECK(smaa(interacting).prior == Prior::uniform);
  CHECK_THROWS_WITH(smaa(interacting, {.prior = Prior::weights}), mentions("Choquet"));
  CHECK_THROWS_WITH(next_question(interacting, {.prior = Prior::weights}), mentions("Choquet"));
}

}  // namespace rankwise::test::default_prior_test
