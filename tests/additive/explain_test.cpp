#include "rankwise/additive/explain.hpp"

#include "oracles/random_problems.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::explain_test {

Explanation quickly(const AdditiveProblem& problem, std::string_view a, std::string_view b) {
  return explain(CompatibleSet{problem}, a, b, {.smaa = {.samples = 64}});
}

TEST_CASE("an improvement may lie beyond an observed range, which then moves", "[additive]") {
  const auto bids = [](const ScaleOptions& price) {
    const Table table{
        {minimize("price", price), maximize("quality", {.range = Interval{0, 10}})},
        {{"Ember", {1100, 5}}, {"Cedar", {1300, 9}}, {"Delta", {1000, 2}}, {"Fjord", {1600, 8}}}};
    return AdditiveProblem{table, Linear{}, parse_statements({"w(price) = 40%"}, table)};
  };
  // 0.4 (1300 − x) / (1600 − x) >= 0.6 × 0.4
  const CriterionGap moved = quickly(bids({.observed = true}), "Ember", "Cedar").gap_on("price");
  CHECK(moved.enough.value() == near(850, 1e-6));
  CHECK(moved.moves_range);
  const CriterionGap fixed = quickly(bids({.range = Interval{1000, 1600}}), "Ember", "Cedar").gap_on("price");
  CHECK_FALSE(fixed.enough);
  CHECK(fixed.best_tried == 1000);
}

TEST_CASE("an improvement settles the pair once it is in the table", "[additive]") {
  Index tried = 0;
  Index moved = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table drawn = oracle::random_table(random, 4, 2);
    const List<Criterion> criteria{maximize("c1"), minimize("c2")};
    const Table table{criteria, drawn.alternatives().labels(), drawn.values()};
    const Statements said = Statements{}.weight_between("c1", 0.35, 0.6);
    const AdditiveProblem problem = List<AdditiveProblem>{{table, Linear{}, said},
                                                          {table, PiecewiseLinear{2}, said},
                                                          {table, General{}, said},
                                                          {table, Choquet{}, said}}[seed % 4];
    const Explanation why = quickly(problem, "a1", "a2");
    for (Index j = 0; j < 2; ++j) {
      if (!why.gaps[j].enough) continue;
      const auto is_settled_at = [&](double value) {
        Matrix cells = table.values();
        cells(0, j) = value;
        const CompatibleSet set{problem.with(Table{criteria, table.alternatives().labels(), cells})};
        return robust_relations(set).necessary(0, 1);
      };
      const double enough = *why.gaps[j].enough;
      CHECK(is_settled_at(enough));
      CHECK_FALSE(is_settled_at(std::lerp(enough, table.values()(0, j), 1e-3)));
      ++tried;
      moved += why.gaps[j].moves_range ? 1 : 0;
    }
  }
  CHECK(tried > 40);
  CHECK(moved > 10);
}

Table measured(const UncertainValue& cell) {
  const ScaleOptions scale{.range = Interval{0, 10}};
  return {{maximize("x", scale), maximize("y", scale)},
          {"A", "B", "C"},
          Matrix{{0, 5}, {5, 5}, {8, 5}},
          {{{0, 0}, cell}}};
}

TEST_CASE("an explanation is necessary only for every value of the cells", "[additive]") {
  const Statements said = Statements{}.weight_between("x", 0.2, 0.5);
  const Explanation overlap = quickly({measured(UncertainValue::uniform(4, 9)), Linear{}, said}, "A", "B");
  CHECK_FALSE(overlap.necessary);
  CHECK(overlap.necessary_on_average == true);
  CHECK(overlap.reverse_on_average == false);
  CHECK(overlap.gap_on("y").enough.value() == near(6, 1e-6));
  CHECK(quickly({measured(UncertainValue::uniform(5, 9)), Linear{}, said}, "A", "B").necessary);

  const Explanation risk =
      quickly({measured(UncertainValue::lottery({{0.5, 4}, {0.5, 9}})), Linear{}, said}, "A", "B");
  CHECK(risk.necessary);
  CHECK_FALSE(risk.necessary_on_average.has_value());

  const AdditiveProblem endless{measured(UncertainValue::normal(9, 0.1)), Linear{}, said};
  CHECK_FALSE(quickly(endless, "A", "B").necessary);
  CHECK_FALSE(quickly(endless, "A", "B").gap_on("y").enough);
  const Explanation weightless = quickly(endless.with(Statements{}.weight_between("x", 0, 0)), "A", "B");
  CHECK(weightless.necessary);
  CHECK(weightless.reason.statements == List<Index>{0});
}

TEST_CASE("an explanation's gaps and odds are those of the default prior", "[additive]") {
  const CompatibleSet set{{oracle::unit_table(Matrix{{1, 0}, {0, 1}}), PiecewiseLinear{3},
                           Statements{}.more_important("c1", "c2")}};
  const Explanation why = explain(set, "a1", "a2", {.smaa = {.samples = 40'000}});
  CHECK(why.odds.prior == default_prior(set.problem()));
  CHECK(why.gaps[0].mean.value() == near(0.75, 0.01));
  CHECK(explain(set, "a1", "a2", {.smaa = {.control = {.time_limit = 0}}}).stopped == Stopped::time_limit);
  CHECK_THROWS_WITH(explain(set, "a1", "a2", {.smaa = {.among = {"a1"}}}), mentions("among"));
}

TEST_CASE("a check covers every value of the cells, and gives each cell one value at a time", "[additive]") {
  const Table table = measured(UncertainValue::uniform(4, 9));
  const CompatibleSet set{{table, Linear{}, Statements{}.weight_between("x", 0.2, 0.5)}};
  const auto answer = [&](const char* text) {
    const StatementCheck found = check(set, parse_statement(text, table));
    return found.necessary.value() ? "always" : found.possible.value() ? "sometimes" : "never";
  };
  for (const auto& [text, expected] :
       List<std::pair<const char*, std::string>>{{"A > B", "sometimes"},
                                                 {"B > A", "sometimes"},
                                                 {"C > B", "always"},
                                                 {"B > A > C", "never"},
                                                 {"A - B >= A - C", "always"},
                                                 {"A - B >= B - A on y", "always"},
                                                 {"A - B >= B - A on x", "sometimes"},
                                                 {"rank(A) = 1", "sometimes"},
                                                 {"rank(A) = 2", "sometimes"},
                                                 {"rank(C) <= 2", "always"},
                                                 {"rank(B) = 1", "never"}}) {
    CAPTURE(text);
    CHECK(answer(text) == expected);
  }
}

}  // namespace rankwise::test::explain_test
