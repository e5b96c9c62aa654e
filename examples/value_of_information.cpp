// From draws of a cost-benefit model: what is it worth to learn everything, or one parameter?
// Link rankwise::core.
#include <iostream>
#include <rankwise/core/random.hpp>
#include <rankwise/risk/sample_information.hpp>

namespace rw = rankwise;
namespace risk = rankwise::risk;

int main() {
  const rw::Index count = 10'000;
  risk::SampleMatrix draws{
      {"Usual", "Novel"}, rw::Matrix::Zero(count, 2), {"effect", "cost"}, rw::Matrix::Zero(count, 2)};
  rw::RandomStream random{1};
  for (rw::Index i = 0; i < count; ++i) {
    const double effect = 100 + 40 * random.normal();
    const double cost = 90 + 10 * random.normal();
    draws.parameters.row(i) << effect, cost;
    draws.benefits(i, 1) = effect - cost;
  }
  const risk::SampleInformation worth = risk::sample_information(draws);
  std::cout << "Choose " << worth.actions[worth.best] << ". The EVPI is " << worth.evpi.value << '\n';
  for (const risk::PartialValue& one : worth.evppi) {
    std::cout << "The EVPPI of " << one.parameter << " is " << one.value << '\n';
  }
}
