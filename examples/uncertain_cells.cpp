// Two invented drugs, whose rates of response and of side effects are known only from trials.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/smaa.hpp>

namespace rw = rankwise;

int main() {
  using Cell = rw::UncertainValue;
  const rw::Table drugs{{rw::maximize("response", {.range = rw::Interval{0.3, 0.7}}),
                         rw::minimize("nausea", {.range = rw::Interval{0, 0.4}})},
                        {"Old", "New"},
                        rw::Matrix::Zero(2, 2),
                        {{{0, 0}, Cell::beta(45, 55)},
                         {{0, 1}, Cell::beta(10, 90)},
                         {{1, 0}, Cell::beta(58, 42)},
                         {{1, 1}, Cell::beta(19, 81)}}};
  const rw::CompatibleSet set{{drugs, rw::Linear{}, rw::Statements{}.more_important("response", "nausea")}};
  const rw::Smaa odds = rw::smaa(set);
  std::cout << "New is first with probability " << odds.rank_acceptability(1, 0) << " ± " << odds.max_error
            << ", and with " << odds.confidence[1].value_or(0) << " at its central weights\n";
}
