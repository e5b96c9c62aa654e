#include "rankwise/additive/problem.hpp"

#include "oracles/random_problems.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/view.hpp"
#include "rankwise/core/exact_weights.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace rankwise::test::problem_test {

Table sheet(const ScaleOptions& scale) {
  return {{maximize("a", scale), maximize("b", scale), maximize("c", scale)},
          {{"Oak", {4, 5, 4}}, {"Pine", {5, 2, 3}}, {"Elm", {4, 4, 5}}}};
}

AdditiveProblem stated(const Labels& texts, const ScaleOptions& scale = {.range = Interval{1, 5}}) {
  return {sheet(scale), Linear{}, parse_statements(texts, sheet(scale))};
}

TEST_CASE("an equality on weights needs a scale on every criterion", "[additive]") {
  for (const char* text : {"w(a) = 0.55", "w(a) = w(b)", "w(a) = 2 w(b)", "0.4 <= w(a) <= 0.4"}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(stated({"Oak > Pine", text}, {}),
                      mentions("statement 2") && mentions("'a', 'b', 'c'") && mentions("observed"));
    CHECK_NOTHROW(stated({text}, {.observed = true}));
  }
  CHECK_NOTHROW(stated({"w(a) > w(b)", "0.1 <= w(c) <= 0.4", "Oak ~ Elm"}, {}));

  const Table mixed{{maximize("a", {.observed = true}), maximize("b"), ordinal("c", {"poor", "good"}),
                     maximize("d", {.ordinal = true}), maximize("e", {.ordinal = true, .observed = true})},
                    {{"A", {1, 2, 0, 5, 5}}, {"B", {2, 1, 1, 7, 7}}}};
  CHECK(find_missing_scales(mixed, parse_statements({"w(a) = 10%"}, mixed)).value().criteria ==
        List<Index>{1, 3});
  CHECK_THROWS_WITH(sheet({.range = Interval{1, 5}, .observed = true}), mentions("observed range takes no"));
}

TEST_CASE("a scoring sheet with its scales ranks as the sheet does", "[additive]") {
  const Representative found = representative(stated({"w(a) = 0.55", "w(b) = 0.3", "w(c) = 0.15"}));
  CHECK(found.ranking.ranks == List<int>{1, 3, 2});
  CHECK(1 + 4 * found.value_of("Oak") == near(4.3));
}

TEST_CASE("exact weights are rescaled only as far as their typed digits allow", "[additive]") {
  for (const Labels& thirds :
       List<Labels>{{"w(a) = 33.3%", "w(b) = 33.3 %", "0,333 = w(c)"}, {"w(a) = w(b) = w(c) = 3.33e-1"}}) {
    const AdditiveProblem problem = stated(thirds);
    CHECK(problem.stated_weight_sum().value() == near(0.999));
    CHECK(distance(CompatibleSet{problem}.hull().interior, Vector::Constant(3, 1.0 / 3)) < 1e-12);
  }
  Statements in_code;
  for (const char* name : {"a", "b", "c"}) in_code.weights({{1, name}}, Sense::equal, 0.33);
  CHECK(stated({}).with(in_code).stated_weight_sum().value() == near(0.99));
  CHECK_FALSE(stated({"w(a) = 1/3", "w(b) = 1/3", "w(c) = 1/3"}).stated_weight_sum());

  CHECK_THROWS_WITH(stated({"w(a) = 2", "w(b) = 3", "w(c) = 5"}), mentions("add up to 10,"));
  CHECK_THROWS_WITH(stated({"w(a) = 0.330", "w(b) = 0.330", "w(c) = 0.330"}), mentions("add up to 0.99,"));
  CHECK_THROWS_WITH(stated({"w(a) = 50%", "w(b) = 30%", "w(c) = 30%"}), mentions("add up to 1.1,"));
  CHECK_THROWS_WITH(stated({"w(a) = 1", "w(b) = 1", "w(c) = 0"}), mentions("add up to 2,"));
  // Two numbers for one weight are a conflict, whatever the sum.
  CHECK(find_conflict(stated({"w(a) = 0.2", "w(b) = 0.2", "w(c) = 0.2", "w(a) = 0.6"})));
}

TEST_CASE("a problem is rebuilt without the rows that set its scales", "[additive]") {
  const Table bids{{minimize("price"), maximize("quality", {.range = Interval{0, 100}}),
                    minimize("risk", {.ordinal = true})},
                   {"Ann", "Bob", "Cid", "Dee", "Eve"},
                   Matrix{{100, 80, 2}, {130, 82, 2}, {200, 50, 5}, {150, 0, 9}, {140, 99, 5}},
                   {{{4, 0}, UncertainValue::uniform(135, 145)}}};
  const AdditiveProblem problem{bids, PiecewiseLinear{3}, Statements{}.prefer("Ann", "Bob")};
  CHECK(problem.rows_that_set_scales() == List<Index>{2, 3});

  const AdditiveProblem rest = problem.with(bids.without({2, 3}));
  CHECK(rest.table().alternatives().labels() == Labels{"Ann", "Bob", "Eve"});
  CHECK(rest.table().range(0) == Interval{100, 145});
  CHECK(rest.table().uncertain(2, 0) != nullptr);
  CHECK(rest.table().criteria()[2].scale.levels == Labels{"5", "2"});
  CHECK(rest.table().range_source(2) == RangeSource::absent);
  CHECK(rest.parameters() == 7);
  CHECK(rest.rows().count() == 1);
  CHECK_THROWS_WITH(problem.with(bids.without({0})), mentions("statement 1") && mentions("Ann"));
  CHECK_THROWS_WITH(bids.without({5}), mentions("no row 5"));
}

TEST_CASE("rows that miss by a rounding error are eased when the problem is built", "[additive]") {
  const AdditiveProblem problem =
      stated({"w(a) >= 0.3333333337", "w(b) >= 0.3333333337", "w(c) >= 0.3333333337"});
  REQUIRE(problem.widest_margin());
  CHECK(problem.rows()[0].value + problem.rows()[1].value + problem.rows()[2].value <= 1 + 1e-12);
  CHECK_FALSE(stated({"w(a) >= 0.334", "w(b) >= 0.334", "w(c) >= 0.334"}).widest_margin());
}

TEST_CASE("sets have one identity only if they were built alike", "[additive]") {
  const auto identity = [](const Labels& texts, const ScaleOptions& scale = {}) {
    return CompatibleSet{stated(texts, scale)}.identity();
  };
  CHECK(identity({"Pine > Elm"}) == identity({"Elm < Pine"}));
  for (const Labels& other :
       List<Labels>{{}, {"Pine >= Elm"}, {"Elm > Pine"}, {"Pine > Elm", "rank(Pine) <= 1"}})
    CHECK(identity({"Pine > Elm"}) != identity(other));
  CHECK(identity({}) != identity({}, {.range = Interval{0, 5}}));
  CHECK(identity({}) != CompatibleSet{{sheet({}), General{}}}.identity());
}

TEST_CASE("a view's bounds hold every draw of the cells, and are reached", "[additive]") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const UncertainCells cells{{{0, 0}, UncertainValue::uniform(2, random.uniform(3, 12))},
                               {{0, 1}, UncertainValue::draws({random.uniform(0, 4), 5, 7})},
                               {{0, 2}, UncertainValue::lottery({{0.3, 1}, {0.7, 9}})}};
    const Table table{{minimize("x", {.range = Interval{0, 10}}), maximize("y"), maximize("z")},
                      {"A", "B"},
                      Matrix{{0, 0, 0}, {4, 6, 3}},
                      cells};
    const AdditiveProblem problem = List<AdditiveProblem>{
        {table, Linear{}}, {table, PiecewiseLinear{3}}, {table, General{}}, {table, Choquet{}}}[seed % 4];
    const View view{CompatibleSet{problem}};
    CHECK((view.is_uncertain(0) && !view.is_uncertain(1) && view.can_be_certain(0, 1) &&
           view.can_be_certain(1, 0)));
    const auto features_at = [&](double x, double y) -> Vector {
      return problem.feature_map().expected(
          vector_of({x, y, 0}), [&](Index j) { return j == 2 ? table.uncertain(0, 2) : nullptr; });
    };
    const Interval x = table.uncertain(0, 0)->support();
    const Interval y = table.uncertain(0, 1)->support();
    CHECK(distance(features_at(x.high, y.low), view.least().row(0).transpose()) < 1e-12);
    CHECK(distance(features_at(x.low, y.high), view.greatest().row(0).transpose()) < 1e-12);
    const Vector drawn = features_at(random.uniform(x.low, x.high), random.uniform(y.low, y.high));
    CHECK(problem.least_in_model(drawn - view.least().row(0).transpose()) > -1e-12);
    CHECK(problem.least_in_model(view.greatest().row(0).transpose() - drawn) > -1e-12);
  }
}

TEST_CASE("an endless tail leaves a value unbounded, unless it has no worth", "[additive]") {
  const ScaleOptions scale{.range = Interval{0, 10}};
  const Table table{{maximize("x", scale), minimize("y", scale)},
                    {"Normal", "Lognormal"},
                    Matrix::Constant(2, 2, 5),
                    {{{0, 0}, UncertainValue::normal(5, 0.01)}, {{1, 1}, UncertainValue::lognormal(1, 0.1)}}};
  for (const AdditiveProblem& problem : List<AdditiveProblem>{
           {table, Linear{}}, {table, PiecewiseLinear{3}}, {table, General{}}, {table, Choquet{}}}) {
    CAPTURE(problem.model_name());
    const View open{CompatibleSet{problem}};
    CHECK((!open.has_floor(0) && !open.has_ceiling(0) && !open.has_floor(1) && open.has_ceiling(1)));
    const View weightless{CompatibleSet{problem.with(Statements{}.weight_between("x", 0, 0))}};
    CHECK((weightless.has_floor(0) && weightless.has_ceiling(0) && !weightless.has_floor(1)));
    CHECK_FALSE(View::on_average(open.set()).is_uncertain());
  }
  const View on_y{CompatibleSet{{table, Linear{}}}, {"y"}};
  CHECK((on_y.has_floor(0) && !on_y.is_uncertain(0) && on_y.expected()(0, 0) == 0));
  const View alone{CompatibleSet{{table, Choquet{}}}, {"y"}};
  CHECK((alone.has_floor(0) && alone.expected().row(0) == RowMatrix{{0, 0.5, 0}}));
  CHECK_THROWS_WITH(View(on_y.set(), Names{"person", {"P"}}, RowMatrix::Zero(1, 3)), mentions("1 by 3"));
}

TEST_CASE("statements built on a temporary outlive it", "[core]") {
  static_assert(std::same_as<decltype(Statements{}.prefer("A", "B").certainly()), Statements>);
  const auto& said = Statements{}.prefer("A", "B").more_important("x", "y");
  CHECK(said[1].text == "w(x) > w(y)");
}

}  // namespace rankwise::test::problem_test
