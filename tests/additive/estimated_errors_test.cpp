#include <algorithm>
#include <cmath>
#include <functional>

#include "oracles/erring_people.hpp"
#include "oracles/plain_prior.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/smaa_draws.hpp"
#include "rankwise/core/ahp.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/polytope/lane_math.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/simd_widths.hpp"

namespace rankwise::test::estimated_errors_test {

using oracle::ErringPerson;

Table five_rows() {
  return oracle::unit_table(
      Matrix{{0.9, 0.1, 0.4}, {0.2, 0.8, 0.5}, {0.5, 0.5, 0.3}, {0.1, 0.3, 1}, {0.7, 0.6, 0}});
}

Statements erring(const Labels& texts, const Table& table) {
  return parse_statements(texts, table).with_errors_estimated();
}

Smaa odds_of(const AdditiveProblem& problem, const SmaaOptions& options = {.precision = 0.012}) {
  return smaa(CompatibleSet{problem.allowing_for_errors()}, options);
}

/// Compares smaa() with draws from the prior, each weighed by its likelihood. Statements have one claim each.
void check_against_importance_sampling(const AdditiveProblem& problem,
                                       const std::function<Vector(RandomStream&)>& draw,
                                       SimdWidth width = SimdWidth::widest) {
  constexpr Index draws = 60'000;
  const AdditiveProblem split = problem.allowing_for_errors();
  RandomStream random{7};
  Vector mean = Vector::Zero(problem.parameters());
  Vector suspects = Vector::Zero(problem.statements().count());
  double total = 0;
  double slips = 0;
  for (Index s = 0; s < draws; ++s) {
    const ErringPerson person = oracle::person_from_prior(random, draw(random));
    const auto gap = [&](const PreferenceRow& row) {
      return lp::evaluate(row.terms, person.theta).value - row.value;
    };
    if (std::ranges::any_of(split.rows(), [&](const PreferenceRow& row) { return gap(row) < -1e-9; }))
      continue;
    const auto chance = [&](const PreferenceRow& row) {
      return chance_of_statement(row.sense, gap(row), person.sharpness, person.slip_rate);
    };
    const auto is_broken = [&](const RankRow& row) {
      const Vector values = problem.features() * person.theta;
      const Index rank = 1 + (values.array() > values[row.alternative]).count();
      return rank < row.best || rank > row.worst;
    };
    double weight = 1;
    for (const PreferenceRow& row : split.evidence_rows()) weight *= chance(row);
    for (const RankRow& row : split.evidence_rank_rows())
      weight *= is_broken(row) ? person.slip_rate : 1 - person.slip_rate;
    for (const PreferenceRow& row : split.evidence_rows())
      suspects[row.statement] +=
          weight * (row.sense == Sense::equal ? person.slip_rate / chance(row) : gap(row) < 0);
    for (const RankRow& row : split.evidence_rank_rows()) suspects[row.statement] += weight * is_broken(row);
    total += weight;
    slips += weight * person.slip_rate;
    mean += weight * person.theta;
  }
  const Smaa odds = odds_of(problem, {.samples = problem.is_separable() ? 15'000 : 80'000, .simd = width});
  REQUIRE(odds.errors);
  CHECK(odds.stopped == Stopped::no);
  CHECK(distance(odds.mean_parameters, mean / total) < 0.01);
  CHECK(distance(odds.errors->suspects, suspects / total) < 0.025);
  CHECK(odds.errors->slip_rate == near(slips / total, 0.007));
}

const Labels cycle{"a1 > a2", "a2 > a3", "a3 > a1", "a5 >= a4", "w(c1) > w(c3)"};

TEST_CASE("the posterior under conflicting statements is that of importance sampling", "[additive]") {
  const Table table = five_rows();
  const auto check = [&](const auto& model, Labels more, SimdWidth width = SimdWidth::widest) {
    CAPTURE(more, width);
    more.insert(more.end(), cycle.begin(), cycle.end());
    const AdditiveProblem problem{table, model, erring(more, table)};
    CAPTURE(problem.model_name());
    REQUIRE(find_conflict(problem));
    check_against_importance_sampling(
        problem, [&](RandomStream& random) { return oracle::default_prior_draw(random, problem, 5); }, width);
  };
  for (const SimdWidth width : simd_widths()) check(Linear{}, {"a1 ~ a4"}, width);
  check(Linear{}, {"rank(a2) <= 2", "certain: a1 > a4"});
  check(PiecewiseLinear{2}, {"certain: w(c2) > w(c3)"});
  check(General{}, {});
}

TEST_CASE("evidence weighs a prior that is conditioned on a certain equality", "[additive]") {
  const Table table = five_rows();
  Labels said = cycle;
  said.emplace_back("certain: w(c1) = w(c2)");
  const AdditiveProblem problem{table, PiecewiseLinear{2}, erring(said, table)};
  check_against_importance_sampling(problem, [](RandomStream& random) {
    const double both = random.uniform();
    Vector theta(6);
    for (Index j = 0; j < 3; ++j)
      theta.segment(2 * j, 2) = (j < 2 ? both / 2 : 1 - both) * oracle::random_simplex_point(random, 2);
    return theta;
  });
}

TEST_CASE("evidence weighs Choquet's uniform prior", "[additive]") {
  RandomStream cells{1};
  // Past eight criteria the capacities have a walk of their own.
  for (const Table& table : {five_rows(), oracle::random_table(cells, 3, 9, 1)}) {
    const AdditiveProblem problem{
        table, Choquet{}, erring({"a1 > a2", "a2 > a3", "a3 > a2", "a1 > a3", "i(c1, c2) > 0"}, table)};
    CAPTURE(table.columns());
    const Matrix prior =
        smaa_draws(CompatibleSet{problem.with(Statements{})}, {.samples = 60'000}).parameters;
    Index next = 0;
    check_against_importance_sampling(problem, [&](RandomStream&) -> Vector { return prior.row(next++); });
  }
}

TEST_CASE("with the weights fixed, the person is still learned", "[additive]") {
  const Table table = five_rows();
  const Labels said{"certain: w(c1) = 0.5", "certain: w(c2) = 0.3", "a1 > a2", "a4 > a5", "a1 > a4"};
  check_against_importance_sampling({table, Linear{}, erring(said, table)}, [](RandomStream&) {
    return vector_of({0.5, 0.3, 0.2});
  });
}

TEST_CASE("the posterior under inconsistent ratios is that of quadrature", "[additive]") {
  const RatioMatrix judged{{"c1", "c2", "c3"}, {{1, 3, 5}, {0.33, 1, 2}, {0.2, 0.5, 1}}};
  const Smaa odds = odds_of({five_rows(), Linear{}, judged.statements()});
  constexpr int steps = 90;
  constexpr int trait_steps = 8;
  Vector mean = Vector::Zero(3);
  for (int i = 0; i < steps; ++i) {
    for (int k = 0; i + k + 1 < steps; ++k) {
      const double first = (i + 0.5) / steps;
      const double second = (k + 0.5) / steps;
      const double third = 1 - first - second;
      double weight = 0;
      for (int s = 0; s < trait_steps; ++s) {
        const double sharpness = 2.5 * std::pow(60 / 2.5, (s + 0.5) / trait_steps);
        double density[3];
        double* next = density;
        for (const double miss : {first / second / 3, first / third / 5, second / third / 2})
          *next++ = sharpness / (2 + std::pow(miss, sharpness) + std::pow(miss, -sharpness));
        for (int e = 0; e < 2 * trait_steps; ++e) {
          const double slip = (e + 0.5) / (4 * trait_steps);
          double product = std::pow(1 - slip, 8);
          for (const double each : density) product *= 0.23 * slip + (1 - slip) * each;
          weight += product;
        }
      }
      mean += weight * vector_of({first, second, third});
    }
  }
  CHECK(distance(odds.mean_weights, mean / mean.sum()) < 0.004);
  CHECK(distance(odds.mean_weights, vector_of({0.65, 0.23, 0.12})) < 0.025);
}

TEST_CASE("the posterior under a thousand statements is that of quadrature", "[additive]") {
  RandomStream random{4};
  const AdditiveProblem blank{oracle::random_table(random, 60, 2), Linear{}, {}, {.allows_for_errors = true}};
  const AdditiveProblem problem = blank.with(oracle::erring_comparisons(
      random, blank.table(), blank.features(), {vector_of({0.3, 0.7}), 20, 0.05}, 1000));
  const SmaaDraws draws = smaa_draws(CompatibleSet{problem}, {.samples = 30'000, .errors = {20, 20}});
  double total = 0;
  double sums[3] = {};
  for (int i = 0; i < 40; ++i) {
    const Vector theta = vector_of({0.2 + i / 200.0, 0.8 - i / 200.0});
    for (int e = 0; e < 30; ++e) {
      const double slip = (e + 0.5) / 250;
      double weight = std::pow(1 - slip, 8);
      for (const PreferenceRow& row : problem.evidence_rows())
        weight *= chance_of_statement(lp::evaluate(row.terms, theta).value, 20, slip);
      total += weight;
      sums[0] += weight * theta[0];
      sums[1] += weight * theta[0] * theta[0];
      sums[2] += weight * slip;
    }
  }
  const double mean = sums[0] / total;
  const double spread = std::sqrt(sums[1] / total - mean * mean);
  CHECK(draws.weights.col(0).mean() == near(mean, 0.06 * spread));
  CHECK(std::sqrt((draws.weights.col(0).array() - mean).square().mean()) == near(spread, 0.05 * spread));
  CHECK(draws.slip_rates.mean() == near(sums[2] / total, 0.0007));
}

TEST_CASE("one slip among many statements is the chief suspect", "[additive]") {
  RandomStream random{3};
  const Table table = oracle::random_table(random, 30, 4);
  const AdditiveProblem blank{table, Linear{}};
  const ErringPerson person{vector_of({0.4, 0.3, 0.2, 0.1})};
  Statements said = oracle::erring_comparisons(random, table, blank.features(), person, 80);
  Index best = 0;
  Index middling = 0;
  const Vector values = blank.features() * person.theta;
  values.maxCoeff(&best);
  (values.array() - values.mean()).abs().minCoeff(&middling);
  said.prefer(table.alternatives()[middling], table.alternatives()[best]);
  const Smaa odds = odds_of(blank.with(said.with_errors_estimated()), {.precision = 0.03});
  REQUIRE(odds.errors);
  CHECK(odds.errors->suspects[80] > 0.99);
  CHECK(odds.errors->suspects.head(80).maxCoeff() < 0.7);
  CHECK(odds.errors->rate < 0.08);
  CHECK(distance(odds.mean_weights, person.theta) < 0.06);
}

TEST_CASE("a set that takes answers as true is still sampled with room for a slip", "[additive]") {
  const Table table = five_rows();
  const AdditiveProblem problem{table, Linear{}, erring({"a1 > a2", "certain: a5 > a3"}, table)};
  const Smaa odds = smaa(CompatibleSet{problem}, {.precision = 0.012});
  CHECK(odds.pairwise_winning(1, 0) > 0.03);
  CHECK(odds.pairwise_winning(2, 4) == 0);
  CHECK(odds.mean_weights == odds_of(problem).mean_weights);
  CHECK(odds.mean_weights == odds_of(problem, {.precision = 0.012, .control = {.threads = 3}}).mean_weights);
  CHECK(!smaa(CompatibleSet{problem.with(Statements{}.prefer("a1", "a2"))}).errors);

  const SmaaDraws draws = smaa_draws(CompatibleSet{problem}, {.samples = 4000});
  REQUIRE(odds.errors);
  CHECK(draws.slip_rates.mean() == near(odds.errors->slip_rate, 0.01));
  CHECK(draws.sharpness.array().log().mean() == near(std::log(odds.errors->sharpness), 0.15));
}

TEST_CASE("certain statements that conflict, and a bad model of errors, are refused", "[additive]") {
  const Table table = five_rows();
  const AdditiveProblem problem{table, Linear{},
                                erring({"certain: a1 > a2", "a3 > a4", "certain: a2 > a1"}, table)};
  CHECK_THROWS_AS(odds_of(problem), InconsistentStatements);
  const AdditiveProblem blank{table, Linear{}};
  CHECK_THROWS_WITH(odds_of(blank, {.errors = {.least_sharpness = 0}}), mentions("sharpness"));
  CHECK_THROWS_WITH(odds_of(blank, {.errors = {.mean_slip_rate = 0.7}}), mentions("slip rate"));
}

TEST_CASE("a matrix of ratios has its eigenvector and consistency ratio", "[additive]") {
  const RatioMatrix judged{{"a", "b", "c"}, {{1, 3, 5}, {1. / 3, 1, 2}, {0.2, 0.5, 1}}};
  // For three names the eigenvalue has a closed form.
  const double eigenvalue = 1 + std::cbrt(5. / 6) + std::cbrt(6. / 5);
  CHECK(judged.consistency_ratio() == near((eigenvalue - 3) / 2 / 0.58));
  CHECK(distance(judged.ratios() * judged.weights(), eigenvalue * judged.weights()) < 1e-9);
  const List<RatioMatrix> found = RatioMatrix::among(judged.statements());
  REQUIRE(found.count() == 1);
  CHECK(distance(found[0].ratios(), judged.ratios()) < 1e-12);
  CHECK(RatioMatrix::among(judged.statements().first(2)).empty());

  CHECK_THROWS_WITH((RatioMatrix{{"a", "b"}, {{1, 3}, {3, 1}}}),
                    mentions("'a' to 'b'") && mentions("opposite"));
  CHECK_THROWS_WITH((RatioMatrix{{"a", "b"}, {{1, 0}, {3, 1}}}), mentions("above 0"));
  CHECK_THROWS_WITH((RatioMatrix{{"a", "b"}, {{1, 2}, {0.5}}}), mentions("row of 'b'"));
  CHECK_THROWS_WITH((RatioMatrix{{"a", "a"}, {{1, 1}, {1, 1}}}), mentions("twice"));
}

TEST_CASE("vector exponentials are those of the standard library", "[additive]") {
  for (const SimdWidth width : simd_widths()) {
    List<float> numbers;
    for (int i = -400; i <= 400; ++i) numbers.push_back(static_cast<float>(i) / 7);
    List<float> raised = numbers;
    detail::exp_in_place(raised.data(), raised.count(), width);
    for (Index i = 0; i < numbers.count(); ++i)
      REQUIRE(raised[i] / std::exp(double{numbers[i]}) == near(1, 6e-6));
  }
}

}  // namespace rankwise::test::estimated_errors_test
