#pragma once

#include <string_view>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/lp/model.hpp"
#include "rankwise/lp/result.hpp"

namespace rankwise::lp {

RANKWISE_INLINE Result Result::expect_optimal(std::string_view purpose) && {
  if (!optimal()) throw SolverError{detail::concat("the solver found no optimum for ", purpose)};
  return std::move(*this);
}

RANKWISE_INLINE bool Result::solved_or_infeasible(std::string_view purpose) const {
  if (optimal() || status_ == Status::infeasible) return optimal();
  throw SolverError{detail::concat("the solver could not decide ", purpose)};
}

RANKWISE_INLINE const Solution& Result::solution() const {
  if (!solution_) throw SolverError{"the solve ended without a solution, so there are no values to read"};
  return *solution_;
}

}  // namespace rankwise::lp
