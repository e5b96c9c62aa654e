#include <algorithm>
#include <cmath>
#include <functional>

#include "oracles/random_problems.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::tree_prior_test {

/// The group's criteria are not neighbours. The first row is best in the group, and the second on the rest.
Table three_against_one(const List<double>& local_weights = {}, TableOptions options = {}) {
  List<Criterion> criteria;
  Index member = 0;
  for (const std::string name : {"x", "alone", "y", "z"}) {
    ScaleOptions scale{.range = Interval{0, 1}};
    if (name != "alone") scale.group = "three";
    if (name != "alone" && !local_weights.empty()) scale.weight = local_weights[member++];
    criteria.push_back(maximize(name, scale));
  }
  return {criteria,
          {"A", "B", "C"},
          Matrix{{1, 0, 1, 1}, {0, 1, 0, 0}, {0.3, 0.6, 0.8, 0.1}},
          {},
          std::move(options)};
}

/// The weights, from the group's own and its members' shares.
Vector weights_from(double group, const Vector& shares) {
  return vector_of({group * shares[0], 1 - group, group * shares[1], group * shares[2]});
}

/// Compares the means of the weights, and of their squares, with those of plain draws.
void check_weights(const AdditiveProblem& problem, const std::function<Vector(RandomStream&)>& draw) {
  CAPTURE(problem.model_name(), problem.statements().count(), problem.rows().count());
  constexpr Index samples = 20'000;
  const Matrix found = smaa_draws(CompatibleSet{problem}, {.samples = samples}).weights;
  RandomStream random{5};
  Matrix expected(samples, found.cols());
  for (Index s = 0; s < samples; ++s) expected.row(s) = draw(random);
  CAPTURE(found.colwise().mean());
  CHECK(distance(found.colwise().mean(), expected.colwise().mean()) < 0.01);
  CHECK(distance(found.cwiseAbs2().colwise().mean(), expected.cwiseAbs2().colwise().mean()) < 0.01);
}

TEST_CASE("a group of three criteria has even odds against a single one", "[additive]") {
  const auto check = [](const auto& model) {
    for (const Table& table : {three_against_one(), three_against_one({3, 2, 1}),
                               three_against_one({3, 2, 1}, {.weight_tolerance = 0.25})})
      CHECK(smaa(CompatibleSet{{table, model}}).pairwise_winning(0, 1) == near(0.5, 0.02));
  };
  check(Linear{});
  check(PiecewiseLinear{2});
  check(General{});
  const Smaa flat = smaa(CompatibleSet{{three_against_one(), Linear{}}}, {.prior = Prior::uniform});
  CHECK(flat.pairwise_winning(0, 1) == near(7. / 8, 0.02));
}

TEST_CASE("local weights that are unknown, exact, bounded or ordered leave the group's own alone",
          "[additive]") {
  const auto shares_where = [](const std::function<bool(const Vector&)>& is_allowed) {
    return [is_allowed](RandomStream& random) {
      Vector shares;
      do {
        shares = oracle::random_simplex_point(random, 3);
      } while (!is_allowed(shares));
      return weights_from(random.uniform(), shares);
    };
  };
  const Table table = three_against_one();
  check_weights({table, Linear{}}, shares_where([](const Vector&) { return true; }));
  check_weights({table, Linear{}, Statements{}.weight_order({"z", "x", "y"})},
                shares_where([](const Vector& share) { return share[2] > share[0] && share[0] > share[1]; }));
  check_weights({three_against_one({3, 2, 1}, {.weight_tolerance = 0.4}), Linear{}},
                shares_where([](const Vector& share) {
                  const Vector factors = share.cwiseQuotient(vector_of({3, 2, 1}));
                  return factors.maxCoeff() / factors.minCoeff() <= 1.4 / 0.6;
                }));
  check_weights({three_against_one({3, 0, 1}), PiecewiseLinear{2}}, [](RandomStream& random) {
    return weights_from(random.uniform(), vector_of({0.75, 0, 0.25}));
  });
  check_weights({table, Linear{}, parse_statements({"w(x) = 2 w(y)"}, table)}, [](RandomStream& random) {
    const double both = random.uniform();
    return weights_from(random.uniform(), vector_of({2 * both / 3, both / 3, 1 - both}));
  });
}

TEST_CASE("a group's weight may be exact or bounded while its members' are unknown", "[additive]") {
  const Table table = three_against_one();
  check_weights({table, Linear{}, parse_statements({"w(three) = 0.6"}, table)}, [](RandomStream& random) {
    return weights_from(0.6, oracle::random_simplex_point(random, 3));
  });
  check_weights({table, PiecewiseLinear{3}, parse_statements({"w(three) < w(alone)"}, table)},
                [](RandomStream& random) {
                  return weights_from(random.uniform() / 2, oracle::random_simplex_point(random, 3));
                });
}

}  // namespace rankwise::test::tree_prior_test
