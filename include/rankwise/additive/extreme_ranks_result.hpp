#pragma once

#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"

namespace rankwise {

/// Each alternative's best and worst rank, from 1, over all compatible functions and all values of the
/// uncertain cells. They are exact if proved(), and otherwise outer bounds.
struct [[nodiscard]] ExtremeRanks {
  Labels alternatives;
  /// No compatible function ranks an alternative better than `best` or worse than `worst`.
  List<int> best;
  List<int> worst;
  /// Ranks that some function does give, or 0 if none was found. They equal the two above wherever those are
  /// proved.
  List<int> best_attained;
  List<int> worst_attained;
  Stopped stopped = Stopped::no;

  bool proved() const { return best == best_attained && worst == worst_attained; }

  /// The same by name. Each throws if the name is unknown.
  int best_of(std::string_view name) const { return best[index_of(name)]; }
  int worst_of(std::string_view name) const { return worst[index_of(name)]; }
  /// An alternative's place in the lists.
  Index index_of(std::string_view name) const { return Names{"alternative", alternatives}.index_of(name); }
};

}  // namespace rankwise
