#pragma once

#include <cmath>

#include "rankwise/core/random.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::test {

/// Even weights and an odd capacity: the relaxation never prunes, so the search is long.
inline lp::Model stubborn_knapsack(Index items) {
  lp::Model model;
  lp::Terms weights;
  for (Index j = 0; j < items; ++j) weights.push_back({model.add_binary(), 2});
  model.add_row(weights, lp::at_most(static_cast<double>(items | 1)));
  weights.push_back({model.add_variable({0, 0.25}), 1});
  model.set_objective(lp::Goal::maximize, weights);
  return model;
}

/// Cornuéjols and Dawande's market split, which no cut closes: halve five sums at once, missing by the least.
inline lp::Model market_split() {
  constexpr Index items = 40;
  RandomStream random{1};
  lp::Model model;
  for (Index j = 0; j < items; ++j) model.add_binary();
  lp::Terms misses;
  for (int market = 0; market < 5; ++market) {
    Vector demands(items);
    for (double& demand : demands) demand = static_cast<double>(random.below(100));
    lp::Terms row = lp::terms_of(demands);
    for (const double sign : {1.0, -1.0}) {
      misses.push_back({model.add_variable({0, 5000}), 1});
      row.push_back({misses.back().variable, sign});
    }
    model.add_row(row, lp::exactly(std::floor(demands.sum() / 2)));
  }
  model.set_objective(lp::Goal::minimize, misses);
  return model;
}

}  // namespace rankwise::test
