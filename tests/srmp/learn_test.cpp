#include "oracles/srmp_enumeration.hpp"
#include "oracles/srmp_instances.hpp"
#include "rankwise/detail/srmp/closest.hpp"
#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "rankwise/detail/srmp/fewest_broken.hpp"
#include "rankwise/srmp/analysis.hpp"
#include "rankwise/srmp/learner.hpp"
#include "support/catch.hpp"

namespace rankwise::test::srmp_learn_test {

using srmp::Configuration;

/// Comparisons of every sense, some of them chains, and now and then an order on two weights.
Statements random_statements(RandomStream& random, const Table& table, Index count) {
  Statements said;
  while (said.count() < count) {
    const Sense sense = List<Sense>{Sense::strict, Sense::strict, Sense::weak, Sense::equal}[random.below(4)];
    const bool on_weights = random.below(8) == 0;
    Labels names = on_weights ? table.criterion_names().labels() : table.alternatives().labels();
    random.shuffle(names);
    names.resize(std::min<std::size_t>(names.size(), random.below(6) == 0 ? 3 : 2));
    on_weights ? said.weight_order(names, sense) : said.chain(names, sense);
  }
  return said;
}

Statements only(const Statements& said, const List<Index>& kept) {
  Statements part;
  for (const Index i : kept) part.add(said[i]);
  return part;
}

/// Without the annealer, which would hide a fault in the encoding.
srmp::detail::Truth by_engine(const srmp::Problem& problem) {
  Watch watch{{}};
  detail::WorkBudget budget{watch, ""};
  return srmp::detail::Search{1}.prove(problem.encoded().constraints(), budget);
}

/// The same for conflicting statements: the bound, and what the model restores, from an arbitrary start.
std::pair<Index, Index> restored_by_engine(const srmp::Problem& problem) {
  Watch watch{{}};
  detail::WorkBudget budget{watch, ""};
  srmp::detail::Search search{1};
  const srmp::detail::Constraints& all = problem.encoded().constraints();
  search.prove(all, budget);
  srmp::detail::Candidate best{.weight = {1, 1, 1}, .height = {0, 1}};
  const Index bound = all.statements - srmp::detail::fewest_broken(search, all, best, budget);
  return {bound, all.statements - all.broken_by(best).count()};
}

TEST_CASE("the fast SRMP learner, the MIP and enumeration agree", "[srmp]") {
  RandomStream random{11};
  Index consistent = 0;
  for (int round = 0; round < 6; ++round) {
    const int profiles = 1 + round % 2;
    const Table table = oracle::srmp_table(random, 6, 3, profiles == 1 ? 5 : 3);
    const oracle::SrmpEnumeration all{table, profiles};
    for (int trial = 0; trial < 12; ++trial) {
      CAPTURE(round, trial);
      const Statements said = random_statements(random, table, trial < 9 ? 2 + trial / 2 : 14);
      const srmp::Problem problem{table, said, {profiles}};
      const Index most = all.most_restored(said);
      const bool fits = most == said.count();
      consistent += fits ? 1 : 0;
      const srmp::Fit fit = srmp::learn(
          problem, {.configuration = trial % 3 == 0 ? Configuration::centred : Configuration::first});
      CHECK(fit.consistent == fits);
      CHECK(fit.restored == most);
      CHECK(fit.upper_bound == most);
      CHECK((by_engine(problem) == srmp::detail::Truth::yes) == fits);
      const srmp::MipFit mip = srmp::learn_by_mip(problem);
      CHECK(mip.complete);
      CHECK(mip.model.has_value() == fits);
      if (mip.model) CHECK(problem.broken_by(*mip.model).empty());
      if (fits) continue;
      CHECK(restored_by_engine(problem) == std::pair{most, most});
      CHECK(fit.conflict_minimal);
      CHECK(all.most_restored(only(said, fit.conflict)) < fit.conflict.count());
      for (const Index member : fit.conflict) {
        List<Index> rest = fit.conflict;
        std::erase(rest, member);
        CHECK(all.most_restored(only(said, rest)) == rest.count());
      }
    }
  }
  CHECK(consistent > 10);
  CHECK(consistent < 60);
}

TEST_CASE("robust SRMP relations equal those of enumeration", "[srmp]") {
  RandomStream random{5};
  for (int round = 0; round < 4; ++round) {
    const int profiles = 1 + round % 2;
    const Table table = oracle::srmp_table(random, 7, 3, profiles == 1 ? 5 : 3);
    const oracle::SrmpEnumeration all{table, profiles};
    for (int trial = 0; trial < 8; ++trial) {
      const Statements said = random_statements(random, table, trial / 2);
      const srmp::Problem problem{table, said, {profiles}};
      BitMatrix better{7};
      BitMatrix as_good{7};
      for (const auto& outcome : all.outcomes()) {
        if (all.restored(outcome, said) < said.count()) continue;
        for (Index cell = 0; cell < 49; ++cell) {
          if (outcome.scores[cell / 7] > outcome.scores[cell % 7]) better.set(cell / 7, cell % 7);
          if (outcome.scores[cell / 7] >= outcome.scores[cell % 7]) as_good.set(cell / 7, cell % 7);
        }
      }
      if (!as_good(0, 0)) {
        CHECK_THROWS_AS(srmp::robust(problem), InconsistentStatements);
        CHECK_THROWS_WITH(srmp::robust(problem), mentions("meets all of these") && mentions("statement"));
        continue;
      }
      // A pool of one leaves nearly every pair to a proof.
      const srmp::Robust found = srmp::robust(problem, {.pool = trial % 2 == 0 ? 1 : 40});
      CHECK(found.undecided == 0);
      for (Index a = 0; a < 7; ++a) {
        CHECK(found.rank_votes.probabilities.row(a).sum() == near(1));
        for (Index b = 0; b < 7; ++b) {
          CHECK(found.necessary(a, b) == !better(b, a));
          CHECK(found.possible(a, b) == as_good(a, b));
          CHECK((found.pairwise_votes(a, b) == 0 || better(a, b)));
        }
      }
    }
  }
}

TEST_CASE("robust SRMP relations hold for every value of the uncertain cells", "[srmp]") {
  constexpr Index n = 4;
  constexpr double far = 9;  // Beyond every other value, as the tails of a normal cell are.
  RandomStream random{6};
  Index differences = 0;
  for (int round = 0; round < 12; ++round) {
    const int profiles = round % 4 == 0 ? 2 : 1;
    // The oracle's table has the means, then each row at its worst, then each at its best. It takes gains.
    Matrix gains(3 * n, 2);
    UncertainCells cells;
    for (Index k = 0; k < 2 * n; ++k) {
      const Index a = k / 2;
      const Index j = k % 2;
      const auto mean = static_cast<double>(random.below(4));
      const double reach = List<double>{0, 0, 0, 0.5, 1, far}[random.below(6)];
      gains(a, j) = mean;
      gains(n + a, j) = reach == far ? -far : mean - reach;
      gains(2 * n + a, j) = reach == far ? far : mean + reach;
      const double own = j == 0 ? mean : -mean;
      if (reach == 0) continue;
      cells.emplace(std::pair{a, j}, reach == far ? UncertainValue::normal(own, 1)
                                                  : UncertainValue::uniform(own - reach, own + reach));
    }
    Labels names;
    while (names.count() < 3 * n) names.push_back(detail::concat("a", names.count()));
    const oracle::SrmpEnumeration all{{{maximize("x"), maximize("y")}, names, gains}, profiles};
    Matrix means = gains.topRows(n);
    means.col(1) *= -1;
    const Table table{{maximize("x"), minimize("y")}, Labels(names.begin(), names.begin() + n), means, cells};
    const Statements said = random_statements(random, table, round % 2);
    if (all.most_restored(said) < said.count()) continue;

    const auto sometimes = [&](Index one, Index other, int least_lead) {
      return std::ranges::any_of(all.outcomes(), [&](const auto& outcome) {
        return outcome.scores[one] - outcome.scores[other] >= least_lead &&
               all.restored(outcome, said) == said.count();
      });
    };
    const srmp::Problem problem{table, said, {profiles}};
    const srmp::Robust found = srmp::robust(problem, {.pool = round % 3 == 0 ? 1 : 60});
    REQUIRE(found.on_average.has_value() == table.has_distributions());
    const srmp::Relations& average =
        found.on_average ? *found.on_average : static_cast<const srmp::Relations&>(found);
    srmp::Learner learner{problem, {.pool = 2}};
    for (Index a = 0; a < n; ++a) {
      for (Index b = 0; b < n; ++b) {
        if (a == b) continue;
        CAPTURE(round, a, b);
        CHECK(found.necessary(a, b) == !sometimes(2 * n + b, n + a, 1));
        CHECK(found.possible(a, b) == sometimes(2 * n + a, n + b, 0));
        CHECK(average.necessary(a, b) == !sometimes(b, a, 1));
        CHECK(average.possible(a, b) == sometimes(a, b, 0));
        CHECK(learner.possible({a, b}, elicit::Answer::second) == !found.necessary(a, b));
        CHECK((!found.necessary(a, b) || found.pairwise_votes(b, a) == 0));
        differences += found.necessary(a, b) != average.necessary(a, b) ? 1 : 0;
      }
    }
  }
  CHECK(differences > 0);
}

TEST_CASE("SRMP refuses an option that would have no effect", "[srmp]") {
  const srmp::Problem problem = oracle::srmp_problem(1, {3, 2, 4});
  const srmp::Model model = srmp::learn(problem).model;
  CHECK_THROWS_WITH(srmp::learn(problem, {.previous = model}), mentions("only the closest"));
  CHECK_THROWS_WITH(srmp::analyze(problem, {.by_mip = true, .model = model}), mentions("applied as it is"));
  CHECK_THROWS_WITH(srmp::analyze(problem, {.pool = 5}), mentions("only in a robust analysis"));
  CHECK_THROWS_WITH(srmp::analyze(problem, {.learn = {.effort = 2}, .by_mip = true}), mentions("effort"));
}

TEST_CASE("SRMP votes follow uniform weights and cuts", "[srmp]") {
  // Each cut separates the two with probability 1/3. A wins if only its own does, or both do and w(x) > w(y).
  const Table table{{maximize("x"), maximize("y")}, {{"A", {1, 0}}, {"B", {0, 1}}}};
  const auto votes = [&](const Statements& said) {
    return srmp::robust({table, said, {1}}, {.pool = 20'000}).pairwise_votes(0, 1);
  };
  CHECK(votes({}) == near(2.0 / 9 + 0.5 / 9, 0.015));
  CHECK(votes(Statements{}.weight_between("x", 0.4, 1)) == near(2.0 / 9 + 0.5 / 0.6 / 9, 0.015));
}

TEST_CASE("the SRMP engine needs additive weights, on few criteria and on many", "[srmp]") {
  for (const Index criteria : {5, 10}) {
    // Each criterion of the pattern is spread over criteria / 5 columns. The four preferences sum to 0 > 0.
    List<Criterion> columns;
    for (Index j = 0; j < criteria; ++j) columns.push_back(maximize(detail::concat('c', j)));
    List<Alternative> rows;
    for (const std::string members : {"4", "13", "23", "14", "15", "34", "134", "25"}) {
      rows.push_back({members, {}});
      for (Index j = 0; j < criteria; ++j)
        rows.back().values.push_back(members.find(static_cast<char>('1' + j % 5)) == std::string::npos ? 0
                                                                                                       : 1);
    }
    Statements said;
    said.prefer("4", "13").prefer("23", "14").prefer("15", "34").prefer("134", "25");
    const srmp::Fit fit = srmp::learn({Table{columns, rows}, said, {1}});
    CHECK(fit.consistent == false);
    CHECK(fit.restored == 3);
    CHECK(fit.conflict.count() == 4);
  }
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    CHECK(by_engine(oracle::srmp_problem(seed, {10, 2, 25, seed % 2 == 0})) == srmp::detail::Truth::yes);
    CHECK(by_engine(oracle::srmp_problem(seed, {4, 3, 40, seed % 2 == 0})) == srmp::detail::Truth::yes);
  }
}

TEST_CASE("SRMP learning takes known profiles, a known order and exact weights", "[srmp]") {
  const Table table{{minimize("cost"), maximize("x"), maximize("y")},
                    {{"A", {1, 5, 5}}, {"B", {9, 9, 0}}, {"C", {5, 5, 5}}}};
  const List<List<double>> profiles{{6, 4, 4}, {2, 8, 8}};
  Statements said;
  said.prefer("B", "C")
      .weights({{1, "cost"}}, Sense::equal, 1.0 / 3)
      .weight_ratio("x", 1.7, "y", Sense::equal);
  for (const List<int>& order : List<List<int>>{{}, {1, 0}}) {
    const srmp::Problem problem{table, said, {2, profiles, order}};
    for (const srmp::Model& model : {srmp::learn(problem).model, srmp::learn_by_mip(problem).model.value()}) {
      CHECK(model.profiles() == profiles);
      CHECK(model.order() == List<int>{1, 0});
      CHECK(model.weights() == List<std::int64_t>{27, 34, 20});
    }
  }
  const srmp::Problem lower_first{table, said, {2, profiles, {0, 1}}};
  CHECK(srmp::learn(lower_first).conflict == List<Index>{0});
  CHECK(!srmp::learn_by_mip(lower_first).model);
  const srmp::Fit free = srmp::learn({table, said, {2, {}, {0, 1}}});
  CHECK((free.consistent == true && free.model.order() == List<int>{0, 1}));
}

TEST_CASE("SRMP learning finds the fewest profiles", "[srmp]") {
  // On one criterion, each step of a chain takes a profile of its own.
  const Table table{{minimize("x")}, {{"A", {1}}, {"B", {2}}, {"C", {3}}, {"D", {4}}}};
  const Statements said = Statements{}.prefer("A", "B").prefer("B", "C").prefer("C", "D");
  const srmp::Fit fit = srmp::learn({table, said, {5}}, {.fewest_profiles = true});
  CHECK(fit.model.profiles() == List<List<double>>{{3}, {2}, {1}});
  CHECK(fit.fewest_proved);
  const srmp::Fit short_of = srmp::learn({table, said, {2}}, {.fewest_profiles = true});
  CHECK((short_of.restored == 2 && short_of.optimal() && !short_of.fewest_proved));
}

TEST_CASE("closest and centred SRMP models are what their names say", "[srmp]") {
  List<Alternative> rows;
  for (int value = 0; value <= 20; ++value) rows.push_back({detail::concat('a', value), {1.0 * value}});
  const Table table{{maximize("x")}, rows};
  const srmp::Problem problem{table, Statements{}.prefer("a15", "a4"), {1}};
  const auto at = [&](double value) { return srmp::Model{{table.criteria(), {1}, {{value}}, {0}}}; };
  for (const auto& [from, to] : {std::pair{1.0, 5.0}, {8.0, 8.0}, {19.0, 15.0}}) {
    CHECK(srmp::learn(problem, {Configuration::closest, at(from)}).model.profiles()[0][0] == to);
    CHECK(srmp::learn_by_mip(problem, {Configuration::closest, at(from)}).model.value().profiles()[0][0] ==
          to);
  }
  CHECK(srmp::learn(problem, {Configuration::centred}).model.profiles()[0][0] == near(10, 1));
  CHECK(srmp::learn_by_mip(problem, {Configuration::centred}).model.value().profiles()[0][0] == 10);

  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const srmp::Problem small = oracle::srmp_problem(seed, {3, 2, 4});
    RandomStream random{seed, 1};
    const srmp::Model previous = oracle::srmp_model(random, small.table().criteria(), 2, 1000);
    const auto gap = [&](const srmp::Model& model) {
      CHECK(small.broken_by(model).empty());
      return srmp::detail::distance(small.encoded().constraints(), small.encoded().candidate_of(model),
                                    small.encoded().candidate_of(previous));
    };
    const double near_enough = gap(srmp::learn(small, {Configuration::closest, previous}).model);
    CHECK(gap(srmp::learn_by_mip(small, {Configuration::closest, previous}).model.value()) <=
          near_enough + 0.01);
    CHECK(near_enough <= gap(srmp::learn(small).model));
  }
}

TEST_CASE("a stopped SRMP search returns its best model, unproved", "[srmp]") {
  const srmp::Problem noisy = oracle::srmp_problem(1, {5, 2, 100, false, 10});
  const srmp::Fit fit = srmp::learn(noisy, {.control = {.time_limit = 0}});
  CHECK(fit.stopped == Stopped::time_limit);
  CHECK((!fit.optimal() && !fit.consistent && fit.upper_bound == 100));
  CHECK(fit.restored == 100 - noisy.broken_by(fit.model).count());
  CHECK(srmp::learn(noisy, {.effort = 1e-4}).stopped == Stopped::work_limit);
  CHECK(srmp::learn_by_mip(noisy, {.control = {.time_limit = 0}}).stopped == Stopped::time_limit);

  const srmp::Problem clean = oracle::srmp_problem(1, {3, 2, 10});
  const srmp::Robust part =
      srmp::robust(clean, {.start = srmp::learn(clean).model, .control = {.time_limit = 0}});
  const srmp::Robust whole = srmp::robust(clean, {.pool = 50});
  CHECK((part.undecided > 0 && part.stopped == Stopped::time_limit));
  const srmp::Robust nothing = srmp::robust(noisy, {.control = {.time_limit = 0}});
  CHECK((nothing.pool == 0 && nothing.necessary.related_pairs() == 0 &&
         nothing.stopped == Stopped::time_limit));
  for (Index cell = 0; cell < 400; ++cell) {
    CHECK(part.necessary(cell / 20, cell % 20) <= whole.necessary(cell / 20, cell % 20));
    CHECK(part.possible(cell / 20, cell % 20) >= whole.possible(cell / 20, cell % 20));
  }
}

TEST_CASE("bad SRMP input is refused by name", "[srmp]") {
  RandomStream random{1};
  const Table table = oracle::srmp_table(random, 3, 2, 9);
  const Statements said = Statements{}.prefer("a1", "a2");
  CHECK_THROWS_WITH(srmp::learn({table, {}}), mentions("no statements"));
  CHECK_THROWS_WITH(srmp::learn_by_mip({table, {}}), mentions("no statements"));
  CHECK_THROWS_WITH(srmp::Problem(table, said, {0}), mentions("at least one profile"));
  CHECK_THROWS_WITH(srmp::Problem(table, said, {9}), mentions("too many profiles"));
  CHECK_THROWS_WITH(srmp::Problem(oracle::srmp_table(random, 3, 17, 9), said), mentions("too many criteria"));
  CHECK_THROWS_WITH(srmp::Problem(table, said, {2, {{1, 1}}}), mentions("all 2 profiles"));
  CHECK_THROWS_WITH(srmp::Problem(table, said, {2, {}, {0, 2}}), mentions("each profile"));
  CHECK_THROWS_WITH(srmp::Problem(table, Statements{}.prefer("a1", "b2")),
                    mentions("statement 1") && mentions("'b2'"));
  CHECK_THROWS_WITH(srmp::Problem(table, Statements{}.add({"rank(a1) <= 2", {RankRequirement{"a1", 1, 2}}})),
                    mentions("'rank(a1) <= 2': an SRMP model cannot express"));
  CHECK_THROWS_WITH(srmp::Problem(table, Statements{}.weight_between("c1", 0.12345678, 1)),
                    mentions("digits"));
  CHECK_THROWS_WITH(srmp::learn({table, said}, {Configuration::closest}), mentions("previous model"));
}

}  // namespace rankwise::test::srmp_learn_test
