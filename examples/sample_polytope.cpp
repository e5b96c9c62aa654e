// Uniform draws from a polytope: three weights, of which the first two are almost equal.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/polytope/sample.hpp>

namespace rw = rankwise;

int main() {
  rw::Polytope weights = rw::Polytope::simplex(3);
  weights.add_at_most({{0, 1}, {1, -1}}, 1e-5);
  weights.add_at_least({{0, 1}, {1, -1}}, -1e-5);

  const rw::Samples drawn = rw::sample(weights, {.samples = 100'000, .seed = 7});
  std::cout << "dimension " << drawn.dimension << ", mean " << drawn.points.colwise().mean() << '\n'
            << drawn.diagnostics.effective_samples << " effective samples, R-hat " << drawn.diagnostics.r_hat
            << '\n';
}
