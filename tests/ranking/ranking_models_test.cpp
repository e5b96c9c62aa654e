#include "oracles/ordering.hpp"
#include "oracles/ordering_models.hpp"
#include "rankwise/detail/ranking/assignment.hpp"
#include "rankwise/detail/ranking/prefix_search.hpp"
#include "rankwise/detail/ranking/subset_search.hpp"
#include "rankwise/ranking/rank_from.hpp"
#include "support/catch.hpp"

namespace rankwise::test::ranking_models {

using enum RankingObjective;

struct Input {
  RankAcceptability rai;
  PairwiseWinning pwi;

  List<Comparison> stated;

  explicit Input(const std::pair<RowMatrix, RowMatrix>& both) : rai{{}, both.first}, pwi{{}, both.second} {
    for (Index a = 0; a < both.first.rows(); ++a) rai.alternatives.push_back(detail::concat("a", a + 1));
    pwi.alternatives = rai.alternatives;
  }

  DerivedRanking solve(const RankingModel& model, RankingOptions options = {}) const {
    options.objective = model.objective;
    options.ties = model.ties;
    options.rai_weight = model.rai_weight;
    options.keep_ties = false;
    options.precedences = stated;
    return model.source == RankingSource::rai   ? rank_from(rai, options)
           : model.source == RankingSource::pwi ? rank_from(pwi, options)
                                                : rank_from(rai, pwi, options);
  }

  oracle::RankingRules rules() const {
    oracle::RankingRules rules{.unknown_pairs = pwi.unknown_pairs};
    const Names names{"alternative", pwi.alternatives};
    for (const Comparison& said : stated)
      rules.precedences.push_back({names.index_of(said.left), said.sense, names.index_of(said.right)});
    return rules;
  }

  /// Adds comparisons that some random weak order meets, whatever the indices say.
  void state_at_random(RandomStream& random, Index count, bool with_ties) {
    const Index n = pwi.alternatives.count();
    List<Index> levels = detail::indices(n);
    for (Index& level : levels) level = with_ties ? random.below(n) / 2 : level;
    random.shuffle(levels);
    while (stated.count() < count) {
      Index a = random.below(n);
      Index b = random.below(n);
      if (levels[a] < levels[b]) std::swap(a, b);
      const Sense exact = levels[a] == levels[b] ? Sense::equal : Sense::strict;
      stated.push_back(
          {pwi.alternatives[a], random.below(3) == 0 ? Sense::weak : exact, pwi.alternatives[b]});
    }
  }

  /// The value of a result's ranks by the definition, after checking what the result says of them.
  oracle::RankingValue value(const DerivedRanking& found) const {
    const List<int>& ranks = found.ranking.ranks;
    const List<int>& chosen = found.model.source == RankingSource::rai ? found.chosen_ranks : ranks;
    bool follows_rank_rule = true;
    for (Index a = 0; a < ranks.count(); ++a) {
      follows_rank_rule &=
          ranks[a] == 1 + std::ranges::count_if(chosen, [&](int rank) { return rank < chosen[a]; });
    }
    CHECK(follows_rank_rule);
    CHECK(rules().allow(ranks, found.model.ties));
    const auto plain =
        oracle::ranking_value(rai.probabilities, pwi.probabilities, found.model, chosen, rules());
    CHECK(found.tie_break == near(plain.second));
    if (found.model.objective != product) {
      CHECK(found.objective == near(plain.first));
    } else {
      CHECK(static_cast<double>(-found.zeros) == plain.first);
      CHECK(found.objective == (found.zeros > 0 ? -infinity : found.tie_break));
    }
    return plain;
  }

  void check_optimum(const DerivedRanking& found, oracle::RankingValue expected) const {
    CAPTURE(name_of(found.model.source), name_of(found.model.objective), found.model.ties);
    CHECK((found.optimal && found.stopped == Stopped::no && found.bound == found.objective));
    const oracle::RankingValue plain = value(found);
    CHECK(plain.first == near(expected.first, 1e-8));
    CHECK(plain.second == near(expected.second, 1e-7));
  }
};

/// Sampled indices with zeros and ties, or independent cells, which make cycles and unavoidable zeros.
Input random_input(RandomStream& random, Index size, Index trial) {
  auto both = oracle::random_indices(random, size, trial % 2 == 0 ? 3 : 40, 0.8, trial % 3 == 0 ? 1e-6 : 0.3);
  if (trial % 4 >= 2) {
    const Index levels = trial % 3 == 1 ? 2 : 20;
    both.second = oracle::random_tournament(random, size, levels, trial % 5 != 0);
    for (Index k = 0; k < size * size; ++k)
      both.first.data()[k] = detail::share(random.below(levels + 1), levels);
  }
  return Input{both};
}

List<RankingModel> all_models(double rai_weight = 0.7) {
  List<RankingModel> models;
  for (const RankingObjective objective : {sum, product, min}) {
    for (const bool ties : {false, true}) {
      models.push_back({RankingSource::rai, objective, ties, 1});
      models.push_back({RankingSource::pwi, objective, ties, 0});
      if (objective != min) models.push_back({RankingSource::linked, objective, ties, rai_weight});
    }
  }
  return models;
}

TEST_CASE("Every ranking model and its program equal enumeration up to seven", "[ranking]") {
  RandomStream random{11};
  for (Index trial = 0; trial < 100; ++trial) {
    const Input input = random_input(random, trial < 4 ? 7 : trial < 12 ? 6 : 1 + trial % 5, trial);
    CAPTURE(trial);
    for (const RankingModel& model : all_models(detail::share(random.below(5), 4))) {
      const auto best =
          oracle::best_ranking_by_enumeration(input.rai.probabilities, input.pwi.probabilities, model);
      input.check_optimum(input.solve(model), best);
      input.check_optimum(input.solve(model, {.method = RankingMethod::program}), best);
    }
  }
}

TEST_CASE("Under precedences and unknown pairs, every model and its program equal enumeration", "[ranking]") {
  RandomStream random{21};
  for (Index trial = 0; trial < 90; ++trial) {
    const Index size = trial < 6 ? 6 : 2 + trial % 4;
    Input input = random_input(random, size, random.below(60));
    if (trial % 5 != 0) input.state_at_random(random, 1 + random.below(size), trial % 3 != 0);
    for (Index a = 1; a < size; ++a) {
      if (trial % 5 > 1 || random.below(2) == 0) continue;
      const Index b = input.pwi.unknown_pairs.emplace_back(a, random.below(a)).second;
      input.pwi.probabilities(a, b) = input.pwi.probabilities(b, a) = 0;
    }
    CAPTURE(trial);
    for (const RankingModel& model : all_models(detail::share(random.below(5), 4))) {
      const auto best = oracle::best_ranking_by_enumeration(input.rai.probabilities, input.pwi.probabilities,
                                                            model, input.rules());
      input.check_optimum(input.solve(model), best);
      input.check_optimum(input.solve(model, {.method = RankingMethod::program}), best);
    }
  }
}

TEST_CASE("Precedences hold among twins, and showing them tied leaves the objective", "[ranking]") {
  RandomStream random{23};
  for (Index trial = 0; trial < 60; ++trial) {
    Input input = random_input(random, 5, trial);
    RowMatrix& wins = input.pwi.probabilities;
    for (Index copy = 3; copy < 5; ++copy) {
      const Index original = random.below(copy);
      wins.row(copy) = wins.row(original);
      wins.col(copy) = wins.col(original);
    }
    input.state_at_random(random, 1 + random.below(3), trial % 2 == 0);
    CAPTURE(trial);
    for (const RankingModel& model : all_models()) {
      if (model.source != RankingSource::pwi) continue;
      const auto best =
          oracle::best_ranking_by_enumeration(input.rai.probabilities, wins, model, input.rules());
      const DerivedRanking apart = input.solve(model);
      input.check_optimum(apart, best);
      const DerivedRanking shown = rank_from(
          input.pwi, {.objective = model.objective, .ties = model.ties, .precedences = input.stated});
      CHECK((shown.optimal && input.rules().allow(shown.ranking.ranks, true)));
      CHECK(shown.tie_break == near(apart.tie_break));
    }
  }
}

/// Checks every model under several limits, and returns how many of the rankings were not proved.
Index check_when_cut_short(const Input& input) {
  Index unproved = 0;
  for (const RankingModel& model : all_models()) {
    CAPTURE(name_of(model.source), name_of(model.objective), model.ties);
    const DerivedRanking best = input.solve(model);
    REQUIRE(best.optimal);
    const Control at_once{.time_limit = 0};
    for (const RankingOptions& options :
         List<RankingOptions>{{.effort = 1e-9},
                              {.effort = 1e-4},
                              {.effort = 5e-3},
                              {.control = at_once},
                              {.method = RankingMethod::program, .control = at_once}}) {
      const DerivedRanking quick = input.solve(model, options);
      input.value(quick);
      CHECK(quick.objective <= best.objective + 1e-9);
      CHECK(quick.bound >= best.objective - 1e-9);
      if (quick.stopped == Stopped::no) input.check_optimum(quick, input.value(best));
      if (quick.optimal) continue;
      ++unproved;
      CHECK(quick.stopped == (options.control.time_limit == 0 ? Stopped::time_limit : Stopped::work_limit));
    }
  }
  return unproved;
}

TEST_CASE("Precedences hold in a search that is cut short, and its bound is honest", "[ranking]") {
  RandomStream random{22};
  Index unproved = 0;
  for (Index trial = 0; trial < 4; ++trial) {
    Input input = random_input(random, 13, trial);
    input.state_at_random(random, 6, trial % 2 == 0);
    CAPTURE(trial);
    unproved += check_when_cut_short(input);
  }
  CHECK(unproved > 50);
}

TEST_CASE("A stated pair keeps its order against the indices, and twins still share a rank", "[ranking]") {
  // B beats A more often than not. C and D are twins.
  const PairwiseWinning wins{{"A", "B", "C", "D"},
                             RowMatrix{{0, 0.4, 0.9, 0.9}, {0.6, 0, 1, 1}, {0.1, 0, 0, 0}, {0.1, 0, 0, 0}}};
  CHECK(wins("B", "A") == 0.6);
  CHECK(rank_from(wins).ranking.ranks == List<int>{2, 1, 3, 3});
  const auto ranks_given = [&](const List<Comparison>& stated) {
    const DerivedRanking best = rank_from(wins, {.precedences = stated});
    CHECK(best.optimal);
    return best.ranking.ranks;
  };
  CHECK(ranks_given({{"A", Sense::strict, "B"}, {"B", Sense::strict, "C"}}) == List<int>{1, 2, 3, 3});
  CHECK(ranks_given({{"A", Sense::equal, "B"}}) == List<int>{1, 1, 3, 3});
  CHECK(ranks_given({{"C", Sense::equal, "D"}}) == List<int>{2, 1, 3, 3});
  CHECK(ranks_given({{"D", Sense::strict, "C"}}) == List<int>{2, 1, 4, 3});
  CHECK_THROWS_AS(ranks_given({{"A", Sense::strict, "A"}}), InconsistentStatements);
  CHECK_THROWS_WITH(ranks_given({{"A", Sense::strict, "E"}}), mentions("'E'"));
  CHECK_THROWS_WITH(ranks_given({{"A", Sense::weak, "B"},
                                 {"A", Sense::weak, "D"},
                                 {"C", Sense::strict, "A"},
                                 {"C", Sense::equal, "B"}}),
                    mentions("A >= B") && mentions("C > A") && mentions("C ~ B") && !mentions("A >= D"));
}

TEST_CASE("A pair that was never compared is no tie, and no zero", "[ranking]") {
  PairwiseWinning wins{{"A", "B", "C"}, RowMatrix{{0, 0.6, 0}, {0.4, 0, 0.6}, {0, 0.4, 0}}, {{0, 2}}};
  for (const RankingObjective objective : {sum, product, min})
    CHECK(rank_from(wins, {.objective = objective, .ties = true}).ranking.ranks == List<int>{1, 2, 3});
  CHECK(rank_from(wins, {.objective = min}).objective == 0.6);
  wins.unknown_pairs = {{0, 1}};
  CHECK_THROWS_WITH(rank_from(wins), mentions("'A' and 'B' are listed as an unknown pair"));
  wins.unknown_pairs = {{0, 3}};
  CHECK_THROWS_WITH(rank_from(wins), mentions("from 0 to 2"));
}

TEST_CASE("Every ranking model equals its program up to twelve", "[ranking]") {
  RandomStream random{12};
  for (Index trial = 0; trial < 8; ++trial) {
    const Input input = random_input(random, trial % 4 < 2 ? 12 : 8, trial);
    CAPTURE(trial);
    for (const RankingModel& model : all_models(0.5)) {
      const DerivedRanking reference = input.solve(model, {.method = RankingMethod::program});
      REQUIRE(reference.optimal);
      input.check_optimum(input.solve(model), input.value(reference));
    }
  }
}

TEST_CASE("The search over prefixes equals the subset method, and bounds it when cut short", "[ranking]") {
  namespace ordering = detail::ordering;
  RandomStream random{14};
  Index unproved = 0;
  for (Index trial = 0; trial < 16; ++trial) {
    const Input input = random_input(random, 10, trial);
    const ordering::RankScores scores = ordering::Choices{10, false, &input.rai.probabilities,
                                                          &input.pwi.probabilities, trial < 8 ? 0.5 : 0.9}
                                            .scored([](double p, double weight) { return p * weight; });
    Watch watch{{}};
    const detail::WorkBudget ample{watch, ""};
    const double optimum =
        scores.total(ordering::ranks_of_classes(ordering::best_classes(scores, ample), 10));
    for (const double steps : {infinity, 4000.0}) {
      CAPTURE(trial, steps);
      detail::WorkBudget budget{watch, "", detail::work_count(steps)};
      ordering::Incumbent best{scores, infinity};
      best.offer(ordering::ranks_of_order(detail::indices(10), 10));
      ordering::search_prefixes(best, ordering::best_assignment(scores.at_rank, ample).prices, budget);
      CHECK(best.ceiling >= optimum - 1e-9);
      CHECK(best.ceiling < infinity);
      CHECK((best.gap() > 0 ? steps < infinity : best.total == near(optimum)));
      unproved += best.gap() > 0 ? 1 : 0;
    }
  }
  CHECK(unproved > 0);
}

TEST_CASE("The lazy program equals the subset method on ties and linked ranks", "[ranking]") {
  namespace ordering = detail::ordering;
  RandomStream random{13};
  for (Index trial = 0; trial < 24; ++trial) {
    const Input input = random_input(random, 8, trial);
    const bool linked = trial >= 8;
    const ordering::RankScores scores =
        ordering::Choices{8, trial < 16, linked ? &input.rai.probabilities : nullptr,
                          &input.pwi.probabilities, linked ? 0.5 : 0}
            .scored([](double p, double weight) { return p * weight; });
    Watch watch{{}};
    detail::WorkBudget budget{watch, ""};
    ordering::Incumbent best{scores, infinity};
    ordering::branch_and_bound(best, budget);
    CHECK(best.gap() == 0);
    if (!linked) {
      const double regret = ordering::unavoidable_regret(scores, best.ranks, budget);
      CHECK(regret <= scores.ceiling() - best.total + 1e-9);
      CHECK((regret > 0 || trial % 4 < 2));
    }
    CHECK(best.total ==
          near(scores.total(ordering::ranks_of_classes(ordering::best_classes(scores, budget), 8))));
  }
}

TEST_CASE("Every ranking model that is cut short gives valid ranks and an honest bound", "[ranking]") {
  RandomStream random{14};
  Index unproved = 0;
  for (Index trial = 0; trial < 4; ++trial) {
    const Input input = random_input(random, 14, trial);
    CAPTURE(trial);
    unproved += check_when_cut_short(input);
  }
  CHECK(unproved > 50);
}

TEST_CASE("Large rankings from sampled indices do not depend on the rows' order", "[ranking]") {
  RandomStream random{15};
  const auto [rai, pwi] = oracle::random_indices(random, 60, 200, 0.3, 1e-9);
  const Input input{{rai, pwi}};
  const Input mirrored{{rai.colwise().reverse(), pwi.reverse()}};
  for (const RankingModel& model : all_models()) {
    if (model.source != RankingSource::linked)
      mirrored.check_optimum(mirrored.solve(model), input.value(input.solve(model)));
  }
}

TEST_CASE("Ties renumber the chosen ranks, and join a pair that mostly ties", "[ranking]") {
  const Input input{{RowMatrix{{0.2, 0.5, 0.3}, {0.3, 0.4, 0.3}, {0.3, 0.1, 0.6}},
                     RowMatrix{{0, 0.3, 0.6}, {0.2, 0, 0.7}, {0.4, 0.3, 0}}}};
  const DerivedRanking by_rank = rank_from(input.rai, {.ties = true});
  CHECK(by_rank.chosen_ranks == List<int>{2, 2, 3});
  CHECK(by_rank.ranking.ranks == List<int>{1, 1, 3});
  CHECK(rank_from(input.pwi, {.ties = true}).ranking.ranks == List<int>{1, 1, 3});
  CHECK(rank_from(input.pwi, {.objective = min, .ties = true}).objective == near(0.5));
  CHECK(rank_from(input.pwi, {.objective = product}).objective == near(std::log(0.3 * 0.6 * 0.7)));
}

TEST_CASE("Invalid rank acceptabilities and links are refused by name", "[ranking]") {
  Input input{{RowMatrix{{0.5, 0.5}, {0.5, 0.5}}, RowMatrix{{0, 0.5}, {0.5, 0}}}};
  CHECK_THROWS_WITH(rank_from(input.rai, input.pwi, {.objective = min}), mentions("not min"));
  CHECK_THROWS_WITH(rank_from(input.rai, input.pwi, {.rai_weight = 2}), mentions("from 0 to 1"));
  input.pwi.alternatives[1] = "b";
  CHECK_THROWS_WITH(rank_from(input.rai, input.pwi), mentions("'a2' in the RAI, but 'b'"));
  input.rai.probabilities(1, 0) = std::nan("");
  CHECK_THROWS_WITH(rank_from(input.rai), mentions("'a2' has rank 1"));
  input.rai.probabilities = RowMatrix::Zero(2, 1);
  CHECK_THROWS_WITH(rank_from(input.rai), mentions("2 by 1"));
  const Input large{{RowMatrix::Zero(101, 101), RowMatrix::Zero(101, 101)}};
  CHECK_THROWS_WITH(rank_from(large.pwi, {.method = RankingMethod::program}), mentions("too many"));
}

}  // namespace rankwise::test::ranking_models
