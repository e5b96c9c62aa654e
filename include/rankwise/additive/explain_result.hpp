#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/additive/smaa_result.hpp"
#include "rankwise/core/conflict.hpp"
#include "rankwise/models/value_function.hpp"

namespace rankwise {

/// What one criterion adds to U(a) − U(b). An uncertain cell counts by its expected value in the sums.
struct CriterionGap {
  double representative = 0;  ///< Under the function of widest slack.
  Interval range;             ///< Over all compatible functions.
  /// The worst value on this criterion at which a would necessarily be as good as b, all else unchanged.
  /// Absent if none up to `best_tried` would do, if a already is, or if a's cell is uncertain.
  std::optional<double> enough = {};
  /// Under the mean function, which agrees with the odds. Absent if no function was drawn.
  std::optional<double> mean = {};
  /// The best end of a declared range. A range that comes from the rows moves with a's cell, so that is tried
  /// up to one width beyond it, but not across 0. Absent if no value was tried.
  std::optional<double> best_tried = {};
  /// Whether a's cell at `enough` would change the criterion's range. That was allowed for.
  bool moves_range = false;
};

/// What one group of criteria adds to U(a) − U(b): the sum of what its criteria add.
struct GroupGap {
  std::string name;
  Interval range;  ///< Over all compatible functions.
  /// Under the mean function. Absent if no function was drawn.
  std::optional<double> mean = {};
  /// On this group alone, a is necessarily at least as good as b.
  bool necessary = false;
  /// The same for b against a.
  bool reverse_necessary = false;
};

/// Why a is, or need not be, at least as good as b.
struct [[nodiscard]] Explanation {
  /// With each criterion's range, and where that comes from.
  Table table;
  Index a = 0;
  Index b = 0;
  /// a is at least as good as b under every compatible function, whatever values their cells take.
  bool necessary = false;
  /// If it is necessary: a minimal set of statements that makes it so. Empty where a dominates b, or
  /// the table's weights are enough.
  StatementSet reason = {};
  /// The same for b against a.
  std::optional<StatementSet> reverse_reason = {};
  /// Compatible functions under which each has the greater expected value, where there are any.
  std::optional<Valuation> for_a = {};
  std::optional<Valuation> for_b = {};
  /// Of the two alone: pairwise_winning(0, 1) is the probability that a is strictly better.
  Smaa odds = {};
  /// One for each criterion.
  List<CriterionGap> gaps = {};
  /// If the run was stopped, a reason may not be minimal, a range too wide, and an improvement more than
  /// enough.
  Stopped stopped = Stopped::no;
  /// Only where a cell of a or b is a distribution: whether a's expected value is necessarily at least b's.
  std::optional<bool> necessary_on_average = {};
  /// The same for b against a.
  std::optional<bool> reverse_on_average = {};
  /// The model's name, as a problem file spells it.
  std::string model = {};
  /// One for each of CriteriaTree::groups().
  List<GroupGap> groups = {};
  /// The mean function. Absent if no function was drawn.
  std::optional<Valuation> scores = {};
  /// The weights and marginal functions are all fixed and no cell is redrawn, so `scores` is the whole
  /// result.
  bool is_score_sheet = false;
  /// Some statements may err. The odds allow for that, and all else takes them as true.
  bool statements_may_err = false;

  /// An entry of `groups` by name. Throws if that is unknown.
  const GroupGap& gap_on_group(std::string_view group) const {
    Labels names;
    for (const GroupGap& gap : groups) names.push_back(gap.name);
    return groups[Names{"group", std::move(names)}.index_of(group)];
  }

  /// An entry of `gaps` by name. Throws if that is unknown.
  const CriterionGap& gap_on(std::string_view criterion) const {
    return gaps[table.criterion_names().index_of(criterion)];
  }
};

}  // namespace rankwise
