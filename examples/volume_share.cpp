// How much do the statements leave open? One order of three weights is a sixth of them all.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/volume_share.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}},
                        {"Brio", {27, 310, 350}},
                        {"Coda", {39, 540, 470}},
                        {"Gala", {35, 450, 520}}}};
  const rw::CompatibleSet set{
      {cars, rw::Linear{}, rw::Statements{}.weight_order({"price", "reach", "boot"})}};
  const rw::VolumeShare open = rw::volume_share(set);
  std::cout << "A share of " << open.share << ", with the 95% interval " << open.low << " to " << open.high
            << '\n';
}
