#include "oracles/plain_tally.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/small_problems.hpp"

namespace rankwise::test::smaa_test {

TEST_CASE("the indices and weights agree with rejection sampling", "[additive]") {
  for (const int segments : {1, 2, 4}) {
    CAPTURE(segments);
    const AdditiveProblem problem = oracle::random_problem(7, 9, 4, PiecewiseLinear{segments}, 3);
    const RowMatrix thetas = oracle::rejection_sample(problem.polytope(0), 100'000, 1);
    const RowMatrix values = thetas * problem.features().transpose();
    const RowMatrix weights = thetas * problem.weight_map().transpose();
    const auto exact = oracle::plain_tally(values);
    const Smaa odds = smaa(CompatibleSet{problem}, {.precision = 0.003, .prior = Prior::uniform});
    CHECK(odds.max_error <= 0.003);
    CHECK(distance(odds.mean_parameters, thetas.colwise().mean().transpose()) < 0.003);
    CHECK(distance(odds.rank_acceptability.probabilities, exact.rai) < 0.008);
    CHECK(distance(odds.pairwise_winning.probabilities, exact.pwi) < 0.008);
    CHECK(distance(odds.mean_weights, weights.colwise().mean().transpose()) < 0.003);

    Index favourite = 0;
    const double share = exact.rai.col(0).maxCoeff(&favourite);
    Vector central = Vector::Zero(4);
    for (Index s = 0; s < values.rows(); ++s) {
      if (values(s, favourite) == values.row(s).maxCoeff()) central += weights.row(s) / (share * 100'000);
    }
    CHECK(distance(*odds.central_weights[favourite], central) < 0.005);
  }
}

TEST_CASE("over many seeds, the indices spread no more than the stated error says", "[additive]") {
  // Many statements on many parameters make a thin set, where draws are autocorrelated.
  for (const AdditiveProblem& problem : {oracle::random_problem(1, 8, 3, Linear{}, 2),
                                         oracle::random_problem(2, 14, 5, PiecewiseLinear{4}, 60),
                                         oracle::random_problem(3, 10, 4, General{}, 6)}) {
    const CompatibleSet set{problem};
    const auto indices = [](const Smaa& odds) {
      Matrix both(odds.pairwise_winning.probabilities.rows(), 2 * odds.pairwise_winning.probabilities.rows());
      both << odds.rank_acceptability.probabilities, odds.pairwise_winning.probabilities;
      return both;
    };
    const Matrix truth = indices(smaa(set, {.precision = 0.002, .seed = 0}));
    constexpr int runs = 100;
    Matrix squared_errors = Matrix::Zero(truth.rows(), truth.cols());
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
      const Smaa odds = smaa(set, {.precision = 0.02, .seed = seed});
      squared_errors += ((indices(odds) - truth) / odds.max_error).cwiseAbs2() / runs;
    }
    // A spread measured on 100 runs is itself good to 7%, and this is the greatest of many.
    const double measured_over_stated = 1.96 * std::sqrt(squared_errors.maxCoeff());
    CHECK(measured_over_stated < 1.15);
    CHECK(measured_over_stated > 0.6);
  }
}

TEST_CASE("SMAA gives one result for one seed at any thread count", "[additive]") {
  const CompatibleSet set{oracle::random_problem(4, 150, 6, PiecewiseLinear{2}, 10)};
  const Smaa one = smaa(set, {.seed = 9});
  const Smaa three = smaa(set, {.seed = 9, .control = {.threads = 3}});
  CHECK(distance(one.rank_acceptability.probabilities, three.rank_acceptability.probabilities) == 0);
  CHECK(distance(one.pairwise_winning.probabilities, three.pairwise_winning.probabilities) == 0);
  CHECK(distance(one.mean_weights, three.mean_weights) == 0);
  CHECK(one.max_error == three.max_error);
  CHECK(distance(one.mean_weights, smaa(set, {.seed = 10}).mean_weights) > 0);
}

TEST_CASE("samples never contradict the necessary relation", "[additive]") {
  const Index checked = for_each_consistent_problem(200, [](const CompatibleSet& set) {
    const RobustRelations robust = robust_relations(set);
    const Smaa odds = smaa(set, {.samples = 1001});
    CHECK(odds.samples == 1001);
    CHECK(odds.mean_weights.sum() == near(1));
    Index wrong = 0;
    for (Index a = 0; a < robust.necessary.size(); ++a) {
      for (Index b = 0; b < robust.necessary.size(); ++b) {
        wrong += robust.necessary(a, b) && odds.pairwise_winning(b, a) > 0 ? 1 : 0;
        wrong += robust.necessary.strictly(a, b) && odds.pairwise_winning(a, b) < 1 ? 1 : 0;
      }
    }
    CHECK(wrong == 0);
  });
  CHECK(checked > 50);
}

TEST_CASE("a stopped SMAA reports the error that it reached", "[additive]") {
  const CompatibleSet set{oracle::random_problem(5, 10, 4, Linear{}, 2)};
  const auto early = [](const Progress& progress) {
    return progress.stage != "sampling" || progress.fraction < 0.01;
  };
  const Smaa odds = smaa(set, {.precision = 0.001, .control = {.progress = early}});
  CHECK(odds.stopped == Stopped::callback);
  CHECK(odds.max_error == near(0.98 / std::sqrt(odds.effective_samples), 0.001));
  CHECK(odds.max_error > 0.001);
  CHECK_FALSE(analyze(set.problem(), {.control = {.time_limit = 0}}).ranking);
  CHECK_THROWS_WITH(smaa(set, {.precision = 0}), mentions("precision"));
}

}  // namespace rankwise::test::smaa_test
