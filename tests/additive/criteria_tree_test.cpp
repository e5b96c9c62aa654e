#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/withdrawal.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/core/requirements.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/models/general.hpp"
#include "rankwise/models/piecewise_linear.hpp"
#include "support/catch.hpp"

namespace rankwise::test::criteria_tree_test {

constexpr Interval marks{0, 10};

/// Its group's criteria are not neighbours.
Table bids(TableOptions options = {.groups = {{"quality", 60}}}) {
  return {{maximize("design", {.range = marks, .group = "quality", .weight = 2}),
           minimize("price", {.ratio = true, .weight = 40}),
           aim_at("acidity", 7, {.range = Interval{4, 9}, .group = "quality", .weight = 1}),
           scored("delay", {{0, 1}, {10, 0.8}, {30, 0}}, {.group = "quality", .weight = 1})},
          {{"Alba", {8, 120, 7, 5}}, {"Brio", {5, 100, 5.5, 20}}, {"Coda", {9, 160, 9, 0}}},
          std::move(options)};
}

Table unweighted(const Table& table) {
  List<Criterion> criteria = table.criteria();
  for (Criterion& criterion : criteria) criterion.scale.weight.reset();
  return {criteria, table.alternatives().labels(), table.values()};
}

Table grouped(const List<Group>& members, List<Group> groups) {
  List<Criterion> criteria;
  for (const auto& [name, weight, group] : members)
    criteria.push_back(maximize(name, {.range = marks, .group = group, .weight = weight}));
  return {criteria, {"A"}, Matrix::Ones(1, criteria.count()), {}, {.groups = std::move(groups)}};
}

TEST_CASE("a tree lists its nodes, and multiplies local weights down", "[additive]") {
  const Table table = grouped({{"a", 1, "inner"}, {"b", 1}, {"c", 3, "inner"}, {"d", 1, "outer"}},
                              {{"inner", 1, "outer"}, {"outer", 4}});
  const CriteriaTree& tree = table.tree();
  CHECK(tree.in_order() == List<Index>{5, 4, 0, 2, 3, 1});
  CHECK(tree.criteria_under(5) == List<Index>{0, 2, 3});
  CHECK(tree.depth(2) == 3);
  CHECK(tree.stated_weights().value().isApprox(Vector{{0.1, 0.2, 0.3, 0.4}}));
  CHECK_FALSE(grouped({{"a", 1, "g"}, {"b", 1, "g"}, {"c"}}, {}).tree().stated_weights());
  CHECK(grouped({{"a", {}, "g"}, {"b", 1}}, {{"g", 3}}).tree().stated_weights().value() ==
        Vector{{0.75, 0.25}});
}

TEST_CASE("a faulty tree is refused by name", "[additive]") {
  CHECK_THROWS_WITH(grouped({{"a", {}, "g"}}, {{"g", {}, "h"}, {"h", {}, "g"}}),
                    mentions("cycle: 'g' in 'h' in 'g'"));
  CHECK_THROWS_WITH(grouped({{"a"}}, {{"g", {}, "g"}}), mentions("cycle: 'g' in 'g'"));
  CHECK_THROWS_WITH(grouped({{"a", {}, "g"}}, {{"g"}, {"h"}}), mentions("group 'h' is empty"));
  CHECK_THROWS_WITH(grouped({{"a"}, {"b", {}, "a"}}, {}), mentions("'a' names both"));
  CHECK_THROWS_WITH(grouped({{"a", {}, "qualty"}}, {{"quality"}}), mentions("did you mean 'quality'"));
  CHECK_THROWS_WITH(grouped({{"a", 1, "g"}, {"b", {}, "g"}}, {}),
                    mentions("in the group 'g'") && mentions("none for 'b'"));
  CHECK_THROWS_WITH(grouped({{"a", 0}, {"b", 0}}, {}), mentions("add up to 0"));
  CHECK_THROWS_WITH(grouped({{"a", -1}, {"b", 2}}, {}), mentions("weight of 'a'"));
  CHECK_THROWS_WITH(bids({.groups = {{"quality", 60}}, .weight_tolerance = 25}), mentions("below 1"));
  CHECK_THROWS_WITH(unweighted(bids()).with_options({.weight_tolerance = 0.1}),
                    mentions("no criterion or group"));
  const Table scaleless{{maximize("a", {.weight = 1}), maximize("b", {.weight = 1})}, {{"A", {1, 2}}}};
  CHECK_THROWS_WITH(AdditiveProblem(scaleless, Linear{}), mentions("give a range to 'a', 'b'"));
}

TEST_CASE("a faulty scoring rule is refused by name", "[additive]") {
  const auto one = [](const Criterion& criterion, double value) {
    return Table{{criterion}, {{"A", {value}}}};
  };
  CHECK_THROWS_WITH(one(minimize("price", {.ratio = true}), 0),
                    mentions("'A', criterion 'price'") && mentions("not positive"));
  CHECK_THROWS_WITH(one(minimize("price", {.range = marks, .ratio = true}), 1), mentions("takes no range"));
  CHECK_THROWS_WITH(one(aim_at("pH", 11, {.range = marks}), 1), mentions("target 11 is outside"));
  CHECK_THROWS_WITH(one(aim_at("pH", 7, {.ratio = true}), 1), mentions("only one of"));
  CHECK_THROWS_WITH(one(scored("x", {{0, 0}, {5, 100}}), 1), mentions("from 0 to 1, not 100"));
  CHECK_THROWS_WITH(one(scored("x", {{5, 0}, {0, 1}}), 1), mentions("ascending"));
  CHECK_THROWS_WITH(one(scored("x", {{0, 0}, {5, 1}}), 6), mentions("add a point"));
  CHECK_THROWS_WITH(one(minimize("x", {.points = {{0, 0}, {5, 1}}}), 1), mentions("contradict"));
  CHECK_THROWS_WITH(bids().require_directions("pareto"), mentions("'acidity'") && mentions("pareto"));
}

TEST_CASE("with everything fixed, the scores are a spreadsheet's", "[additive]") {
  const AdditiveProblem problem{bids(), Linear{}};
  CHECK(problem.is_score_sheet());
  const Analysis found = analyze(problem);
  const Valuation& scores = found.scores.value();
  CHECK(scores.weights == Vector{{0.3, 0.4, 0.15, 0.15}});
  CHECK(scores.value_of("Alba") == near(0.3 * 0.8 + 0.4 * 100 / 120 + 0.15 + 0.15 * 0.9, 3e-16));
  CHECK(scores.value_of("Brio") == near(0.3 * 0.5 + 0.4 + 0.15 * 0.5 + 0.15 * 0.4, 3e-16));
  CHECK(scores.value_of("Coda") == near(0.3 * 0.9 + 0.4 * 100 / 160 + 0.15 / 3 + 0.15, 3e-16));
  CHECK(found.verdict.value().certain);

  const Table level{{minimize("price", {.ratio = true}), maximize("reach", {.ratio = true}),
                     aim_at("pH", 7, {.observed = true})},
                    {{"A", {5, 2, 7}}, {"B", {5, 2, 7}}}};
  CHECK(AdditiveProblem{level, Linear{}}.features().isOnes());
}

TEST_CASE("a rule gives the same scores under every model", "[additive]") {
  const RowMatrix expected = AdditiveProblem{bids(), Linear{}}.features().rightCols(3);
  const auto check = [&](const auto& model) {
    const AdditiveProblem problem{bids(), model};
    CHECK(problem.features().middleCols(problem.feature_map().first_parameter(1), 3) == expected);
    const Analysis found = analyze(problem, {.smaa = {.samples = 256}});
    CHECK(found.scores.value().weights.isApprox(Vector{{0.3, 0.4, 0.15, 0.15}}, 1e-5));
  };
  check(PiecewiseLinear{});
  check(General{});
  check(Choquet{});
}

TEST_CASE("an uncertain cell under a target is best inside its interval", "[additive]") {
  const Table table = unweighted(bids()).with_cells({{{0, 2}, UncertainValue::uniform(5.5, 8)}});
  const View view{CompatibleSet{AdditiveProblem{table, Linear{}}}};
  CHECK(view.least()(0, 2) == near(0.5));
  CHECK(view.greatest()(0, 2) == near(1));
  CHECK(view.expected()(0, 2) == near(0.6 * 0.75 + 0.4 * 5 / 6, 1e-6));

  const AdditiveProblem interacting{table, Choquet{}};
  // The mean of the lesser of 0.8 and the score: it is 0.8 within 0.6 of the target.
  const double lesser = (1.2 * 0.8 + 0.9 * 0.65 + 0.4 * (0.8 + 2.0 / 3) / 2) / 2.5;
  CHECK(interacting.features()(0, interacting.feature_map().interaction(0, 2)) == near(lesser, 1e-6));
}

TEST_CASE("a winner by a ratio score can hang on the cheapest bid", "[additive]") {
  const Table table{
      {minimize("price", {.ratio = true, .weight = 1}), maximize("mark", {.range = marks, .weight = 1})},
      {{"Ann", {200, 9}}, {"Bob", {100, 6}}, {"Dump", {50, 0}}}};
  const Conclusion verdict = analyze(AdditiveProblem{table, Linear{}}).verdict.value();
  CHECK(verdict.leader == "Ann");
  CHECK(verdict.hangs_on == Labels{"Dump"});
  CHECK_FALSE(verdict.certain);
}

TEST_CASE("a tolerance allows just the weights that its factors reach", "[additive]") {
  const AdditiveProblem problem{bids({.groups = {{"quality", 60}}, .weight_tolerance = 0.25}), Linear{}};
  CHECK_FALSE(problem.is_score_sheet());
  const Polytope allowed = problem.polytope(0);
  const auto weights = [](const List<double>& f) {
    const double quality = 60 * f[0] / (60 * f[0] + 40 * f[1]);
    const double part = quality / (2 * f[2] + f[3] + f[4]);
    return Vector{{2 * f[2] * part, 1 - quality, f[3] * part, f[4] * part}};
  };
  for (int corner = 0; corner < 32; ++corner) {
    List<double> factors;
    for (int k = 0; k < 5; ++k) factors.push_back(((corner >> k) & 1) != 0 ? 1.25 : 0.75);
    CHECK(allowed.contains(weights(factors)));
  }
  CHECK_FALSE(allowed.contains(weights({1.26, 0.75, 1, 1, 1})));
  CHECK_FALSE(allowed.contains(weights({1, 1, 1, 0.74, 1.25})));
}

TEST_CASE("statements weigh a group, and compare on one", "[additive]") {
  const Table table = unweighted(bids());
  const auto problem = [&](const Labels& texts) {
    return AdditiveProblem{table, Linear{}, parse_statements(texts, table)};
  };
  const Polytope heavier = problem({"w(quality) >= 3 w(price)", "w(design) / w(quality) <= 0.5"}).polytope(0);
  CHECK(heavier.contains(Vector{{0.3, 0.25, 0.25, 0.2}}));
  CHECK_FALSE(heavier.contains(Vector{{0.3, 0.3, 0.2, 0.2}}));
  CHECK_FALSE(heavier.contains(Vector{{0.6, 0.2, 0.1, 0.1}}));
  CHECK(problem({"w(quality) = 66.7%", "w(price) = 33.4%"}).stated_weight_sum().value() == near(1.001));
  CHECK_THROWS_WITH(problem({"w(quality) = 0.5", "w(price) = 0.3"}), mentions("add up to 0.8"));

  const CompatibleSet set{problem({"Coda > Alba on quality"})};
  CHECK(robust_relations(View{set, {"quality"}}).necessary("Coda", "Brio"));
  CHECK_FALSE(robust_relations(set).necessary("Coda", "Alba"));
  CHECK(AdditiveProblem{table, Linear{}, Statements{}.prefer_on("quality", "Coda", "Alba")}
            .polytope(0)
            .contains(set.hull().interior));
  CHECK_THROWS_WITH(problem({"Coda > Alba on qualty"}), mentions("did you mean 'quality'"));
  CHECK_THROWS_WITH(problem({"quality > price"}), mentions("is a group"));
}

Table with_gaps(Missing missing) {
  return {{maximize("a", {.range = marks}), minimize("b"), ordinal("c", {"low", "fair", "high"}),
           aim_at("d", 3, {.range = marks})},
          {{"A", {missing_value, 4, 0, 1}},
           {"B", {2, missing_value, missing_value, missing_value}},
           {"C", {4, 9, 1, 2}},
           {"D", {9, 5, 1, 3}}},
          {.missing = missing}};
}

TEST_CASE("gaps are listed, excluded, or take the worst value", "[additive]") {
  CHECK_THROWS_WITH(with_gaps(Missing::worst).with_options({}), mentions("4 gaps") &&
                                                                    mentions("'A': a\n  'B': b, c, d") &&
                                                                    mentions("missing = \"worst\""));
  const Table worst = with_gaps(Missing::worst);
  CHECK(worst.values().topRows(2) == Matrix{{0, 4, 0, 1}, {2, 9, 0, 10}});
  CHECK(worst.without({2}).values()(1, 1) == 5);

  const Table complete = with_gaps(Missing::exclude);
  CHECK(complete.alternatives().labels() == Labels{"C", "D"});
  CHECK(complete.range(1) == Interval{5, 9});
  CHECK(complete.excluded()[1] == Exclusion{"B", "it has no value for b, c, d"});
  CHECK_THROWS_WITH(Table({maximize("a")}, {{"A", {missing_value}}}, {.missing = Missing::unknown}),
                    mentions("'a' has no value in any row"));
}

TEST_CASE("an unknown gap spans its range, and is drawn from its column", "[additive]") {
  const Table table = with_gaps(Missing::unknown);
  CHECK(table.uncertain(0, 0)->support() == marks);
  CHECK(table.values()(0, 0) == 5);
  CHECK(table.without({2}).uncertain(1, 1)->support() == Interval{4, 5});

  const Table column{{maximize("a", {.range = marks})},
                     {{"A", {missing_value}}, {"B", {2}}, {"C", {2}}, {"D", {2}}, {"E", {3}}, {"F", {9}}},
                     {.missing = Missing::unknown}};
  const Analysis found = analyze(AdditiveProblem{column, Linear{}});
  // It beats E in one draw of five, and ties in another.
  const Matrix& wins = found.smaa.value().pairwise_winning.probabilities;
  CHECK(wins(4, 0) - wins(0, 4) == near(0.6 - 0.2, 0.03));
  CHECK_FALSE(found.verdict.value().certain);
}

TEST_CASE("an ordinal column of numbers keeps its gaps and its source in a changed copy", "[additive]") {
  const Table table{{minimize("grade", {.ordinal = true})},
                    {{"A", {1}}, {"B", {missing_value}}, {"C", {5}}, {"D", {2}}},
                    {.missing = Missing::unknown}};
  CHECK(table.uncertain(1, 0)->support() == Interval{0, 2});
  const Table copy = table.with_criteria(table.criteria());
  CHECK(copy.range_source(0) == RangeSource::absent);
  CHECK(copy.values() == table.values());
  CHECK(copy.without({2}).criteria()[0].scale.levels == Labels{"2", "1"});
  CHECK(table.with_cell(1, 0, 2).values()(1, 0) == table.values()(0, 0));
}

TEST_CASE("a level can be a lottery, but not a distribution", "[additive]") {
  const Table table{{ordinal("look", {"poor", "fair", "good"})}, {{"A", {0}}, {"B", {1}}}};
  const Table mixed = table.with_cells({{{0, 0}, UncertainValue::lottery({{0.75, 0}, {0.25, 2}})}});
  CHECK(AdditiveProblem{mixed, Linear{}}.features() == RowMatrix{{0.25, 0.25}, {1, 0}});
  CHECK_THROWS_WITH(table.with_cells({{{0, 0}, UncertainValue::uniform(0, 2)}}),
                    mentions("cannot be uncertain"));
}

TEST_CASE("relations with gaps are those of every filling with the gaps' ends", "[additive]") {
  constexpr Index rows = 5;
  constexpr Index columns = 4;
  constexpr int gaps = 3;
  RandomStream random{17};
  Index necessary_pairs = 0;
  const auto check = [&](const auto& model) {
    List<Criterion> criteria;
    for (Index j = 0; j < columns; ++j) {
      criteria.push_back({"c" + std::to_string(j),
                          j == 1 ? Direction::minimize : Direction::maximize,
                          {.range = Interval{0, 4}, .group = j % 2 == 0 ? "even" : ""}});
    }
    Matrix values(rows, columns);
    for (double& value : values.reshaped()) value = static_cast<double>(random.below(5));
    List<Index> cells = detail::indices((rows - 2) * columns);
    random.shuffle(cells);
    const auto cell = [&](int k) -> double& { return values(2 + cells[k] / columns, cells[k] % columns); };
    for (int k = 0; k < gaps; ++k) cell(k) = missing_value;
    const auto relations = [&](const Labels& on) {
      const Table table{criteria, {"A", "B", "C", "D", "E"}, values, {}, {.missing = Missing::unknown}};
      const Statements said = parse_statements({"w(even) >= w(c1)", "w(c1) >= w(c3)", "w(c3) >= 0.1"}, table);
      return robust_relations(View{CompatibleSet{AdditiveProblem{table, model, said}}, on});
    };
    const Labels on = random.below(3) == 0 ? Labels{"even"} : Labels{};
    const RobustRelations found = relations(on);
    List<RobustRelations> filled;
    for (int ends = 0; ends < 1 << gaps; ++ends) {
      for (int k = 0; k < gaps; ++k) cell(k) = 4 * ((ends >> k) & 1);
      filled.push_back(relations(on));
    }
    for (Index a = 0; a < rows; ++a) {
      for (Index b = 0; b < rows; ++b) {
        CHECK(found.necessary(a, b) ==
              std::ranges::all_of(filled, [&](auto& r) { return r.necessary(a, b); }));
        CHECK(found.possible(a, b) == std::ranges::any_of(filled, [&](auto& r) { return r.possible(a, b); }));
        necessary_pairs += a != b && found.necessary(a, b) ? 1 : 0;
      }
    }
  };
  for (int trial = 0; trial < 12; ++trial) {
    check(Linear{});
    check(PiecewiseLinear{});
    check(General{});
    check(Choquet{});
  }
  CHECK(necessary_pairs > 50);
}

TEST_CASE("a knock-out takes a row out before any scale is taken, and says why", "[additive]") {
  const List<Fact> facts{{"certified", {"yes", "No", "YES"}}, {"years", {"3", "12", "4.5"}}};
  const Table left = requiring(bids(), {"delay <= 10", "certified = yes", "years >= 3"}, facts);
  CHECK(left.excluded() == List<Exclusion>{{"Brio",
                                            "delay is 20, which fails 'delay <= 10'; certified is No, "
                                            "which fails 'certified = yes'"}});
  CHECK(AdditiveProblem{left, Linear{}}.features()(0, 1) == 1);
  CHECK(left.without({0}).excluded() == left.excluded());
  CHECK_THROWS_WITH(parse_statement("Alba > Brio", left), mentions("'Brio' is excluded"));
  CHECK(requiring(bids(), {"certified != no", "years > 3"}, facts).alternatives().labels() == Labels{"Coda"});

  CHECK_THROWS_WITH(requiring(bids(), {"delay < 10", "design < 6"}),
                    mentions("leave nobody") && mentions("2 fail 'design < 6'"));
  CHECK_THROWS_WITH(requiring(bids(), {"dealy < 10"}), mentions("did you mean 'delay'"));
  CHECK_THROWS_WITH(requiring(bids(), {"certified > no"}, facts), mentions("'no' is not a number"));
  const Table holed = with_gaps(Missing::unknown);
  CHECK_THROWS_WITH(requiring(holed, {"c >= fair"}), mentions("cannot be decided for 'B'"));
  CHECK(requiring(holed, {"c >= fair", "a > 3"}).excluded()[0].reason == "c is low, which fails 'c >= fair'");
  const Table vague = bids().with_cells({{{0, 3}, UncertainValue::uniform(5, 15)}});
  CHECK_THROWS_WITH(requiring(vague, {"delay <= 10"}), mentions("cannot be decided for 'Alba'"));
  CHECK(requiring(vague, {"delay <= 15"}).rows() == 2);
}

}  // namespace rankwise::test::criteria_tree_test
