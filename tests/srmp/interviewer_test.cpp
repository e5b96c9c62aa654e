#include "rankwise/srmp/interviewer.hpp"

#include "oracles/random_problems.hpp"
#include "rankwise/elicit/simulated.hpp"
#include "support/catch.hpp"

namespace rankwise::test::srmp_interviewer_test {

using elicit::Answer;
using elicit::Step;

TEST_CASE("an SRMP interview asks a deciding pair until one answer leads by two", "[srmp]") {
  const Table table{{maximize("x"), maximize("y")}, {{"A", {1, 0}}, {"B", {0, 1}}}};
  srmp::Interviewer interviewer{{table, {}, {.profiles = 1}}};
  List<Step> steps;
  for (const Answer answer : {Answer::first, Answer::second, Answer::second, Answer::second}) {
    const elicit::Standing standing = interviewer.after(steps);
    REQUIRE(standing.question == Step{{0, 1}, {}});
    CHECK(standing.is_check == !steps.empty());
    steps.push_back({{0, 1}, answer});
  }
  const elicit::Standing end = interviewer.after(steps);
  CHECK((end.done() && end.settled && !end.certain));
  CHECK(end.leader() == 1);
  CHECK(end.doubted == List<Index>{0});

  const elicit::Standing unchecked = interviewer.after({{{0, 1}, Answer::first}, {{0, 1}, {}}});
  CHECK((unchecked.done() && !unchecked.settled));
}

TEST_CASE("no single slip changes the winner of an SRMP interview", "[srmp]") {
  const Table table = oracle::unit_table(Matrix::Identity(4, 4));
  for (Index slip = 0; slip < 6; ++slip) {
    CAPTURE(slip);
    elicit::SimulatedDecisionMaker person{{3, 1, 4, 2}};
    srmp::Interviewer interviewer{{table, {}, {.profiles = 1}}, 1, {.pool = 32}};
    List<Step> steps;
    while (auto step = interviewer.after(steps).question) {
      const auto [first, second] = step->question;
      step->answer = person(steps.count() == slip ? elicit::Question{second, first} : step->question);
      steps.push_back(*step);
    }
    const elicit::Standing end = interviewer.after(steps);
    CHECK(end.settled);
    CHECK(end.leader() == 1);
  }
}

}  // namespace rankwise::test::srmp_interviewer_test
