#pragma once

#include <algorithm>
#include <exception>
#include <tuple>
#include <utility>

#include "rankwise/detail/lp/glpk_mirror.hpp"
#include "rankwise/detail/lp/verify.hpp"

namespace rankwise::lp::glpk {

/// One branch and bound, from an optimal relaxation.
class Search {
 public:
  Search(Mirror& mirror, const Model& model, const Options& options)
      : mirror_{mirror}, model_{model}, options_{options}, bound_{glp_get_obj_val(mirror.problem())} {}

  /// What GLPK claims, to its own tolerances.
  Result run(const Watch& watch) {
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    settings.tol_int = rounding_tolerance;  // The default lets a big-M row switch itself off.
    settings.tol_obj = rounding_tolerance;
    settings.sr_heur = GLP_OFF;  // Its solutions bypass lazy rows.
    settings.tm_lim = milliseconds_left(watch);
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
    if (code == 0 && status == GLP_NOFEAS) return Status::infeasible;
    const Limit limit = code == 0 ? Limit::none : code == GLP_ETMLIM ? Limit::time : limit_;
    const double bound = mirror_.unscaled(bound_);
    if (status != GLP_OPT && status != GLP_FEAS) return {Status::unknown, limit, {}, bound};
    const double objective = mirror_.unscaled(glp_mip_obj_val(mirror_.problem()));
    return {code == 0 ? Status::optimal : Status::feasible, limit,
            Solution{objective, mirror_.values(glp_mip_col_val), {}}, bound};
  }

  /// The lazy rows, once each. GLPK keeps one for a subtree only, and forgets them all when it returns.
  List<Row> take_lazy_rows() {
    const auto key = [](const Row& row) { return std::tie(row.terms, row.bounds); };
    std::ranges::stable_sort(found_, {}, key);
    const auto same = [&](const Row& a, const Row& b) { return key(a) == key(b); };
    found_.erase(std::unique(found_.begin(), found_.end(), same), found_.end());
    return std::move(found_);
  }

 private:
  /// GLPK calls this, so no exception may leave it. False ends the search.
  bool step(glp_tree* tree) noexcept {
    try {
      if (glp_ios_reason(tree) == GLP_IROWGEN && options_.lazy_rows) return add_lazy_rows();
      return glp_ios_reason(tree) != GLP_ISELECT || start_node(tree);
    } catch (...) {
      failure_ = std::current_exception();
      return false;
    }
  }

  bool start_node(glp_tree* tree) {
    if (nodes_ > 0) bound_ = glp_ios_node_bound(tree, glp_ios_best_node(tree));
    last_cut_off_.resize(0);
    if (++nodes_ > options_.node_limit) {
      limit_ = Limit::nodes;
    } else if (options_.keep_going && !options_.keep_going()) {
      limit_ = Limit::callback;
    }
    return limit_ == Limit::numerical;
  }

  bool add_lazy_rows() {
    Vector values = mirror_.values(glp_get_col_prim);
    // GLPK enforces rows to 1e-7 here, and would be handed a row violated by less for ever.
    List<Row> rows = model_.violated(options_.lazy_rows(values), values, 1e-6);
    if (rows.empty()) return true;
    if (is_stuck(last_cut_off_, std::move(values))) return false;
    for (Row& row : rows) {
      mirror_.add_lazy_row(row);
      found_.push_back(std::move(row));
    }
    return true;
  }

  Mirror& mirror_;
  const Model& model_;
  const Options& options_;
  double bound_;
  Index nodes_ = 0;
  Limit limit_ = Limit::numerical;  // The cause of any stop that has no other.
  Vector last_cut_off_;
  List<Row> found_;
  std::exception_ptr failure_;
};

}  // namespace rankwise::lp::glpk
