#pragma once

#include "rankwise/detail/additive/marginal_bands.hpp"
#include "rankwise/detail/additive/minimiser.hpp"

namespace rankwise::detail {

using Cell = Piece;

/// The former name of PieceSearch.
class CellSearch : public PieceSearch {
 public:
  using PieceSearch::PieceSearch;
  struct Found {
    std::optional<Piece> cell;
    bool proved = true;
  };
  Found find(const Rows& extra, Watch& watch) const {
    auto [piece, proved] = PieceSearch::find(extra, watch);
    return {std::move(piece), proved};
  }
};

}  // namespace rankwise::detail
