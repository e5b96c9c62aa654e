#pragma once

#include <cmath>
#include <exception>

#include "rankwise/detail/lp/backend.hpp"
#include "rankwise/detail/lp/highs_mirror.hpp"

namespace rankwise::detail::highs {

/// One branch and bound, on a copy of its own, since it would drop the relaxation's basis. HiGHS takes no
/// rows during its search, so lazy rows are left to the Driver.
class Search {
 public:
  Search(const lp::Model& model, const solving::IntegerRun& run) : run_{run} {
    mirror_.load(model);
    for (Index j = 0; j < model.variables().count(); ++j) {
      if (model.variables()[j].kind == lp::Kind::integer)
        Highs_changeColIntegrality(mirror_.highs(), static_cast<HighsInt>(j), kHighsVarTypeInteger);
    }
    mirror_.set("mip_rel_gap", 0);
    mirror_.set("mip_abs_gap", rounding_tolerance);
    mirror_.set("mip_feasibility_tolerance", rounding_tolerance);  // The default lets a big-M row switch off.
    // These cost milliseconds, which is more than most of the library's programs take in all.
    for (const char* heuristic :
         {"mip_heuristic_run_feasibility_jump", "mip_heuristic_run_rins", "mip_heuristic_run_rens",
          "mip_heuristic_run_root_reduced_cost", "mip_detect_symmetry"})
      Highs_setBoolOptionValue(mirror_.highs(), heuristic, 0);
  }

  /// What HiGHS claims, to its own tolerances.
  lp::Result solve() {
    const auto callback = [](int, const char*, const HighsCallbackDataOut* state, HighsCallbackDataIn* answer,
                             void* search) {
      answer->user_interrupt = static_cast<Search*>(search)->keep_going(state->mip_node_count + 1) ? 0 : 1;
    };
    Highs_setCallback(mirror_.highs(), callback, this);
    Highs_startCallback(mirror_.highs(), kHighsCallbackMipInterrupt);
    const HighsInt status = mirror_.run(run_.seconds);
    if (failure_) std::rethrow_exception(failure_);
    if (status == kHighsModelStatusInfeasible) return lp::Status::infeasible;

    const bool finished = status == kHighsModelStatusOptimal;
    if (finished) limit_ = lp::Limit::none;
    if (status == kHighsModelStatusTimeLimit) limit_ = lp::Limit::time;
    if (!finished && limit_ == lp::Limit::none) limit_ = lp::Limit::numerical;
    if (mirror_.count_of("primal_solution_status") != kHighsSolutionStatusFeasible)
      return {lp::Status::unknown, limit_, {}, bound()};
    const double objective = mirror_.unscaled(Highs_getObjectiveValue(mirror_.highs()));
    return {finished ? lp::Status::optimal : lp::Status::feasible, limit_,
            lp::Solution{objective, mirror_.values(), {}}, bound()};
  }

  std::int64_t pivots() const { return mirror_.pivots_of_last_run(); }

 private:
  /// HiGHS calls this, so no exception may leave it.
  bool keep_going(std::int64_t nodes_begun) noexcept {
    try {
      if (limit_ == lp::Limit::none && !failure_) limit_ = run_.poll(nodes_begun);
    } catch (...) {
      failure_ = std::current_exception();
    }
    return limit_ == lp::Limit::none && !failure_;
  }

  std::optional<double> bound() const {
    double scaled = infinity;
    Highs_getDoubleInfoValue(mirror_.highs(), "mip_dual_bound", &scaled);
    return std::isfinite(scaled) ? std::optional{mirror_.unscaled(scaled)} : std::nullopt;
  }

  Mirror mirror_;
  const solving::IntegerRun& run_;
  lp::Limit limit_ = lp::Limit::none;
  std::exception_ptr failure_;
};

}  // namespace rankwise::detail::highs
