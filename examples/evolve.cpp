// Searches a model of an oven for its efficient settings, by NSGA-II.
// Link rankwise::core.
#include <iostream>
#include <rankwise/zones/evolve.hpp>

namespace rw = rankwise;

int main() {
  const rw::DecisionSpace space{{{"heat", {170, 250}}, {"minutes", {20, 60}}},
                                {rw::minimize("moisture"), rw::minimize("energy")}};
  const auto oven = [](const rw::Vector& x) {
    return rw::List<double>{75 - 0.12 * x[0] - 0.3 * x[1], x[0] * x[1]};
  };
  const rw::EvolvedSet found = rw::evolve(space, oven, {.population = 12, .generations = 50});
  for (rw::Index i = 0; i < found.decisions.rows(); ++i) {
    std::cout << "Settings " << found.decisions.row(i) << " give " << found.objectives.row(i) << '\n';
  }
}
