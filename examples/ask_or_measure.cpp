// Both the weights and the measurements are uncertain. Which is worth more to learn?
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/models/linear.hpp>
#include <rankwise/risk/smaa_bridge.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table pumps{
      {rw::minimize("price"), rw::maximize("flow")},
      {"Aster", "Birch"},
      rw::Matrix{{4200, 0}, {3600, 0}},
      {{{0, 1}, rw::UncertainValue::normal(330, 25)}, {{1, 1}, rw::UncertainValue::normal(250, 40)}}};
  const rw::risk::WhatToLearn worth = rw::risk::what_to_learn(rw::CompatibleSet{{pumps, rw::Linear{}}});
  std::cout << "The weights are worth " << worth.weights.value << " and the flows " << worth.evaluations.value
            << ", so " << name_of(worth.advice) << '\n';
}
