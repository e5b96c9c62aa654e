#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/errors_result.hpp"
#include "rankwise/additive/robust_relations_result.hpp"
#include "rankwise/core/conflict.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise {

/// A pair that a member orders against the panel's joint ranking.
struct Dissent {
  /// The member's order.
  std::string better;
  std::string worse;
  /// Of that order, for the member. Absent without the pairwise odds.
  std::optional<double> probability = {};
  /// Whether the member's statements leave no other order possible.
  bool is_necessary = false;
};

/// One member's results, from the common statements and the member's own.
struct MemberResult {
  std::string name;
  /// The member's own statements.
  Statements statements = {};
  /// Its positions count the common statements first.
  std::optional<Conflict> conflict = {};
  /// The member's ranking, and the mean function's weights and values. Each is empty if no function was
  /// drawn.
  Ranking ranking = {};
  Vector weights = {};
  Vector values = {};
  /// Each is absent if it was not asked for, and the relations also if the statements conflict.
  std::optional<RankAcceptability> rank_acceptability = {};
  std::optional<RobustRelations> robust = {};
  /// It is there if the member's odds allow for errors. Its positions count the common statements first.
  std::optional<EstimatedErrors> errors = {};
  /// The surest come first, and among those the ones nearest the top. It holds at most 1,000.
  List<Dissent> dissents = {};
  /// The number of all such pairs.
  Index dissent_count = 0;
};

/// What is necessary or possible for all members, and for at least one.
struct Agreement {
  Relation necessary_for_all;
  Relation necessary_for_some;
  Relation possible_for_all;
  Relation possible_for_some;
};

/// The members of a panel. The Analysis that holds this has their joint results.
struct [[nodiscard]] Panel {
  List<MemberResult> members;
  /// It is there if every member has the relations.
  std::optional<Agreement> agreement = {};

  /// Throws if the name is unknown.
  const MemberResult& of(std::string_view name) const {
    Labels names;
    for (const MemberResult& member : members) names.push_back(member.name);
    return members[Names{"person", std::move(names)}.index_of(name)];
  }
};

}  // namespace rankwise
