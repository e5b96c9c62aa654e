#pragma once

#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/smaa_options.hpp"

namespace rankwise {

/// How many draws are stored if SmaaOptions::samples is not given.
inline constexpr Index default_draws = 10'000;

/// The joint draws behind SMAA, a row for each sample, for questions that its indices do not answer.
struct [[nodiscard]] SmaaDraws {
  Labels alternatives;
  Matrix values;      ///< A column for each of `alternatives`.
  Matrix weights;     ///< A column for each criterion.
  Matrix parameters;  ///< θ.
  /// The table's cells that are redrawn, as (alternative, criterion) in the table, and a column for each.
  List<std::pair<Index, Index>> redrawn_cells;
  Matrix cells;
  /// How the person errs in each draw: see ErrorModel. They are empty unless some statement may err.
  Vector sharpness;
  Vector slip_rates;
  /// The chain that each row comes from. Rows of one chain are correlated, and those of different chains are
  /// independent, so the spread between chains gives the error of a mean. Empty for the user's own draws.
  List<Index> chains;
  Prior prior = Prior::uniform;
  Stopped stopped = Stopped::no;
};

/// Draws `options.samples` samples, or else 10,000, and stores them. A stopped run has fewer.
/// The user's own draws are each tried once, and those that break a rank requirement are left out. Throws if
/// all do.
SmaaDraws smaa_draws(const CompatibleSet& set, const SmaaOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/smaa_draws.ipp"
#endif
