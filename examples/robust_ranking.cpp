// From a table and two statements to what is certain, what is probable, and one ranking.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/rankwise.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table cars{{rw::minimize("price"), rw::maximize("reach"), rw::maximize("boot")},
                       {{"Alba", {31, 420, 380}}, {"Brio", {27, 310, 350}}, {"Coda", {39, 540, 470}}}};
  rw::Statements said;
  said.prefer("Alba", "Brio");
  said.more_important("price", "boot");

  const rw::AdditiveProblem problem{cars, rw::PiecewiseLinear{.segments = 2}, said};
  const rw::CompatibleSet set{problem};  // Throws with the conflict, if there is one.
  const auto robust = rw::robust_relations(set);
  const auto odds = rw::smaa(set, {.precision = 0.005, .seed = 7});
  const auto ranking = rw::rank_from(odds.pairwise_winning).ranking;

  std::cout << "Coda is surely as good as Brio: " << std::boolalpha << robust.necessary("Coda", "Brio")
            << '\n';
  for (const rw::Index a : ranking.order()) {
    std::cout << ranking.ranks[a] << ". " << ranking.alternatives[a] << " is first with probability "
              << odds.rank_acceptability(a, 0) << " ± " << odds.max_error << '\n';
  }
}
