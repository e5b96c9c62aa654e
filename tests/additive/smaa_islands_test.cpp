#include "oracles/plain_prior.hpp"
#include "oracles/two_modes.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::smaa_islands_test {

struct Coverage {
  int runs = 0;
  int within = 0;
  double squared_errors = 0;  ///< In units of the stated error.

  /// Odd seeds get one more level of looks, so that the modes are not even.
  void add(Index levels, std::uint64_t seed, double precision) {
    CAPTURE(levels, seed);
    const Index looks = levels + static_cast<Index>(seed % 2);
    const Smaa odds =
        smaa(CompatibleSet{oracle::two_mode_problem(levels, looks)}, {.precision = precision, .seed = seed});
    CHECK(odds.stopped == Stopped::no);
    CHECK(odds.max_error <= precision);
    const double truth = looks == levels ? 0.5 : oracle::two_mode_truth(levels, looks).tasty_wins;
    const double error = (odds.pairwise_winning(0, 1) - truth) / odds.max_error;
    ++runs;
    within += std::abs(error) <= 1 ? 1 : 0;
    squared_errors += error * error;
  }
};

TEST_CASE("two far modes get their shares, within the stated error", "[additive]") {
  Coverage coverage;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) coverage.add(seed <= 2 ? 11 : 21, seed, 0.03);
  CHECK(coverage.within >= 5);
  CHECK(coverage.squared_errors / coverage.runs < 0.7);
}

TEST_CASE("over 50 seeds of 11 to 41 levels, about 95% of estimates are within the error", "[.][slow]") {
  Coverage coverage;
  for (std::uint64_t seed = 0; seed < 50; ++seed)
    coverage.add(11 + 10 * static_cast<Index>(seed / 2 % 4), seed + 100, 0.02);
  WARN(coverage.within << " of " << coverage.runs << " within; spread over stated: "
                       << 1.96 * std::sqrt(coverage.squared_errors / coverage.runs));
  CHECK(coverage.within >= 44);
}

TEST_CASE("islands give one result at any thread count, and stop when told", "[additive]") {
  const CompatibleSet set{oracle::two_mode_problem(21, 21)};
  const Smaa one = smaa(set, {.precision = 0.1});
  CHECK(distance(one.mean_parameters,
                 smaa(set, {.precision = 0.1, .control = {.threads = 3}}).mean_parameters) == 0);
  const auto before_islands = [](const Progress& progress) { return progress.stage != "islands"; };
  const Smaa stopped = smaa(set, {.control = {.progress = before_islands}});
  CHECK(stopped.stopped == Stopped::callback);
  CHECK(stopped.samples == 0);
}

TEST_CASE("the volume share of two far modes is their probability", "[additive]") {
  const VolumeShare found =
      volume_share(CompatibleSet{oracle::two_mode_problem(15, 16)}, {.precision = 0.05});
  CHECK(found.stopped == Stopped::no);
  CHECK(std::log(found.share) == near(std::log(oracle::two_mode_truth(15, 16).probability), 0.08));
}

TEST_CASE("a rank requirement that chance hardly ever meets is sampled, in both its parts", "[additive]") {
  // a1 is in the top 3 only if w(c1) or w(c2) is near 1. Those are corners of the simplex, of sizes d and 2d,
  // in which a1 beats a2 and a3 respectively.
  constexpr double d = 0.01;
  Matrix values = Matrix::Zero(5, 4);
  values.row(0).setConstant(0.5);
  values.row(1).setConstant(0.5 + 0.5 * (1 - d));
  values(1, 0) = 0.5 - 0.5 * d;
  values.row(2).setConstant(0.5 + 0.5 * (1 - 2 * d));
  values(2, 1) = 0.5 - d;
  values.row(3).setConstant(0.9);
  for (const int segments : {1, 2}) {
    CAPTURE(segments);
    const Table plain = oracle::unit_table(values);
    List<Criterion> criteria = plain.criteria();
    for (Criterion& criterion : criteria) criterion.scale.segments = 1;
    // A criterion on which all are equal scales the other weights, and changes no order.
    Matrix wider = Matrix::Constant(5, 5, 0.5);
    wider.leftCols(4) = values;
    criteria.push_back(maximize("idle", {.range = Interval{0, 1}, .segments = segments}));
    const CompatibleSet set{{Table{criteria, plain.alternatives().labels(), wider}, PiecewiseLinear{},
                             Statements{}.rank_between("a1", 3, 3)}};
    const Smaa odds = smaa(set, {.precision = 0.02});
    CHECK(odds.stopped == Stopped::no);
    CHECK(odds.rank_acceptability(0, 2) == 1);
    CHECK(odds.pairwise_winning(0, 1) == near(1.0 / 9, 0.03));
    CHECK(smaa_draws(set, {.samples = 300}).values.rows() == 300);
  }
}

TEST_CASE("a first place that only a tie allows still has odds", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{0.5, 0.5, 0.5}, {1, 0, 0.5}, {0, 1, 0.5}, {0.4, 0.4, 0.1}});
  const Smaa odds = smaa(CompatibleSet{{table, Linear{}, Statements{}.in_top("a1", 1)}});
  CHECK(odds.stopped == Stopped::no);
  CHECK(odds.rank_acceptability.probabilities.col(0).head(3).minCoeff() == 1);
  CHECK(distance(odds.mean_weights, vector_of({0.25, 0.25, 0.5})) < 0.01);
}

}  // namespace rankwise::test::smaa_islands_test
