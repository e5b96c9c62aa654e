#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "rankwise/detail/srmp/annealer.hpp"
#include "rankwise/detail/srmp/sat_engine.hpp"

namespace rankwise::srmp::detail {

/// Whether statements fit a model, and the best model seen, which meets them all if they do.
struct Finding {
  Truth fits = Truth::unknown;
  Candidate best;
};

/// Annealing in front, and the exact engine behind it. The engine is built only if it is needed.
///
/// Between calls, statements may be appended to the constraints. After taking some off, call keep_first().
class Search {
 public:
  explicit Search(std::uint64_t seed) : random_{seed} {}

  /// The two take turns that double in length, so that each gets to what only it does quickly.
  Finding find(const Constraints& constraints, WorkBudget& budget,
               const std::optional<Candidate>& hint = {}) {
    Annealer annealer{constraints};
    annealer.run(random_, hint);
    constexpr std::int64_t first_conflicts = 2000;
    constexpr std::int64_t sweeps_if_built = 8;
    // The first turn is worth about what it takes to build the engine, which grows with the coalitions.
    constexpr std::int64_t sweeps_per_coalition = 48;
    constexpr int most_doublings = 9;
    std::int64_t sweeps =
        engine_ ? sweeps_if_built : sweeps_per_coalition << std::min(constraints.criteria, most_doublings);
    for (std::int64_t work = first_conflicts;; sweeps = work = std::min(2 * work, no_work_limit / 2)) {
      anneal(annealer, sweeps, budget);
      if (annealer.solved()) return {Truth::yes, annealer.best()};
      WorkBudget turn = budget.part(work);
      const Truth fits = prove(constraints, turn);
      if (fits == Truth::yes) return {fits, engine_->model()};
      if (fits == Truth::no || !budget.keep_going()) return {fits, annealer.best()};
    }
  }

  /// Whether some model that fits also puts `left` against `right` like this. The engine forgets the
  /// question.
  Finding find_also(Constraints constraints, Pair pair, WorkBudget& budget, const Candidate& hint) {
    if (pair.sense == Sense::strict && std::ranges::equal(pair.left.on, pair.right.on, std::less_equal{}))
      return {Truth::no, hint};
    pair.statement = constraints.statements++;
    constraints.pairs.push_back(pair);
    try {
      const Finding found = find(constraints, budget, hint);
      keep_first(pair.statement);
      return found;
    } catch (...) {
      keep_first(pair.statement);
      throw;
    }
  }

  /// The exact engine alone.
  Truth prove(const Constraints& constraints, WorkBudget& budget) {
    if (!engine_) engine_ = std::make_unique<SatEngine>(constraints);
    if (!engine_->catch_up(constraints, budget)) return Truth::unknown;
    const Truth fits = engine_->solve(engine_->selectors(), budget);
    if (fits == Truth::yes && !constraints.fit(engine_->model()))
      throw SolverError{"an SRMP model failed its check against the statements"};
    if (fits == Truth::no) core_ = engine_->sat().core(engine_->selectors());
    return fits;
  }

  void anneal(Annealer& annealer, std::int64_t sweeps, WorkBudget& budget) {
    while (sweeps > 0 && !annealer.solved() && budget.keep_going()) sweeps -= annealer.run(random_);
  }

  struct Conflict {
    List<Index> statements;
    bool minimal = true;  ///< False if the budget ran out before every member was shown to be needed.
  };

  /// After a `no`: statements that no model meets together.
  Conflict conflict(WorkBudget& budget) {
    Conflict found;
    const List<int> core = shrink(core_, budget, no_work_limit, found.minimal);
    const List<int>& all = engine_->selectors();
    for (const int selector : core)
      found.statements.push_back(std::ranges::lower_bound(all, selector) - all.begin());
    std::ranges::sort(found.statements);
    return found;
  }

  /// Drops the members of a core that `work` each can show to be needless. Each proof names a smaller core,
  /// which takes far fewer calls than the bisection of minimal_subset().
  List<int> shrink(List<int> core, WorkBudget& budget, std::int64_t work, bool& minimal) {
    for (Index tried = 0; tried < core.count();) {
      List<int> rest = core;
      rest.erase(rest.begin() + tried);
      WorkBudget attempt = budget.part(work);
      const Truth fits = engine_->solve(rest, attempt);
      minimal = minimal && fits != Truth::unknown;
      if (fits == Truth::no) {
        const List<int> kept(core.begin(), core.begin() + tried);
        core = engine_->sat().core(rest);
        tried = std::ranges::count_if(core, [&](int member) { return std::ranges::count(kept, member) > 0; });
      } else {
        ++tried;
      }
    }
    return core;
  }

  void keep_first(Index statements) {
    if (engine_) engine_->keep_first(statements);
  }

  /// After prove(), or a find() that said `no`.
  SatEngine& engine() { return *engine_; }
  RandomStream& random() { return random_; }

 private:
  RandomStream random_;
  std::unique_ptr<SatEngine> engine_;
  List<int> core_;
};

}  // namespace rankwise::srmp::detail
