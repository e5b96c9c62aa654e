// A buyer whose comparisons go round in a circle still gets odds, and learns which of them to think over.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/additive/smaa.hpp>
#include <rankwise/models/linear.hpp>

namespace rw = rankwise;

int main() {
  const rw::Table flats{{rw::minimize("rent"), rw::maximize("area"), rw::minimize("commute")},
                        {{"Loft", {1400, 80, 35}},
                         {"Studio", {900, 35, 10}},
                         {"Terrace", {1200, 70, 50}},
                         {"Mews", {1500, 60, 15}}}};
  rw::Statements said;
  said.prefer("Studio", "Loft")
      .prefer("Loft", "Terrace")
      .prefer("Studio", "Mews")
      .prefer("Terrace", "Studio");
  said.more_important("rent", "area").certainly();

  const rw::AdditiveProblem problem{flats, rw::Linear{}, said.with_errors_estimated()};
  const rw::Smaa odds = rw::smaa(rw::CompatibleSet{problem.allowing_for_errors()});
  std::cout << "Studio is first with probability " << odds.rank_acceptability(1, 0) << '\n';
  for (rw::Index i = 0; i < said.count(); ++i)
    std::cout << said[i].text << " is mistaken with probability " << odds.errors.value().suspects[i] << '\n';
}
