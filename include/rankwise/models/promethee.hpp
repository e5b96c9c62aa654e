#pragma once

#include <string_view>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// PROMETHEE II. U is the net flow, from -1 to 1: the weighted preference for a row over each of the others,
/// less theirs over it, on average. A criterion's ScaleOptions::thresholds choose its preference function:
///
///     minimize("price")                                    // Usual: any lead is a full preference.
///     minimize("price", {.thresholds = {.q = 1, .p = 5}})  // Linear from q, or from 0, up to p.
///     minimize("price", {.thresholds = {.q = 1}})          // A full preference beyond q.
///     minimize("price", {.thresholds = {.s = 2}})          // Gaussian.
struct Promethee {
  static constexpr std::string_view name = "promethee";
  static constexpr bool scores_depend_on_all_rows = true;

  /// Throws for faulty thresholds. It also throws for a table with distributions or gaps, since a draw of one
  /// cell moves every row's flow: analyze_by_draws() takes those.
  FeatureMap<> feature_map(const Table& table) const;

  /// Throws unless 0 <= q <= p and s > 0, with s alone, on a criterion whose differences have a size.
  static void validate(const Criterion& criterion);
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/promethee.ipp"
#endif
