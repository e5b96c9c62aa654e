#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>

#include "rankwise/detail/lp/backend.hpp"
#include "rankwise/detail/lp/glpk_search.hpp"
#include "rankwise/detail/lp/glpk_tableau.hpp"
#include "rankwise/detail/tolerances.hpp"

// Only the glpk_*.hpp headers see GLPK. Its presolver and scaler stay off: the first reports wrong answers as
// optimal, and the second aborts on extreme coefficients.
namespace rankwise::detail::glpk {

class GlpkBackend final : public solving::Backend {
 public:
  void update(const lp::Model& model, const lp::Model::Changes& changes) override {
    bank_pivots();
    mirror_.update(model, changes);
  }

  solving::LinearClaim solve_linear(const solving::SimplexRun& run) override {
    const int code = simplex(run);
    if (code == GLP_ETMLIM) return {.limit = lp::Limit::time};
    if (code == GLP_EITLIM) return {.limit = lp::Limit::iterations};
    switch (code == 0 ? glp_get_status(mirror_.problem()) : GLP_UNDEF) {
      case GLP_OPT:
        return {.status = lp::Status::optimal,
                .values = mirror_.values(glp_get_col_prim),
                .duals = mirror_.duals()};
      case GLP_NOFEAS:
        return {.status = lp::Status::infeasible,
                .values = mirror_.values(glp_get_col_prim),
                .dual_rays = dual_rays(mirror_)};
      case GLP_UNBND: return {.status = lp::Status::unbounded};
      default: return {.limit = lp::Limit::numerical};
    }
  }

  lp::Result solve_integer(const solving::IntegerRun& run) override { return Search{mirror_, run}.solve(); }

  Matrix edges() override {
    if (!mirror_.usable()) throw SolverError{"edges need an optimal linear solve in this thread"};
    return glpk::edges(mirror_);
  }

  std::int64_t pivots() const override {
    return banked_pivots_ + (mirror_.usable() ? glp_get_it_cnt(mirror_.problem()) : 0);
  }

 private:
  /// GLPK counts in an int, and from 0 again when the mirror is rebuilt.
  void bank_pivots() {
    banked_pivots_ = pivots();
    if (mirror_.usable()) glp_set_it_cnt(mirror_.problem(), 0);
  }

  /// Returns GLPK's code.
  int simplex(const solving::SimplexRun& run) {
    using enum solving::SimplexRun::Method;
    // Rational arithmetic is slow, and can cycle unless it starts near the optimum.
    constexpr int most_exact_entries = 2'000;
    glp_prob* const problem = mirror_.problem();
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    const bool is_dual = run.method == dual || (run.method == warm && mirror_.same_objective());
    settings.meth = is_dual ? GLP_DUALP : GLP_PRIMAL;
    settings.tol_bnd = settings.tol_dj = run.accuracy;
    if (run.allows_tiny_pivots) {
      settings.r_test = GLP_RT_STD;
      settings.tol_piv = tolerance::sum_noise;
    }
    settings.it_lim = static_cast<int>(std::min<std::int64_t>(run.pivots, INT_MAX));
    settings.tm_lim = milliseconds(run.seconds);
    int code = 0;
    Environment::guarded([&] {
      if (run.method != warm) {
        glp_std_basis(problem);
        glp_factorize(problem);  // A failed solve can leave the factors of another basis, marked as valid.
      }
      code = glp_simplex(problem, &settings);
      if (run.ends_exactly && code != GLP_ETMLIM && glp_get_num_nz(problem) <= most_exact_entries)
        code = glp_exact(problem, &settings);
    });
    return code;
  }

  Mirror mirror_;
  std::int64_t banked_pivots_ = 0;
};

}  // namespace rankwise::detail::glpk
