#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/ranking.hpp"

namespace rankwise {

/// The classic ways to turn weights into a ranking.
enum class ClassicMethod { linear, geometric, promethee, topsis };

/// As a problem file spells the model.
constexpr std::string_view name_of(ClassicMethod method) {
  switch (method) {
    case ClassicMethod::geometric: return "geometric";
    case ClassicMethod::promethee: return "promethee";
    case ClassicMethod::topsis: return "topsis";
    default: return "linear";
  }
}

/// What one method says.
struct MethodResult {
  ClassicMethod method = ClassicMethod::linear;
  Vector values;    ///< At the mean weights and the expected cells.
  Ranking ranking;  ///< By those values.
  Vector first;     ///< The probability that each alternative is first, over the weights and uncertain cells.
};

/// A method that cannot take the table.
struct MethodLeftOut {
  ClassicMethod method = ClassicMethod::linear;
  std::string reason;
};

/// The classic methods side by side, under the same weights.
struct [[nodiscard]] MethodComparison {
  Vector weights;  ///< The mean ones.
  List<MethodResult> methods = {};
  List<MethodLeftOut> left_out = {};
  /// The alternatives that every method ranks first. If there is none, the winner depends on the method.
  Labels common_winners = {};
  /// Without any draw there are no methods.
  Index samples = 0;
  Stopped stopped = Stopped::no;

  bool winner_depends_on_method() const { return !methods.empty() && common_winners.empty(); }
};

}  // namespace rankwise
