// What a minute is worth to 40 travellers, from ten picks by each.
// Link rankwise::rankwise.
#include <cmath>
#include <iostream>
#include <rankwise/additive/choice_model.hpp>
#include <rankwise/core/random.hpp>
#include <string>

namespace rw = rankwise;

/// Each values a minute at about 0.2, and sometimes misjudges.
rw::Choices survey() {
  rw::RandomStream random{1};
  rw::Choices said;
  for (int person = 1; person <= 40; ++person) {
    const double minute = 0.2 * std::exp(0.4 * random.normal());
    for (int task = 0; task < 10; ++task) {
      const rw::Alternative slow{"slow", {random.uniform(2, 6), random.uniform(40, 60)}};
      const rw::Alternative fast{"fast", {random.uniform(6, 12), random.uniform(20, 40)}};
      const double gain = slow.values[0] - fast.values[0] + minute * (slow.values[1] - fast.values[1]);
      said.tasks.push_back({{slow, fast}, gain + random.normal() > 0 ? 1 : 0, "P" + std::to_string(person)});
    }
  }
  return said;
}

int main() {
  const rw::Table trips{{rw::minimize("fare"), rw::minimize("minutes")},
                        {{"Bus", {2, 60}}, {"Tram", {5, 42}}, {"Taxi", {12, 20}}}};
  const rw::CompatibleSet set{{trips, rw::Linear{}}};
  const rw::ChoiceModel model = rw::learn_choices(set, survey());
  const auto [rate, interval] = model.trade_off("minutes", "fare").rate;
  std::cout << "A minute is worth " << rate << " (" << interval.low << " to " << interval.high << ")\n"
            << "The tram is best for a share of " << rw::smaa(set, model).rank_acceptability(1, 0) << '\n'
            << "For P1 it has rank " << model.person("P1").ranking.rank_of("Tram") << '\n';
  const rw::Choices offer{{{{{"Bus", {}}, {"Express", {7, 30}}}}}};
  std::cout << "An express would win " << rw::predict(model, offer).probabilities[0][1]
            << " of the bus's riders\n";
}
