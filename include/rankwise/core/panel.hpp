#pragma once

#include <string>

#include "rankwise/core/statements.hpp"

namespace rankwise {

/// A member of a panel. The problem's own statements are common to all members, and these are added to them.
///
///     analyze(problem, {.people = {{"finance", Statements{}.more_important("price", "quality")},
///                                  {"clinic", Statements{}.prefer("Alba", "Brio")}}});
struct Person {
  std::string name;
  Statements statements = {};

  /// All that holds for this member: the common statements, and then the member's own.
  [[nodiscard]] Statements added_to(Statements common) const {
    for (const Statement& statement : statements) common.add(statement);
    return common;
  }
};

}  // namespace rankwise
