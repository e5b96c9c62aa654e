#pragma once

#include <optional>

#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/additive/repair.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/ranking/rank_from.hpp"

namespace rankwise {

/// Which parts of an analysis to work out. Each brings those that it builds on.
struct Parts {
  bool representative = true;
  bool robust = true;
  /// Without a value, they join where they are quick: for up to 60 alternatives (15 under Choquet), if little
  /// search proves them.
  std::optional<bool> extreme_ranks = {};
  bool smaa = true;
  bool ranking = true;
  bool ranges = false;          ///< See value_ranges().
  bool discriminating = false;  ///< See discriminating_function().
  bool volume = false;          ///< See volume_share().

  static Labels names();

  /// Parts::only({"robust", "smaa"}). Throws on an unknown name.
  static Parts only(const Labels& wanted) { return Parts{false, false, false, false, false}.with(wanted); }

  /// These parts and the named ones. Throws on a name that is not among names().
  Parts with(const Labels& more) const;
};

struct AnalysisOptions {
  Parts parts = {};
  /// Its `control` is not used: the parts share the one below.
  SmaaOptions smaa = {};
  /// See RankingOptions::effort.
  double ranking_effort = 1;
  /// How many repairs to list if the statements conflict.
  Index repairs = 5;
  /// The k of the top-k acceptability in the output.
  Index top_k = 3;
  Control control = {};
};

/// If the statements conflict, only the repairs and the representative are there beside the conflict.
struct Analysis {
  Table table;
  Statements statements;
  std::optional<Conflict> conflict = {};
  Repairs repairs = {};
  std::optional<Representative> representative = {};
  std::optional<RobustRelations> robust = {};
  std::optional<ExtremeRanks> extreme_ranks = {};
  std::optional<ValueRanges> ranges = {};
  std::optional<DiscriminatingFunction> discriminating = {};
  std::optional<Smaa> smaa = {};
  /// Absent if sampling was stopped before its first draw.
  std::optional<DerivedRanking> ranking = {};

  std::optional<VolumeShare> volume = {};
  /// Those asked for. Output leaves out the parts that are here only because another builds on them.
  Parts parts = {};
  Index top_k = 3;

  bool consistent() const { return !conflict; }

  /// The alternatives that SMAA ranked, best first, counted within its result.
  List<Index> sampled_order() const;

  /// All the table's alternatives, best first by the most telling part that is there.
  List<Index> order() const;
};

/// From a problem to what is certain, what is probable, and one ranking. Inconsistency is a result here.
Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/analysis.ipp"
#endif
