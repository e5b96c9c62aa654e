#pragma once

#include <interfaces/highs_c_api.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "rankwise/detail/lp/scaling.hpp"

// Only the highs_*.hpp headers see HiGHS, through its C interface, so that it may have been built with
// another C++ library than the program's.
namespace rankwise::detail::highs {

/// A Model's scaled copy inside HiGHS, with the basis of the last solve. It takes all variables as
/// continuous.
class Mirror {
 public:
  Mirror() : highs_{Highs_create(), Highs_destroy} {
    Highs_setBoolOptionValue(highs(), "output_flag", 0);
    Highs_setStringOptionValue(highs(), "presolve", "off");  // It leaves no basis and no ray.
    Highs_setIntOptionValue(highs(), "threads", 1);
    set("small_matrix_value", least_entry);
    set("infinite_bound", infinity);
  }

  void update(const lp::Model& model, const lp::Model::Changes& changes) {
    const auto is_old = [&](Index i) { return i < rows(); };
    if (changes.everything) {
      load(model);
    } else if (std::ranges::any_of(changes.row_terms, is_old)) {
      reload_keeping_basis(model);
    } else {
      edit(model, changes);
    }
  }

  void load(const lp::Model& model) {
    Highs_clearModel(highs());
    row_scales_.clear();
    costs_.clear();
    grow(model);
    set_objective(model);
  }

  /// Returns the model's status. HiGHS compares its limit with the time of all its runs together.
  HighsInt run(double seconds) {
    set("time_limit", Highs_getRunTime(highs()) + seconds);
    if (Highs_run(highs()) == kHighsStatusError && Highs_getModelStatus(highs()) == kHighsModelStatusNotset) {
      // The host has given this thread a pool of another size, and HiGHS then runs only on that pool.
      Highs_setIntOptionValue(highs(), "threads", 0);
      Highs_run(highs());
    }
    return Highs_getModelStatus(highs());
  }

  void set(const char* option, double value) { Highs_setDoubleOptionValue(highs(), option, value); }

  HighsInt count_of(const char* info) const {
    HighsInt count = 0;
    Highs_getIntInfoValue(highs(), info, &count);
    return count;
  }

  Index pivots_of_last_run() const { return std::max<Index>(count_of("simplex_iteration_count"), 0); }

  void* highs() const { return highs_.get(); }
  Index rows() const { return row_scales_.count(); }
  Index columns() const { return Highs_getNumCol(highs()); }
  /// If so, edits to bounds and added rows have left the last optimum dual feasible.
  bool same_objective() const { return same_objective_; }
  /// An objective value of HiGHS's in the model's units.
  double unscaled(double objective) const { return objective / objective_scale_; }

  Vector values() const {
    Vector all = Vector::Zero(columns());
    Highs_getSolution(highs(), all.data(), nullptr, nullptr, nullptr);
    return all;
  }

  Vector duals() const {
    Vector all = Vector::Zero(rows());
    Highs_getSolution(highs(), nullptr, nullptr, nullptr, all.data());
    for (Index i = 0; i < rows(); ++i) all[i] = unscaled(all[i]) * row_scales_[i];
    return all;
  }

  /// Where it has none, HiGHS solves again for one.
  List<Vector> dual_rays() {
    Vector ray = Vector::Zero(rows());
    HighsInt has_ray = 0;
    Highs_getDualRay(highs(), &has_ray, ray.data());
    if (has_ray == 0) return {};
    for (Index i = 0; i < rows(); ++i) ray[i] *= row_scales_[i];
    return {ray};
  }

  /// The status of each column, and then of each row.
  List<HighsInt> basis() const {
    List<HighsInt> statuses(columns() + rows(), kHighsBasisStatusBasic);
    Highs_getBasis(highs(), statuses.data(), statuses.data() + columns());
    return statuses;
  }

 private:
  static constexpr double least_entry = 1e-12;  // HiGHS can keep none that is smaller.

  static HighsInt narrow(Index i) { return static_cast<HighsInt>(i); }

  static void require(HighsInt status) {
    if (status == kHighsStatusError) throw SolverError{"HiGHS refused a linear program"};
  }

  lp::Bounds bounds_of(const lp::Model& model, Index row) const {
    constexpr double out_of_reach = 1e25;  // The simplex method takes 1e30 for infinite.
    return solving::scaled_bounds(model.rows()[row].bounds, row_scales_[row], out_of_reach);
  }

  /// Adds the variables and rows that it lacks.
  void grow(const lp::Model& model) {
    List<double> lower;
    List<double> upper;
    const auto add_bounds = [&](lp::Bounds bounds) {
      lower.push_back(bounds.lower);
      upper.push_back(bounds.upper);
    };
    for (Index j = columns(); j < model.variables().count(); ++j) add_bounds(model.variables()[j].bounds);
    if (!lower.empty()) require(Highs_addVars(highs(), narrow(lower.count()), lower.data(), upper.data()));

    lower.clear();
    upper.clear();
    List<HighsInt> starts;
    List<HighsInt> variables;
    List<double> entries;
    for (Index i = rows(); i < model.rows().count(); ++i) {
      const double scale = row_scales_.emplace_back(solving::scale_of(model.rows()[i].terms));
      add_bounds(bounds_of(model, i));
      starts.push_back(narrow(entries.count()));
      for (const auto& [variable, coefficient] : model.rows()[i].terms) {
        if (std::abs(coefficient * scale) <= least_entry) continue;
        variables.push_back(narrow(variable));
        entries.push_back(coefficient * scale);
      }
    }
    if (starts.empty()) return;
    require(Highs_addRows(highs(), narrow(starts.count()), lower.data(), upper.data(),
                          narrow(entries.count()), starts.data(), variables.data(), entries.data()));
  }

  void edit(const lp::Model& model, const lp::Model::Changes& changes) {
    const Index old_columns = columns();
    grow(model);
    for (const Index j : changes.variables) {
      const auto [lower, upper] = model.variables()[j].bounds;
      if (j < old_columns) require(Highs_changeColBounds(highs(), narrow(j), lower, upper));
    }
    for (const Index i : changes.row_bounds) {
      const auto [lower, upper] = bounds_of(model, i);
      require(Highs_changeRowBounds(highs(), narrow(i), lower, upper));
    }
    same_objective_ = goal_ == model.goal() && costs_ == model.objective();
    if (!same_objective_) set_objective(model);
  }

  /// HiGHS cannot replace a row. It mends a basis that the new rows have made singular.
  void reload_keeping_basis(const lp::Model& model) {
    grow(model);
    const bool has_basis = count_of("basis_validity") == kHighsBasisValidityValid;
    const List<HighsInt> statuses = basis();
    load(model);
    if (has_basis) Highs_setBasis(highs(), statuses.data(), statuses.data() + columns());
  }

  void set_objective(const lp::Model& model) {
    costs_ = model.objective();
    goal_ = model.goal();
    same_objective_ = false;
    objective_scale_ = solving::objective_scale_of(costs_);
    List<double> dense(columns(), 0);
    for (const auto& [variable, cost] : costs_) dense[variable] = cost * objective_scale_;
    Highs_changeObjectiveSense(highs(),
                               goal_ == lp::Goal::minimize ? kHighsObjSenseMinimize : kHighsObjSenseMaximize);
    if (!dense.empty()) require(Highs_changeColsCostByRange(highs(), 0, narrow(columns() - 1), dense.data()));
  }

  std::unique_ptr<void, void (*)(void*)> highs_;
  List<double> row_scales_;
  lp::Terms costs_;
  lp::Goal goal_ = lp::Goal::minimize;
  double objective_scale_ = 1;
  bool same_objective_ = false;
};

}  // namespace rankwise::detail::highs
