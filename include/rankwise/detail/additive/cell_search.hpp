#pragma once

#include <optional>
#include <utility>

#include "rankwise/detail/additive/row_selection.hpp"

namespace rankwise::detail {

/// A rank is at most `worst` if the alternative is as good as enough others, and at least `best` if enough
/// others are better. With a `guard`, that is required only where that option is chosen.
inline void add_rank_quotas(SelectionProblem& selection, const AdditiveProblem& problem,
                            const RankRow& required, std::optional<Index> guard = {}) {
  const Index n = problem.alternatives();
  const Index a = required.alternative;
  for (const bool from_above : {true, false}) {
    SelectionProblem::Quota quota{{}, from_above ? required.best - 1 : n - required.worst, guard};
    if (quota.at_least <= 0) continue;
    for (Index b = 0; b < n; ++b) {
      if (b == a) continue;
      if (problem.least_in_model(problem.difference(a, b)) >= 0) {  // a is as good as b whatever is said.
        quota.at_least -= from_above ? 0 : 1;
      } else {
        quota.options.push_back(selection.add({{from_above ? problem.comparison(b, Sense::strict, a)
                                                           : problem.comparison(a, Sense::weak, b)}}));
      }
    }
    selection.quotas.push_back(std::move(quota));
  }
}

/// A convex part of the compatible set.
struct Cell {
  Rows rows;     ///< All that bound it.
  Vector theta;  ///< One function in it.
};

/// Searches the compatible functions, which rank requirements split into many cells. Without any, there is
/// one cell and a search is a linear program.
class CellSearch {
 public:
  explicit CellSearch(const AdditiveProblem& problem) : CellSearch{problem, Region::of_statements(problem)} {}
  CellSearch(const AdditiveProblem& problem, Region region)
      : CellSearch{problem, std::move(region), problem.rank_rows()} {}
  CellSearch(const AdditiveProblem& problem, Region region, const List<RankRow>& ranks)
      : selection_{std::move(region)} {
    for (const RankRow& required : ranks) add_rank_quotas(selection_, problem, required);
  }

  /// The rank requirements as quotas, for a caller to add options of its own to.
  const SelectionProblem& selection() const { return selection_; }

  struct Found {
    std::optional<Cell> cell;
    bool proved = true;  ///< False if the search was stopped before it found a cell or ruled them all out.
  };

  /// A cell in which `extra` holds too. The cell's rows do not include those.
  Found find(const Rows& extra, Watch& watch) const {
    SelectionProblem problem = selection_;
    problem.region.rows.insert(problem.region.rows.end(), extra.begin(), extra.end());
    SelectionResult result = Selector{problem}.run(watch);
    if (!result.best) {
      if (!result.proved(problem) && watch.stopped() == Stopped::no)
        throw SolverError{"the solver could not decide on the rank requirements"};
      return {{}, result.proved(problem)};
    }
    Cell cell{selection_.region.rows, std::move(result.best->point)};
    for (Index option = 0; option < problem.options.count(); ++option) {
      if (result.best->chosen[option]) cell.rows.push_back(problem.options[option].rows[0]);
    }
    return {std::move(cell)};
  }

 private:
  SelectionProblem selection_;
};

/// Minimises linear functions of θ over the closure of the compatible set. One for each thread.
class Minimiser {
 public:
  explicit Minimiser(const AdditiveProblem& problem)
      : search_{problem}, convex_{search_.selection().region.closure()} {}

  struct Least {
    double value = 0;
    Vector theta;
  };

  /// If the watch stops the search among cells, the value is that without the rank requirements: a lower
  /// bound.
  Least minimum(const Vector& objective, Watch& watch) {
    const lp::Terms terms = lp::terms_of(objective);
    Least relaxed = solve(convex_, terms);
    if (search_.selection().quotas.empty()) return relaxed;
    std::optional<Least> least;
    for (Rows lower; !least || least->value > relaxed.value + rounding_tolerance;) {
      auto [cell, proved] = search_.find(lower, watch);
      if (!proved) return relaxed;
      if (!cell) break;
      const Region& region = search_.selection().region;
      lp::Solver within{Region{region.base, std::move(cell->rows), region.min_margin}.closure()};
      Least found = solve(within, terms);
      if (least && found.value >= least->value) break;  // Only rounding made the cell look lower.
      least = std::move(found);
      // A strict row shares the search's margin, which copes best with a set that is all but empty.
      const bool is_exact = region.min_margin == 0;
      lower = {PreferenceRow{lp::terms_of(Vector{-objective}), is_exact ? Sense::strict : Sense::weak,
                             -least->value + (is_exact ? 0 : 1e-8)}};
    }
    return least.value_or(relaxed);
  }

  Interval range(const Vector& objective, Watch& watch) {
    return {minimum(objective, watch).value, 0 - minimum(-objective, watch).value};
  }

 private:
  static Least solve(lp::Solver& solver, const lp::Terms& terms) {
    const lp::Result least = solver.optimize(lp::Goal::minimize, terms, {.known_feasible = true})
                                 .expect_optimal("a range of values");
    return {least.objective(), least.values()};
  }

  CellSearch search_;
  lp::Solver convex_;
};

}  // namespace rankwise::detail
