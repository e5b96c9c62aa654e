// Sorts alternatives into fronts. No statement can make one of a later front the only winner.
// Link rankwise::core.
#include <iostream>
#include <rankwise/zones/pareto.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach")},
                       {{"Alba", {31, 420}}, {"Brio", {27, 310}}, {"Coda", {39, 540}}, {"Elba", {44, 520}}}};
  const rw::ParetoFronts sorted = rw::pareto_sort(cars);
  for (rw::Index a = 0; a < cars.rows(); ++a) {
    std::cout << cars.alternatives()[a] << " is on front " << sorted.front[a] << '\n';
  }
}
