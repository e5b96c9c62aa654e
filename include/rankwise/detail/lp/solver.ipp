#pragma once

#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/lp/chosen_backend.hpp"
#include "rankwise/detail/lp/driver.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::lp {

RANKWISE_INLINE Solver::Solver(Model model)
    : model_{std::move(model)},
      driver_{std::make_unique<detail::solving::Driver>(detail::solving::make_backend())} {}
RANKWISE_INLINE Solver::Solver(Solver&& other) noexcept = default;
RANKWISE_INLINE Solver& Solver::operator=(Solver&& other) noexcept = default;
RANKWISE_INLINE Solver::~Solver() = default;

RANKWISE_INLINE Result Solver::solve(const Options& options) { return driver_->solve(model_, options); }

RANKWISE_INLINE Result Solver::optimize(Goal goal, Terms objective, const Options& options) {
  model_.set_objective(goal, std::move(objective));
  return solve(options);
}

RANKWISE_INLINE Matrix Solver::edges() { return driver_->edges(); }

RANKWISE_INLINE std::int64_t Solver::pivots() const { return driver_->pivots(); }

RANKWISE_INLINE Result solve(Model model, const Options& options) {
  return Solver{std::move(model)}.solve(options);
}

}  // namespace rankwise::lp
