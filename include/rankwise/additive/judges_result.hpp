#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/ranking.hpp"

namespace rankwise {

/// One judge's own result, and the others' without that judge.
struct JudgeResult {
  std::string name;
  /// If this judge's cells were the table.
  Vector values = {};
  Ranking ranking = {};
  /// By the mean of all the other judges. It is empty if there is no other.
  Ranking without = {};
};

/// A cell on which the judges differ.
struct Disagreement {
  std::string alternative;
  std::string criterion;
  /// The judges who gave the least and the greatest number, and those numbers. A level counts by its
  /// position.
  std::string low_judge = {};
  std::string high_judge = {};
  double low = 0;
  double high = 0;
  /// Their distance as a share of the criterion's range, or of all the judges' numbers if none is declared.
  double spread = 0;
};

/// What compare_judges() found.
struct [[nodiscard]] JudgeResults {
  /// The first by the mean table. Of several that tie, it is the one whose name sorts first.
  std::string leader;
  List<JudgeResult> judges = {};
  /// The judges without any one of whom the leader is not first. If there is none, the leader survives.
  Labels hangs_on = {};
  /// Every cell on which they differ, the widest spread first.
  List<Disagreement> disagreements = {};

  /// Throws if the name is unknown.
  const JudgeResult& of(std::string_view name) const {
    Labels names;
    for (const JudgeResult& judge : judges) names.push_back(judge.name);
    return judges[Names{"judge", std::move(names)}.index_of(name)];
  }
};

}  // namespace rankwise
