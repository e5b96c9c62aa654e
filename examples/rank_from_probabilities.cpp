// A majority prefers A to B, B to C and C to A. Each objective settles the cycle with one ranking.
// Link rankwise::rankwise.
#include <iostream>
#include <rankwise/ranking/rank_from.hpp>

namespace rw = rankwise;

int main() {
  const rw::PairwiseWinning wins{{"A", "B", "C", "D"},
                                 rw::RowMatrix{{0.00, 0.60, 0.30, 0.90},  // The chance that A beats each.
                                               {0.40, 0.00, 0.80, 0.55},
                                               {0.70, 0.20, 0.00, 0.25},
                                               {0.10, 0.45, 0.15, 0.00}}};
  for (const auto objective :
       {rw::RankingObjective::sum, rw::RankingObjective::product, rw::RankingObjective::min}) {
    const rw::DerivedRanking best = rw::rank_from(wins, {.objective = objective, .ties = true});
    std::cout << name_of(objective) << " = " << best.objective << (best.optimal ? " (optimal):" : ":");
    for (const rw::Index a : best.ranking.order())
      std::cout << "  " << best.ranking.ranks[a] << ". " << wins.alternatives[a];
    std::cout << '\n';
  }
}
