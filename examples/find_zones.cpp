// Where should a process be run? The boxes of inputs that keep its outcome nearest to a nominal value.
// Link rankwise::core.
#include <iostream>
#include <rankwise/zones/find_zones.hpp>

namespace rw = rankwise;

int main() {
  rw::RandomStream random{1};
  rw::List<double> heat, minutes, moisture;
  for (int run = 0; run < 1000; ++run) {
    heat.push_back(random.uniform(170, 250));
    minutes.push_back(random.uniform(20, 60));
    moisture.push_back(75 - 0.12 * heat.back() - 0.3 * minutes.back() + random.normal());
  }
  const rw::Records runs{
      {rw::numeric("heat", heat), rw::numeric("minutes", minutes), rw::numeric("moisture", moisture)}};
  const rw::Zones found =
      rw::find_zones(runs, rw::taguchi_loss(runs, "moisture", 38), {.min_widths = {{"heat", 15}}});
  for (const rw::Zone& zone : found.zones) {
    std::cout << rw::rule_of(zone.limits) << ": expected loss " << zone.in_sample.mean;
    if (zone.held_out) std::cout << ", held out " << zone.held_out->mean;
    std::cout << '\n';
  }
}
