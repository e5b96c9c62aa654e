#pragma once

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>

#include "rankwise/detail/lp/glpk_environment.hpp"
#include "rankwise/detail/lp/scaling.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::glpk {

/// Seconds, as GLPK's tm_lim.
inline int milliseconds(double seconds) {
  return static_cast<int>(std::min<double>(std::ceil(1000 * seconds), INT_MAX));
}

/// A Model's scaled copy inside GLPK, with the basis of the last solve. Names never reach it.
class Mirror {
 public:
  Mirror() = default;
  Mirror(const Mirror&) = delete;
  Mirror& operator=(const Mirror&) = delete;
  ~Mirror() {
    if (usable()) glp_delete_prob(problem_);
  }

  /// Applies the model's changes. It also starts anew in another thread, and after a fatal error.
  void update(const lp::Model& model, const lp::Model::Changes& changes) {
    row_scales_.resize(model.rows().size());
    if (usable() && !changes.everything) {
      same_objective_ = goal_ == model.goal() && costed_ == model.objective();
      Environment::guarded([&] { apply(model, changes); });
      return;
    }
    Environment::free_at_thread_exit();
    Environment::guarded([&] {
      if (usable()) glp_delete_prob(problem_);
      problem_ = glp_create_prob();
    });
    environment_ = Environment::id();
    costed_.clear();
    same_objective_ = false;
    const lp::Model::Changes all{indices(model.variables().count()), indices(model.rows().count()), {}};
    Environment::guarded([&] { apply(model, all); });
  }

  /// Adds a row that the model does not have, during branch and bound.
  void add_lazy_row(const lp::Row& row) {
    Environment::guarded([&] {
      const int i = glp_add_rows(problem_, 1);
      set_row_bounds(i, row.bounds, set_row_terms(i, row.terms));
    });
  }

  bool usable() const { return problem_ != nullptr && environment_ == Environment::id(); }
  /// If so, edits to bounds and added rows have left the last optimum dual feasible.
  bool same_objective() const { return same_objective_; }

  glp_prob* problem() const { return problem_; }
  int rows() const { return glp_get_num_rows(problem_); }
  int columns() const { return glp_get_num_cols(problem_); }

  /// An objective value of GLPK's in the model's units.
  double unscaled(double objective) const { return objective / objective_scale_; }

  Vector values(double (*read)(glp_prob*, int)) const {
    Vector all(columns());
    for (int j = 0; j < all.size(); ++j) all[j] = read(problem_, j + 1);
    return all;
  }

  /// Multipliers of GLPK's rows, read by row number, as multipliers of the model's.
  template <class Read>
  Vector multipliers(const Read& read) const {
    Vector all(row_scales_.count());
    for (int i = 0; i < all.size(); ++i) all[i] = read(i + 1) * row_scales_[i];
    return all;
  }

  Vector duals() const {
    return multipliers([&](int i) { return unscaled(glp_get_row_dual(problem_, i)); });
  }

  /// False if the basis is singular.
  bool factorize() const {
    int fault = 0;
    Environment::guarded([&] { fault = glp_bf_exists(problem_) != 0 ? 0 : glp_factorize(problem_); });
    return fault == 0;
  }

 private:
  static int bound_type(lp::Bounds bounds) {
    const bool below = std::isfinite(bounds.lower);
    const bool above = std::isfinite(bounds.upper);
    if (below && above) return bounds.lower < bounds.upper ? GLP_DB : GLP_FX;
    return below ? GLP_LO : above ? GLP_UP : GLP_FR;
  }

  double set_row_terms(int i, const lp::Terms& terms) {
    const double scale = solving::scale_of(terms);
    if (indices_.count() <= terms.count()) {
      indices_.resize(terms.size() + 1);
      numbers_.resize(terms.size() + 1);
    }
    int length = 0;
    for (const auto& [variable, coefficient] : terms) {
      if (std::abs(coefficient * scale) < tolerance::last_digits) continue;
      indices_[++length] = static_cast<int>(variable) + 1;
      numbers_[length] = coefficient * scale;
    }
    glp_set_mat_row(problem_, i, length, indices_.data(), numbers_.data());
    return scale;
  }

  void set_row_bounds(int i, lp::Bounds bounds, double scale) {
    constexpr double out_of_reach = 1e300;
    const lp::Bounds scaled = solving::scaled_bounds(bounds, scale, out_of_reach);
    glp_set_row_bnds(problem_, i, bound_type(scaled), scaled.lower, scaled.upper);
  }

  void apply(const lp::Model& model, const lp::Model::Changes& changes) {
    const int new_columns = static_cast<int>(model.variables().count()) - columns();
    const int new_rows = static_cast<int>(model.rows().count()) - rows();
    if (new_columns > 0) glp_add_cols(problem_, new_columns);
    if (new_rows > 0) glp_add_rows(problem_, new_rows);
    for (const Index j : changes.variables) {
      const lp::Bounds bounds = model.variables()[j].bounds;
      const int column = static_cast<int>(j) + 1;
      glp_set_col_kind(problem_, column, model.variables()[j].kind == lp::Kind::integer ? GLP_IV : GLP_CV);
      glp_set_col_bnds(problem_, column, bound_type(bounds), bounds.lower, bounds.upper);
    }
    const auto bound_row = [&](Index i) {
      set_row_bounds(static_cast<int>(i) + 1, model.rows()[i].bounds, row_scales_[i]);
    };
    for (const Index i : changes.row_terms) {
      row_scales_[i] = set_row_terms(static_cast<int>(i) + 1, model.rows()[i].terms);
      bound_row(i);
    }
    for (const Index i : changes.row_bounds) bound_row(i);
    if (!same_objective_) set_objective(model);
  }

  void set_objective(const lp::Model& model) {
    for (const lp::Term& term : costed_) glp_set_obj_coef(problem_, static_cast<int>(term.variable) + 1, 0);
    costed_ = model.objective();
    goal_ = model.goal();
    objective_scale_ = solving::objective_scale_of(costed_);
    glp_set_obj_dir(problem_, goal_ == lp::Goal::minimize ? GLP_MIN : GLP_MAX);
    for (const auto& [variable, cost] : costed_)
      glp_set_obj_coef(problem_, static_cast<int>(variable) + 1, cost * objective_scale_);
  }

  glp_prob* problem_ = nullptr;
  std::uint64_t environment_ = 0;
  List<double> row_scales_;
  lp::Terms costed_;
  lp::Goal goal_ = lp::Goal::minimize;
  double objective_scale_ = 1;
  bool same_objective_ = false;
  List<int> indices_;  // GLPK's arrays start at 1.
  List<double> numbers_;
};

}  // namespace rankwise::detail::glpk
