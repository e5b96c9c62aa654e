// A tender from two judges' scores: the winner, its groups, and how far the weight of the price can move.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/analysis.hpp>
#include <rankwise/models/linear.hpp>
#include <stdexcept>

namespace rw = rankwise;

int main() {
  constexpr rw::Interval marks{0, 10};
  const rw::List<rw::Criterion> criteria{
      rw::minimize("price", {.ratio = true, .weight = 40}),
      rw::maximize("method", {.range = marks, .group = "quality", .weight = 2}),
      rw::maximize("team", {.range = marks, .group = "quality", .weight = 1})};
  const rw::List<rw::Judge> judges{{"Ines", {"Alba", "Brio"}, rw::Matrix{{412, 8, 7}, {365, 8, 7}}},
                                   {"Jon", {"Alba", "Brio"}, rw::Matrix{{412, 9, 8}, {365, 5, 7}}}};
  const rw::Table bids = rw::mean_table(criteria, judges, {.groups = {{"quality", 60}}});

  const rw::Analysis found = rw::analyze({bids, rw::Linear{}}, {.judges = judges});
  if (!found.groups || !found.sensitivity || !found.judges)
    throw std::logic_error{"a default analysis has these parts"};
  std::cout << found.sensitivity->leader << " wins. Alba is number "
            << found.groups->of("quality").ranking.rank_of("Alba") << " on quality.\n";
  const rw::WeightSweep& price = found.sensitivity->of("price");
  if (price.above)
    std::cout << *price.above << " would win if the price weighed more than " << price.high << '\n';
  for (const std::string& judge : found.judges->hangs_on) std::cout << "The award hangs on " << judge << '\n';
}
