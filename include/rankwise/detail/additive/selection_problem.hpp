#pragma once

#include <optional>
#include <utility>

#include "rankwise/detail/additive/row_probe.hpp"

namespace rankwise::detail {

struct SelectionProblem {
  struct Option {
    Rows rows;
    int worth = 0;
  };
  /// At least so many of these options are chosen: always, or only if the option `guard` is.
  struct Quota {
    List<Index> options;
    Index at_least = 0;
    std::optional<Index> guard = {};
  };

  Region region;
  List<Option> options = {};
  List<Quota> quotas = {};

  /// Only selections of at least this worth are of interest.
  Index least_worth = 0;
  /// Whether the region's base is the simplex alone, which is where a QuotaSearch is tried.
  bool is_on_simplex = false;

  Index add(Option option) {
    options.push_back(std::move(option));
    return options.count() - 1;
  }
};

struct Selection {
  List<bool> chosen;
  Vector point;  ///< Where the chosen rows hold, confirmed by a linear program.
  Index worth = 0;
};

struct SelectionResult {
  std::optional<Selection> best;
  Index bound = 0;  ///< No selection is worth more. Below `least_worth` if there is none.

  bool proved(const SelectionProblem& problem) const {
    return bound <= (best ? best->worth : problem.least_worth - 1);
  }
};

}  // namespace rankwise::detail
