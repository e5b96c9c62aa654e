// Builds a decision network, solves it, and asks what a look at the weather would be worth.
// Link rankwise::core.
#include <iostream>
#include <rankwise/risk/decide.hpp>
#include <rankwise/risk/utility_function.hpp>

namespace risk = rankwise::risk;

int main() {
  const risk::Network fair{{
      risk::chance("Weather", {"rain", "sun"}, {}, {0.3, 0.7}),
      risk::chance("Forecast", {"wet", "dry"}, {"Weather"}, {0.8, 0.2, 0.1, 0.9}),
      risk::decision("Stall", {"open air", "tent"}, {"Forecast"}),
      risk::utility("Takings", {"Stall", "Weather"}, {100, 900, 600, 700}),
  }};
  const risk::Solution best = risk::solve(fair);
  std::cout << "Expected takings: " << best.meu << '\n';
  const risk::Rule& rule = best.policy[0];
  for (const risk::Situation& situation : rule.situations) {
    std::cout << "If the forecast is " << rule.seen(situation.row)[0] << ": " << rule.action(situation.row)
              << '\n';
  }
  std::cout << "Knowing the weather would add " << risk::value_of_information(fair, {"Weather"}).value
            << '\n';

  const risk::Lottery takings = risk::risk_profile(fair, best.policy).lottery;
  std::cout << "With a risk tolerance of 500, they are worth a sure "
            << risk::certainty_equivalent(takings, risk::UtilityFunction::exponential(500)) << '\n';
}
