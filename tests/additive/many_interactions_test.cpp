#include <cmath>
#include <string>

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/additive/capacity_walk.hpp"
#include "support/catch.hpp"

namespace rankwise::test::many_interactions_test {

/// The Choquet model with extra variables, or with a row for each coalition, whatever its size.
struct Capacities {
  bool has_overlaps;

  FeatureMap<> feature_map(const Table& table) const {
    Labels extras;
    for (Index j = 1; has_overlaps && j < table.columns(); ++j) {
      for (Index i = 0; i < j; ++i)
        extras.push_back(detail::concat("overlap of criteria ", i + 1, " and ", j + 1));
    }
    return FeatureMap<>{Linear{}.feature_map(table).scales(), FeatureMap<>::Kind::interacting, extras};
  }
  static ParameterSpace parameter_space(const FeatureMap<>& map) { return Choquet::parameter_space(map); }
};

Table random_table(RandomStream& random, Index rows, Index columns) {
  List<Criterion> criteria;
  for (Index j = 0; j < columns; ++j)
    criteria.push_back(maximize(detail::concat('c', j), {.range = Interval{0, 1}}));
  Labels names;
  for (Index a = 0; a < rows; ++a) names.push_back(detail::concat('a', a));
  Matrix values(rows, columns);
  for (double& value : values.reshaped()) value = random.uniform();
  return {criteria, names, values};
}

TEST_CASE("extra variables allow the same capacities as a row for each coalition", "[additive]") {
  RandomStream random{21};
  for (int trial = 0; trial < 10; ++trial) {
    const Table table = random_table(random, 8, 3 + trial % 4);
    const Statements said = parse_statements({"w(c0) >= 0.5", "i(c0, c1) < -0.1", "w(c1) > 2 w(c2)"}, table);
    const ProblemOptions options{.strictly_monotone = trial % 2 == 0};
    const RobustRelations plain = robust_relations(CompatibleSet{{table, Capacities{false}, said, options}});
    const RobustRelations lifted = robust_relations(CompatibleSet{{table, Capacities{true}, said, options}});
    CHECK(lifted.necessary == plain.necessary);
    CHECK(lifted.possible == plain.possible);
  }
}

TEST_CASE("the walk on signed interactions is uniform on capacities", "[additive]") {
  RandomStream random{4};
  const Table table = random_table(random, 6, 4);
  const Labels texts =
      GENERATE(Labels{}, Labels{"a0 > a1", "w(c0) >= 0.4", "i(c1, c2) < 0"},
               Labels{"w(c0) = 2 w(c1)", "0.2 <= w(c2) <= 0.2", "i(c0, c3) = -0.1", "i(c1, c2) > 0.02"});
  const Statements said = parse_statements(texts, table);
  const Smaa plain = smaa(CompatibleSet{{table, Capacities{false}, said}}, {.precision = 0.005});
  const CompatibleSet set{{table, Capacities{true}, said}};
  Watch watch{{}};
  const auto walk = detail::capacity_walk(set, 1, watch, SimdWidth::widest);
  REQUIRE(walk);
  walk->plan(1000);

  constexpr Index blocks = 1000;
  detail::Block points(set.problem().parameters());
  Vector mean = Vector::Zero(points.count());
  Vector firsts = Vector::Zero(table.rows());
  Index outside = 0;
  for (Index block = 0; block < blocks; ++block) {
    walk->draw(block % detail::chain_groups, 0, points);
    for (int l = 0; l < detail::lanes; ++l) {
      Vector theta(points.count());
      for (Index k = 0; k < theta.size(); ++k) theta[k] = points[k].lane[l];
      outside += set.polytope().contains(theta) ? 0 : 1;
      mean += theta / (blocks * detail::lanes);
      Index best = 0;
      (set.problem().features() * theta).maxCoeff(&best);
      firsts[best] += 1.0 / (blocks * detail::lanes);
    }
  }
  CHECK(outside == 0);
  for (Index k = 0; k < plain.mean_parameters.size(); ++k)
    CHECK(mean[k] == near(plain.mean_parameters[k], 0.006));
  for (Index a = 0; a < table.rows(); ++a)
    CHECK(firsts[a] == near(plain.rank_acceptability.probabilities(a, 0), 0.015));
}

}  // namespace rankwise::test::many_interactions_test
