#include "rankwise/detail/srmp/annealer.hpp"

#include "oracles/srmp_instances.hpp"
#include "rankwise/detail/srmp/encoded_problem.hpp"
#include "support/catch.hpp"

namespace rankwise::test::annealer_test {

TEST_CASE("the heat bath draws by the Boltzmann weights, within its range", "[srmp]") {
  RandomStream random{1};
  srmp::detail::HeatBath bath{40};
  bath.set_temperature(1.5);
  for (const auto& [first, last] : {std::pair{0, 0}, {1, 7}, {0, 21}, {1, 40}}) {
    List<int> costs(last + 3);
    for (int& cost : costs) cost = 5000 + static_cast<int>(random.below(5));
    costs[last + 1] = 0;  // However cheap, it is out of range.
    constexpr int draws = 20'000;
    List<int> counts(last + 1);
    for (int draw = 0; draw < draws; ++draw) {
      for (int value = 0; value < costs.count(); ++value)
        bath.add_from(value, costs[value] - (value > 0 ? costs[value - 1] : 0));
      ++counts.at(static_cast<std::size_t>(bath.draw(first, last, random)));
    }
    const auto mass = [&](int value) { return std::exp((5000 - costs[value]) / 1.5); };
    double total = 0;
    for (int value = first; value <= last; ++value) total += mass(value);
    for (int value = 0; value <= last; ++value) {
      const double expected = value < first ? 0 : draws * mass(value) / total;
      CHECK(counts[value] == near(expected, 0.06 * expected + 4 * std::sqrt(expected)));
    }
  }
}

TEST_CASE("annealing alone restores models whose coalitions tie, in few sweeps", "[srmp]") {
  Index sweeps = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const srmp::Problem problem = oracle::srmp_problem(seed, {7, 3, 300, true});
    RandomStream random{1};
    srmp::detail::Annealer annealer{problem.encoded().constraints()};
    while (!annealer.solved() && sweeps < 10'000) sweeps += annealer.run(random);
    REQUIRE(annealer.solved());
    CHECK(problem.broken_by(problem.encoded().model_of(annealer.best())).empty());
  }
}

}  // namespace rankwise::test::annealer_test
