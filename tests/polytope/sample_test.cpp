#include "rankwise/polytope/sample.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/lp/solver.hpp"

#include "oracles/plain_tally.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/polytope/centres.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::sample_test {

Vector mean_of(const Matrix& points) { return points.colwise().mean(); }

double share_where(const Matrix& points, bool (*test)(const Vector&)) {
  Index hits = 0;
  for (Index i = 0; i < points.rows(); ++i) hits += test(points.row(i)) ? 1 : 0;
  return detail::share(hits, points.rows());
}

bool all_inside(const Polytope& polytope, const Matrix& points) {
  for (Index i = 0; i < points.rows(); ++i) {
    if (!polytope.contains(points.row(i), 1e-14)) return false;
  }
  return true;
}

/// The mean and its standard error. This statistic exposes a walk that shuns or hugs the boundary.
std::pair<double, double> distance_to_boundary(const Polytope& polytope, const Matrix& points) {
  Vector least = Vector::Constant(points.rows(), infinity);
  for (Index i = 0; i < points.rows(); ++i) {
    const Vector point = points.row(i);
    for (const auto& row : polytope.inequalities()) least[i] = std::min(least[i], row.slack(point));
  }
  const double variance = (least.array() - least.mean()).square().mean();
  return {least.mean(), std::sqrt(variance / diagnose(least, sampler_chains).effective_samples)};
}

Polytope slab(double half_width) {
  Polytope weights = Polytope::simplex(3);
  weights.add_at_most({{0, 1}, {1, -1}}, half_width);
  weights.add_at_least({{0, 1}, {1, -1}}, -half_width);
  return weights;
}

TEST_CASE("every vector width agrees with rejection sampling, on rounded and on exchange axes",
          "[polytope]") {
  for (const int segments : {1, 2, 5}) {
    const Polytope polytope = oracle::random_problem(5, 12, 4, PiecewiseLinear{segments}, 3).polytope(0);
    const Matrix exact = oracle::rejection_sample(polytope, 100'000, 1);
    const auto [expected, exact_error] = distance_to_boundary(polytope, exact);
    for (const SimdWidth width : simd_widths()) {
      CAPTURE(segments, width);
      const Samples drawn = sample(polytope, {.samples = 100'000, .seed = 2, .simd = width});
      const auto [found, error] = distance_to_boundary(polytope, drawn.points);
      CHECK(found == near(expected, 4 * std::hypot(error, exact_error)));
      CHECK(distance(mean_of(drawn.points), mean_of(exact)) < 0.004);
      CHECK(distance(mean_of(drawn.points.cwiseAbs2()), mean_of(exact.cwiseAbs2())) < 0.003);
      CHECK(all_inside(polytope, drawn.points));
      CHECK(drawn.diagnostics.r_hat < 1.01);
    }
  }
}

TEST_CASE("the least of many simplex coordinates has its closed-form mean", "[polytope]") {
  const Polytope simplex = Polytope::simplex(200);
  const Samples drawn = sample(simplex, {.samples = 20'000});
  const auto [found, error] = distance_to_boundary(simplex, drawn.points);
  CHECK(found == near(1.0 / (200 * 200), 4 * error));
  CHECK(drawn.points.col(7).cwiseAbs2().mean() == near(2.0 / (200 * 201), 4e-6));
  CHECK(all_inside(simplex, drawn.points));
}

TEST_CASE("a high-dimensional needle, which only rounded axes can cross, has the right tails", "[polytope]") {
  Polytope needle = Polytope::simplex(80);
  needle.add_at_most({{0, 1}, {1, -1}}, 1e-7);
  needle.add_at_least({{0, 1}, {1, -1}}, -1e-7);
  // The two act as one coordinate, so the other 78 are part of a simplex of 79.
  const Samples drawn = sample(needle, {.samples = 30'000});
  CHECK(drawn.points.rightCols(78).rowwise().minCoeff().mean() * 78 * 79 == near(1, 0.03));
  CHECK(drawn.points.col(0).mean() * 2 * 79 == near(1, 0.04));
}

TEST_CASE("edge case 4: needle-thin sets mix", "[polytope]") {
  for (const double half_width : {1e-5, 1e-8}) {
    const Samples drawn = sample(slab(half_width), {.samples = 50'000});
    CHECK(drawn.dimension == 2);
    CHECK(distance(mean_of(drawn.points), vector_of({0.25, 0.25, 0.5})) < 0.006);
    CHECK(share_where(drawn.points, [](const Vector& w) { return w[2] > w[0]; }) == near(2.0 / 3, 0.01));
    const Vector across = (drawn.points.col(0) - drawn.points.col(1)) / half_width;
    CHECK(across.cwiseAbs2().mean() == near(1.0 / 3, 0.01));
    CHECK(all_inside(slab(half_width), drawn.points));
  }
}

TEST_CASE("edge case 5: samples obey the original rows, and so does the checker", "[polytope]") {
  Polytope weights = Polytope::simplex(3);
  weights.add_at_least({{0, 1}}, 0.5);
  const Samples drawn = sample(weights, {.samples = 50'000});
  CHECK(all_inside(weights, drawn.points));
  CHECK(distance(mean_of(drawn.points), vector_of({2.0 / 3, 1.0 / 6, 1.0 / 6})) < 0.003);
  CHECK_FALSE(weights.contains(vector_of({0.4, 0.3, 0.3})));
}

TEST_CASE("edge case 6: a seed fixes the draws at any thread count, and chains differ", "[polytope]") {
  const Polytope simplex = Polytope::simplex(3);
  const Samples one = sample(simplex, {.samples = 300'001, .seed = 1});
  const Samples again = sample(simplex, {.samples = 300'001, .seed = 1, .control = {.threads = 2}});
  const Samples other = sample(simplex, {.samples = 512, .seed = 2});
  CHECK(distance(one.points, again.points) == 0);
  CHECK(other.seed == 2);
  Index repeats = 0;
  for (Index i = 0; i < sampler_chains; ++i) {
    for (Index j = 0; j < sampler_chains; ++j) {
      repeats += one.points.row(i) == other.points.row(j) || (i < j && one.points.row(i) == one.points.row(j))
                     ? 1
                     : 0;
    }
  }
  CHECK(repeats == 0);
}

TEST_CASE("edge case 7: no centre moves when a row is repeated, rescaled or implied", "[polytope]") {
  Polytope weights = Polytope::simplex(3);
  weights.add_at_least({{0, 1}, {1, -1}}, 0);
  const Vector analytic = analytic_centre(weights);
  for (int round = 0; round < 2; ++round) {
    CHECK(distance(chebyshev_ball(weights).centre, vector_of({0.57735, 0.21132, 0.21132})) < 1e-5);
    CHECK(distance(mean_of(sample(weights, {.samples = 50'000}).points), vector_of({0.5, 1.0 / 6, 1.0 / 3})) <
          0.005);
    CHECK(distance(analytic_centre(weights), analytic) < 1e-10);
    for (int k = 1; k < 100; ++k) {
      weights.add_at_least({{0, 1e3 * k}, {1, -1e3 * k}}, 0);
      weights.add_at_most({{1, 1}}, 0.5 + k / 200.0);
    }
  }
}

TEST_CASE("edge case 8: extreme weights get their share", "[polytope]") {
  const Samples drawn = sample(Polytope::simplex(3), {.samples = 100'000});
  CHECK(share_where(drawn.points, [](const Vector& w) { return w[0] > 0.5; }) == near(0.25, 0.006));
}

TEST_CASE("a skewed box far from the origin, among redundant rows, is sampled uniformly", "[polytope]") {
  const Matrix skew{{1, 0.999, 0}, {1, 1, 0}, {3, -2, 1e-3}};
  const Vector corner = vector_of({1000, -500, 20});
  Polytope box{3};
  for (Index i = 0; i < 3; ++i) {
    box.add_at_least(lp::terms_of(skew.row(i)), corner[i]);
    for (int k = 1; k < 50; ++k) box.add_at_most(lp::terms_of(skew.row(i)), corner[i] + k);
  }
  CHECK(detail::without_redundant_sides(box, nonempty_affine_hull(box)).sides.count() == 6);
  const Matrix unit =
      (sample(box, {.samples = 50'000}).points * skew.transpose()).rowwise() - corner.transpose();
  CHECK(distance(mean_of(unit), Vector::Constant(3, 0.5)) < 0.006);
  CHECK(distance(mean_of(unit.cwiseAbs2()), Vector::Constant(3, 1.0 / 3)) < 0.006);
}

TEST_CASE("a flat set among far more rows than coordinates keeps its dimension and its centre",
          "[polytope]") {
  Polytope weights = slab(0);
  const Vector centre = analytic_centre(weights);
  for (int k = 1; k < 200; ++k) {
    weights.add_at_most({{0, 1}, {1, -1}, {2, -k / 100.0}}, 0);
    weights.add_at_most({{0, 1.0 * k}, {1, -1.0 * k}}, 0);
  }
  REQUIRE(weights.is_tall());
  CHECK(nonempty_affine_hull(weights).dimension() == 1);
  CHECK(distance(analytic_centre(weights), centre) < 1e-9);
  lp::Solver solver{weights.program()};
  CHECK(solver.optimize(lp::Goal::maximize, {{0, 1}}).objective() == near(0.5));
  CHECK(solver.model().rows().count() < 20);
}

TEST_CASE("a polytope that cannot be sampled is refused with the cause", "[polytope]") {
  CHECK_THROWS_WITH(sample(slab(-0.1)), mentions("empty"));
  CHECK_THROWS_WITH(sample(Polytope{2}), mentions("unbounded"));
  CHECK_THROWS_WITH(sample({Matrix{{1, 0}, {-1, 0}, {0, 1}}, Vector::Ones(3)}), mentions("unbounded"));
  CHECK_THROWS_WITH(sample({Matrix{{1, 1}, {-1, -1}, {2, 2}}, Vector::Ones(3)}), mentions("unbounded"));
  CHECK_THROWS_WITH(Polytope(Matrix{{1, std::nan("")}}, Vector::Ones(1)),
                    mentions("row 1") && mentions("finite"));
  CHECK_THROWS_WITH(sample(slab(0.1), {.samples = 0}), mentions("at least 1"));
  CHECK_THROWS_WITH(sample(slab(0.1), {.samples = 1'000'000'000}), mentions("limit"));
}

TEST_CASE("a stopped sampler returns only the draws that it made", "[polytope]") {
  const Samples drawn = sample(slab(0.1), {.control = {.time_limit = 0}});
  CHECK(drawn.stopped == Stopped::time_limit);
  CHECK(drawn.points.rows() == 0);
}

TEST_CASE("diagnostics match an autoregressive process, and catch chains that disagree", "[polytope]") {
  constexpr Index chains = 512;
  constexpr double correlation = 0.8;
  RandomStream random{3};
  Matrix draws(chains * 400, 1);
  for (Index i = 0; i < draws.rows(); ++i) {
    draws(i, 0) = i < chains ? random.normal() : correlation * draws(i - chains, 0) + 0.6 * random.normal();
  }
  const double expected = static_cast<double>(draws.rows()) * (1 - correlation) / (1 + correlation);
  CHECK(diagnose(draws, chains).effective_samples == near(expected, 0.2 * expected));
  CHECK(diagnose(draws, chains).r_hat < 1.02);
  for (Index i = 0; i < draws.rows(); i += 2) draws(i, 0) += 3;
  CHECK(diagnose(draws, chains).r_hat > 1.5);
}

}  // namespace rankwise::test::sample_test
