// The ask/tell loop, with a hidden ranking in place of a person.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/learner.hpp>
#include <rankwise/elicit/simulated.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  rw::elicit::SimulatedDecisionMaker person{{3, 4, 2, 1}};
  rw::elicit::Session session{rw::AdditiveLearner{{cars, rw::Linear{}}}};
  while (session.leaders(1).empty()) {
    const rw::elicit::Question question = session.next_question().value();
    if (!session.tell(question, person(question))) session.skip(question);
  }
  for (const rw::Statement& answer : session.learner().statements()) std::cout << answer.text << '\n';
  std::cout << "So " << cars.alternatives()[session.leaders(1)[0]] << " is certainly first\n";
}
