#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>

#include "rankwise/detail/lp/backend.hpp"
#include "rankwise/detail/lp/careful_simplex.hpp"
#include "rankwise/detail/lp/highs_search.hpp"
#include "rankwise/detail/lp/verify.hpp"

namespace rankwise::detail::highs {

class HighsBackend final : public solving::Backend {
 public:
  void update(const lp::Model& model, const lp::Model::Changes& changes) override {
    model_ = &model;
    mirror_.update(model, changes);
  }

  solving::LinearClaim solve_linear(const solving::SimplexRun& run) override {
    if (run.seconds <= 0) return {.limit = lp::Limit::time};
    if (run.ends_exactly && solving::CarefulSimplex::can_afford(*model_)) return solve_carefully(run);
    configure(run);
    const HighsInt status = mirror_.run(run.seconds);
    pivots_ += mirror_.pivots_of_last_run();
    if (status == kHighsModelStatusTimeLimit) return {.limit = lp::Limit::time};
    if (status == kHighsModelStatusIterationLimit) return {.limit = lp::Limit::iterations};
    if (status == kHighsModelStatusUnbounded && has_open_ray()) return {.status = lp::Status::unbounded};
    if (status == kHighsModelStatusInfeasible || status == kHighsModelStatusModelEmpty) {
      const Vector values = mirror_.values();
      if (List<Vector> rays = dual_rays(); status == kHighsModelStatusInfeasible || !rays.empty())
        return {.status = lp::Status::infeasible, .values = values, .dual_rays = std::move(rays)};
      return {.status = lp::Status::optimal, .duals = Vector::Zero(mirror_.rows())};
    }
    if (status != kHighsModelStatusOptimal && status != kHighsModelStatusUnknown)
      return {.limit = lp::Limit::numerical};
    // HiGHS calls an optimum unknown if it just misses its tolerances. The Driver's check decides.
    return {.status = lp::Status::optimal, .values = mirror_.values(), .duals = mirror_.duals()};
  }

  lp::Result solve_integer(const solving::IntegerRun& run) override {
    Search search{*model_, run};
    lp::Result claimed = search.solve();
    pivots_ += search.pivots();
    return claimed;
  }

  Matrix edges() override {
    const Index columns = mirror_.columns();
    const List<HighsInt> statuses = mirror_.basis();
    List<HighsInt> basic(mirror_.rows());
    const bool has_matrix = Highs_getNumNz(mirror_.highs()) > 0;
    if (has_matrix && Highs_getBasicVariables(mirror_.highs(), basic.data()) == kHighsStatusError)
      throw SolverError{"the optimal basis is too ill-conditioned to give edges"};
    List<Vector> found;
    for (Index k = 0; k < statuses.count(); ++k) {
      const lp::Bounds bounds =
          k < columns ? model_->variables()[k].bounds : model_->rows()[k - columns].bounds;
      if (statuses[k] == kHighsBasisStatusBasic || bounds.lower == bounds.upper) continue;
      Vector rising = Vector::Zero(columns);
      if (has_matrix) add_basic_changes(k, basic, rising);
      if (k < columns) rising[k] = 1;
      if (statuses[k] != kHighsBasisStatusUpper) found.push_back(rising);
      if (statuses[k] != kHighsBasisStatusLower) found.push_back(-rising);
    }
    Matrix edges(columns, found.count());
    for (Index edge = 0; edge < found.count(); ++edge) edges.col(edge) = found[edge];
    return edges;
  }

  std::int64_t pivots() const override { return pivots_; }

 private:
  static constexpr HighsInt dual_simplex = 1;
  static constexpr HighsInt primal_simplex = 4;

  /// HiGHS takes over the basis, for edges() and for the next solve.
  solving::LinearClaim solve_carefully(const solving::SimplexRun& run) {
    using enum solving::CarefulSimplex::Place;
    solving::CarefulSimplex simplex{*model_};
    solving::LinearClaim claim = simplex.solve(run.pivots);
    List<HighsInt> statuses;
    for (Index k = 0; k < mirror_.columns() + mirror_.rows(); ++k) {
      const auto place = simplex.place_of(k);
      statuses.push_back(place == basic   ? kHighsBasisStatusBasic
                         : place == lower ? kHighsBasisStatusLower
                         : place == upper ? kHighsBasisStatusUpper
                                          : kHighsBasisStatusZero);
    }
    Highs_setBasis(mirror_.highs(), statuses.data(), statuses.data() + mirror_.columns());
    return claim;
  }

  /// Whether nothing blocks the ray that HiGHS found. It overlooks tiny entries, any of which may.
  bool has_open_ray() const {
    if (Highs_getNumNz(mirror_.highs()) == 0) return true;
    Vector ray = Vector::Zero(mirror_.columns());
    HighsInt has_ray = 0;
    Highs_getPrimalRay(mirror_.highs(), &has_ray, ray.data());
    const auto is_blocked = [](lp::Bounds bounds, solving::RoundedSum rate) {
      return (rate.value > rate.noise && bounds.upper < infinity) ||
             (rate.value < -rate.noise && bounds.lower > -infinity);
    };
    for (Index j = 0; j < ray.size(); ++j) {
      if (is_blocked(model_->variables()[j].bounds, {ray[j]})) ray[j] = 0;
    }
    const auto rate_of = [&](const lp::Terms& terms) {
      solving::RoundedSum rate;
      for (const auto& [variable, coefficient] : terms) rate.add(coefficient * ray[variable]);
      return rate;
    };
    const auto blocks = [&](const lp::Row& row) { return is_blocked(row.bounds, rate_of(row.terms)); };
    const double gain = rate_of(model_->objective()).value * (model_->goal() == lp::Goal::maximize ? 1 : -1);
    return has_ray != 0 && gain > 0 && std::ranges::none_of(model_->rows(), blocks);
  }

  /// HiGHS does not run the simplex method on a matrix of zeros, and so has no ray for one.
  List<Vector> dual_rays() {
    for (Index i = 0; i < mirror_.rows(); ++i) {
      const lp::Row& row = model_->rows()[i];
      if (lp::largest_coefficient(row.terms) == 0 && (row.bounds.lower > 0 || row.bounds.upper < 0))
        return {Vector::Unit(mirror_.rows(), i)};
    }
    if (Highs_getNumNz(mirror_.highs()) == 0) return {};
    Highs_setIntOptionValue(mirror_.highs(), "simplex_strategy",
                            dual_simplex);  // The primal one leaves no ray.
    return mirror_.dual_rays();
  }

  void configure(const solving::SimplexRun& run) {
    using enum solving::SimplexRun::Method;
    constexpr HighsInt unscaled = 0;
    constexpr HighsInt equilibrated = 2;
    void* const highs = mirror_.highs();
    if (run.method != warm) Highs_clearSolver(highs);
    const bool is_dual = run.method == dual || (run.method == warm && mirror_.same_objective());
    Highs_setIntOptionValue(highs, "simplex_strategy", is_dual ? dual_simplex : primal_simplex);
    // It has no ratio test for tiny entries, but scaling the columns too makes them larger.
    Highs_setIntOptionValue(highs, "simplex_scale_strategy",
                            run.allows_tiny_pivots ? equilibrated : unscaled);
    Highs_setIntOptionValue(highs, "simplex_iteration_limit",
                            static_cast<HighsInt>(std::min<std::int64_t>(run.pivots, INT_MAX)));
    mirror_.set("primal_feasibility_tolerance", run.accuracy);
    mirror_.set("dual_feasibility_tolerance", run.accuracy);
  }

  /// How the basic columns move as column k, or row k − columns, rises by 1. HiGHS's basis is made of columns
  /// of [A I], in which a row's own variable is minus its activity.
  void add_basic_changes(Index k, const List<HighsInt>& basic, Vector& edge) const {
    const Index columns = mirror_.columns();
    const bool is_column = k < columns;
    List<double> solved(basic.count());
    const auto solve = is_column ? Highs_getReducedColumn : Highs_getBasisInverseCol;
    solve(mirror_.highs(), static_cast<HighsInt>(is_column ? k : k - columns), solved.data(), nullptr,
          nullptr);
    for (Index i = 0; i < basic.count(); ++i) {
      if (basic[i] >= 0) edge[basic[i]] = is_column ? -solved[i] : solved[i];
    }
  }

  Mirror mirror_;
  const lp::Model* model_ = nullptr;  // That of the last update, which the Driver keeps for the whole solve.
  std::int64_t pivots_ = 0;
};

}  // namespace rankwise::detail::highs
