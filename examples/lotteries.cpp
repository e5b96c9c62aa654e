// A sure sum against a gamble with a higher mean, for someone who has little else.
// Link rankwise::core.
#include <iostream>
#include <rankwise/risk/dominance.hpp>

namespace risk = rankwise::risk;

int main() {
  const risk::Lottery sure = risk::Lottery::certain(1000);
  const risk::Lottery coin{{0.5, 0}, {0.5, 3000}};  // Probability, amount.
  const auto cautious = risk::UtilityFunction::logarithmic(500);
  std::cout << "The coin pays " << coin.mean() << " on average, and is worth a sure "
            << risk::certainty_equivalent(coin, cautious) << '\n'
            << "Dominance of the sure 1000 over it: " << name_of(risk::dominance(sure, coin)) << '\n';
}
