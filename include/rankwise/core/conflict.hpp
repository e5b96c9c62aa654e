#pragma once

#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/error.hpp"
#include "rankwise/core/statements.hpp"

namespace rankwise {

/// Some of a problem's statements, with the user's own words.
struct StatementSet {
  List<Index> statements;  ///< Ascending, from 0.
  Labels quoted;           ///< As Statements::describe gives them.

  StatementSet() = default;
  /// The statements of `all` at the positions `chosen`.
  StatementSet(List<Index> chosen, const Statements& all);
};

/// Statements that cannot all hold.
struct [[nodiscard]] Conflict : StatementSet {
  /// Unless the search was stopped, the rest can hold once any one of them is dropped.
  Stopped stopped = Stopped::no;
};

/// What every method throws that needs consistent statements, when they are not. The message lists them.
class InconsistentStatements : public Error {
 public:
  /// `heading` stands above the list.
  explicit InconsistentStatements(Conflict conflict,
                                  std::string_view heading = "these statements cannot all hold:");

  const Conflict& conflict() const { return conflict_; }

 private:
  Conflict conflict_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/conflict.ipp"
#endif
