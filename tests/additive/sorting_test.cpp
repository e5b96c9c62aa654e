#include "rankwise/additive/sorting.hpp"

#include <algorithm>
#include <cmath>

#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/additive/label_likelihood.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/models/geometric.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "rankwise/models/promethee.hpp"
#include "support/catch.hpp"

namespace {

using namespace rankwise;

const Labels three{"low", "mid", "top"};

Table marks(RandomStream& random, Index rows, Index columns, Index levels) {
  List<Criterion> criteria;
  for (Index j = 0; j < columns; ++j)
    criteria.push_back({detail::concat("c", j),
                        j == 1 ? Direction::minimize : Direction::maximize,
                        {.range = Interval{1, static_cast<double>(levels)}}});
  Labels names;
  Matrix values(rows, columns);
  for (Index a = 0; a < rows; ++a) {
    names.push_back(detail::concat("a", a));
    for (Index j = 0; j < columns; ++j) values(a, j) = static_cast<double>(1 + random.below(levels));
  }
  return {criteria, names, values};
}

/// One program for one row and class, on the whole model: the widest margin of all strict rows.
bool plainly_possible(const AdditiveProblem& rest, const List<ClassExample>& examples, ClassExample asked,
                      double lowest) {
  lp::Model model = rest.model_polytope().program();
  const Index first = model.add_variable(lp::unrestricted);
  const Index second = model.add_variable(lp::unrestricted);
  const Index margin = model.add_variable(lp::at_most(1));
  model.add_row({{first, 1}, {margin, -1}}, lp::at_least(lowest));
  model.add_row({{second, 1}, {first, -1}, {margin, -1}}, lp::at_least(0));
  model.add_row({{second, 1}, {margin, 1}}, lp::at_most(1));
  for (PreferenceRow row : rest.rows()) {
    if (row.sense == Sense::strict) row.terms.push_back({margin, -1});
    model.add_row(row.terms, row.bounds());
  }
  List<ClassExample> all = examples;
  all.push_back(asked);
  for (const ClassExample& example : all) {
    lp::Terms above = lp::terms_of(rest.features().row(example.alternative));
    lp::Terms below = above;
    above.push_back({first + example.worst - 1, -1});
    below.insert(below.end(), {{first + example.best, -1}, {margin, 1}});
    if (example.worst > 0) model.add_row(above, lp::at_least(0));
    if (example.best < 2) model.add_row(below, lp::at_most(0));
  }
  model.set_objective(lp::Goal::maximize, {{margin, 1}});
  const lp::Result widest = lp::solve(model);
  return widest.optimal() && widest.objective() > 1e-8;
}

template <class Model>
void check_against_plain_programs(const Model& model, double lowest = 0) {
  Index consistent = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(model.name, seed);
    RandomStream random{seed};
    const Table table = marks(random, 12, 3, 6);
    Statements others;
    if (seed % 2 == 0) others.more_important("c0", "c2");
    if (seed % 5 == 0) others.indifferent("a10", "a11");
    Statements said = others;
    const Vector values = AdditiveProblem{table, Linear{}}.features().rowwise().mean();
    for (Index a = 0; a < 5; ++a) {
      const Index own = std::clamp<Index>(std::lround(5 * values[a] - 2 + random.uniform()), 0, 2);
      said.add(
          in_class(table.alternatives()[a], three[own], three[a == 0 ? std::min<Index>(own + 1, 2) : own]));
    }
    const SortingProblem problem{table, model, three, said};
    const AdditiveProblem rest{table, model, others};
    if (!plainly_possible(rest, problem.examples(), {0, 0, 2}, lowest)) {
      CHECK_THROWS_AS(possible_classes(problem), InconsistentStatements);
      continue;
    }
    ++consistent;
    const PossibleClasses found = possible_classes(problem);
    for (Index a = 0; a < table.rows(); ++a) {
      for (Index h = 0; h < 3; ++h) {
        CAPTURE(a, h);
        CHECK(found.possible(a, h) == plainly_possible(rest, problem.examples(), {a, h, h}, lowest));
      }
    }
  }
  CHECK(consistent >= 5);
}

const Table plans{{maximize("x", {.range = Interval{0, 10}}), maximize("y", {.range = Interval{0, 10}})},
                  {{"A", {9, 7}}, {"B", {5, 6}}, {"C", {2, 4}}, {"D", {8, 2}}, {"E", {3, 9}}, {"F", {1, 1}}}};

SortingProblem plans_with(const Labels& statements) {
  return {plans, Linear{}, three, parse_statements(statements, plans)};
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

/// Importance sampling from the prior, for two segments a criterion.
RowMatrix weighed_draws(const SortingProblem& problem, bool is_noisy) {
  const RowMatrix features = AdditiveProblem{plans, PiecewiseLinear{2}}.features();
  RandomStream random{7};
  RowMatrix sums = RowMatrix::Zero(6, 3);
  for (int s = 0; s < 100'000; ++s) {
    const double w = random.uniform();
    const double u = random.uniform();
    const double v = random.uniform();
    const double one = random.uniform();
    const double other = random.uniform();
    const double sharpness = is_noisy ? 20 * std::exp(1.25 * random.normal()) : 1e12;
    const double slip = is_noisy ? 1 - std::pow(random.uniform(), 1.0 / 9) : 0;
    double p[6][3];
    for (Index a = 0; a < 6; ++a) {
      const double* f = features.data() + 4 * a;
      const double value = w * (u * f[0] + (1 - u) * f[1]) + (1 - w) * (v * f[2] + (1 - v) * f[3]);
      const double mid = logistic(sharpness * (value - std::min(one, other)));
      const double top = logistic(sharpness * (value - std::max(one, other)));
      p[a][0] = (1 - slip) * (1 - mid) + slip / 3;
      p[a][1] = (1 - slip) * (mid - top) + slip / 3;
      p[a][2] = (1 - slip) * top + slip / 3;
    }
    double weight = 1;
    for (const ClassExample& example : problem.examples()) weight *= p[example.alternative][example.worst];
    for (Index k = 0; k < 18; ++k) sums.data()[k] += weight * p[k / 3][k % 3];
  }
  return sums / sums.row(0).sum();
}

}  // namespace

TEST_CASE("possible classes equal one plain program for each row and class", "[additive]") {
  check_against_plain_programs(Linear{});
  check_against_plain_programs(PiecewiseLinear{3});
  check_against_plain_programs(General{});
  check_against_plain_programs(Choquet{});
  check_against_plain_programs(Geometric{});
  check_against_plain_programs(Promethee{}, -1);
}

TEST_CASE("class odds agree with importance sampling, for true and for doubtful examples", "[additive]") {
  const Statements said = parse_statements({"A in top", "B in mid", "C in low"}, plans);
  for (const bool is_noisy : {false, true}) {
    const SortingProblem problem{plans, PiecewiseLinear{2}, three,
                                 is_noisy ? said.with_errors_estimated() : said};
    const ClassOdds odds = class_odds(problem).value();
    CAPTURE(is_noisy, odds.probabilities);
    CHECK(odds.max_error <= 0.01);
    CHECK((odds.probabilities - weighed_draws(problem, is_noisy)).cwiseAbs().maxCoeff() < 0.02);
  }
}

TEST_CASE("the labels' likelihood equals the plain sum at every vector width", "[additive]") {
  RandomStream random{3};
  List<float> margins;
  List<float> counted;
  for (int i = 0; i < 64; ++i) {
    margins.push_back(static_cast<float>(random.uniform(-12, 12)));
    counted.push_back(i < 59 ? 1 : 0);
  }
  margins[0] = -500;
  for (const SimdWidth simd : {SimdWidth::bytes16, SimdWidth::bytes32, SimdWidth::bytes64}) {
    for (const float width : {0.0F, 3.0F}) {
      double plain = 0;
      for (int i = 0; i < 59; ++i) {
        const double x = 1.5 * margins[i];
        plain += std::log(0.9 * (logistic(x) - (width > 0 ? logistic(x - width) : 0)) + 0.03);
      }
      double sum = 0;
      detail::run_vectorised(simd, detail::LabelLikelihood{margins.data(), margins.data(), counted.data(), 64,
                                                           0.5F, width, 0.9F, 0.03F, &sum});
      CHECK(std::abs(sum - plain) < 1e-3);
    }
  }
}

TEST_CASE("a flipped label is named as the likeliest mistake, at any thread count", "[additive]") {
  RandomStream random{5};
  const Table table = marks(random, 60, 3, 20);
  const Vector values = AdditiveProblem{table, Linear{}}.features().rowwise().mean();
  Index best = 0;
  values.maxCoeff(&best);
  Statements labels;
  for (Index a = 0; a < 60; ++a)
    labels.add(labelled_as(table.alternatives()[a], values[a] > 0.5 && a != best ? "good" : "bad"));
  const SortingProblem problem{table, General{}, {"bad", "good"}, labels};
  const Sorting found = sort_into_classes(problem, {.odds = {.samples = 800}});
  CHECK_FALSE(found.inconsistent);
  REQUIRE_FALSE(found.odds->suspects.empty());
  CHECK(found.odds->suspects[0].alternative == best);
  CHECK(found.odds->assigned[best] == 1);
  CHECK(class_odds(problem, {.samples = 800}, {.threads = 2})->probabilities == found.odds->probabilities);
}

TEST_CASE("contradicting examples give their conflict, repairs, and odds that allow for errors",
          "[additive]") {
  const Sorting found = sort_into_classes(plans_with({"D in mid", "A in low", "B in top", "C in mid"}),
                                          {.odds = {.samples = 400}});
  CHECK(found.inconsistent);
  CHECK_FALSE(found.exact);
  CHECK(std::ranges::count(found.conflict->statements, 1) == 1);
  CHECK(found.conflict->statements.count() == 2);
  CHECK(found.repairs->repairs.at(0).statements == List<Index>{1});
  CHECK(found.odds->error_rate);
  CHECK_THROWS_AS(sort_into_classes(plans_with({"certain: A in low", "certain: B in top"})),
                  InconsistentStatements);
}

TEST_CASE("a rank requirement narrows the classes and the odds", "[additive]") {
  const Labels examples{"B in mid", "E in top"};
  CHECK(possible_classes(plans_with(examples)).possible("A", "mid"));
  const Sorting found =
      sort_into_classes(plans_with({"B in mid", "E in top", "A in the top 1"}), {.odds = {.samples = 800}});
  CHECK(found.exact->necessary("A", "top"));
  CHECK(found.odds->probability("A", "top") == 1);
}

TEST_CASE("a class is necessary only for every value of an uncertain cell", "[additive]") {
  const Table table{plans.criteria(),
                    plans.alternatives().labels(),
                    plans.values(),
                    {{{0, 0}, UncertainValue::uniform(4, 10)}}};
  const Statements said = Statements{}.add(in_class("B", "top"));
  CHECK(possible_classes({plans, Linear{}, three, said}).necessary("A", "top"));
  const Sorting found = sort_into_classes({table, Linear{}, three, said}, {.odds = {.samples = 4000}});
  CHECK(found.exact->possible("A", "mid"));
  CHECK(found.odds->probability("A", "top") < 1);
}

TEST_CASE("an explanation names the examples that bound a row, and the least lifts", "[additive]") {
  const Sorting found = sort_into_classes(plans_with({"A in top", "B in mid", "C in low"}),
                                          {.odds = {.samples = 800}, .explained = {"F", "E"}});
  CHECK(found.explanations[0].not_better->statements == List<Index>{2});
  CHECK_FALSE(found.explanations[0].not_worse);
  const ClassExplanation& why = found.explanations[1];
  REQUIRE(why.target == 2);
  CHECK(std::abs(why.criteria[0].sure.value() - 9) < 1e-6);
  CHECK(std::abs(found.odds->mean.function()({why.criteria[0].likely.value(), 9.0}) -
                 found.odds->mean.thresholds()[1]) < 1e-9);
  CHECK_FALSE(why.criteria[1].sure);
  CHECK((found.odds->next == 3 || found.odds->next == 4));
}

TEST_CASE("UTADIS restores consistent examples, and has the least error on others", "[additive]") {
  const UtadisFit clean = utadis(plans_with({"A in top", "B in mid", "C in low"}));
  CHECK(clean.total_error == 0);
  CHECK(clean.classified.class_of("B") == "mid");
  CHECK(clean.classified.class_of("F") == "low");
  // C leads F by at least 0.1, and must come out 0.01 behind it.
  const UtadisFit noisy = utadis(plans_with({"C in low", "F in mid"}));
  CHECK(std::abs(noisy.total_error - 0.11) < 1e-9);
  CHECK_FALSE(noisy.misfits.statements.empty());
}

TEST_CASE("bad classes and thresholds are refused by name", "[additive]") {
  using Catch::Matchers::Contains;
  CHECK_THROWS_WITH(plans_with({"A in tpo"}), Contains("'tpo'"));
  CHECK_THROWS_WITH(plans_with({"A in top..low"}), Contains("low..top"));
  CHECK_THROWS_WITH((SortingProblem{plans, Linear{}, {"one"}}), Contains("two classes"));
  const ValueFunction<> function{Linear{}.feature_map(plans), Eigen::Vector2d{0.5, 0.5}};
  CHECK_THROWS_WITH((ClassRule{function, three, Eigen::Vector2d{0.6, 0.4}}), Contains("ascend"));
}
