#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/additive/judges.hpp"
#include "rankwise/additive/sensitivity.hpp"
#include "rankwise/core/panel.hpp"
#include "rankwise/detail/additive/panel_mixture.hpp"
#include "rankwise/detail/additive/starting_function.hpp"
#include "rankwise/detail/additive/stated_ranking.hpp"

namespace rankwise::detail {

inline void check_panel(const List<Person>& people, const Parts& parts) {
  Labels names;
  for (const Person& person : people) names.push_back(person.name);
  const Names distinct{"person", std::move(names)};
  if (parts.discriminating || parts.volume || parts.show_representative) {
    refuse(
        "a panel has no one set of functions, so it takes none of the parts representative, discriminating "
        "and volume; work those out for one member's statements");
  }
}

/// An analysis's ranking of the whole table, or an empty one if it has nothing to rank by.
inline Ranking ranking_of_table(const Analysis& analysis) {
  if (analysis.ranking && analysis.ranking->ranking.alternatives == analysis.table.alternatives().labels())
    return analysis.ranking->ranking;
  return analysis.scores ? analysis.scores->ranking : Ranking{};
}

inline void find_dissents(const Analysis& own, const Ranking& joint, MemberResult& member) {
  constexpr Index most_listed = 1000;
  if (joint.ranks.empty() || member.ranking.ranks.empty()) return;
  const bool has_odds = own.smaa && own.smaa->pairwise_winning.alternatives == joint.alternatives &&
                        own.smaa->pairwise_winning.probabilities.size() > 0;
  const auto keep_surest = [&] {
    std::ranges::stable_sort(member.dissents, {}, [](const Dissent& pair) {
      return pair.is_necessary ? -2 : -pair.probability.value_or(0);
    });
    member.dissents.resize(static_cast<std::size_t>(std::min(member.dissents.count(), most_listed)));
  };
  const List<Index> order = joint.order();
  for (const Index worse : order) {
    for (const Index better : order) {
      if (joint.ranks[worse] >= joint.ranks[better] ||
          member.ranking.ranks[better] >= member.ranking.ranks[worse])
        continue;
      ++member.dissent_count;
      member.dissents.push_back(
          {joint.alternatives[better], joint.alternatives[worse],
           has_odds ? std::optional{own.smaa->pairwise_winning(better, worse)} : std::nullopt,
           own.robust && own.robust->necessary.strictly(better, worse)});
    }
    if (member.dissents.count() > 2 * most_listed) keep_surest();
  }
  keep_surest();
}

inline Panel panel_of(const List<Person>& people, const ByMember<Analysis>& members, const Ranking& joint) {
  Panel panel;
  for (Index k = 0; k < people.count(); ++k) {
    const Analysis& own = *members[k];
    MemberResult member{.name = people[k].name,
                        .statements = people[k].statements,
                        .conflict = own.conflict,
                        .ranking = ranking_of_table(own),
                        .robust = own.robust};
    if (own.scores) {
      member.weights = own.scores->weights;
      member.values = own.scores->values;
    }
    if (own.smaa && own.smaa->samples > 0) member.rank_acceptability = own.smaa->rank_acceptability;
    if (own.smaa) member.errors = own.smaa->errors;
    find_dissents(own, joint, member);
    panel.members.push_back(std::move(member));
  }
  if (const auto relations = parts_of_all(members, &Analysis::robust); !relations.empty()) {
    panel.agreement = {relation_for(Quorum::all, relations, &RobustRelations::necessary),
                       relation_for(Quorum::some, relations, &RobustRelations::necessary),
                       relation_for(Quorum::all, relations, &RobustRelations::possible),
                       relation_for(Quorum::some, relations, &RobustRelations::possible)};
  }
  return panel;
}

/// What the joint analysis shares with each member's. The gravest conflict is the panel's, with its
/// statements.
inline Analysis begin_joint_analysis(const AdditiveProblem& problem, const ByMember<Analysis>& members,
                                     const Parts& parts) {
  const Analysis& first = *members[0];
  Analysis joint{.table = first.table,
                 .statements = problem.statements(),
                 .parts = parts,
                 .top_k = first.top_k,
                 .scales = first.scales,
                 .model = first.model,
                 .stated_weight_sum = problem.stated_weight_sum()};
  joint.is_score_sheet = first.is_score_sheet;
  joint.allows_for_errors = std::ranges::any_of(members, &Analysis::allows_for_errors);
  auto conflicting = std::ranges::find_if(
      members, [](const Analysis* own) { return own->conflict && !own->conflict_is_expected; });
  if (conflicting == members.end())
    conflicting = std::ranges::find_if(members, [](const Analysis* own) { return !own->consistent(); });
  if (conflicting == members.end()) return joint;
  joint.statements = (*conflicting)->statements;
  joint.conflict = (*conflicting)->conflict;
  joint.conflict_is_expected = (*conflicting)->conflict_is_expected;
  joint.repairs = (*conflicting)->repairs;
  joint.representative = (*conflicting)->representative;
  return joint;
}

inline void add_joint_scores(const AdditiveProblem& problem, const ByMember<Analysis>& members,
                             const List<Judge>& judges, Analysis& joint) {
  const auto scores = parts_of_all(members, &Analysis::scores);
  if (scores.empty()) return;
  Vector theta = Vector::Zero(problem.parameters());
  for (const Valuation* own : scores) theta += share(1, scores.count()) * own->function.parameters();
  joint.scores = problem.valuation(theta);
  if (joint.parts.sensitivity) joint.sensitivity = sensitivity(problem, theta);
  if (!judges.empty()) joint.judges = compare_judges(problem, judges, theta);
  if (const auto groups = parts_of_all(members, &Analysis::groups); !groups.empty())
    joint.groups = joint_of(groups, group_scores(problem, theta));
  joint.gaps = joint_of(parts_of_all(members, &Analysis::gaps));
}

/// The analysis of a panel. analyze_one(problem, options) works out each member's, and builds on this header.
template <class Options, class AnalyzeOne>
Analysis analyze_panel(const AdditiveProblem& problem, const Options& options,
                       const AnalyzeOne& analyze_one) {
  const List<Person>& people = options.people;
  check_panel(people, options.parts);
  if (options.smaa.leaders)
    refuse("each member of a panel would have other leaders, so keep the odds of all");
  const Watch watch{options.control};
  Options alone = options;
  alone.people.clear();
  alone.judges.clear();
  alone.parts.representative = alone.parts.sensitivity = false;
  List<Analysis> analyses;
  for (const Person& person : people) {
    // One share of the time is kept for the joint ranking.
    alone.control = watch.remaining(share(1, people.count() - analyses.count() + 1));
    analyses.push_back(analyze_one(problem.with(person.added_to(problem.statements())), alone));
  }
  ByMember<Analysis> members;
  for (const Analysis& own : analyses) members.push_back(&own);

  Analysis joint = begin_joint_analysis(problem, members, options.parts);
  joint.smaa = joint_of(parts_of_all(members, &Analysis::smaa), problem.table().has_distributions());
  add_joint_scores(problem, members, options.judges, joint);
  if (options.parts.ranking && joint.smaa && joint.scores) {
    // Statements that conflict bind no ranking.
    joint.ranking =
        rank_as_stated(joint.consistent() ? problem.allowing_for_errors() : problem.with(Statements{}), joint,
                       {.effort = options.ranking_effort, .control = watch.remaining()});
  }
  joint.robust = joint_of(parts_of_all(members, &Analysis::robust));
  joint.ranges = joint_of(parts_of_all(members, &Analysis::ranges));
  joint.extreme_ranks = joint_of(parts_of_all(members, &Analysis::extreme_ranks));
  if (const auto verdicts = parts_of_all(members, &Analysis::verdict); !verdicts.empty())
    joint.verdict = joint_of(verdicts, joint);
  joint.people = panel_of(people, members, ranking_of_table(joint));
  return joint;
}

}  // namespace rankwise::detail
