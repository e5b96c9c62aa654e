// A tender's score sheet: a group of criteria, scoring rules, a knock-out and a gap.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/robust_relations.hpp>
#include <rankwise/core/requirements.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table bids{
      {rw::minimize("price", {.ratio = true, .weight = 40}),
       rw::maximize("design", {.range = rw::Interval{0, 10}, .group = "quality", .weight = 3}),
       rw::scored("delay", {{0, 1}, {10, 0.8}, {60, 0}}, {.group = "quality", .weight = 1})},
      {{"Alba", {105, 9, 5}}, {"Brio", {150, rw::missing_value, 20}}, {"Coda", {80, 8, 45}}},
      {.groups = {{"quality", 60}}, .missing = rw::Missing::unknown}};
  const rw::Table admitted = rw::requiring(bids, {"delay <= 30"});
  for (const auto& [bid, reason] : admitted.excluded()) std::cout << bid << " is out: " << reason << '\n';

  const rw::CompatibleSet set{{admitted, rw::Linear{}}};
  if (rw::robust_relations(set).necessary("Alba", "Brio"))
    std::cout << "Alba wins whatever Brio's design is worth\n";
  if (!rw::robust_relations(rw::View{set, {"quality"}}).necessary("Alba", "Brio"))
    std::cout << "On quality alone, that mark could still decide\n";
}
