#pragma once

#include <optional>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/control.hpp"

namespace rankwise {

/// Some of a problem's statements, with the user's own words.
struct StatementSet {
  List<Index> statements;  ///< Ascending, from 0.
  Labels quoted;           ///< As Statements::describe gives them.

  StatementSet() = default;
  StatementSet(List<Index> chosen, const Statements& all);
};

/// Statements that cannot all hold.
struct Conflict : StatementSet {
  /// Unless the search was stopped, the rest can hold once any one of them is dropped.
  Stopped stopped = Stopped::no;
};

struct ConflictOptions {
  Control control = {};
};

/// A minimal conflict, or nothing if the statements are consistent.
std::optional<Conflict> find_conflict(const AdditiveProblem& problem, const ConflictOptions& options = {});

/// Thrown where a method needs consistent statements and they are not.
class InconsistentStatements : public Error {
 public:
  explicit InconsistentStatements(Conflict conflict);

  const Conflict& conflict() const { return conflict_; }

 private:
  Conflict conflict_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/consistency.ipp"
#endif
