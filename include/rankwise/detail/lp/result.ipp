#pragma once

#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/lp/result.hpp"

namespace rankwise::detail::solving {

/// A limit that the caller set is no failure of the solver, so the message must not blame it.
[[noreturn]] inline void fail_without_answer(lp::Limit limit, std::string_view failure,
                                             std::string_view purpose) {
  if (limit == lp::Limit::none || limit == lp::Limit::numerical) throw SolverError{concat(failure, purpose)};
  const std::string_view cause = limit == lp::Limit::time       ? "the time limit"
                                 : limit == lp::Limit::callback ? "the caller"
                                                                : "a limit on work";
  throw SolverError{concat(cause, " stopped the program for ", purpose)};
}

}  // namespace rankwise::detail::solving

namespace rankwise::lp {

RANKWISE_INLINE Result Result::expect_optimal(std::string_view purpose) && {
  if (!optimal()) detail::solving::fail_without_answer(limit_, "the solver found no optimum for ", purpose);
  return std::move(*this);
}

RANKWISE_INLINE bool Result::solved_or_infeasible(std::string_view purpose) const {
  if (optimal() || status_ == Status::infeasible) return optimal();
  detail::solving::fail_without_answer(limit_, "the solver could not decide ", purpose);
}

RANKWISE_INLINE const Solution& Result::solution() const {
  if (!solution_) throw SolverError{"the solve ended without a solution, so there are no values to read"};
  return *solution_;
}

}  // namespace rankwise::lp
