#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"

// The joint results of a panel, from those of its members. Odds are an equal mixture. What is necessary must
// be so for all members, and what is possible need be so for only one.
namespace rankwise::detail {

template <class Result>
using ByMember = List<const Result*>;

/// Each member's part, or none if a member lacks it.
template <class Whole, class Part>
ByMember<Part> parts_of_all(const ByMember<Whole>& members, const std::optional<Part> Whole::*part) {
  ByMember<Part> found;
  for (const Whole* member : members) {
    const std::optional<Part>& own = member->*part;
    if (!own) return {};
    found.push_back(&*own);
  }
  return found;
}

enum class Quorum { all, some };

template <class Result>
Relation relation_for(Quorum quorum, const ByMember<Result>& members, const Relation Result::*relation) {
  Relation joint = members[0]->*relation;
  for (const Result* member : members) {
    for (Index a = 0; a < joint.size(); ++a) {
      if (quorum == Quorum::some) joint.merge_row(a, member->*relation, a);
      for (Index b = 0; quorum == Quorum::all && b < joint.size(); ++b) {
        if (!(member->*relation)(a, b)) joint.clear(a, b);
      }
    }
  }
  return joint;
}

template <class Result>
Stopped stop_of_any(const ByMember<Result>& members) {
  for (const Result* member : members) {
    if (member->stopped != Stopped::no) return member->stopped;
  }
  return Stopped::no;
}

inline std::optional<RobustRelations> joint_of(const ByMember<RobustRelations>& members) {
  if (members.empty()) return std::nullopt;
  RobustRelations joint{relation_for(Quorum::all, members, &RobustRelations::necessary),
                        relation_for(Quorum::some, members, &RobustRelations::possible),
                        stop_of_any(members)};
  if (const auto expected = parts_of_all(members, &RobustRelations::on_average); !expected.empty()) {
    joint.on_average = {relation_for(Quorum::all, expected, &RelationsOnAverage::necessary),
                        relation_for(Quorum::some, expected, &RelationsOnAverage::possible)};
  }
  return joint;
}

inline std::optional<ExtremeRanks> joint_of(const ByMember<ExtremeRanks>& members) {
  if (members.empty()) return std::nullopt;
  ExtremeRanks joint = *members[0];
  for (const ExtremeRanks* member : members) {
    for (Index a = 0; a < joint.best.count(); ++a) {
      joint.best[a] = std::min(joint.best[a], member->best[a]);
      joint.worst[a] = std::max(joint.worst[a], member->worst[a]);
      joint.worst_attained[a] = std::max(joint.worst_attained[a], member->worst_attained[a]);
      const int attained = member->best_attained[a];
      if (attained > 0 && (joint.best_attained[a] == 0 || attained < joint.best_attained[a]))
        joint.best_attained[a] = attained;
    }
  }
  joint.stopped = stop_of_any(members);
  return joint;
}

inline std::optional<ValueRanges> joint_of(const ByMember<ValueRanges>& members) {
  if (members.empty()) return std::nullopt;
  const auto widen = [](List<Interval>& all, const List<Interval>& own) {
    for (Index k = 0; k < all.count(); ++k)
      all[k] = {std::min(all[k].low, own[k].low), std::max(all[k].high, own[k].high)};
  };
  ValueRanges joint = *members[0];
  for (const ValueRanges* member : members) {
    widen(joint.values, member->values);
    widen(joint.weights, member->weights);
    joint.max_regret = joint.max_regret.cwiseMax(member->max_regret);
    if (joint.max_regret_on_average && member->max_regret_on_average)
      *joint.max_regret_on_average = joint.max_regret_on_average->cwiseMax(*member->max_regret_on_average);
    for (Index a = 0; a < joint.values.count(); ++a) {
      const std::optional<bool>& own = member->potentially_optimal[a];
      if (joint.potentially_optimal[a] != true && own != false) joint.potentially_optimal[a] = own;
    }
  }
  joint.stopped = stop_of_any(members);
  return joint;
}

/// Of RankAcceptability or PairwiseWinning. Summing first keeps a unanimous 1 exact.
template <class Indices>
Indices mixture_of(const ByMember<Indices>& members) {
  Indices joint = *members[0];
  for (Index k = 1; k < members.count(); ++k) joint.probabilities += members[k]->probabilities;
  joint.probabilities /= static_cast<double>(members.count());
  return joint;
}

inline std::optional<Vector> joint_central_weights(const ByMember<Smaa>& members, Index a) {
  Vector sum = Vector::Zero(members[0]->mean_weights.size());
  double firsts = 0;
  for (const Smaa* member : members) {
    const std::optional<Vector>& central = member->central_weights[a];
    if (!central) continue;
    sum += member->rank_acceptability(a, 0) * *central;
    firsts += member->rank_acceptability(a, 0);
  }
  if (firsts == 0) return std::nullopt;
  return Vector{sum / firsts};
}

/// The members share a seed, so their errors are added, and not their squares.
inline std::optional<Smaa> joint_of(const ByMember<Smaa>& members, bool redraws_cells) {
  if (members.empty() || std::ranges::any_of(members, [](const Smaa* odds) { return odds->samples == 0; }))
    return std::nullopt;
  const double each = share(1, members.count());
  Smaa joint;
  joint.criteria = members[0]->criteria;
  joint.prior = members[0]->prior;
  joint.seed = members[0]->seed;
  joint.mean_weights = Vector::Zero(members[0]->mean_weights.size());
  joint.mean_parameters = Vector::Zero(members[0]->mean_parameters.size());
  joint.max_error = 0;
  joint.stopped = stop_of_any(members);
  ByMember<RankAcceptability> ranks;
  ByMember<PairwiseWinning> wins;
  for (const Smaa* member : members) {
    ranks.push_back(&member->rank_acceptability);
    wins.push_back(&member->pairwise_winning);
    joint.mean_weights += each * member->mean_weights;
    joint.mean_parameters += each * member->mean_parameters;
    joint.samples += member->samples;
    joint.effective_samples += each * member->effective_samples;
    joint.max_error += each * member->max_error;
    joint.dimension = std::max(joint.dimension, member->dimension);
  }
  joint.rank_acceptability = mixture_of(ranks);
  joint.pairwise_winning = mixture_of(wins);
  for (Index a = 0; a < joint.rank_acceptability.alternatives.count(); ++a) {
    joint.central_weights.push_back(joint_central_weights(members, a));
    joint.confidence.push_back(joint.central_weights.back() && !redraws_cells ? std::optional{1.0}
                                                                              : std::nullopt);
  }
  return joint;
}

/// `scores` are the groups' under the joint mean function.
inline GroupResults joint_of(const ByMember<GroupResults>& members, List<GroupResult> scores) {
  GroupResults joint{.groups = std::move(scores), .stopped = stop_of_any(members)};
  for (Index g = 0; g < joint.groups.count(); ++g) {
    ByMember<GroupResult> own;
    for (const GroupResults* member : members) own.push_back(&member->groups[g]);
    joint.groups[g].robust = joint_of(parts_of_all(own, &GroupResult::robust));
    if (const auto ranks = parts_of_all(own, &GroupResult::rank_acceptability); !ranks.empty())
      joint.groups[g].rank_acceptability = mixture_of(ranks);
  }
  for (const GroupResults* member : members) {
    joint.samples += member->samples;
    joint.max_error += share(1, members.count()) * member->max_error;
  }
  return joint;
}

/// Probabilities and values are the members' means, and ranks the widest of theirs.
inline std::optional<GapPriorities> joint_of(const ByMember<GapPriorities>& members) {
  if (members.empty()) return std::nullopt;
  GapPriorities joint{.gaps = members[0]->gaps, .stopped = stop_of_any(members)};
  std::map<std::pair<std::string, std::string>, GapPriority*> by_cell;
  for (GapPriority& gap : joint.gaps) {
    by_cell[{gap.alternative, gap.criterion}] = &gap;
    gap.first = gap.value = {};
  }
  const auto add = [each = share(1, members.count())](Interval& sum, Interval own) {
    sum = {sum.low + each * own.low, sum.high + each * own.high};
  };
  for (const GapPriorities* member : members) {
    joint.samples += member->samples;
    for (const GapPriority& own : member->gaps) {
      GapPriority& gap = *by_cell.at({own.alternative, own.criterion});
      add(gap.first, own.first);
      add(gap.value, own.value);
      gap.best_rank = std::min(gap.best_rank, own.best_rank);
      gap.worst_rank = std::max(gap.worst_rank, own.worst_rank);
    }
  }
  joint.sort();
  return joint;
}

/// `joint` has the panel's odds, and its relations unless a member's statements conflict.
inline Conclusion joint_of(const ByMember<Conclusion>& members, const Analysis& joint) {
  const Names& names = joint.table.alternatives();
  const auto is_named_in = [&](Index a, const Labels Conclusion::*list) {
    return std::ranges::any_of(
        members, [&](const Conclusion* own) { return std::ranges::count(own->*list, names[a]) > 0; });
  };
  const auto is_unbeaten = [&](Index a) {
    return joint.robust && joint.robust->necessary.count_in_row(a) == names.count();
  };
  const List<Index> order = joint.order();
  Conclusion verdict{.leader = names[order[0]],
                     .unbeaten = std::ranges::any_of(order, is_unbeaten),
                     .stopped = stop_of_any(members)};
  for (const Index a : order) {
    if (verdict.unbeaten ? is_unbeaten(a) : is_named_in(a, &Conclusion::contenders))
      verdict.contenders.push_back(names[a]);
  }
  if (!verdict.unbeaten) return verdict;
  verdict.leader = *std::ranges::min_element(verdict.contenders);
  for (Index a = 0; a < names.count(); ++a) {
    if (is_named_in(a, &Conclusion::hangs_on)) verdict.hangs_on.push_back(names[a]);
  }
  // A member may have tested another of several that always tie.
  verdict.certain = std::ranges::all_of(
      members, [&](const Conclusion* own) { return own->certain && own->leader == verdict.leader; });
  return verdict;
}

}  // namespace rankwise::detail
