#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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

  static Labels names() {
    return {"representative", "robust", "extreme_ranks",  "smaa",
            "ranking",        "ranges", "discriminating", "volume"};
  }

  /// Parts::only({"robust", "smaa"}). Throws on an unknown name.
  static Parts only(const Labels& wanted) { return Parts{false, false, false, false, false}.with(wanted); }

  /// These parts and the named ones. Throws on a name that is not among names().
  Parts with(const Labels& more) const {
    const Names known{"part", names()};
    Parts all = *this;
    const auto is_added = [&](std::string_view name) {
      return std::ranges::any_of(
          more, [&](const std::string& typed) { return known[known.index_of(detail::trim(typed))] == name; });
    };
    all.representative |= is_added("representative");
    all.robust |= is_added("robust");
    if (is_added("extreme_ranks")) all.extreme_ranks = true;
    all.smaa |= is_added("smaa");
    all.ranking |= is_added("ranking");
    all.ranges |= is_added("ranges");
    all.discriminating |= is_added("discriminating");
    all.volume |= is_added("volume");
    return all;
  }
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
  List<Index> sampled_order() const {
    if (ranking) return ranking->ranking.order();
    return smaa ? detail::descending_order(holistic_acceptability(smaa->rank_acceptability)) : List<Index>{};
  }

  /// All the table's alternatives, best first by the most telling part that is there.
  List<Index> order() const {
    if (smaa && smaa->samples > 0 && smaa->rank_acceptability.alternatives == table.alternatives().labels())
      return sampled_order();
    if (representative) return representative->ranking.order();
    Vector beaten = Vector::Zero(table.rows());
    for (Index a = 0; robust && a < beaten.size(); ++a)
      beaten[a] = static_cast<double>(robust->necessary.count_in_row(a));
    return detail::descending_order(beaten);
  }
};

/// From a problem to what is certain, what is probable, and one ranking. Inconsistency is a result here.
template <class = void>
Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options = {}) {
  const Parts parts = options.parts;
  const bool sampled = parts.smaa || parts.ranking;
  const bool ranks = parts.extreme_ranks.value_or(
      parts.robust && problem.alternatives() <= (problem.feature_map().interacts() ? 15 : 60));
  const bool related = parts.robust || ranks || parts.ranges || parts.discriminating;
  detail::validate(options.smaa);
  if (options.top_k < 1) detail::refuse("the number of top places must be at least 1, not ", options.top_k);
  if (related || (sampled && options.smaa.among.empty()))
    detail::require_pairwise_size(problem.alternatives());
  if (parts.ranking && !options.smaa.pairwise)
    detail::refuse("the ranking needs the pairwise winning indices");
  const Watch watch{options.control};
  Analysis analysis{problem.table(), problem.statements(), find_conflict(problem, {watch.remaining(0.5)})};
  if (parts.representative || analysis.conflict) analysis.representative = representative(problem);
  if (analysis.conflict)
    analysis.repairs = find_repairs(problem, {.most = options.repairs, .control = watch.remaining()});
  analysis.parts = parts;
  analysis.top_k = options.top_k;
  if (analysis.conflict || !(sampled || related || parts.volume)) return analysis;

  const CompatibleSet set{problem};
  if (sampled) {
    SmaaOptions sampling = options.smaa;
    sampling.control = watch.remaining(related ? 0.5 : 0.9);
    analysis.smaa = smaa(set, sampling);
  }
  if (parts.ranking && analysis.smaa->samples > 0) {
    analysis.ranking =
        rank_from(analysis.smaa->pairwise_winning,
                  {.effort = options.ranking_effort, .control = watch.remaining(related ? 0.3 : 1)});
  }
  if (parts.volume)
    analysis.volume =
        volume_share(set, {.seed = options.smaa.seed, .control = watch.remaining(related ? 0.3 : 1)});
  if (!related) return analysis;
  const RobustRelations& robust =
      analysis.robust.emplace(robust_relations(set, {watch.remaining(ranks || parts.ranges ? 0.7 : 1)}));
  if (parts.discriminating && robust.stopped == Stopped::no)
    analysis.discriminating = discriminating_function(set, robust);
  if (parts.ranges) analysis.ranges = value_ranges(set, robust, {watch.remaining(ranks ? 0.5 : 1)});
  if (ranks) {
    const bool if_quick = !parts.extreme_ranks;
    ExtremeRanks found =
        extreme_ranks(set, robust, {if_quick ? 1000 : no_work_limit, if_quick, watch.remaining()});
    if (!if_quick || found.proved()) analysis.extreme_ranks = std::move(found);
  }
  return analysis;
}

}  // namespace rankwise
