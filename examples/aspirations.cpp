// Zones that meet a level on each of two outcomes, and what to give up when the levels are too high.
// Link rankwise::core.
#include <iostream>
#include <rankwise/zones/aspirations.hpp>

namespace rw = rankwise;

int main() {
  rw::RandomStream random{1};
  rw::List<double> heat, yield, cost;
  for (int run = 0; run < 400; ++run) {
    heat.push_back(random.uniform(170, 250));
    yield.push_back(0.4 * heat.back() + random.normal());
    cost.push_back(0.05 * heat.back() + 0.1 * random.normal());
  }
  const rw::Records runs{{rw::numeric("heat", heat), rw::numeric("yield", yield), rw::numeric("cost", cost)}};
  for (const double wanted : {80, 96}) {
    const rw::AspiredZones found =
        rw::meet_aspirations(runs, {rw::aspire_at_least("yield", wanted), rw::aspire_at_most("cost", 11)});
    std::cout << "A yield of " << wanted << " at a cost of 11:\n";
    for (const rw::AspiredZone& zone : found.zones) std::cout << "  " << rw::rule_of(zone.limits) << '\n';
    for (const rw::AspirationRelaxation& change : found.check.relax_one) {
      std::cout << "  relax " << found.aspirations[change.aspiration].column << " to " << change.level
                << '\n';
    }
  }
}
