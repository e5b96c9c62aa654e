#pragma once

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/additive/choice_model.hpp"
#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/additive/gaps.hpp"
#include "rankwise/additive/groups.hpp"
#include "rankwise/additive/judges.hpp"
#include "rankwise/additive/methods.hpp"
#include "rankwise/additive/repair.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/sensitivity.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/core/judges.hpp"
#include "rankwise/core/panel.hpp"
#include "rankwise/ranking/rank_from.hpp"

namespace rankwise {

/// The options of analyze().
struct AnalysisOptions {
  Parts parts = {};
  /// Its `control` applies to sampling on top of the one below: the earlier time limit and the greater number
  /// of threads count, and either callback can stop it.
  SmaaOptions smaa = {};
  /// See RankingOptions::effort.
  double ranking_effort = 1;
  /// How many repairs to list if the statements conflict.
  Index repairs = 5;
  /// The k of the top-k acceptability in the output.
  Index top_k = 3;
  /// The parts share its time. Each that it stops says so, and claims only what it proved.
  Control control = {};
  /// The scores of which the table is the mean: see compare_judges().
  List<Judge> judges = {};
  /// A panel. The odds are then those of an equal mixture of its members, and the relations say what is
  /// necessary for all of them and possible for some.
  List<Person> people = {};
  /// Picks among options. The odds then come from the people who made them: see learn_choices().
  std::optional<Choices> choices = {};
};

/// From a problem to what is certain, what is probable, and one ranking.
///
///     const Analysis found = analyze({cars, Linear{}, Statements{}.prefer("Coda", "Alba")});
///     if (found.consistent()) std::cout << found.verdict->leader << (found.verdict->certain ? "!" : "?");
///
/// Conflicting statements are a result here, with their repairs and with odds that estimate the errors, and
/// do not throw. Bad options throw InputError before any work is done.
Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options = {});

/// The same for a set that is already built, so that further calls can share it.
Analysis analyze(const CompatibleSet& set, const AnalysisOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/analysis.ipp"
#endif
