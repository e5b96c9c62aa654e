#include "oracles/random_problems.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"

namespace rankwise::test::additive_learner_test {

using elicit::Answer;

TEST_CASE("an interview settles the true top places, under every model", "[additive]") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    RandomStream random{seed};
    const Table table = oracle::random_table(random, 8, 3, seed % 2 == 0 ? 0 : 3);
    const AdditiveProblem problem = seed % 3 == 0   ? AdditiveProblem{table, Linear{}}
                                    : seed % 3 == 1 ? AdditiveProblem{table, General{}}
                                                    : AdditiveProblem{table, Choquet{}};
    const List<int> truth =
        ranks_of(problem.features() * oracle::random_simplex_point(random, problem.parameters()), 1e-12);
    const Index top = List<Index>{1, 3, 8}[seed / 8];
    elicit::Session session{AdditiveLearner{problem, {.top = top, .samples = 256}}};
    elicit::interview(session, elicit::SimulatedDecisionMaker{truth},
                      [&] { return session.leaders(top).count() == top; });
    const List<Index> leaders = session.leaders(top);
    REQUIRE(leaders.count() == top);
    List<int> sorted = truth;
    std::ranges::sort(sorted);
    for (Index place = 0; place < top; ++place) CHECK(truth[leaders[place]] == sorted[place]);
  }
}

TEST_CASE("the next question has the mutual information that a plain count gives", "[additive]") {
  const CompatibleSet set{oracle::random_problem(2, 9, 4, Linear{}, 1)};
  const Matrix values = smaa_draws(set, {.samples = 20'000, .seed = 3}).values;
  const auto information = [&](Index a, Index b) {
    Matrix joint = Matrix::Zero(9, 2);
    for (Index s = 0, winner = 0; s < values.rows(); ++s) {
      values.row(s).maxCoeff(&winner);
      joint(winner, values(s, a) > values(s, b) ? 1 : 0) += 1.0 / 20'000;
    }
    const Matrix independent = joint.rowwise().sum() * joint.colwise().sum();
    return (joint.array() > 0).select(joint.array() * (joint.array() / independent.array()).log(), 0).sum() /
           std::log(2);
  };
  const InformativeQuestion best = next_question(set, {.samples = 20'000}).value();
  CHECK(best.information == near(information(best.first, best.second), 0.02));
  for (Index a = 0; a < 9; ++a) {
    for (Index b = 0; b < a; ++b) CHECK(information(a, b) < best.information + 0.03);
  }
}

TEST_CASE("where one sample decides nothing, there is a question just if a pair is open", "[additive]") {
  // Each is best on a criterion of its own, so only the statements order them.
  const Table table = oracle::unit_table(Matrix::Identity(5, 5));
  const Labels& names = table.alternatives().labels();
  const Index gap = GENERATE(0, 1, 2, 3, 4);
  Statements said;
  for (Index a = 0; a < 5; ++a) {
    for (Index b = a + 1; b < 5; ++b) {
      if (a != gap || b != gap + 1) said.prefer(names[a], names[b]);
    }
  }
  const auto question = next_question(CompatibleSet{AdditiveProblem{table, Linear{}, said}}, {.samples = 1});
  REQUIRE(question.has_value() == (gap < 4));
  if (question)
    CHECK((std::min(question->first, question->second) == gap &&
           question->first + question->second == 2 * gap + 1));
}

TEST_CASE("an order is not certain while an uncertain cell can overturn it", "[additive]") {
  const auto learner_with = [](const UncertainValue& cell) {
    const Table plain = oracle::unit_table(Matrix{{0.6}, {0.5}});
    return AdditiveLearner{
        {Table{plain.criteria(), plain.alternatives().labels(), plain.values(), {{{0, 0}, cell}}}, Linear{}}};
  };
  AdditiveLearner wide = learner_with(UncertainValue::uniform(0.3, 0.9));
  CHECK(wide.possible({0, 1}, Answer::second));
  CHECK(wide.possible({0, 1}, Answer::indifferent));
  CHECK_FALSE(wide.choose({{0, 1}}));
  AdditiveLearner narrow = learner_with(UncertainValue::uniform(0.55, 0.65));
  CHECK(narrow.possible({0, 1}, Answer::first));
  CHECK_FALSE(narrow.possible({0, 1}, Answer::second));
  CHECK_FALSE(narrow.possible({0, 1}, Answer::indifferent));
  CHECK(learner_with(UncertainValue::normal(0.6, 0.001)).possible({0, 1}, Answer::second));
}

TEST_CASE("a contradiction is refused with its cause, and undo restores the state", "[additive]") {
  const Table table = oracle::unit_table(Matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  elicit::Session session{AdditiveLearner{{table, Linear{}, Statements{}.prefer("a1", "a2")}}};
  CHECK(session.tell({2, 1}, Answer::second).accepted);
  CHECK(session.tell({0, 2}, Answer::indifferent).conflict == List<Index>{0, 1});
  CHECK(session.certain({0, 2}) == Answer::first);
  CHECK_FALSE(session.next_question());
  session.undo();
  CHECK_FALSE(session.certain({0, 2}));
}

}  // namespace rankwise::test::additive_learner_test
