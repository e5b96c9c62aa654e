#pragma once

#include <optional>
#include <string>

#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/smaa.hpp"
#include "rankwise/ranking/rank_from.hpp"

namespace rankwise {

/// Which parts of an analysis to work out. The ranking brings SMAA with it.
struct Parts {
  bool representative = true;
  bool robust = true;
  bool smaa = true;
  bool ranking = true;

  /// Parts::only({"robust", "smaa"}). Throws on an unknown name.
  static Parts only(const Labels& names) {
    const Names known{"part", {"representative", "robust", "smaa", "ranking"}};
    List<bool> wanted(known.count(), false);
    for (const std::string& name : names) wanted[known.index_of(detail::trim(name))] = true;
    return {wanted[0], wanted[1], wanted[2], wanted[3]};
  }
};

struct AnalysisOptions {
  Parts parts = {};
  /// Its `control` is not used: the parts share the one below.
  SmaaOptions smaa = {};
  /// See RankingOptions::effort.
  double ranking_effort = 1;
  Control control = {};
};

/// If the statements conflict, only the representative is there beside the conflict.
struct Analysis {
  Table table;
  Statements statements;
  std::optional<Conflict> conflict = {};
  std::optional<Representative> representative = {};
  std::optional<RobustRelations> robust = {};
  std::optional<Smaa> smaa = {};
  /// Absent if sampling was stopped before its first draw.
  std::optional<DerivedRanking> ranking = {};

  bool consistent() const { return !conflict; }
};

/// From a problem to what is certain, what is probable, and one ranking. Inconsistency is a result here.
template <class = void>
Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options = {}) {
  const Parts parts = options.parts;
  const bool sampled = parts.smaa || parts.ranking;
  detail::validate(options.smaa);
  if (sampled || parts.robust) detail::require_pairwise_size(problem.alternatives());
  const Watch watch{options.control};
  Analysis analysis{problem.table(), problem.statements(), find_conflict(problem, {watch.remaining()})};
  if (parts.representative || analysis.conflict) analysis.representative = representative(problem);
  if (analysis.conflict || !(sampled || parts.robust)) return analysis;

  const CompatibleSet set{problem};
  if (sampled) {
    SmaaOptions sampling = options.smaa;
    sampling.control = watch.remaining(parts.robust ? 0.5 : 0.9);
    analysis.smaa = smaa(set, sampling);
  }
  if (parts.robust) analysis.robust = robust_relations(set, {watch.remaining(parts.ranking ? 0.8 : 1)});
  if (parts.ranking && analysis.smaa->samples > 0) {
    analysis.ranking = rank_from(analysis.smaa->pairwise_winning,
                                 {.effort = options.ranking_effort, .control = watch.remaining()});
  }
  return analysis;
}

}  // namespace rankwise
