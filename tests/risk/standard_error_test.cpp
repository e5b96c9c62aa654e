#include "oracles/random_problems.hpp"
#include "rankwise/detail/risk/gains.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/risk/smaa_bridge.hpp"
#include "support/catch.hpp"

namespace rankwise::test::standard_error_test {

using namespace risk;

/// Six alternatives on twelve criteria, of which the first is measured roughly.
CompatibleSet rough_first_criterion(const Statements& said) {
  RandomStream random{5};
  const Table sure = oracle::random_table(random, 6, 12);
  UncertainCells cells;
  Labels names;
  for (Index a = 0; a < sure.rows(); ++a) {
    cells.emplace(std::pair{a, Index{0}}, UncertainValue::normal(sure.values()(a, 0), 0.4));
    names.push_back(detail::concat('a', a));
  }
  return CompatibleSet{AdditiveProblem{Table{sure.criteria(), names, sure.values(), cells}, Linear{}, said}};
}

/// For each estimate: its spread over seeds, as a multiple of the standard error that it reports.
List<double> spread_over_error(const CompatibleSet& set, int seeds, Index samples) {
  Matrix values(seeds, 3);
  Matrix errors(seeds, 3);
  for (int seed = 0; seed < seeds; ++seed) {
    const WhatToLearn found =
        what_to_learn(set, {.samples = samples, .seed = static_cast<std::uint64_t>(seed)});
    for (Index k = 0;
         const Estimate& estimate : List<Estimate>{found.everything, found.weights, found.evaluations}) {
      values(seed, k) = estimate.value;
      errors(seed, k++) = estimate.standard_error;
    }
  }
  List<double> ratios;
  for (Index k = 0; k < values.cols(); ++k)
    ratios.push_back((values.col(k).array() - values.col(k).mean()).matrix().norm() / errors.col(k).norm());
  return ratios;
}

TEST_CASE("the errors of asking and measuring match their spread over seeds", "[risk]") {
  for (const Statements& said : {Statements{}, Statements{}.rank_between("a0", 2, 5)}) {
    CAPTURE(said.count());
    // With 120 seeds, a ratio is itself uncertain by 6.5%.
    for (const double ratio : spread_over_error(rough_first_criterion(said), 120, 2000))
      CHECK(ratio == near(1, 0.22));
  }
}

TEST_CASE("the error of a mean over correlated chains meets its closed form", "[risk]") {
  constexpr double kept = 0.8;  // Of a chain's last value. The variance of a mean grows ninefold.
  constexpr Index length = 400;
  RandomStream random{1};
  Vector draws(256 * length);
  List<Index> chains;
  for (Index s = 0; s < draws.size(); ++s) {
    draws[s] = s % length == 0 ? random.normal()
                               : kept * draws[s - 1] + std::sqrt(1 - kept * kept) * random.normal();
    chains.push_back(s / length);
  }
  const double independent = detail::error_if_independent(draws);
  CHECK(detail::error_of_walk(draws, chains) / independent == near(3, 0.4));
  CHECK(detail::error_of_walk(draws, {}) / independent == near(3, 1.3));
}

TEST_CASE("asking and measuring are worth the same on any number of threads", "[risk]") {
  const CompatibleSet set = rough_first_criterion({});
  const WhatToLearn one = what_to_learn(set, {.samples = 4000});
  const WhatToLearn three = what_to_learn(set, {.samples = 4000, .control = {3}});
  CHECK(three.everything.standard_error == one.everything.standard_error);
  CHECK(three.each_evaluation[0].value == one.each_evaluation[0].value);
  for (Index j = 0; j < one.each_weight.count(); ++j)
    CHECK(three.each_weight[j].value == one.each_weight[j].value);
}

}  // namespace rankwise::test::standard_error_test
