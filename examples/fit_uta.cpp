// A ranking that straight marginals cannot restore, and a function with two segments that can.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/uta.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table plans{{rw::maximize("gain 1"), rw::maximize("gain 2")},
                        {{"A", {4, 6}}, {"B", {5, 5}}, {"C", {6, 4}}}};
  const rw::SegmentedFit found = rw::fit_adding_segments(plans, rw::Statements{}.chain({"A", "C", "B"}));
  std::cout << found.segments << " segments, total error " << found.total_error << ", tau "
            << found.kendall_tau << '\n'
            << "A new plan is worth " << found.function({5.5, 5.5}) << '\n';
}
