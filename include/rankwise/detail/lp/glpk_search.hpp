#pragma once

#include <cstdint>
#include <exception>

#include "rankwise/detail/lp/backend.hpp"
#include "rankwise/detail/lp/glpk_mirror.hpp"

namespace rankwise::detail::glpk {

/// One branch and bound, from an optimal relaxation.
class Search {
 public:
  Search(Mirror& mirror, const solving::IntegerRun& run)
      : mirror_{mirror}, run_{run}, bound_{glp_get_obj_val(mirror.problem())} {}

  /// What GLPK claims, to its own tolerances.
  lp::Result solve() {
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    settings.tol_int = rounding_tolerance;  // The default lets a big-M row switch itself off.
    settings.tol_obj = rounding_tolerance;
    settings.sr_heur = GLP_OFF;  // Its solutions bypass lazy rows.
    settings.tm_lim = milliseconds(run_.seconds);
    settings.cb_info = this;
    settings.cb_func = [](glp_tree* tree, void* search) {
      const bool going_on = static_cast<Search*>(search)->step(tree);
      Environment::leave_if_broken();
      if (!going_on) glp_ios_terminate(tree);
    };
    int code = 0;
    Environment::guarded([&] { code = glp_intopt(mirror_.problem(), &settings); });
    if (failure_) std::rethrow_exception(failure_);

    const int status = glp_mip_status(mirror_.problem());
    if (code == 0 && status == GLP_NOFEAS) return lp::Status::infeasible;
    if (code == GLP_ETMLIM) limit_ = lp::Limit::time;
    if (code != 0 && limit_ == lp::Limit::none) limit_ = lp::Limit::numerical;
    const double bound = mirror_.unscaled(bound_);
    if (status != GLP_OPT && status != GLP_FEAS) return {lp::Status::unknown, limit_, {}, bound};
    const double objective = mirror_.unscaled(glp_mip_obj_val(mirror_.problem()));
    return {code == 0 ? lp::Status::optimal : lp::Status::feasible, limit_,
            lp::Solution{objective, mirror_.values(glp_mip_col_val), {}}, bound};
  }

 private:
  /// GLPK calls this, so no exception may leave it. False ends the search.
  bool step(glp_tree* tree) noexcept {
    try {
      if (glp_ios_reason(tree) == GLP_IROWGEN && run_.lazy_rows) return add_lazy_rows();
      return glp_ios_reason(tree) != GLP_ISELECT || start_node(tree);
    } catch (...) {
      failure_ = std::current_exception();
      return false;
    }
  }

  bool start_node(glp_tree* tree) {
    if (nodes_ > 0) bound_ = glp_ios_node_bound(tree, glp_ios_best_node(tree));
    limit_ = run_.poll(++nodes_);
    return limit_ == lp::Limit::none;
  }

  /// GLPK keeps a lazy row for a subtree only, and forgets them all when it returns.
  bool add_lazy_rows() {
    const auto rows = run_.lazy_rows(mirror_.values(glp_get_col_prim));
    if (!rows) return false;
    for (const lp::Row& row : *rows) mirror_.add_lazy_row(row);
    return true;
  }

  Mirror& mirror_;
  const solving::IntegerRun& run_;
  double bound_;
  std::int64_t nodes_ = 0;
  lp::Limit limit_ = lp::Limit::none;
  std::exception_ptr failure_;
};

}  // namespace rankwise::detail::glpk
