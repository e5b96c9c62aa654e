#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <tuple>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/lp/backend.hpp"
#include "rankwise/detail/lp/verify.hpp"

namespace rankwise::detail::solving {

/// All of a solve that does not depend on the back end: lazy rows, retries, easing and checks.
class Driver {
 public:
  explicit Driver(std::unique_ptr<Backend> backend) : backend_{std::move(backend)} {}

  /// Each call must be given the same model, as edited since.
  lp::Result solve(lp::Model& model, const lp::Options& options) {
    const Watch clock{{.time_limit = std::max(options.time_limit, 0.0)}};
    const Job job{model, options, clock};
    at_vertex_ = false;
    if (model.has_integers()) model.add_spread_of_lazy_rows(std::numeric_limits<Index>::max());
    lp::Result relaxed = solve_or_ease(job);
    if (options.relax || !model.has_integers()) {
      at_vertex_ = relaxed.optimal();
      return relaxed;
    }
    if (relaxed.status() == Status::unbounded) return unbounded_or_infeasible(job);
    return solve_integer(job, std::move(relaxed));
  }

  Matrix edges() {
    if (!at_vertex_) throw SolverError{"edges need an optimal linear solve in this thread"};
    return backend_->edges();
  }

  std::int64_t pivots() const { return backend_->pivots(); }

 private:
  using Status = lp::Status;
  using Limit = lp::Limit;

  /// One call of solve().
  struct Job {
    lp::Model& model;
    const lp::Options& options;
    const Watch& clock;

    /// A back end's coarse clock may stop it a little early, when the caller's Watch would still let the run
    /// go on and could not explain the missing answer. So it is given a little more.
    double seconds_for_backend() const {
      constexpr double clock_error = 0.004;
      const double left = clock.seconds_left();
      return left > 0 ? left + clock_error : 0;
    }

    Limit limit_reached() const {
      if (clock.seconds_left() <= 0) return Limit::time;
      return options.keep_going && !options.keep_going() ? Limit::callback : Limit::none;
    }

    void add_rows(List<lp::Row> rows) const {
      for (lp::Row& row : rows) model.add_row(std::move(row.terms), row.bounds, std::move(row.name));
    }
  };

  /// Notices when lazy rows cut off one point twice in a row, because the back end cannot see them.
  class StallGuard {
   public:
    bool repeats(const Vector& point) {
      const bool same = last_.size() > 0 && last_ == point;
      last_ = point;
      return same;
    }
    void forget() { last_.resize(0); }

   private:
    Vector last_;
  };

  /// Runs solve(), and then restore() even if that throws.
  template <class Solve, class Restore>
  static lp::Result solve_and_restore(const Solve& solve, const Restore& restore) {
    try {
      lp::Result result = solve();
      restore();
      return result;
    } catch (...) {
      restore();
      throw;
    }
  }

  void update_backend(lp::Model& model) {
    lp::Model::Changes changes = model.take_changes();
    const Index variables = model.variables().count();
    const Index rows = model.rows().count();
    changes.everything = changes.everything || !is_in_step_ || variables < variables_ || rows < rows_;
    if (changes.everything) {
      crossed_.clear();
      changes = {indices(variables), indices(rows), {}, true};
    }
    const auto note = [&](Index key, lp::Bounds bounds) {
      std::erase(crossed_, key);
      if (bounds.lower > bounds.upper) crossed_.push_back(key);
    };
    for (const Index j : changes.variables) note(-1 - j, model.variables()[j].bounds);
    for (const Index i : changes.row_terms) note(i, model.rows()[i].bounds);
    for (const Index i : changes.row_bounds) note(i, model.rows()[i].bounds);
    variables_ = variables;
    rows_ = rows;
    is_in_step_ = false;
    backend_->update(model, changes);
    is_in_step_ = true;
  }

  /// Solves the rows that the model has now: from the last basis, and again from a fresh one if that stalls,
  /// is singular, or ends in a claim that does not hold for the model as stated.
  lp::Result simplex(const Job& job) {
    using enum SimplexRun::Method;
    // Optima and infeasibility are checked, so later runs may trade tolerances for getting through.
    static constexpr SimplexRun runs[] = {
        {warm},
        {primal},
        {dual},
        {.method = primal, .allows_tiny_pivots = true},
        {.method = dual, .allows_tiny_pivots = true},
        {primal, rounding_tolerance},
        {primal, tolerance::clear_gap},
        {dual, tolerance::clear_gap},
        {.method = primal, .accuracy = tolerance::clear_gap, .ends_exactly = true}};
    // Unboundedness has no check, and one run may overlook a tiny entry that blocks the ray.
    constexpr int rays_to_believe = 5;
    constexpr std::int64_t pivots_against_cycling = 2'000;
    constexpr std::int64_t pivots_per_row_or_variable = 20;

    const lp::Model& model = job.model;
    update_backend(job.model);
    if (!crossed_.empty()) return Status::infeasible;
    const std::int64_t pivots = job.options.iteration_limit.value_or(
        pivots_against_cycling + pivots_per_row_or_variable * (rows_ + variables_));
    int rays = 0;
    for (SimplexRun run : runs) {
      run.seconds = job.seconds_for_backend();
      run.pivots = std::max<std::int64_t>(pivots, 0);
      LinearClaim claim = backend_->solve_linear(run);
      if (claim.limit == Limit::time || (claim.limit == Limit::iterations && job.options.iteration_limit))
        return {Status::unknown, claim.limit};
      const auto is_proof = [&](const Vector& ray) { return proves_infeasible(model, ray, claim.values); };
      if (claim.status == Status::infeasible && std::ranges::any_of(claim.dual_rays, is_proof))
        return Status::infeasible;
      rays += claim.status == Status::unbounded ? 1 : 0;
      if (claim.status == Status::unbounded && (rays == rays_to_believe || is_well_scaled(model)))
        return Status::unbounded;
      if (claim.status != Status::optimal) continue;
      const double objective = lp::evaluate(model.objective(), claim.values).value;
      lp::Solution solution{objective, std::move(claim.values), std::move(claim.duals)};
      if (proves_optimum(model, solution)) return {Status::optimal, Limit::none, std::move(solution)};
    }
    return {Status::unknown, Limit::numerical};
  }

  /// The simplex, again and again until its solution breaks no lazy row.
  lp::Result solve_relaxation(const Job& job) {
    lp::Model& model = job.model;
    const Index batch = model.variables().count();
    StallGuard stall;
    while (true) {
      lp::Result result = simplex(job);
      const bool is_unbounded = result.status() == Status::unbounded;
      if (result.optimal() && model.add_most_violated_lazy_rows(result.values(), batch / 2 + 1)) continue;
      if (is_unbounded && model.add_spread_of_lazy_rows(batch + model.added_lazy_rows().count())) continue;
      if (!job.options.lazy_rows) return result;
      // A row that was never offered might have bounded it.
      if (is_unbounded) return {Status::unknown, Limit::numerical};
      if (!result.optimal()) return result;
      List<lp::Row> rows =
          model.violated(job.options.lazy_rows(result.values()), result.values(), tolerance::feasibility);
      if (rows.empty()) return result;
      job.add_rows(std::move(rows));
      const Limit limit = stall.repeats(result.values()) ? Limit::numerical : job.limit_reached();
      if (limit != Limit::none) return {Status::unknown, limit, {}, result.objective()};
    }
  }

  /// Rows that all but contradict each other can defeat the simplex method. A little room ends that.
  lp::Result solve_or_ease(const Job& job) {
    const bool known_feasible = job.options.known_feasible;
    lp::Result result = solve_relaxation(job);
    for (const double multiple : {0.15, 1.0, 4.0}) {
      const bool missed = known_feasible && result.status() == Status::infeasible;
      const bool failed = result.limit() == Limit::numerical && !job.model.has_integers();
      if (!missed && !failed) break;
      if (multiple <= 1 || known_feasible) result = solve_eased(job, multiple * tolerance::feasibility);
    }
    return result;
  }

  /// Each row's bounds are widened by `room` times its largest coefficient, for this solve only.
  lp::Result solve_eased(const Job& job, double room) {
    lp::Model& model = job.model;
    List<lp::Bounds> original;
    for (const lp::Row& row : model.rows()) original.push_back(row.bounds);
    for (Index i = 0; i < original.count(); ++i) {
      const double by = room * lp::largest_coefficient(model.rows()[i].terms);
      model.set_row_bounds(i, {original[i].lower - by, original[i].upper + by});
    }
    const auto restore = [&] {
      for (Index i = 0; i < original.count(); ++i) model.set_row_bounds(i, original[i]);
    };
    return solve_and_restore([&] { return solve_relaxation(job); }, restore);
  }

  /// An unbounded relaxation leaves open whether there is an integer point at all.
  lp::Result unbounded_or_infeasible(const Job& job) {
    lp::Model& model = job.model;
    const lp::Terms objective = model.objective();
    model.set_objective(model.goal(), {});
    const lp::Result any = solve_and_restore([&] { return solve_integer(job, solve_or_ease(job)); },
                                             [&] { model.set_objective(model.goal(), objective); });
    return {any.has_solution() ? Status::unbounded : any.status(), any.limit()};
  }

  /// Searches, and does so again while the back end's optimum breaks lazy rows that it had not seen.
  lp::Result solve_integer(const Job& job, lp::Result relaxed) {
    std::int64_t nodes = 0;
    while (relaxed.optimal()) {
      const lp::Result claimed = branch_and_bound(job, nodes);
      lp::Result result = is_well_scaled(job.model) ? claimed : doubted(claimed, relaxed.objective());
      if (!result.has_solution()) return result;
      const Index rows_seen = job.model.rows().count();
      result = confirmed(job, result);
      if (result.optimal() || !claimed.optimal() || job.model.rows().count() == rows_seen) return result;

      const auto stopped = [&](Limit limit) -> lp::Result {
        if (!result.has_solution()) return {Status::unknown, limit, {}, result.bound()};
        return {Status::feasible, limit, lp::Solution{result.objective(), result.values(), {}},
                result.bound()};
      };
      if (const Limit limit = job.limit_reached(); limit != Limit::none) return stopped(limit);
      relaxed = solve_or_ease(job);
      if (relaxed.limit() != Limit::none) return stopped(relaxed.limit());
    }
    return relaxed;
  }

  /// What the back end claims. `nodes` counts those of all searches of one solve.
  lp::Result branch_and_bound(const Job& job, std::int64_t& nodes) {
    const lp::Options& options = job.options;
    const std::int64_t earlier_nodes = nodes;
    StallGuard stall;
    List<lp::Row> found;
    const auto poll = [&](std::int64_t begun) {
      stall.forget();
      nodes = earlier_nodes + begun;
      if (nodes > options.node_limit) return Limit::nodes;
      return options.keep_going && !options.keep_going() ? Limit::callback : Limit::none;
    };
    const auto lazy_rows = [&](const Vector& values) -> std::optional<List<lp::Row>> {
      // A row that is violated by less than the nodes' tolerance would be handed over for ever.
      List<lp::Row> rows = job.model.violated(options.lazy_rows(values), values, tolerance::integer_program);
      if (!rows.empty() && stall.repeats(values)) return std::nullopt;
      found.insert(found.end(), rows.begin(), rows.end());
      return rows;
    };
    IntegerRun run{job.seconds_for_backend(), poll, {}};
    if (options.lazy_rows) run.lazy_rows = lazy_rows;
    lp::Result claimed = backend_->solve_integer(run);

    // Each subtree may have asked for the same row.
    const auto key = [](const lp::Row& row) { return std::tie(row.terms, row.bounds); };
    std::ranges::stable_sort(found, {}, key);
    const auto same = [&](const lp::Row& a, const lp::Row& b) { return key(a) == key(b); };
    found.erase(std::unique(found.begin(), found.end(), same), found.end());
    job.add_rows(std::move(found));
    return claimed;
  }

  static Limit cause_of_doubt(const lp::Result& claimed) {
    return claimed.limit() == Limit::none ? Limit::numerical : claimed.limit();
  }

  /// Keeps the search's solution, but no claim beyond what the relaxation proves.
  static lp::Result doubted(const lp::Result& claimed, double relaxed_optimum) {
    const Limit doubt = cause_of_doubt(claimed);
    if (!claimed.has_solution()) return {Status::unknown, doubt, {}, relaxed_optimum};
    return {Status::feasible, doubt, lp::Solution{claimed.objective(), claimed.values(), {}},
            relaxed_optimum};
  }

  /// Branch and bound works to looser tolerances than the simplex, and can lean on an almost-integer value.
  /// So the integers are fixed and the rest is solved again.
  lp::Result confirmed(const Job& job, const lp::Result& claimed) {
    lp::Model& model = job.model;
    List<std::pair<Index, lp::Bounds>> integers;
    for (Index j = 0; j < model.variables().count(); ++j) {
      if (model.variables()[j].kind == lp::Kind::integer)
        integers.emplace_back(j, model.variables()[j].bounds);
    }
    for (const auto& [j, bounds] : integers)
      model.set_variable_bounds(j, lp::exactly(std::round(claimed.values()[j])));
    const auto restore = [&] {
      for (const auto& [j, bounds] : integers) model.set_variable_bounds(j, bounds);
    };
    const lp::Options unlimited{.lazy_rows = job.options.lazy_rows};
    const Watch no_clock{{}};
    const lp::Result fixed = solve_and_restore(
        [&] {
          return solve_relaxation({model, unlimited, no_clock});
        },
        restore);

    const Limit doubt = cause_of_doubt(claimed);
    if (!fixed.optimal()) return {Status::unknown, doubt, {}, claimed.bound()};
    Vector values = fixed.values();
    for (const auto& [j, bounds] : integers) values[j] = std::round(values[j]);
    if (!holds_with_exact_integers(model, values)) return {Status::unknown, doubt, {}, claimed.bound()};
    const double size = std::max(lp::largest_coefficient(model.objective()), std::abs(fixed.objective()));
    const bool proved =
        std::abs(fixed.objective() - claimed.bound().value_or(infinity)) <= tolerance::optimality * size;
    return {proved ? Status::optimal : Status::feasible, proved ? Limit::none : doubt,
            lp::Solution{fixed.objective(), std::move(values), {}}, claimed.bound()};
  }

  std::unique_ptr<Backend> backend_;
  bool is_in_step_ = false;  // Whether the back end has had all of the model's changes.
  Index variables_ = 0;
  Index rows_ = 0;
  List<Index> crossed_;  // The rows whose bounds cross, and -1 - j for each such variable j.
  bool at_vertex_ = false;
};

}  // namespace rankwise::detail::solving
