// An interview that survives a wrong answer, with a hidden ranking in place of a person.
// Link rankwise::rankwise.
#include <cmath>
#include <iostream>
#include <rankwise/additive/interviewer.hpp>
#include <rankwise/elicit/simulated.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  rw::elicit::SimulatedDecisionMaker person{{3, 4, 2, 1}, 0.2};  // One answer in five is reversed.
  rw::AdditiveInterviewer interviewer{{cars, rw::Linear{}}};

  rw::List<rw::elicit::Step> steps;
  rw::elicit::Standing standing = interviewer.after(steps);
  while (auto step = standing.question) {
    step->answer = person(step->question);
    std::cout << rw::elicit::evidence_of(cars, *step).text << (standing.is_check ? " (a check)\n" : "\n");
    steps.push_back(*step);
    standing = interviewer.after(steps);
  }
  std::cout << "So " << cars.alternatives()[standing.leader()] << " is first with a probability of "
            << std::round(100 * standing.odds[standing.leader()]) << "%\n";
}
