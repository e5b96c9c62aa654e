#include "oracles/plain_ranks.hpp"
#include "rankwise/core/hasse.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/small_problems.hpp"

// Every model and kind of statement, against a list of all the weak orders that can occur.
namespace rankwise::test::additive_enumeration_test {

struct Order {
  List<int> ranks;
  List<PreferenceRow> rows;
};

/// Under the statements whose bits are set.
List<Order> orders_of(const AdditiveProblem& problem, unsigned statements = ~0U) {
  List<Order> orders;
  oracle::for_each_weak_order(
      problem, [&](Index i) { return ((statements >> i) & 1U) != 0; },
      [&](const List<int>& ranks, const List<PreferenceRow>& rows) {
        orders.push_back({ranks, rows});
      });
  return orders;
}

double greatest(const AdditiveProblem& problem, const List<Order>& orders, const Vector& objective) {
  double most = -infinity;
  for (const Order& order : orders) {
    lp::Solver solver{problem.polytope(0).program()};
    for (const PreferenceRow& row : order.rows) solver.model().add_row(row.terms, row.bounds());
    most = std::max(most, solver.optimize(lp::Goal::maximize, lp::terms_of(objective)).objective());
  }
  return most;
}

TEST_CASE("relations, extreme ranks, ranges and regret equal enumeration", "[additive]") {
  const Index checked = for_each_consistent_problem(
      250,
      [](const CompatibleSet& set) {
        const AdditiveProblem& problem = set.problem();
        const List<Order> orders = orders_of(problem);
        const RobustRelations robust = robust_relations(set);
        const ExtremeRanks ranks = extreme_ranks(set, robust);
        const ValueRanges ranges = value_ranges(set, robust);
        CHECK(ranks.proved());
        for (Index a = 0; a < problem.alternatives(); ++a) {
          const auto [best, worst] =
              std::ranges::minmax(orders, {}, [&](const Order& order) { return order.ranks[a]; });
          CHECK(ranks.best[a] == best.ranks[a]);
          CHECK(ranks.worst[a] == worst.ranks[a]);
          CHECK(ranges.potentially_optimal[a] == (best.ranks[a] == 1));
          for (Index b = 0; b < problem.alternatives(); ++b) {
            const auto as_good = [&](const Order& order) { return order.ranks[a] <= order.ranks[b]; };
            CHECK(robust.necessary(a, b) == std::ranges::all_of(orders, as_good));
            CHECK(robust.possible(a, b) == std::ranges::any_of(orders, as_good));
          }
        }
        double regret = 0;
        for (Index b = 1; b < problem.alternatives(); ++b)
          regret = std::max(regret, greatest(problem, orders, problem.difference(b, 0)));
        CHECK(ranges.max_regret[0] == near(regret, 1e-7));
        CHECK(ranges.values[0].high == near(greatest(problem, orders, problem.features().row(0)), 1e-7));
        CHECK(ranges.weights[0].low == near(-greatest(problem, orders, -problem.weight_map().row(0)), 1e-7));

        const auto is_listed = [&](const Valuation& chosen) {
          return std::ranges::count(orders, chosen.ranking.ranks, &Order::ranks) == 1;
        };
        CHECK(is_listed(representative(problem)));
        const Verdict second = check(set, Statements{}.rank_between("a1", 2, 2)[0]);
        const auto is_second = [](const Order& order) { return order.ranks[0] == 2; };
        CHECK(second.necessary == std::ranges::all_of(orders, is_second));
        CHECK(second.possible == std::ranges::any_of(orders, is_second));
      },
      true);
  CHECK(checked > 80);
}

TEST_CASE("conflicts and repairs equal enumeration", "[additive]") {
  Index conflicts = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem drawn = small_problem(seed, 5, true);
    Statements said;
    unsigned certain = 0;
    for (const Statement& statement : drawn.statements()) {
      if (said.add(statement).count() != static_cast<Index>(seed % 8)) continue;
      said.certainly();
      certain = 1U << (said.count() - 1);
    }
    const AdditiveProblem problem = drawn.with(said);
    const unsigned all = (1U << said.count()) - 1;
    const auto conflict = find_conflict(problem);
    REQUIRE(conflict.has_value() == orders_of(problem).empty());
    if (!conflict) continue;
    ++conflicts;
    List<bool> holds;
    for (unsigned kept = 0; kept <= all; ++kept) holds.push_back(!orders_of(problem, kept).empty());
    CHECK_FALSE(holds[bits_of(conflict->statements)]);
    for (const Index i : conflict->statements) CHECK(holds[bits_of(conflict->statements) & ~(1U << i)]);

    List<unsigned> minimal;
    for (unsigned dropped = 0; dropped <= all; ++dropped) {
      const auto is_within = [&](unsigned other) { return (other & dropped) == other; };
      if ((dropped & certain) == 0 && holds[all & ~dropped] && std::ranges::none_of(minimal, is_within))
        minimal.push_back(dropped);
    }
    const Repairs found = find_repairs(problem, {.most = 100});
    List<unsigned> listed;
    for (const Repair& repair : found.repairs) listed.push_back(bits_of(repair.statements));
    CHECK(found.complete);
    CHECK(std::ranges::is_sorted(listed, {}, [](unsigned bits) { return std::popcount(bits); }));
    CHECK(std::ranges::is_permutation(listed, minimal));
  }
  CHECK(conflicts > 30);
}

TEST_CASE("reasons are minimal, and the functions for each side are compatible", "[additive]") {
  Index reasons = 0;
  for_each_consistent_problem(
      250,
      [&](const CompatibleSet& set) {
        const AdditiveProblem& problem = set.problem();
        const auto is_implied = [&](unsigned statements) {
          return std::ranges::all_of(orders_of(problem, statements),
                                     [](const Order& order) { return order.ranks[0] <= order.ranks[1]; });
        };
        const Explanation why =
            explain(set, "a1", "a2", {.smaa = {.samples = 1}, .control = {.progress = [](const Progress& at) {
                                                                return at.stage != "sampling";
                                                              }}});
        REQUIRE(why.necessary == is_implied(~0U));
        if (!why.necessary) {
          CHECK(why.for_b.value().values[1] > why.for_b->values[0]);
          CHECK(std::ranges::count(orders_of(problem), why.for_b->ranking.ranks, &Order::ranks) == 1);
          return;
        }
        reasons += why.reason.statements.empty() ? 0 : 1;
        CHECK(is_implied(bits_of(why.reason.statements)));
        for (const Index i : why.reason.statements)
          CHECK_FALSE(is_implied(bits_of(why.reason.statements) & ~(1U << i)));
      },
      true);
  CHECK(reasons > 10);
}

TEST_CASE("extreme ranks equal the big-M program on a larger table, and a limit leaves honest bounds",
          "[additive]") {
  const CompatibleSet set{oracle::random_problem(6, 22, 5, Linear{}, 3)};
  const ExtremeRanks full = extreme_ranks(set, {.control = {.threads = 2}});
  const ExtremeRanks part = extreme_ranks(set, {.work_limit = 0});
  CHECK(part.stopped == Stopped::work_limit);
  CHECK_FALSE(extreme_ranks(set, {.control = {.time_limit = 0}}).proved());
  for (Index a = 0; a < 22; ++a) {
    CHECK(oracle::extreme_rank_by_mip(set.problem(), a, true) == full.best[a]);
    CHECK(oracle::extreme_rank_by_mip(set.problem(), a, false) == full.worst[a]);
    CHECK(std::ranges::is_sorted(List<int>{part.best[a], full.best[a], part.best_attained[a],
                                           part.worst_attained[a], full.worst[a], part.worst[a]}));
  }
}

TEST_CASE("the Hasse diagram is the least graph with the relation's closure", "[additive]") {
  for_each_consistent_problem(100, [](const CompatibleSet& set) {
    const Relation necessary = robust_relations(set).necessary;
    const HasseDiagram diagram = hasse_diagram(necessary);
    List<std::pair<Index, Index>> covers;
    const auto above = [&](Index upper, Index lower) {
      return necessary.strictly(diagram.nodes[upper][0], diagram.nodes[lower][0]);
    };
    const List<Index> nodes = detail::indices(diagram.nodes.count());
    Index members = 0;
    for (const Index upper : nodes) {
      members += diagram.nodes[upper].count();
      for (const Index a : diagram.nodes[upper])
        CHECK(set.tie_leader(a) == set.tie_leader(diagram.nodes[upper][0]));
      for (const Index lower : nodes) {
        const auto is_between = [&](Index middle) { return above(upper, middle) && above(middle, lower); };
        if (above(upper, lower) && std::ranges::none_of(nodes, is_between)) covers.emplace_back(upper, lower);
      }
    }
    CHECK(members == necessary.size());
    CHECK(diagram.edges == covers);
  });
}

TEST_CASE("the discriminating function equals the program with a row for every pair", "[additive]") {
  for_each_consistent_problem(150, [](const CompatibleSet& set) {
    const AdditiveProblem& problem = set.problem();
    const RobustRelations robust = robust_relations(set);
    const DiscriminatingFunction found = discriminating_function(set, robust);
    lp::Solver solver{set.polytope().program()};
    const Index gap = solver.model().add_variable(lp::at_most(1));
    const Index spread = solver.model().add_variable(lp::at_least(0));
    const auto add = [&](PreferenceRow row, lp::Term extra) {
      row.terms.push_back(extra);
      solver.model().add_row(row.terms, row.bounds());
    };
    for (const PreferenceRow& row : problem.rows()) add(row, {gap, row.sense == Sense::strict ? -1.0 : 0.0});
    for (Index a = 0; a < problem.alternatives(); ++a) {
      for (Index b = 0; b < problem.alternatives(); ++b) {
        if (!robust.necessary(b, a))
          add(problem.comparison(a, Sense::weak, b),
              robust.necessary(a, b) ? lp::Term{gap, -1} : lp::Term{spread, 1});
      }
    }
    const double widest = solver.optimize(lp::Goal::maximize, {{gap, 1}}).objective();
    solver.model().set_variable_bounds(gap, lp::at_least(widest - 1e-8));
    CHECK(found.least_necessary_gap.value_or(1) == near(widest, 1e-7));
    CHECK(found.greatest_open_gap ==
          near(solver.optimize(lp::Goal::minimize, {{spread, 1}}).objective(), 1e-5));
  });
}

TEST_CASE("explain finds the least improvement that settles a pair", "[additive]") {
  // With w(c1) >= 0.4, a1 needs 0.4 (x − 0.5) >= 0.6 × 0.2 on c1, or simply to match a2 on c2.
  const Table table = oracle::unit_table(Matrix{{0.6, 0.3}, {0.5, 0.5}});
  const CompatibleSet set{{table, Linear{}, Statements{}.weight_between("c1", 0.4, 0.8)}};
  const Explanation why = explain(set, "a1", "a2", {.smaa = {.precision = 0.004, .pairwise = false}});
  CHECK(why.gaps[0].enough.value() == near(0.8));
  CHECK(why.gaps[1].enough.value() == near(0.5 - 0.1 * 0.4 / 0.6));
  CHECK(why.gaps[1].range.low == near(-0.12));
  CHECK(why.odds.pairwise_winning(0, 1) == near(1.0 / 3, 0.008));
  CHECK(explain(CompatibleSet{{table, General{}}}, "a1", "a2").gaps[1].enough == 0.5);
  CHECK(check(set, parse_statement("a1 - a2 > a2 - a1 on c1", table)).necessary == true);
  CHECK(check(set, parse_statement("a1 - a2 >= a2 - a1 on c2", table)).possible == false);
}

}  // namespace rankwise::test::additive_enumeration_test
