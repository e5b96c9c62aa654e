#pragma once

#include <utility>

#include "rankwise/core/conflict.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE StatementSet::StatementSet(List<Index> chosen, const Statements& all)
    : statements{std::move(chosen)} {
  for (const Index i : statements) quoted.push_back(all.describe(i));
}

RANKWISE_INLINE InconsistentStatements::InconsistentStatements(Conflict conflict, std::string_view heading)
    : Error{detail::concat(heading, "\n  ", detail::join(conflict.quoted, "\n  "))},
      conflict_{std::move(conflict)} {}

}  // namespace rankwise
