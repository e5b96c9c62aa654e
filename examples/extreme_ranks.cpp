// The best and worst rank that each car can have, under any monotone values that fit the statements.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/extreme_ranks.hpp>
#include <rankwise/models/general.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  const rw::CompatibleSet set{{cars, rw::General{}, rw::Statements{}.chain({"Gala", "Alba", "Brio"})}};
  const rw::ExtremeRanks ranks = rw::extreme_ranks(set);
  for (rw::Index a = 0; a < cars.rows(); ++a) {
    std::cout << ranks.alternatives[a] << " ranks from " << ranks.best[a] << " to " << ranks.worst[a] << '\n';
  }
}
