// A classification tree parts all settings of an oven into zones, each with its likeliest outcome.
// Link rankwise::core.
#include <iostream>
#include <rankwise/zones/tree.hpp>

namespace rw = rankwise;

int main() {
  rw::RandomStream random{1};
  rw::List<double> heat;
  rw::Labels grade;
  for (int run = 0; run < 400; ++run) {
    heat.push_back(random.uniform(170, 250));
    const double felt = heat.back() + 3 * random.normal();
    grade.push_back(felt < 190 ? "doughy" : felt < 230 ? "good" : "burnt");
  }
  const rw::Records runs{{rw::numeric("heat", heat), rw::categorical("grade", grade)}};
  const rw::ZoneTree tree = rw::grow_tree(runs, "grade");
  for (const rw::ZoneLeaf& leaf : tree.leaves) {
    const rw::Index likeliest = leaf.in_sample.likeliest();
    std::cout << rw::rule_of(leaf.limits) << ": " << tree.classes[likeliest] << " in "
              << leaf.held_out.counts[likeliest] << " of " << leaf.held_out.records() << " held-out runs\n";
  }
}
