#include <algorithm>
#include <cmath>

#include "rankwise/additive/explain.hpp"
#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/additive/uta.hpp"
#include "rankwise/additive/view.hpp"
#include "support/catch.hpp"

// Models that the library does not know, through its public names alone.
namespace rankwise::test::own_model_test {

/// The weighted geometric mean of values from 1 to 100, by its logarithm.
struct Geometric {
  static constexpr std::string_view name = "geometric";

  static FeatureMap<> feature_map(const Table& table) {
    List<Scale<>> scales;
    for (const Criterion& criterion : table.criteria())
      scales.push_back(
          {criterion, {1, 100}, [](double x) { return std::log10(std::clamp(x, 1.0, 100.0)) / 2; }});
    return FeatureMap<>{scales};
  }
};

/// A weighted sum in which no weight is above a cap, with two ordered thresholds beside the weights.
struct CappedWithThresholds {
  double cap = 0.6;

  static FeatureMap<> feature_map(const Table& table) {
    return FeatureMap<>{
        Linear{}.feature_map(table).scales(), FeatureMap<>::Kind::interpolated, {"pass", "merit"}};
  }

  ParameterSpace parameter_space(const FeatureMap<>& map) const {
    ParameterSpace space{map};
    for (Index j = 0; j < map.criteria(); ++j) space.require({{{j, -1}}, Sense::weak, -cap});
    space.require({{{map.extra("merit"), 1}, {map.extra("pass"), -1}}, Sense::strict, 0});
    return space;
  }
};

/// Each cell scores the share of the rows that it is at least as good as.
struct ByStanding {
  static constexpr bool scores_depend_on_all_rows = true;

  static FeatureMap<> feature_map(const Table& table) {
    List<Scale<>> scales;
    for (Index j = 0; j < table.columns(); ++j) {
      const auto standing = [column = Vector{table.values().col(j)}](double x) {
        return (column.array() <= x).cast<double>().mean();
      };
      scales.push_back({table.criteria()[j], {table.range(j).low, table.range(j).high}, standing});
    }
    return FeatureMap<>{scales};
  }
};

static_assert(AdditiveModel<Geometric> && AdditiveModel<CappedWithThresholds> && !AdditiveModel<int>);

Table offers() {
  const ScaleOptions scale{.range = Interval{0, 100}};
  return {{maximize("x", scale), maximize("y", scale)},
          {{"Even", {10, 10}}, {"Wide", {100, 1}}, {"Tall", {1, 10}}}};
}

TEST_CASE("a model with curves of its own gets relations, odds, a fit and explanations", "[additive]") {
  // U(Even) = 1/2, U(Wide) = w and U(Tall) = (1 − w) / 2, where w is the weight of x.
  const AdditiveProblem problem{offers(), Geometric{}};
  CHECK(problem.model_name() == "geometric");
  const CompatibleSet open{problem};
  CHECK(robust_relations(open).necessary.strictly("Even", "Tall"));
  CHECK_FALSE(robust_relations(open).necessary("Wide", "Tall"));
  const Smaa odds = smaa(open, {.precision = 0.004});
  CHECK(odds.pairwise_winning(0, 1) == near(0.5, 0.008));
  CHECK(odds.pairwise_winning(1, 2) == near(2.0 / 3, 0.008));

  const AdditiveProblem told = problem.with(Statements{}.prefer("Wide", "Even"));
  CHECK(robust_relations(CompatibleSet{told}).necessary("Wide", "Tall"));
  CHECK(fit(told, {.delta = 0.1}).weight_of("x") == near(0.8));
  CHECK(explain(open, "Tall", "Even").gap_on("x").enough.value() == near(10, 1e-6));
}

TEST_CASE("a curve gives an uncertain cell its expectation and its bounds", "[additive]") {
  const Table table{
      {maximize("x")}, {"A", "B"}, Matrix{{0}, {10}}, {{{0, 0}, UncertainValue::uniform(10, 100)}}};
  const View view{CompatibleSet{{table, Geometric{}}}};
  CHECK(view.expected()(0, 0) == near((190.0 / 90 - 1 / std::log(10)) / 2, 1e-6));
  CHECK(view.least()(0, 0) == near(0.5));
  CHECK(view.greatest()(0, 0) == near(1));

  const Scale<> target{maximize("x"), {0, 7, 10}, [](double x) { return 1 - std::abs(x - 7) / 7; }};
  CHECK(target.worst_and_best_in({6, 9}) == std::pair{9.0, 7.0});
}

TEST_CASE("a model's own rows and extra variables bind every method", "[additive]") {
  const CompatibleSet set{{offers(), CappedWithThresholds{}}};
  CHECK_FALSE(set.problem().has_marginals());
  // With w from 0.4 to 0.6, Wide is worth at least 0.4, and the others at most 0.1.
  CHECK(robust_relations(set).necessary.strictly("Wide", "Even"));
  CHECK_FALSE(robust_relations(CompatibleSet{{offers(), Linear{}}}).necessary("Wide", "Even"));
  CHECK(extreme_ranks(set).worst == List<int>{2, 1, 3});
  CHECK(find_conflict(set.problem().with(Statements{}.weight_between("x", 0.7, 1))));

  const SmaaDraws draws = smaa_draws(set, {.samples = 20'000});
  const FeatureMap<>& map = set.problem().feature_map();
  CHECK(draws.weights.maxCoeff() <= 0.6 + 1e-6);
  CHECK(draws.parameters.col(map.extra("pass")).mean() == near(1.0 / 3, 0.015));
  CHECK(draws.parameters.col(map.extra("merit")).mean() == near(2.0 / 3, 0.015));
  CHECK(smaa(set).rank_acceptability(1, 0) == 1);
  CHECK(representative(set.problem()).weight_of("x") == near(0.5, 1e-7));
  CHECK_THROWS_WITH(CompatibleSet({offers(), CappedWithThresholds{0.4}}), mentions("model's own rows"));
}

TEST_CASE("a model whose scores depend on all rows is applied anew without one", "[additive]") {
  const AdditiveProblem problem{offers(), ByStanding{}, Statements{}.prefer("Even", "Tall")};
  CHECK(problem.rows_that_set_scales() == List<Index>{1});
  CHECK(problem.features()(0, 0) == near(2.0 / 3));
  CHECK(problem.with(offers().without({1})).features()(0, 0) == near(1));
}

TEST_CASE("a faulty model is refused", "[additive]") {
  struct Endless {
    static FeatureMap<> feature_map(const Table& table) {
      return FeatureMap<>{{{table.criteria()[0], {1, 100}, [](double x) { return std::log(x - 1); }},
                           {table.criteria()[1], {0, 100}}}};
    }
  };
  struct Short {
    static FeatureMap<> feature_map(const Table& table) {
      return FeatureMap<>{{Scale<>{table.criteria()[0], {0, 1}}}};
    }
  };
  CHECK_THROWS_WITH(AdditiveProblem(offers(), Endless{}), mentions("'Tall'") && mentions("not finite"));
  CHECK_THROWS_WITH(AdditiveProblem(offers(), Short{}), mentions("1 scales for 2 criteria"));
  CHECK_THROWS_WITH(ParameterSpace{Linear{}.feature_map(offers())}.require({{{2, 1}}}),
                    mentions("no parameter 2"));
}

}  // namespace rankwise::test::own_model_test
