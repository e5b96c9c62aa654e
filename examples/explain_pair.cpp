// Which statements settle a pair, and what would settle one that is open.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/explain.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  const rw::CompatibleSet set{
      {cars, rw::Linear{}, rw::Statements{}.prefer("Coda", "Alba").more_important("boot", "reach")}};

  const rw::Explanation settled = rw::explain(set, "Gala", "Brio");
  for (const std::string& statement : settled.reason.quoted) {
    std::cout << "Gala is as good as Brio because of " << statement << '\n';
  }
  const rw::Explanation open = rw::explain(set, "Gala", "Coda");
  std::cout << "Gala beats Coda with probability " << open.odds.pairwise_winning(0, 1) << '\n';
  for (rw::Index j = 0; j < cars.columns(); ++j) {
    if (const auto enough = open.gaps[j].enough) {
      std::cout << "It surely would with " << cars.criterion_names()[j] << " at " << *enough << '\n';
    }
  }
}
