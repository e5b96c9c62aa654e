#include <algorithm>

#include "oracles/plain_relations.hpp"
#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/withdrawal.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"
#include "support/small_problems.hpp"

namespace rankwise::test::verdict_test {

const AnalysisOptions relations_alone{Parts::only({"robust"})};

Labels sorted(Labels names) {
  std::ranges::sort(names);
  return names;
}

Table bids(const ScaleOptions& price, const ScaleOptions& quality) {
  return {{minimize("price", price), maximize("quality", quality)},
          {{"Ann", {100, 80}}, {"Bob", {130, 82}}, {"Cid", {200, 50}}}};
}

Table observed_bids() { return bids({.observed = true}, {.observed = true}); }

Statements price_counts_40_percent() { return Statements{}.weights({{1, "price"}}, Sense::equal, 0.4); }

TEST_CASE("a winner that a dominated bid's withdrawal would overturn is not certain", "[additive]") {
  const AdditiveProblem problem{observed_bids(), Linear{}, price_counts_40_percent()};
  const Analysis found = analyze(problem);
  CHECK(found.verdict->leader == "Ann");
  CHECK(found.verdict->unbeaten);
  CHECK_FALSE(found.verdict->certain);
  CHECK(found.verdict->hangs_on == Labels{"Cid"});
  CHECK(found.scales[0].range == Interval{100, 200});
  CHECK_FALSE(found.scales[0].declared);

  const Conclusion without = *analyze(withdraw(problem, 2)).verdict;
  CHECK(without.leader == "Bob");
  CHECK(without.certain);
}

TEST_CASE("on declared ranges the same winner is certain", "[additive]") {
  const Table table = bids({.range = Interval{100, 200}}, {.range = Interval{50, 82}});
  const Analysis found = analyze({table, Linear{}, price_counts_40_percent()});
  CHECK(found.verdict->certain);
  CHECK(found.verdict->contenders == Labels{"Ann"});
  CHECK(found.verdict->hangs_on.empty());
  CHECK(found.scales[1].criterion == "quality");
  CHECK(found.scales[1].declared);
  CHECK(found.model == "linear");
}

TEST_CASE("a row that a statement names is not withdrawn", "[additive]") {
  const AdditiveProblem problem{observed_bids(), Linear{}, price_counts_40_percent().prefer("Bob", "Cid")};
  CHECK(analyze(problem).verdict->certain);
  CHECK_THROWS_WITH(withdraw(problem, 2), mentions("Cid"));
}

TEST_CASE("a withdrawal test that was stopped certifies nothing", "[additive]") {
  const CompatibleSet set{{observed_bids(), Linear{}, price_counts_40_percent()}};
  AnalysisOptions options;
  options.control.progress = [](const Progress& at) { return at.stage != "withdrawals"; };
  const Conclusion verdict = *analyze(set, options).verdict;
  CHECK(verdict.unbeaten);
  CHECK_FALSE(verdict.certain);
  CHECK(verdict.stopped == Stopped::callback);
}

TEST_CASE("the withdrawal test covers several places, and tries the leaders too", "[additive]") {
  const CompatibleSet set{{observed_bids(), Linear{}, price_counts_40_percent()}};
  CHECK(test_withdrawals(set, Labels{"Ann", "Bob"}).hangs_on == List<Index>{2});
  CHECK_THROWS_WITH(test_withdrawals(set, List<Index>{3}), mentions("no row 3"));

  // Top sets the best quality. Without it, Bob's lead in quality outweighs Ann's in price.
  const Table table{{minimize("price", {.range = Interval{0, 200}}), maximize("quality", {.observed = true})},
                    {{"Top", {0, 1000}}, {"Ann", {100, 80}}, {"Bob", {130, 82}}}};
  const CompatibleSet topped{{table, Linear{}, price_counts_40_percent()}};
  CHECK(test_withdrawals(topped, Labels{"Top"}).hangs_on.empty());
  CHECK(test_withdrawals(topped, Labels{"Top", "Ann"}).hangs_on == List<Index>{0});
}

TEST_CASE("withdrawing a row eases the requirements to be low in the ranking", "[additive]") {
  const Table table{{maximize("x"), maximize("y")}, {{"A", {3, 2}}, {"B", {2, 3}}, {"C", {1, 1}}}};
  const AdditiveProblem problem{table, Linear{}, Statements{}.rank_between("C", 3, 3)};
  CHECK(withdraw(problem, 1).rank_rows().at(0).best == 2);
}

template <class Model>
Index check_withdrawals_against_every_row(const Model& model) {
  Index hanging = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table drawn = oracle::random_table(random, 4, 2, seed % 2 == 0 ? 20 : 0);
    const Table table{{maximize("c1", {.observed = true}), maximize("c2", {.observed = true})},
                      drawn.alternatives().labels(),
                      drawn.values()};
    const double low = random.uniform(0.2, 0.7);
    const Statements said = Statements{}.weight_between("c1", low, low + 0.05);
    const Conclusion verdict = *analyze({table, model, said}, relations_alone).verdict;
    if (!verdict.unbeaten) continue;
    Labels expected;
    for (Index row = 0; row < table.rows(); ++row) {
      if (table.alternatives()[row] == verdict.leader) continue;
      const AdditiveProblem rest{table.without({row}), model, said};
      const Index leader = rest.table().alternatives().index_of(verdict.leader);
      const auto stays_behind = [&](Index b) { return oracle::plainly_necessary(rest, leader, b); };
      if (!std::ranges::all_of(detail::indices(rest.alternatives()), stays_behind))
        expected.push_back(table.alternatives()[row]);
    }
    CHECK(verdict.hangs_on == expected);
    CHECK(verdict.certain == expected.empty());
    hanging += expected.empty() ? 0 : 1;
  }
  return hanging;
}

TEST_CASE("a verdict hangs on just the rows that trying every row finds", "[additive]") {
  CHECK(check_withdrawals_against_every_row(Linear{}) > 10);
  CHECK(check_withdrawals_against_every_row(PiecewiseLinear{2}) > 0);
  CHECK(check_withdrawals_against_every_row(Choquet{}) > 0);
  CHECK(check_withdrawals_against_every_row(General{}) == 0);
}

TEST_CASE("a dominated car that can only tie for first is no contender", "[additive]") {
  const Table cars{{minimize("price", {.range = Interval{20000, 45000}, .segments = 3}),
                    maximize("reach", {.breakpoints = {300, 400, 550}}), maximize("boot"),
                    maximize("comfort", {.levels = {"poor", "fair", "good"}})},
                   {{"Alba", {31000, 420, 380, 1}},
                    {"Brio", {27000, 310, 350, 1}},
                    {"Coda", {39000, 540, 470, 2}},
                    {"Duna", {29500, 360, 440, 0}},
                    {"Elba", {44000, 520, 410, 2}},
                    {"Faro", {24000, 305, 290, 0}},
                    {"Gala", {35500, 450, 520, 1}}}};
  Statements said;
  said.prefer("Alba", "Brio").weakly_prefer("Coda", "Duna").weight_ratio("price", 2, "boot");
  said.weight_between("reach", 0.1, 0.4);
  const Analysis found = analyze({cars, PiecewiseLinear{}, said}, {Parts{}.with({"ranges"})});
  CHECK(found.extreme_ranks->best_of("Elba") == 1);
  CHECK(found.ranges->potentially_optimal[found.ranges->index_of("Elba")] == true);
  CHECK(std::ranges::count(found.verdict->contenders, "Elba") == 0);
  CHECK(found.verdict->contenders.at(0) == "Coda");
  CHECK(found.verdict->leader == "Coda");
  CHECK_FALSE(found.verdict->unbeaten);
}

TEST_CASE("contenders are those with a best rank of 1 that nothing outdoes", "[additive]") {
  for_each_consistent_problem(
      300,
      [](const CompatibleSet& set) {
        const Analysis found = analyze(set, {Parts::only({"extreme_ranks"})});
        const Names& names = found.table.alternatives();
        Labels expected;
        for (Index a = 0; a < names.count(); ++a) {
          const auto outdoes = [&](Index b) { return found.robust->necessary.strictly(b, a); };
          if (found.extreme_ranks->best[a] == 1 &&
              std::ranges::none_of(detail::indices(names.count()), outdoes))
            expected.push_back(names[a]);
        }
        CHECK(sorted(found.verdict->contenders) == expected);
        CHECK(std::ranges::count(expected, found.verdict->leader) == 1);
        CHECK(found.verdict->certain == (found.extreme_ranks->worst_of(found.verdict->leader) == 1));
      },
      true);
}

TEST_CASE("contenders equal one plain program each on larger tables, with samples or without", "[additive]") {
  for (const AdditiveProblem& problem :
       {oracle::random_problem(1, 120, 6, Linear{}, 4),
        oracle::random_problem(2, 60, 3, PiecewiseLinear{3}, 8),
        oracle::random_problem(3, 25, 3, General{}, 6), oracle::random_problem(4, 50, 4, Choquet{}, 0)}) {
    const Analysis found = analyze(problem, relations_alone);
    Labels expected;
    for (Index a = 0; a < problem.alternatives(); ++a) {
      List<PreferenceRow> on_top;
      bool is_outdone = false;
      for (Index b = 0; b < problem.alternatives(); ++b) {
        on_top.push_back(problem.comparison(a, Sense::weak, b));
        is_outdone = is_outdone || found.robust->necessary.strictly(b, a);
      }
      if (!is_outdone && oracle::can_hold(problem, on_top)) expected.push_back(found.table.alternatives()[a]);
    }
    CHECK(sorted(found.verdict->contenders) == sorted(expected));
    CHECK(found.verdict->stopped == Stopped::no);
    const Analysis sampled = analyze(problem, {Parts::only({"robust", "smaa"}), {.samples = 256}});
    CHECK(sorted(sampled.verdict->contenders) == sorted(expected));
  }
}

TEST_CASE("the scores are those of the mean function, not of the widest slack", "[additive]") {
  const Table drugs{{maximize("benefit"), minimize("nausea"), minimize("death")},
                    {{"A", {50, 20, 9}}, {"B", {49, 20, 1}}, {"C", {10, 5, 1}}}};
  const AdditiveProblem problem{drugs, Linear{}, Statements{}.weight_order({"benefit", "nausea", "death"})};
  for (const Parts& parts : {Parts{}, Parts::only({"scores"})}) {
    const Analysis found = analyze(problem, {parts});
    CHECK(distance(found.scores.value().weights, vector_of({11.0 / 18, 5.0 / 18, 2.0 / 18})) < 0.01);
    CHECK(found.scores->ranking.rank_of("B") == 1);
    CHECK(found.order()[0] == 1);
    CHECK(found.smaa.has_value() == parts.smaa);
  }
  const Analysis found = analyze(problem);
  CHECK(found.verdict->leader == "B");
  CHECK(found.representative->ranking.rank_of("A") == 1);
  CHECK_FALSE(found.parts.show_representative);
  CHECK(Parts{}.with({"representative"}).show_representative);
  CHECK_FALSE(analyze(problem, relations_alone).scores);
}

/// A's gain is the higher on average, and the lower more often than not.
Table skewed_gain() {
  return {{maximize("gain"), minimize("cost")},
          {"A", "B", "C", "D"},
          Matrix{{0, 10}, {1.3, 10}, {0.5, 8}, {1.4, 10}},
          {{{0, 0}, UncertainValue::lognormal(0, 1)}}};
}

TEST_CASE("the ranking keeps to a stated pair that the odds go against", "[additive]") {
  const Analysis found = analyze({skewed_gain().without({3}), Linear{}, Statements{}.prefer("A", "B")});
  CHECK(found.smaa->pairwise_winning("B", "A") > 0.55);
  CHECK(found.ranking->ranking.rank_of("A") < found.ranking->ranking.rank_of("B"));
}

TEST_CASE("the ranking of some alternatives keeps to statements that pass through the others", "[additive]") {
  const Analysis found = analyze({skewed_gain(), Linear{}, Statements{}.chain({"A", "D", "B"})},
                                 {.smaa = {.among = {"B", "A"}}});
  CHECK(found.ranking->ranking.ranks == List<int>{2, 1});
}

TEST_CASE("the ranking keeps to a rank requirement that the odds go against", "[additive]") {
  const AdditiveProblem problem{skewed_gain(), Linear{}, Statements{}.weight_between("gain", 0.99, 1)};
  CHECK(analyze(problem).ranking->ranking.rank_of("A") == 3);
  Statements said = problem.statements();
  const Analysis found = analyze(problem.with(said.in_top("A", 2)));
  CHECK(found.ranking->ranking.rank_of("A") == 2);
  CHECK(found.ranking->bound > found.ranking->objective);
}

TEST_CASE("calls that build on relations refuse those of another set", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{1, 0}, {0, 1}, {0.4, 0.4}});
  const AdditiveProblem problem{table, Linear{}, Statements{}.prefer("a1", "a2")};
  const CompatibleSet set{problem};
  const Table other_table = oracle::unit_table(Matrix{{1, 0}, {0, 1}, {0.6, 0.6}});
  for (const AdditiveProblem& other :
       {problem.with(Statements{}.prefer("a2", "a1")), problem.with(Statements{}.weakly_prefer("a1", "a2")),
        problem.with(Statements{}.prefer("a1", "a2").in_top("a3", 2)), problem.with(other_table),
        AdditiveProblem{table, Choquet{}, problem.statements()}}) {
    const RobustRelations foreign = robust_relations(CompatibleSet{other});
    CHECK_THROWS_WITH(extreme_ranks(set, foreign), mentions("another"));
    CHECK_THROWS_WITH(value_ranges(set, foreign), mentions("another"));
    CHECK_THROWS_WITH(discriminating_function(set, foreign), mentions("another"));
  }
  const RobustRelations of_an_equal_set = robust_relations(CompatibleSet{problem});
  CHECK(extreme_ranks(set, of_an_equal_set).worst_of("a1") == 1);
  CHECK(value_ranges(set, of_an_equal_set).weight_of("c1").low == near(0.5));
  CHECK_THROWS_WITH(discriminating_function(set, robust_relations(set, {{.time_limit = 0}})),
                    mentions("stopped"));
}

TEST_CASE("a time limit under rank requirements gives what is known, marked as stopped", "[additive]") {
  const AdditiveProblem convex = oracle::random_problem(5, 100, 6, Linear{}, 5);
  const List<Index> order = representative(convex).ranking.order();
  const Names& names = convex.table().alternatives();
  Statements said = convex.statements();
  said.in_top(names[order[1]], 3).rank_between(names[order[55]], 50, 100);
  const CompatibleSet set{convex.with(said)};
  // Each limit falls at another point of a search.
  for (int milliseconds = 0; milliseconds < 40; ++milliseconds) {
    const Analysis found =
        analyze(set, {.parts = Parts::only({"robust"}), .control = {.time_limit = 0.001 * milliseconds}});
    if (milliseconds == 0) CHECK(found.robust->stopped == Stopped::time_limit);
    if (found.robust->stopped != Stopped::no) CHECK(found.verdict->stopped == Stopped::time_limit);
    CHECK_FALSE(found.verdict->certain);
    CHECK(std::ranges::count(found.verdict->contenders, names[order[0]]) == 1);
  }
}

TEST_CASE("the bands that a stop left too wide are marked", "[additive]") {
  const CompatibleSet set{oracle::random_problem(1, 8, 3, PiecewiseLinear{2}, 5)};
  const List<MarginalBand> full = marginal_bands(set);
  int polls = 0;
  const List<MarginalBand> part =
      marginal_bands(set, {{.progress = [&](const Progress&) { return ++polls <= 3; }}});
  CHECK(std::ranges::count(full, Stopped::no, &MarginalBand::stopped) == 3);
  CHECK(part[0].stopped == Stopped::no);
  CHECK(part[0].values == full[0].values);
  CHECK(part[1].stopped == Stopped::callback);
  CHECK(part[2].stopped == Stopped::callback);
}

TEST_CASE("the control of the sampling options stops the sampling alone", "[additive]") {
  const AdditiveProblem problem = oracle::random_problem(1, 8, 3, Linear{}, 2);
  const Analysis timed = analyze(problem, {.smaa = {.control = {.time_limit = 0}}});
  CHECK(timed.smaa->stopped == Stopped::time_limit);
  CHECK(timed.robust->stopped == Stopped::no);
  const Analysis called =
      analyze(problem, {.smaa = {.control = {.progress = [](const Progress&) { return false; }}},
                        .control = {.progress = [](const Progress&) { return true; }}});
  CHECK(called.smaa->stopped == Stopped::callback);
  CHECK(called.verdict->stopped == Stopped::no);
  CHECK_THROWS_WITH(analyze(problem, {.smaa = {.control = {.threads = 0}}}), mentions("threads"));
}

}  // namespace rankwise::test::verdict_test
