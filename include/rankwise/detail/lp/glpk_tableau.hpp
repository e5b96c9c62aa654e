#pragma once

#include "rankwise/detail/lp/glpk_mirror.hpp"
#include "rankwise/detail/tolerances.hpp"

// What GLPK's last basis shows. It numbers the rows' slacks from 1, and the columns after them.
namespace rankwise::detail::glpk {

/// GLPK gives no certificate of infeasibility, but its last basis holds one: the tableau row that stopped the
/// dual simplex, or the sum of those whose variables the primal simplex left out of bounds.
inline List<Vector> dual_rays(const Mirror& mirror) {
  const int rows = mirror.rows();
  if (rows == 0 || !mirror.factorize()) return {};
  glp_prob* const problem = mirror.problem();
  const auto side_missed = [&](int k) {
    const bool is_row = k <= rows;
    const int own = is_row ? k : k - rows;
    const double value = (is_row ? glp_get_row_prim : glp_get_col_prim)(problem, own);
    if (value < (is_row ? glp_get_row_lb : glp_get_col_lb)(problem, own) - tolerance::simplex) return -1;
    return value > (is_row ? glp_get_row_ub : glp_get_col_ub)(problem, own) + tolerance::simplex ? 1 : 0;
  };
  const auto sum_of_tableau_rows = [&](const auto& factor_of) {
    List<double> sum(rows + 1);
    Environment::guarded([&] {
      for (int i = 1; i <= rows; ++i) sum[i] = factor_of(glp_get_bhead(problem, i));
      glp_btran(problem, sum.data());
    });
    return mirror.multipliers([&](int i) { return sum[i]; });
  };
  List<Vector> rays;
  if (const int stopper = glp_get_unbnd_ray(problem); stopper != 0)
    rays.push_back(sum_of_tableau_rows([&](int k) { return k == stopper ? 1 : 0; }));
  rays.push_back(sum_of_tableau_rows(side_missed));
  return rays;
}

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
    if (signs[edge] == 0) edges.col(edge) = -edges.col(edge - 1);
  }
  return edges;
}

}  // namespace rankwise::detail::glpk
