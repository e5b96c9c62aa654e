// Ranks two pumps with risky repair bills by a multiplicative utility that is fully known.
// Link rankwise::core.
#include <iostream>
#include <rankwise/risk/multi_attribute.hpp>

namespace rw = rankwise;
namespace risk = rankwise::risk;

int main() {
  const rw::Table pumps{{rw::minimize("price"), rw::minimize("repairs")},
                        {"Aster", "Birch"},
                        rw::Matrix{{4200, 0}, {3600, 0}},
                        {{{0, 1}, rw::UncertainValue::lottery({{0.9, 0}, {0.1, 2500}})},
                         {{1, 1}, rw::UncertainValue::lottery({{0.7, 0}, {0.3, 1800}})}}};
  const risk::AttributeUtilities found =
      risk::evaluate(pumps, risk::MultiAttributeUtility::multiplicative({0.2, 0.6}),
                     {.utilities = {{"repairs", risk::UtilityFunction::exponential(2000)}}});
  for (rw::Index a = 0; a < pumps.rows(); ++a) {
    std::cout << found.alternatives[a] << " has the expected utility " << found.expected_utilities[a] << '\n';
  }
}
