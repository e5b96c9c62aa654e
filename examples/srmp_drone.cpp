// An SRMP model on board a drone. It was learned on the ground, by `rankwise srmp --save` or srmp::learn().
// Link rankwise::core.
#include <array>
#include <iostream>
#include <rankwise/models/srmp_rules.hpp>

namespace rw = rankwise;

int main() {
  enum Risk { high, medium, low };
  using Policy = rw::SrmpModel<float, 3>;
  const Policy policy{{.criteria = {rw::minimize("energy"), rw::maximize("coverage"),
                                    rw::ordinal("risk", {"high", "medium", "low"})},
                       .weights = {2, 3, 4},
                       .profiles = {{70, 30, medium}, {40, 60, low}},
                       .order = {1, 0}}};
  for (const std::string& rule : rw::rules_of(policy)) std::cout << rule << '\n';

  // In flight: no allocation, and nothing that can throw.
  const std::array names{"Land", "Loiter", "Skip waypoint", "Climb over"};
  const std::array<Policy::Values, 4> actions{{{5, 0, low}, {30, 35, medium}, {40, 65, low}, {75, 90, low}}};
  static_assert(noexcept(policy.choose(actions))&& noexcept(policy.compare(actions[0], actions[1])));
  const auto best = static_cast<std::size_t>(policy.choose(actions).value_or(0));

  // Afterwards, for the operator.
  std::cout << "\nChosen: " << names[best] << '\n';
  for (const std::string& line :
       rw::explain(policy, actions[best], actions[3], names[best], names[3]).sentences)
    std::cout << line << '\n';
}
