#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/robust_relations_result.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise {

/// The results on one group of criteria: those for the part of the value that its members give.
struct GroupResult {
  std::string name;
  /// Its share of the whole.
  double weight = 0;
  /// From 0 at the worst ends of all its criteria to 1 at their best. All are 0 if it has no weight.
  Vector values = {};
  Ranking ranking = {};
  /// Absent if the relations were not asked for.
  std::optional<RobustRelations> robust = {};
  /// Absent if the odds were not asked for, or no function was drawn.
  std::optional<RankAcceptability> rank_acceptability = {};
};

/// What group_results() found.
struct [[nodiscard]] GroupResults {
  /// In the order of CriteriaTree::groups().
  List<GroupResult> groups;
  /// The draws that all groups share, and the largest 95% half-width of any of their rank acceptabilities.
  Index samples = 0;
  double max_error = 0;
  Stopped stopped = Stopped::no;

  /// Throws if the name is unknown.
  const GroupResult& of(std::string_view name) const {
    Labels names;
    for (const GroupResult& group : groups) names.push_back(group.name);
    return groups[Names{"group", std::move(names)}.index_of(name)];
  }
};

}  // namespace rankwise
