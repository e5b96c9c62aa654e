// Learns rules with reference profiles from an operator's comparisons, with as few profiles as fit.
// Link rankwise::srmp.
#include <iostream>
#include <rankwise/models/srmp_rules.hpp>
#include <rankwise/srmp/learn.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table actions{{rw::minimize("energy"), rw::maximize("coverage")},
                          {{"Land", {5, 0}}, {"Loiter", {30, 35}}, {"Skip", {40, 65}}, {"Go on", {55, 90}}}};
  const rw::Statements said =
      rw::Statements{}.prefer("Skip", "Go on").prefer("Go on", "Loiter").prefer("Loiter", "Land");
  const rw::srmp::Fit fit = rw::srmp::learn({actions, said, {.profiles = 3}}, {.fewest_profiles = true});
  std::cout << fit.restored << " of " << said.count() << " statements restored\n";
  for (const std::string& rule : rw::rules_of(fit.model)) std::cout << rule << '\n';
}
