#include "rankwise/elicit/session.hpp"

#include "rankwise/elicit/rules.hpp"
#include "rankwise/elicit/simulated.hpp"
#include "support/catch.hpp"

namespace rankwise::test::session_test {

using elicit::Answer;
using elicit::Question;

/// Its models are all strict rankings, and it lists them.
class RankingLearner {
 public:
  RankingLearner() {
    List<int> ranks{1, 2, 3, 4};
    do {
      alive_.back().push_back(ranks);
    } while (std::ranges::next_permutation(ranks).found);
  }

  const Table& table() const { return table_; }
  const Statements& statements() const { return said_.back(); }

  elicit::Verdict tell(Question question, Answer answer) {
    if (!possible(question, answer)) return {false, detail::indices(statements().count())};
    alive_.push_back(fitting(question, answer));
    said_.push_back(Statements{said_.back()}.add(elicit::statement_of(table_, question, answer)));
    return {};
  }
  void undo() {
    alive_.pop_back();
    said_.pop_back();
  }
  bool possible(Question question, Answer answer) const { return !fitting(question, answer).empty(); }
  std::optional<Question> choose(const List<Question>& open) {
    const auto undecided = [&](Question pair) { return !elicit::certain_answer(*this, pair); };
    return elicit::best_question(open, elicit::Distance{table_}, undecided, random_);
  }

 private:
  List<List<int>> fitting(Question question, Answer answer) const {
    List<List<int>> kept = alive_.back();
    std::erase_if(
        kept, [&](const auto& ranks) { return elicit::SimulatedDecisionMaker{ranks}(question) != answer; });
    return kept;
  }

  Table table_{{maximize("x")}, {{"A", {0}}, {"B", {1}}, {"C 3", {3}}, {"D", {7}}}};
  List<List<List<int>>> alive_ = List<List<List<int>>>(1);
  List<Statements> said_ = List<Statements>(1);
  RandomStream random_{1};
};

TEST_CASE("a session asks, skips and undoes", "[elicit]") {
  elicit::Session session{RankingLearner{}};
  CHECK(!session.undo());
  CHECK(session.next_question() == Question{0, 3});
  session.skip({3, 0});
  CHECK(session.next_question() == Question{1, 3});
  CHECK(session.tell({1, 3}, Answer::second).accepted);
  CHECK(session.learner().statements()[0].text == "D > B");
  CHECK(session.open().count() == 4);

  CHECK(session.undo()->answer == Answer::second);
  CHECK(session.learner().statements().count() == 0);
  CHECK(session.next_question() == Question{1, 3});
  CHECK(!session.undo()->answer);
  CHECK(session.open().count() == 6);
}

TEST_CASE("a contradiction leaves a session as it was", "[elicit]") {
  elicit::Session session{RankingLearner{}};
  session.tell({0, 1}, Answer::first);
  session.tell({1, 2}, Answer::first);
  CHECK(session.certain({2, 0}) == Answer::second);
  CHECK(!session.certain({0, 3}));
  const auto asked = session.next_question();
  const elicit::Verdict verdict = session.tell({2, 0}, Answer::first);
  CHECK(!verdict.accepted);
  CHECK(verdict.conflict == List<Index>{0, 1});
  CHECK(session.history().count() == 2);
  CHECK(session.next_question() == asked);

  CHECK(session.leaders(1).empty());
  session.tell({0, 3}, Answer::first);
  CHECK(session.leaders(4) == List<Index>{0});
}

TEST_CASE("a session keeps to the allowed pairs", "[elicit]") {
  elicit::Session session{RankingLearner{}, {{0, 1}, {1, 0}, {2, 1}}};
  CHECK(elicit::interview(session, elicit::SimulatedDecisionMaker{{2, 1, 4, 3}}, [] { return false; }) == 2);
  CHECK(session.learner().statements()[0].text == "B > 'C 3'");
  CHECK_THROWS_WITH(session.tell({0, 4}, Answer::first), mentions("row 4"));
  CHECK_THROWS_WITH(elicit::Session(RankingLearner{}, {{1, 1}}), mentions("'B' with itself"));
}

TEST_CASE("an interview recovers the hidden ranking", "[elicit]") {
  const auto order_heard = [](double error_rate) {
    elicit::Session session{RankingLearner{}};
    elicit::interview(session, elicit::SimulatedDecisionMaker{{2, 1, 4, 3}, error_rate},
                      [] { return false; });
    return session.leaders(4);
  };
  CHECK(order_heard(0) == List<Index>{1, 0, 3, 2});
  CHECK(order_heard(1) == List<Index>{2, 3, 0, 1});
}

}  // namespace rankwise::test::session_test
