// Sorts proposals into three classes from a few examples, and then a new one by UTADIS.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/sorting.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table grants{
      {rw::maximize("merit", {.range = rw::Interval{0, 10}}),
       rw::minimize("cost", {.range = rw::Interval{50, 200}})},
      {{"Alba", {9, 120}}, {"Brio", {4, 150}}, {"Coda", {8, 90}}, {"Duna", {6, 100}}, {"Echo", {3, 160}}}};
  rw::Statements said;
  said.add(rw::in_class("Coda", "fund"))
      .add(rw::in_class("Duna", "reserve"))
      .add(rw::in_class("Brio", "reject"));
  const rw::SortingProblem problem{grants, rw::Linear{}, {"reject", "reserve", "fund"}, said};

  if (rw::possible_classes(problem).necessary("Echo", "reject")) std::cout << "Echo is surely rejected\n";
  if (const auto odds = rw::class_odds(problem))
    std::cout << "Alba is funded with probability " << odds->probability("Alba", "fund") << '\n';

  const rw::Table late{grants.criteria(), {{"Faro", {8, 70}}}};
  std::cout << "Faro: " << rw::utadis(problem).rule.classify(late).class_of("Faro") << '\n';
}
