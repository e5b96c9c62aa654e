// When does each car win? Boxes of weights in which it is proved to be first.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/models/linear.hpp>
#include <rankwise/zones/winning_bridge.hpp>

namespace rw = rankwise;

int main() {
  // A weight is the worth of going from one end of its range to the other.
  const rw::Table cars{{rw::minimize("price", {.range = rw::Interval{25, 40}}),
                        rw::maximize("reach", {.range = rw::Interval{300, 550}}),
                        rw::maximize("boot", {.range = rw::Interval{350, 550}})},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  const rw::WinningWeights found = rw::winning_weights(rw::CompatibleSet{{cars, rw::Linear{}}});
  for (const rw::WinningAlternative& car : found.alternatives) {
    for (const rw::WinningBox& box : car.boxes) {
      if (box.certified) std::cout << car.name << " is first if " << rw::rule_of(box.limits) << '\n';
    }
  }
}
