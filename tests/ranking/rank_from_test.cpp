#include "rankwise/ranking/rank_from.hpp"
#include "rankwise/detail/ranking/linear_ordering.hpp"

#include <limits>

#include "oracles/ordering.hpp"
#include "support/catch.hpp"

namespace rankwise::test::ranking_rank_from {

PairwiseWinning labelled(const RowMatrix& probabilities) {
  PairwiseWinning wins{{}, probabilities};
  for (Index a = 0; a < probabilities.rows(); ++a) wins.alternatives.push_back(detail::concat("a", a + 1));
  return wins;
}

void check_optimum(const RowMatrix& wins, double expected) {
  const DerivedRanking best = rank_from(labelled(wins));
  CHECK((best.optimal && best.stopped == Stopped::no && best.bound == best.objective));
  CHECK(best.objective == near(expected));
  CHECK(oracle::ordering_score(wins, best.ranking.order()) == near(expected));
}

Index certain_wins_reversed(const RowMatrix& wins, const List<int>& ranks) {
  Index reversed = 0;
  for (Index a = 0; a < wins.rows(); ++a) {
    for (Index b = 0; b < wins.rows(); ++b) reversed += wins(a, b) == 1 && ranks[a] >= ranks[b] ? 1 : 0;
  }
  return reversed;
}

TEST_CASE("A cycle of majorities is broken at its weakest pair", "[ranking]") {
  const DerivedRanking best =
      rank_from(PairwiseWinning{{"A", "B", "C"}, RowMatrix{{0, 0.6, 0.3}, {0.4, 0, 0.8}, {0.7, 0.2, 0}}});
  CHECK(best.ranking.ranks == List<int>{3, 1, 2});
  CHECK(best.ranking.rank_of("B") == 1);
  CHECK(best.objective == near(1.9));
  CHECK(rank_from(PairwiseWinning{}).optimal);
  CHECK(rank_from(labelled(RowMatrix::Zero(1, 1))).ranking.ranks == List<int>{1});
}

TEST_CASE("Alternatives that always tie stay tied, unless asked otherwise", "[ranking]") {
  const PairwiseWinning wins = labelled(RowMatrix{{0, 0.7, -0.0}, {0.3, 0, 0.3}, {0, 0.7, 0}});
  CHECK(rank_from(wins).ranking.ranks == List<int>{1, 3, 1});
  CHECK(rank_from(wins, {.keep_ties = false}).ranking.ranks == List<int>{1, 3, 2});
  CHECK(rank_from(labelled(RowMatrix::Zero(40, 40))).ranking.ranks == List<int>(40, 1));
  // The same rows but different columns are no tie.
  CHECK(rank_from(labelled(RowMatrix{{0, 0, 0.5}, {0, 0, 0.5}, {0.1, 0, 0}})).ranking.ranks !=
        List<int>{1, 1, 3});
}

TEST_CASE("An invalid winning matrix is refused with the entry named", "[ranking]") {
  for (const double bad : {-0.1, 1.5, infinity, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_WITH(rank_from(labelled(RowMatrix{{0, 0}, {bad, 0}})), mentions("'a2' beats 'a1'"));
    CHECK_THROWS_WITH(rank_from(labelled(RowMatrix{{0, bad}, {0, 0}})), mentions("'a1' beats 'a2'"));
    CHECK_THROWS_WITH(rank_from(labelled(RowMatrix{{0, 0}, {0, bad}})), mentions("'a2' beats 'a2'"));
  }
  CHECK_THROWS_WITH(rank_from(labelled(RowMatrix{{0, 0.6}, {0.6, 0}})), mentions("more than 1 together"));
  CHECK(rank_from(labelled(RowMatrix{{0, 0.34}, {0.67, 0}})).ranking.ranks == List<int>{2, 1});
  CHECK_THROWS_WITH(rank_from(labelled(RowMatrix::Zero(2, 3))), mentions("2 by 3"));
  CHECK_THROWS_WITH(rank_from(PairwiseWinning{}, {.effort = 0}), mentions("effort"));
}

TEST_CASE("Rankings of up to seven equal enumeration, with zeros, ties and twins", "[ranking]") {
  RandomStream random{1};
  for (Index trial = 0; trial < 240; ++trial) {
    const Index size = trial % 8 == 0 ? 7 : 2 + trial % 5;
    const RowMatrix drawn =
        oracle::random_tournament(random, size, List<Index>{1, 2, 100}[trial % 3], random.below(2) == 0);
    List<Index> source = detail::indices(size);
    for (Index twins = random.below(3); twins > 0; --twins) {
      const Index original = random.below(size);
      source[random.below(size)] = original;
    }
    const RowMatrix wins =
        RowMatrix::NullaryExpr(size, size, [&](Index a, Index b) { return drawn(source[a], source[b]); });
    CAPTURE(trial);
    check_optimum(wins, oracle::best_ordering_by_enumeration(wins));
    const List<int> ranks = rank_from(labelled(wins)).ranking.ranks;
    for (Index a = 1; a < size; ++a) {
      if (source[a] == source[0]) CHECK(ranks[a] == ranks[0]);
    }
  }
}

TEST_CASE("Rankings of random tournaments equal the full transitivity program", "[ranking]") {
  RandomStream random{2};
  for (Index trial = 0; trial < 90; ++trial) {
    const RowMatrix wins =
        oracle::random_tournament(random, 8 + trial % 9, trial % 2 == 0 ? 100 : 1, trial % 5 == 0);
    CAPTURE(trial);
    check_optimum(wins, oracle::best_ordering_by_mip(wins));
  }
}

TEST_CASE("The lazy program alone proves the optimum from an unimproved order", "[ranking]") {
  namespace ordering = detail::ordering;
  RandomStream random{3};
  for (Index trial = 0; trial < 100; ++trial) {
    const RowMatrix wins = oracle::random_tournament(random, 12, trial % 2 == 0 ? 100 : 1);
    const ordering::PairScores scores{wins, List<double>(12, 1.0)};
    Watch watch{{}};
    detail::WorkBudget budget{watch, ""};
    ordering::Arrangement exact{scores};
    ordering::OrderingProgram program{{exact, budget}};
    ordering::solve_by_subsets(exact, watch);
    do {
      REQUIRE(program.least_loss() <= exact.loss() + 1e-9);
    } while (program.round(budget));
    CHECK(program.least_loss() == near(exact.loss()));
  }
}

TEST_CASE("Rankings of sampled indices equal the full program, and large ones are proved", "[ranking]") {
  RandomStream random{4};
  for (Index trial = 0; trial < 6; ++trial) {
    const RowMatrix wins = oracle::random_pairwise_winning(random, 22, 8, 31, trial % 3);
    check_optimum(wins, oracle::best_ordering_by_mip(wins));
  }
  const RowMatrix wins = oracle::random_pairwise_winning(random, 200, 8, 1000, 2);
  const DerivedRanking best = rank_from(labelled(wins));
  CHECK(best.optimal);
  const DerivedRanking mirrored = rank_from(labelled(wins.reverse()));
  CHECK((mirrored.optimal && mirrored.objective == near(best.objective, 1e-7)));
}

TEST_CASE("Less effort gives an honest bound, and never reverses a certain win", "[ranking]") {
  RandomStream random{5};
  for (Index trial = 0; trial < 6; ++trial) {
    const PairwiseWinning wins = labelled(oracle::random_pairwise_winning(random, 40, 5, trial < 3 ? 9 : 51));
    const DerivedRanking best = rank_from(wins, {.effort = infinity});
    REQUIRE(best.optimal);
    for (const double effort : {1e-9, 1e-5, 1e-4, 1e-3, 1e-2}) {
      const DerivedRanking quick = rank_from(wins, {.effort = effort});
      CHECK(quick.objective <= best.objective + 1e-9);
      CHECK(quick.bound >= best.objective - 1e-9);
      CHECK(quick.stopped == (quick.optimal ? Stopped::no : Stopped::work_limit));
      CHECK(certain_wins_reversed(wins.probabilities, quick.ranking.ranks) == 0);
    }
  }
}

TEST_CASE("A hard tournament ends at its limit, at the same place each time", "[ranking]") {
  RandomStream random{6};
  const PairwiseWinning wins = labelled(oracle::random_tournament(random, 80, 100));
  const DerivedRanking first = rank_from(wins, {.effort = 0.05});
  CHECK((!first.optimal && first.stopped == Stopped::work_limit && first.bound > first.objective));
  CHECK(rank_from(wins, {.effort = 0.05, .control = {.threads = 2}}).ranking.ranks == first.ranking.ranks);
  for (const double seconds : {0.0, 0.05}) {
    CHECK(rank_from(wins, {.effort = infinity, .control = {.time_limit = seconds}}).stopped ==
          Stopped::time_limit);
  }
  const auto until_a_twentieth = [](const Progress& progress) { return progress.fraction < 0.05; };
  CHECK(rank_from(wins, {.control = {.progress = until_a_twentieth}}).stopped == Stopped::callback);
}

}  // namespace rankwise::test::ranking_rank_from
