#include <bit>
#include <cstdlib>
#include <functional>
#include <optional>

#include "oracles/referee.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"
#include "support/small_problems.hpp"

// Whole analyses of random problems against the plain oracles. RANKWISE_PROBLEMS says how many.
namespace rankwise::test::random_problems_test {

using oracle::Question;
using Expect = std::function<void(const char* what, const Question&, bool claimed)>;

void expect_repairs(const AdditiveProblem& problem, const Analysis& found, const Expect& expect) {
  const unsigned conflict = bits_of(found.conflict->statements);
  expect("conflict", {conflict}, false);
  for (const Index i : found.conflict->statements) expect("minimal conflict", {conflict & ~(1U << i)}, true);
  for (const Repair& repair : found.repairs.repairs) expect("repair", {~bits_of(repair.statements)}, true);
  REQUIRE(found.repairs.repairs.count() > 0);
  for (unsigned dropped = 0; dropped < 1U << problem.statements().count(); ++dropped) {
    if (std::popcount(dropped) + 1 == found.repairs.repairs[0].statements.count())
      expect("smallest repair", {~dropped}, false);
  }
}

void expect_robust_results(const AdditiveProblem& problem, const Analysis& found, const Expect& expect) {
  const Index n = problem.alternatives();
  const ExtremeRanks& ranks = *found.extreme_ranks;
  CHECK(ranks.proved());
  for (Index a = 0; a < n; ++a) {
    CAPTURE(a);
    const auto between = [&](Index best, Index worst) { return Question{.ranks = {{a, best, worst}}}; };
    expect("best rank", between(1, ranks.best[a]), true);
    expect("better rank", between(1, ranks.best[a] - 1), false);
    expect("worst rank", between(ranks.worst[a], n), true);
    expect("worse rank", between(ranks.worst[a] + 1, n), false);
    expect("potentially optimal", between(1, 1), found.ranges->potentially_optimal[a].value());
    for (Index b = 0; b < n; ++b) {
      CAPTURE(b);
      const Question b_wins{.rows = {problem.comparison(b, Sense::strict, a)}};
      expect("necessary", b_wins, !found.robust->necessary(a, b));
      expect("possible", {.rows = {problem.comparison(a, Sense::weak, b)}}, found.robust->possible(a, b));
      if (found.smaa && found.smaa->pairwise_winning(b, a) > 0) expect("sampled win", b_wins, true);
      if (found.smaa && found.smaa->rank_acceptability(a, b) > 0)
        expect("sampled rank", between(b + 1, b + 1), true);
    }
  }
}

TEST_CASE("random problems, degenerate and nearly so, agree with the plain oracles", "[additive]") {
  const char* const wanted = std::getenv("RANKWISE_PROBLEMS");
  const std::uint64_t count = wanted != nullptr ? std::stoull(wanted) : 800;
  const List<double> nudges{0, 0, 0, 0, 0, 0, 1e-3, 1e-4, 1e-6, 1e-8, 1e-9, 1e-10, 1e-12};
  oracle::Referee referee;
  Index consistent = 0;
  Index blurred = 0;
  List<std::uint64_t> seeds{2650,   10'294, 28'365,
                            36'449, 68'273, 81'754};  // These turn on rounding in rare ways.
  for (std::uint64_t seed = 0; seed < count; ++seed) seeds.push_back(seed);
  for (const std::uint64_t seed : seeds) {
    const double nudge = nudges[seed % nudges.size()];
    const bool with_ranks = seed % 5 == 0;
    CAPTURE(seed, nudge);
    const AdditiveProblem problem = small_problem(seed, 5, with_ranks, nudge);
    const Expect expect = [&](const char* what, const Question& question, bool claimed) {
      CAPTURE(what, claimed);
      CHECK(referee.accepts(problem, question, claimed, nudge > 0, seed % 97 == 0));
    };
    Parts parts = Parts::only({"representative", "robust", "extreme_ranks", "ranges", "discriminating"});
    parts.ranking =
        !with_ranks;  // Rank requirements that only ties meet would exhaust the sampler's patience.
    std::optional<Analysis> found;
    CHECK_NOTHROW(found = analyze(problem, {parts, {.samples = 64}}));
    if (!found) continue;
    const Index blurred_before = referee.blurred;
    expect("consistent", {}, found->consistent());
    (found->consistent() ? expect_robust_results : expect_repairs)(problem, *found, expect);
    consistent += found->consistent() ? 1 : 0;
    blurred += referee.blurred > blurred_before ? 1 : 0;
  }
  CHECK(consistent > static_cast<Index>(count) / 3);
  if (wanted != nullptr) {
    WARN(count << " problems, " << consistent << " consistent; " << referee.answers << " answers, "
               << referee.settled_exactly << " settled in exact arithmetic; " << referee.blurred << " in "
               << blurred << " problems turn on less than rounding can resolve");
  }
}

TEST_CASE("the solver's tolerance never makes room for statements that contradict each other", "[additive]") {
  for (const std::uint64_t seed : {36'449U, 68'273U, 81'754U})
    CHECK(find_conflict(small_problem(seed, 5, false, 1e-9)));
}

}  // namespace rankwise::test::random_problems_test
