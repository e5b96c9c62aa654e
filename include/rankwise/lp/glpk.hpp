#pragma once

#include <glpk.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <csetjmp>
#include <cstdint>
#include <exception>
#include <utility>

#include "rankwise/detail/parallel.hpp"
#include "rankwise/lp/result.hpp"

// The only header that sees GLPK. Its presolver, scaler and rounding heuristic stay off: the first and last
// report wrong answers as optimal, and the second aborts on extreme coefficients. Names never reach it.
namespace rankwise::lp::glpk {

/// GLPK keeps one environment per thread, and a problem may be touched only within the one that made it.
/// This numbers the calling thread's current environment.
inline std::uint64_t& environment_id() {
  static std::atomic<std::uint64_t> issued{0};
  thread_local std::uint64_t id = 0;
  if (id == 0) id = ++issued;
  return id;
}

inline void free_environment() {
  glp_free_env();
  environment_id() = 0;
}

/// Only in the library's own threads: in the host's, the environment may hold the host's problems.
inline void free_environment_at_thread_exit() {
  struct Guard {
    ~Guard() { free_environment(); }
  };
  if (detail::on_library_thread) {
    thread_local const Guard guard;
  }
}

/// Runs GLPK calls in silence, and turns a fatal error, which would abort the process, into a SolverError.
/// GLPK's manual allows only longjmp out of the hook, and demands freeing the environment afterwards.
template <class Calls>
void guarded(const Calls& calls) {
  thread_local std::jmp_buf* landing = nullptr;
  constexpr auto jump = [](void* target) { std::longjmp(*static_cast<std::jmp_buf*>(target), 1); };
  std::jmp_buf here;
  struct Scope {  // Nests, because a lazy-row callback may solve a program of its own.
    std::jmp_buf* outer;
    void (*hook)(void*);
    int terminal = glp_term_out(GLP_OFF);
    ~Scope() {
      landing = outer;
      glp_error_hook(outer != nullptr ? hook : nullptr, outer);
      glp_term_out(terminal);
    }
  };
  const Scope scope{std::exchange(landing, &here), jump};
  if (setjmp(here) != 0) {
    if (scope.outer != nullptr) jump(scope.outer);  // The outer call's frames would use freed memory.
    free_environment();
    throw SolverError{"GLPK stopped on an internal error or ran out of memory"};
  }
  glp_error_hook(jump, &here);
  calls();
}

/// A Model's mirror inside GLPK, with the basis of the last solve. It rebuilds itself in another thread.
class Problem {
 public:
  Problem() = default;
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  ~Problem() {
    if (usable()) glp_delete_prob(problem_);
  }

  /// Brings the mirror up to date. False if some bounds cross, which GLPK would report as a fault.
  bool mirror(Model& model) {
    Model::Changes changes = model.take_changes();
    if (!usable()) {
      free_environment_at_thread_exit();
      guarded([&] { problem_ = glp_create_prob(); });
      environment_ = environment_id();
      costed_.clear();
      changes = {detail::indices(model.variables().count()), detail::indices(model.rows().count()), {}};
    }
    row_scales_.resize(model.rows().size());
    guarded([&] { apply(model, changes); });
    return crossed_.empty();
  }

  /// Solves the relaxation from the last basis, and again from a fresh one if that stalls or is singular.
  Result simplex(const Options& options, const Watch& watch) {
    glp_smcp settings;
    glp_init_smcp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    settings.tol_bnd = settings.tol_dj = rounding_tolerance / 10;
    settings.it_lim = options.iteration_limit ? std::max(*options.iteration_limit, 0)
                                              : 2'000 + 20 * (glp_get_num_rows(problem_) + columns());
    settings.meth = std::exchange(prefer_dual_, false) ? GLP_DUALP : GLP_PRIMAL;
    for (int attempt = 0; attempt < 4; ++attempt) {
      int code = 0;
      settings.tm_lim = milliseconds(watch);
      guarded([&] {
        if (attempt > 0) glp_std_basis(problem_);
        code = glp_simplex(problem_, &settings);
      });
      if (code == GLP_ETMLIM) return {Status::unknown, Limit::time};
      if (code == GLP_EITLIM && options.iteration_limit) return {Status::unknown, Limit::iterations};
      const int status = code == 0 ? glp_get_status(problem_) : GLP_UNDEF;
      if (status == GLP_OPT) return {Status::optimal, Limit::none, relaxed_solution()};
      if (status == GLP_NOFEAS) return Status::infeasible;
      if (status == GLP_UNBND) return Status::unbounded;
      settings.meth = attempt == 1 ? GLP_DUALP : GLP_PRIMAL;
      if (attempt == 2) settings.tol_bnd = settings.tol_dj = rounding_tolerance;
    }
    return {Status::unknown, Limit::numerical};
  }

  /// Needs an optimal relaxation. GLPK forgets lazy rows when it returns, so they are handed back in `found`.
  Result branch_and_bound(const Model& model, const Options& options, const Watch& watch, List<Row>& found) {
    Search search{*this, model, options, found, glp_get_obj_val(problem_)};
    glp_iocp settings;
    glp_init_iocp(&settings);
    settings.msg_lev = GLP_MSG_OFF;
    settings.tol_int = settings.tol_obj =
        rounding_tolerance;  // The default lets a big-M row switch itself off.
    settings.sr_heur = GLP_OFF;
    settings.tm_lim = milliseconds(watch);
    settings.cb_func = [](glp_tree* tree, void* state) { static_cast<Search*>(state)->step(tree); };
    settings.cb_info = &search;
    int code = 0;
    guarded([&] { code = glp_intopt(problem_, &settings); });
    if (search.failure) std::rethrow_exception(search.failure);

    const int status = glp_mip_status(problem_);
    if (code == 0 && status == GLP_NOFEAS) return Status::infeasible;
    const Limit limit = code == 0 ? Limit::none : code == GLP_ETMLIM ? Limit::time : search.limit;
    const double bound = search.bound / objective_scale_;
    if (status != GLP_OPT && status != GLP_FEAS) return {Status::unknown, limit, {}, bound};
    return {code == 0 ? Status::optimal : Status::feasible, limit,
            Solution{glp_mip_obj_val(problem_) / objective_scale_, values(glp_mip_col_val), {}}, bound};
  }

  /// After an optimal simplex: a column for each edge that leaves the vertex, per unit of the freed slack.
  Matrix edges() {
    const int rows = glp_get_num_rows(problem_);
    List<Index> edge_of(rows + columns() + 1, -1);
    List<double> signs;
    const auto state_of = [&](int k) {
      return k <= rows ? glp_get_row_stat(problem_, k) : glp_get_col_stat(problem_, k - rows);
    };
    for (int k = 1; k <= rows + columns(); ++k) {
      const int state = state_of(k);
      if (state == GLP_BS || state == GLP_NS) continue;
      edge_of[k] = signs.count();
      signs.push_back(state == GLP_NU ? -1 : 1);
      if (state == GLP_NF) signs.push_back(0);  // A free variable also moves the other way.
    }
    Matrix edges = Matrix::Zero(columns(), signs.count());
    reserve(columns());
    guarded([&] {
      if (rows > 0 && glp_bf_exists(problem_) == 0) glp_factorize(problem_);
      for (int j = 1; j <= columns(); ++j) {
        if (const Index own = edge_of[rows + j]; own >= 0) edges(j - 1, own) = signs[own];
        if (state_of(rows + j) != GLP_BS) continue;
        const int length = glp_eval_tab_row(problem_, rows + j, indices_.data(), numbers_.data());
        for (int t = 1; t <= length; ++t) {
          if (const Index edge = edge_of[indices_[t]]; edge >= 0)
            edges(j - 1, edge) = signs[edge] * numbers_[t];
        }
      }
    });
    for (Index edge = 1; edge < signs.count(); ++edge) {
      for (Index j = 0; signs[edge] == 0 && j < edges.rows(); ++j) edges(j, edge) = -edges(j, edge - 1);
    }
    return edges;
  }

 private:
  /// The state of one branch and bound. No exception may leave step(), which GLPK calls.
  struct Search {
    Problem& owner;
    const Model& model;
    const Options& options;
    List<Row>& found;
    double bound;
    Index nodes = 0;
    Limit limit = Limit::numerical;
    std::exception_ptr failure = {};

    void step(glp_tree* tree) noexcept {
      try {
        if (glp_ios_reason(tree) == GLP_IROWGEN && options.lazy_rows) add_lazy_rows();
        if (glp_ios_reason(tree) != GLP_ISELECT) return;
        if (nodes > 0) bound = glp_ios_node_bound(tree, glp_ios_best_node(tree));
        if (++nodes > options.node_limit) {
          limit = Limit::nodes;
        } else if (options.keep_going && !options.keep_going()) {
          limit = Limit::callback;
        } else {
          return;
        }
      } catch (...) {
        failure = std::current_exception();
      }
      glp_ios_terminate(tree);
    }

    void add_lazy_rows() {
      const Vector values = owner.values(glp_get_col_prim);
      // GLPK enforces rows to 1e-7 here, and would be handed a row violated by less for ever.
      for (Row& row : model.violated(options.lazy_rows(values), values, 1e-6)) {
        const int i = glp_add_rows(owner.problem_, 1);
        owner.set_row_bounds(i, row.bounds, owner.set_row_terms(i, row.terms));
        found.push_back(std::move(row));
      }
    }
  };

  bool usable() const { return problem_ != nullptr && environment_ == environment_id(); }
  int columns() const { return glp_get_num_cols(problem_); }

  static int milliseconds(const Watch& watch) {
    return static_cast<int>(std::min<double>(std::ceil(1000 * watch.seconds_left()), INT_MAX));
  }

  static int bound_type(Bounds bounds) {
    const bool below = std::isfinite(bounds.lower);
    const bool above = std::isfinite(bounds.upper);
    if (below && above) return bounds.lower < bounds.upper ? GLP_DB : GLP_FX;
    return below ? GLP_LO : above ? GLP_UP : GLP_FR;
  }

  /// GLPK's tolerances are absolute, so rows and objectives go in with their largest entry between 1 and 2.
  static double scale_of(const Terms& terms) {
    const double largest = largest_coefficient(terms);
    return largest > 0 ? std::ldexp(1.0, -std::max(std::ilogb(largest), -1000)) : 1;
  }

  void reserve(Index terms) {
    if (indices_.count() > terms) return;
    indices_ = List<int>(terms + 1);
    numbers_ = List<double>(terms + 1);
  }

  double set_row_terms(int i, const Terms& terms) {
    const double scale = scale_of(terms);
    reserve(terms.count());
    int length = 0;
    for (const auto& [variable, coefficient] : terms) {
      if (std::abs(coefficient * scale) < 1e-15) continue;  // Lost in rounding, yet it can wreck a pivot.
      indices_[++length] = static_cast<int>(variable) + 1;
      numbers_[length] = coefficient * scale;
    }
    glp_set_mat_row(problem_, i, length, indices_.data(), numbers_.data());
    return scale;
  }

  void set_row_bounds(int i, Bounds bounds, double scale) {
    // Scaling may overflow a bound. One that can never be met must stay finite to say so.
    const Bounds scaled{std::min(bounds.lower * scale, 1e300), std::max(bounds.upper * scale, -1e300)};
    glp_set_row_bnds(problem_, i, bound_type(scaled), scaled.lower, scaled.upper);
  }

  /// Keys are row numbers, and -1 - j for variable j.
  void note_crossing(Index key, Bounds bounds) {
    std::erase(crossed_, key);
    if (bounds.lower > bounds.upper) crossed_.push_back(key);
  }

  void apply(const Model& model, const Model::Changes& changes) {
    const int new_columns = static_cast<int>(model.variables().count()) - columns();
    const int new_rows = static_cast<int>(model.rows().count()) - glp_get_num_rows(problem_);
    // Edits to bounds and added rows leave the last optimum dual feasible, unless the objective changes too.
    prefer_dual_ = columns() > 0 && objective_is(model);
    if (new_columns > 0) glp_add_cols(problem_, new_columns);
    if (new_rows > 0) glp_add_rows(problem_, new_rows);
    for (const Index j : changes.variables) {
      const Variable& variable = model.variables()[j];
      const bool integer = variable.kind == Kind::integer;
      const Bounds bounds = integer
                                ? Bounds{std::ceil(variable.bounds.lower), std::floor(variable.bounds.upper)}
                                : variable.bounds;
      note_crossing(-1 - j, bounds);
      glp_set_col_kind(problem_, static_cast<int>(j) + 1, integer ? GLP_IV : GLP_CV);
      glp_set_col_bnds(problem_, static_cast<int>(j) + 1, bound_type(bounds), bounds.lower, bounds.upper);
    }
    const auto bound_row = [&](Index i) {
      note_crossing(i, model.rows()[i].bounds);
      set_row_bounds(static_cast<int>(i) + 1, model.rows()[i].bounds, row_scales_[i]);
    };
    for (const Index i : changes.row_terms) {
      row_scales_[i] = set_row_terms(static_cast<int>(i) + 1, model.rows()[i].terms);
      bound_row(i);
    }
    for (const Index i : changes.row_bounds) bound_row(i);
    if (!prefer_dual_) set_objective(model);
  }

  bool objective_is(const Model& model) const {
    return goal_ == model.goal() && costed_ == model.objective();
  }

  void set_objective(const Model& model) {
    for (const Term& term : costed_) glp_set_obj_coef(problem_, static_cast<int>(term.variable) + 1, 0);
    costed_ = model.objective();
    goal_ = model.goal();
    objective_scale_ = scale_of(costed_);
    // GLPK leaves costs up to 1000 unscaled, which lifts a cost of 1 beside 1e12 above its tolerance.
    const auto is_faint = [&](const Term& term) {
      const double size = std::abs(term.coefficient * objective_scale_);
      return size > 1e-13 && size < rounding_tolerance;
    };
    if (std::ranges::any_of(costed_, is_faint)) objective_scale_ *= 256;
    glp_set_obj_dir(problem_, goal_ == Goal::minimize ? GLP_MIN : GLP_MAX);
    for (const auto& [variable, cost] : costed_) {
      glp_set_obj_coef(problem_, static_cast<int>(variable) + 1, cost * objective_scale_);
    }
  }

  Vector values(double (*read)(glp_prob*, int)) const {
    Vector all(columns());
    for (int j = 0; j < all.size(); ++j) all[j] = read(problem_, j + 1);
    return all;
  }

  Solution relaxed_solution() const {
    Vector duals(row_scales_.count());
    for (int i = 0; i < duals.size(); ++i) {
      duals[i] = glp_get_row_dual(problem_, i + 1) * row_scales_[i] / objective_scale_;
    }
    return {glp_get_obj_val(problem_) / objective_scale_, values(glp_get_col_prim), std::move(duals)};
  }

  glp_prob* problem_ = nullptr;
  std::uint64_t environment_ = 0;
  List<double> row_scales_;
  Terms costed_;
  Goal goal_ = Goal::minimize;
  double objective_scale_ = 1;
  bool prefer_dual_ = false;
  List<Index> crossed_;
  List<int> indices_;  // GLPK's arrays start at 1.
  List<double> numbers_;
};

}  // namespace rankwise::lp::glpk
