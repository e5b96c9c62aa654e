#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/lp/glpk_mirror.hpp"
#include "rankwise/detail/lp/glpk_search.hpp"
#include "rankwise/detail/lp/verify.hpp"

// Only the glpk*.hpp headers see GLPK. Its presolver and scaler stay off: the first reports wrong answers as
// optimal, and the second aborts on extreme coefficients.
namespace rankwise::lp::glpk {

/// GLPK gives no certificate of infeasibility, but its last basis holds one: the tableau row that stopped the
/// dual simplex, or the sum of those whose variables the primal simplex left out of bounds.
inline bool confirms_infeasible(const Mirror& mirror, const Model& model) {
  if (!mirror.factorize()) return false;
  glp_prob* const problem = mirror.problem();
  const int rows = mirror.rows();
  const auto side_missed = [&](int k) {
    const bool is_row = k <= rows;
    const int own = is_row ? k : k - rows;
    const double value = (is_row ? glp_get_row_prim : glp_get_col_prim)(problem, own);
    const double slack = rounding_tolerance / 10;
    if (value < (is_row ? glp_get_row_lb : glp_get_col_lb)(problem, own) - slack) return -1;
    return value > (is_row ? glp_get_row_ub : glp_get_col_ub)(problem, own) + slack ? 1 : 0;
  };
  const auto proves = [&](int only) {
    List<double> sum(rows + 1);
    Environment::guarded([&] {
      for (int i = 1; i <= rows; ++i) {
        const int k = glp_get_bhead(problem, i);
        sum[i] = only == 0 ? side_missed(k) : k == only ? 1 : 0;
      }
      glp_btran(problem, sum.data());
    });
    return proves_infeasible(model, mirror.multipliers([&](int i) { return sum[i]; }),
                             mirror.values(glp_get_col_prim));
  };
  const int stopper = glp_get_unbnd_ray(problem);
  return rows > 0 && ((stopper != 0 && proves(stopper)) || proves(0));
}

/// Solves the relaxation from the last basis, and again from a fresh one if that stalls, is singular, or ends
/// in a verdict that does not hold for the model as stated.
inline Result simplex(const Mirror& mirror, const Model& model, const Options& options, const Watch& watch) {
  if (mirror.bounds_cross()) return Status::infeasible;
  glp_prob* const problem = mirror.problem();
  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.it_lim = options.iteration_limit ? std::max(*options.iteration_limit, 0)
                                            : 2'000 + 20 * (mirror.rows() + mirror.columns());
  struct Attempt {
    int method;
    double tolerance;
    int ratio_test = GLP_RT_HAR;
    double least_pivot = 1e-9;
    bool ends_exactly = false;
  };
  // Optima and infeasibility are checked, so later attempts may trade GLPK's tolerances for getting through.
  constexpr double tight = rounding_tolerance / 10;
  // Rational arithmetic is slow, and can cycle unless it starts near the optimum.
  const bool is_small = glp_get_num_nz(problem) <= 2'000;
  const Attempt attempts[] = {{mirror.same_objective() ? GLP_DUALP : GLP_PRIMAL, tight},
                              {GLP_PRIMAL, tight},
                              {GLP_DUALP, tight},
                              {GLP_PRIMAL, tight, GLP_RT_STD, 1e-13},
                              {GLP_DUALP, tight, GLP_RT_STD, 1e-13},
                              {GLP_PRIMAL, rounding_tolerance},
                              {GLP_PRIMAL, 1e-7},
                              {GLP_DUALP, 1e-7},
                              {.method = GLP_PRIMAL, .tolerance = 1e-7, .ends_exactly = is_small}};
  int ways_out = 0;
  for (const Attempt& attempt : attempts) {
    settings.meth = attempt.method;
    settings.tol_bnd = settings.tol_dj = attempt.tolerance;
    settings.r_test = attempt.ratio_test;
    settings.tol_piv = attempt.least_pivot;
    int code = 0;
    settings.tm_lim = milliseconds_left(watch);
    Environment::guarded([&] {
      if (&attempt != attempts) {
        glp_std_basis(problem);
        glp_factorize(problem);  // A failed solve can leave the factors of another basis, marked as valid.
      }
      code = glp_simplex(problem, &settings);
      if (attempt.ends_exactly && code != GLP_ETMLIM) code = glp_exact(problem, &settings);
    });
    if (code == GLP_ETMLIM) return {Status::unknown, Limit::time};
    if (code == GLP_EITLIM && options.iteration_limit) return {Status::unknown, Limit::iterations};
    const int status = code == 0 ? glp_get_status(problem) : GLP_UNDEF;
    if (status == GLP_NOFEAS && confirms_infeasible(mirror, model)) return Status::infeasible;
    // One attempt may overlook a faint entry that stops the way out.
    if (status == GLP_UNBND && (is_well_scaled(model) || ++ways_out > 4)) return Status::unbounded;
    if (status == GLP_OPT) {
      Solution solution{0, mirror.values(glp_get_col_prim), mirror.duals()};
      solution.objective = evaluate(model.objective(), solution.values).value;
      if (proves_optimum(model, solution)) return {Status::optimal, Limit::none, std::move(solution)};
    }
  }
  return {Status::unknown, Limit::numerical};
}

/// The simplex pivots made on this mirror so far.
inline Index pivots(const Mirror& mirror) { return mirror.usable() ? glp_get_it_cnt(mirror.problem()) : 0; }

/// After an optimal simplex: a column for each edge that leaves the vertex, per unit of the freed slack.
inline Matrix edges(const Mirror& mirror) {
  glp_prob* const problem = mirror.problem();
  const int rows = mirror.rows();
  const int columns = mirror.columns();
  List<Index> edge_of(rows + columns + 1, -1);
  List<double> signs;
  const auto state_of = [&](int k) {
    return k <= rows ? glp_get_row_stat(problem, k) : glp_get_col_stat(problem, k - rows);
  };
  for (int k = 1; k <= rows + columns; ++k) {
    const int state = state_of(k);
    if (state == GLP_BS || state == GLP_NS) continue;
    edge_of[k] = signs.count();
    signs.push_back(state == GLP_NU ? -1 : 1);
    if (state == GLP_NF) signs.push_back(0);  // A free variable also moves the other way.
  }
  if (!mirror.factorize()) throw SolverError{"the optimal basis is too ill-conditioned to give edges"};
  Matrix edges = Matrix::Zero(columns, signs.count());
  List<int> indices(columns + 1);
  List<double> numbers(columns + 1);
  Environment::guarded([&] {
    for (int j = 1; j <= columns; ++j) {
      if (const Index own = edge_of[rows + j]; own >= 0) edges(j - 1, own) = signs[own];
      if (state_of(rows + j) != GLP_BS) continue;
      const int length = glp_eval_tab_row(problem, rows + j, indices.data(), numbers.data());
      for (int t = 1; t <= length; ++t) {
        if (const Index edge = edge_of[indices[t]]; edge >= 0) edges(j - 1, edge) = signs[edge] * numbers[t];
      }
    }
  });
  for (Index edge = 1; edge < signs.count(); ++edge) {
    for (Index j = 0; signs[edge] == 0 && j < edges.rows(); ++j) edges(j, edge) = -edges(j, edge - 1);
  }
  return edges;
}

}  // namespace rankwise::lp::glpk
