#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/additive/problem.hpp"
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
struct Piece {
  Rows rows;     ///< All that bound it.
  Vector theta;  ///< One function in it.
};

/// Searches the compatible functions, which rank requirements split into many convex pieces. Without any,
/// there is one piece and a search is a linear program.
class PieceSearch {
 public:
  explicit PieceSearch(const AdditiveProblem& problem)
      : PieceSearch{problem, Region::of_statements(problem)} {
    selection_.is_on_simplex = problem.has_marginals();
  }
  PieceSearch(const AdditiveProblem& problem, Region region)
      : PieceSearch{problem, std::move(region), problem.rank_rows()} {}
  PieceSearch(const AdditiveProblem& problem, Region region, const List<RankRow>& ranks)
      : selection_{std::move(region)} {
    for (const RankRow& required : ranks) add_rank_quotas(selection_, problem, required);
  }

  /// The rank requirements as quotas, for a caller to add options of its own to.
  const SelectionProblem& selection() const { return selection_; }

  struct Found {
    std::optional<Piece> piece;
    bool proved = true;  ///< False if the search was stopped before it found a piece or ruled them all out.

    /// Whether there is such a piece, if that is known.
    std::optional<bool> exists() const { return proved ? std::optional{piece.has_value()} : std::nullopt; }
  };

  /// A piece in which `extra` holds too. The piece's rows do not include those.
  Found find(const Rows& extra, WorkBudget& budget) const {
    SelectionProblem problem = selection_;
    problem.region.rows.insert(problem.region.rows.end(), extra.begin(), extra.end());
    SelectionResult result = Selector{problem}.run(budget);
    if (!result.best) {
      if (!result.proved(problem) && budget.keep_going())
        throw SolverError{"the solver could not decide on the rank requirements"};
      return {{}, result.proved(problem)};
    }
    Piece piece{selection_.region.rows, std::move(result.best->point)};
    for (Index option = 0; option < problem.options.count(); ++option) {
      if (result.best->chosen[option]) piece.rows.push_back(problem.options[option].rows[0]);
    }
    return {std::move(piece)};
  }

  /// The same, with no limit on work.
  Found find(const Rows& extra, Watch& watch) const {
    WorkBudget unlimited{watch, "search"};
    return find(extra, unlimited);
  }

 private:
  SelectionProblem selection_;
};

}  // namespace rankwise::detail
