#include "rankwise/additive/methods.hpp"

#include <algorithm>
#include <cmath>

#include "rankwise/additive/methods_by_draws.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/geometric.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/promethee.hpp"
#include "support/catch.hpp"

namespace {

using namespace rankwise;
using Catch::Matchers::Contains;

Table offers(PreferenceThresholds thresholds = {}) {
  return {{maximize("x", {.observed = true}), minimize("y", {.observed = true, .thresholds = thresholds})},
          {{"A", {10, 9}}, {"B", {6, 4}}, {"C", {1, 1}}, {"D", {6, 5}}}};
}

}  // namespace

TEST_CASE("PROMETHEE's flows equal the sums over all pairs, for each preference function", "[additive]") {
  const List<PreferenceThresholds> all{{}, {.q = 1}, {.p = 4}, {.q = 1, .p = 4.5}, {.s = 2}};
  for (const auto& thresholds : all) {
    const auto preference = [&](double lead) {
      const double q = thresholds.q.value_or(0);
      if (lead <= q) return 0.0;
      if (thresholds.s) return 1 - std::exp(-lead * lead / 8);
      return thresholds.p ? std::min(1.0, (lead - q) / (*thresholds.p - q)) : 1;
    };
    const Table table = offers(thresholds);
    const RowMatrix flows = AdditiveProblem{table, Promethee{}}.features();
    for (Index a = 0; a < 4; ++a) {
      double sum = 0;
      for (Index b = 0; b < 4; ++b) {
        const double lead = table.values()(b, 1) - table.values()(a, 1);
        sum += preference(lead) - preference(-lead);
      }
      CHECK(std::abs(flows(a, 1) - sum / 3) < 1e-12);
    }
  }
  CHECK_THROWS_WITH(Promethee{}.feature_map(offers({.q = 3, .p = 1})), Contains("'y'") && Contains("above"));
}

TEST_CASE("the geometric model's values are the logarithms of the weighted product", "[additive]") {
  const Table table = offers();
  const Vector values = AdditiveProblem{table, Geometric{}}.valuation(Eigen::Vector2d{0.3, 0.7}).values;
  const auto log_product = [&](Index a) {
    return std::log(std::pow(table.values()(a, 0), 0.3) / std::pow(table.values()(a, 1), 0.7));
  };
  for (Index a = 1; a < 4; ++a)
    CHECK(std::abs((values[a] - values[0]) * std::log(10) - (log_product(a) - log_product(0))) < 1e-12);
  CHECK_THROWS_WITH(Geometric{}.feature_map(table.with_cell(2, 0, 0)), Contains("'C'") && Contains("'x'"));
}

TEST_CASE("the odds of TOPSIS agree with a grid over the weights", "[additive]") {
  const Table table = offers();
  const RowMatrix scores = AdditiveProblem{table, Linear{}}.features();
  Vector first = Vector::Zero(4);
  for (int k = 0; k < 1000; ++k) {
    const double w = 0.5 + (k + 0.5) / 2000;
    Vector closeness(4);
    for (Index a = 0; a < 4; ++a) {
      const double from_worst = std::hypot(w * scores(a, 0), (1 - w) * scores(a, 1));
      closeness[a] =
          from_worst / (from_worst + std::hypot(w * (1 - scores(a, 0)), (1 - w) * (1 - scores(a, 1))));
    }
    Index best = 0;
    closeness.maxCoeff(&best);
    first[best] += 0.001;
  }
  const Analysis found =
      analyze_by_draws(table, ClassicMethod::topsis, Statements{}.more_important("x", "y"));
  CHECK(found.smaa->max_error <= 0.01);
  CHECK((found.smaa->rank_acceptability.probabilities.col(0) - first).cwiseAbs().maxCoeff() < 0.015);
  CHECK_FALSE(found.robust);
  CHECK_THROWS_WITH(analyze_by_draws(table, ClassicMethod::topsis, Statements{}.prefer("A", "B")),
                    Contains("A > B"));
  CHECK_THROWS_WITH(analyze_by_draws(table, ClassicMethod::topsis, {}, {.parts = Parts::only({"robust"})}),
                    Contains("'robust'"));
}

TEST_CASE("under PROMETHEE, drawn cells are compared with each other's draws", "[additive]") {
  const Table table{{maximize("x")},
                    {"A", "B"},
                    Matrix::Zero(2, 1),
                    {{{0, 0}, UncertainValue::uniform(0, 2)}, {{1, 0}, UncertainValue::uniform(1, 3)}}};
  CHECK(std::abs(analyze_by_draws(table, ClassicMethod::promethee).smaa->pairwise_winning("A", "B") - 0.125) <
        0.012);
  CHECK_THROWS_WITH(Promethee{}.feature_map(table), Contains("odds alone"));
}

TEST_CASE("methods side by side show when the winner depends on the method", "[additive]") {
  const Table table = offers();
  const auto compared = [&](const Table& rows, const std::string& weight) {
    return compare_methods(CompatibleSet{{rows, Linear{}, parse_statements({weight}, rows)}});
  };
  const MethodComparison even = compared(table, "w(x) = 0.45");
  REQUIRE(even.methods.count() == 4);
  CHECK(even.methods[0].ranking.rank_of("B") == 1);
  CHECK(even.methods[1].ranking.rank_of("B") == 1);
  CHECK(even.methods[2].ranking.rank_of("B") == 1);
  CHECK(even.common_winners == Labels{"B"});
  CHECK(compared(table, "w(x) = 0.6").winner_depends_on_method());
  CHECK(compared(table.with_cell(2, 0, 0), "w(x) = 0.5").left_out.at(0).method == ClassicMethod::geometric);
}
