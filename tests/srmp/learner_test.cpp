#include "rankwise/srmp/learner.hpp"

#include "oracles/srmp_enumeration.hpp"
#include "oracles/srmp_instances.hpp"
#include "rankwise/elicit/simulated.hpp"
#include "support/catch.hpp"

namespace rankwise::test::srmp_learner_test {

using elicit::Answer;
using elicit::Question;

TEST_CASE("every SRMP question rule ends at the hidden ranking", "[srmp]") {
  RandomStream random{2};
  for (int cell = 0; cell < 18; ++cell) {
    CAPTURE(cell);
    const Table table = oracle::srmp_table(random, 7, 3, 50);
    const List<int> hidden =
        oracle::srmp_model(random, table.criteria(), 2, 50, cell % 2 == 0).rank(table).ranks;
    elicit::Session session{srmp::Learner{
        {table, {}}, {static_cast<srmp::Rule>(cell / 3), static_cast<srmp::Configuration>(cell % 3), 40}}};
    const Index asked =
        elicit::interview(session, elicit::SimulatedDecisionMaker{hidden}, [] { return false; });
    CHECK(session.learner().statements().count() == asked);
    CHECK(asked < 21);
    CHECK(session.learner().model().rank(table).ranks == hidden);
    CHECK(session.leaders(7).count() == 7);
  }
}

TEST_CASE("an SRMP learner agrees with enumeration through answers and undos", "[srmp]") {
  RandomStream random{8};
  const Table table = oracle::srmp_table(random, 7, 3, 3);
  const oracle::SrmpEnumeration all{table, 2};
  const auto fits = [&](const Statements& said) { return all.most_restored(said) == said.count(); };
  const List<Question> pairs = elicit::all_pairs(table);
  srmp::Learner learner{{table, {}}, {.pool = 4}};
  int refused = 0;
  for (int turn = 0; turn < 80; ++turn) {
    const Question question = pairs[random.below(pairs.count())];
    const auto answer = static_cast<Answer>(random.below(3));
    const Statement claim = elicit::statement_of(table, question, answer);
    const Statements before = learner.statements();
    const bool expected = fits(Statements{before}.add(claim));
    if (turn % 2 == 0) CHECK(learner.possible(question, answer) == expected);
    const elicit::Verdict verdict = learner.tell(question, answer);
    CHECK(verdict.accepted == expected);
    CHECK(learner.statements().count() == before.count() + (expected ? 1 : 0));
    CHECK(learner.problem().broken_by(learner.model()).empty());
    if (!verdict) {
      ++refused;
      Statements conflict;
      for (const Index i : verdict.conflict) conflict.add(before[i]);
      CHECK(!fits(conflict.add(claim)));
    }
    while (learner.statements().count() > 0 && random.below(4) == 0) learner.undo();
  }
  CHECK(refused > 10);
  CHECK_THROWS_AS(srmp::Learner({table, Statements{}.prefer("a1", "a1")}), InconsistentStatements);
  CHECK_THROWS_WITH(srmp::Learner({table, Statements{}.prefer("a1", "a1")}), mentions("'a1 > a1'"));
}

TEST_CASE("SRMP question rules pick what they are named for", "[srmp]") {
  List<Alternative> rows;
  for (const double value : {0, 10, 30, 31, 60, 100}) rows.push_back({detail::concat('a', value), {value}});
  const Table table{{maximize("x")}, rows};
  const auto choice = [&](srmp::Rule rule, const List<Question>& open, const srmp::Shape& shape) {
    return srmp::Learner{{table, {}, shape}, {.rule = rule, .skip_certain = false}}.choose(open);
  };
  const List<Question> all = elicit::all_pairs(table);
  CHECK(choice(srmp::Rule::most_similar, all, {1}) == Question{2, 3});
  CHECK(choice(srmp::Rule::most_dissimilar, all, {1}) == Question{0, 5});
  CHECK(choice(srmp::Rule::near_profile, all, {1, {{100}}}) == Question{4, 5});
  // Three of the seven places of a cut lie within the second pair, and one within the first.
  CHECK(choice(srmp::Rule::volume, {{0, 1}, {1, 4}}, {1}) == Question{1, 4});
  const srmp::Shape known{2, {{5}, {50}}, {0, 1}};
  CHECK(choice(srmp::Rule::max_profiles, {{0, 1}, {3, 4}, {1, 2}}, known) == Question{1, 2});
  CHECK(choice(srmp::Rule::max_profiles, {{0, 1}, {3, 4}}, known) == Question{3, 4});
}

}  // namespace rankwise::test::srmp_learner_test
