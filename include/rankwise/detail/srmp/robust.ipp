#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/ranking/rank_tally.hpp"
#include "rankwise/detail/srmp/compatible_model.hpp"
#include "rankwise/detail/srmp/relation_prover.hpp"
#include "rankwise/srmp/robust.hpp"

namespace rankwise::srmp::detail {

/// The models that vote. It is empty if the run was stopped before one was found.
inline Pool voting_pool(const EncodedProblem& problem, const RobustOptions& options, Search& search,
                        Watch& watch) {
  const Constraints& constraints = problem.constraints();
  std::optional<Candidate> start;
  if (options.start) start = problem.candidate_of(*options.start);
  if (!start || !has_shape(constraints, *start) || !constraints.fit(*start)) {
    WorkBudget budget{watch, "looking for a model"};
    start = compatible_model(problem, search, budget);
  }
  if (!start) return {};
  return draw_pool(constraints, *start, options.pool, search.random(),
                   [&] { return watch.keep_going("drawing models", 0); });
}

/// A model's ranks for one draw of the table's distributions.
inline List<int> ranks_of_draw(const Model& model, const Table& table, RandomStream& random) {
  RowMatrix values = table.values();
  const Index joint = table.joint_draws() > 0 ? random.below(table.joint_draws()) : 0;
  for (const auto& [place, cell] : table.uncertain_cells()) {
    if (cell.is_redrawn()) values(place.first, place.second) = cell.draw(random, joint);
  }
  return model.ranks_of_rows(table.rows(), [&](Index a) { return values.row(a); });
}

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE Robust robust(const Problem& problem, const RobustOptions& options) {
  constexpr Index votes_per_batch = 1024;
  const Table& table = problem.table();
  const Labels& names = table.alternatives().labels();
  const detail::EncodedProblem& encoded = problem.encoded();
  detail::check_robust_size(table, options.pool);
  const std::int64_t work = detail::work_for(options.effort);
  Watch watch{options.control};
  detail::Search search{options.seed};
  const detail::Pool pool = detail::voting_pool(encoded, options, search, watch);

  detail::RelationProver prover{encoded, false, search, watch, work};
  std::optional<detail::RelationProver> prover_of_means;
  if (table.has_distributions()) prover_of_means.emplace(encoded, true, search, watch, work);
  detail::RankTally tally{names};
  Vector merit = Vector::Zero(table.rows());
  for (Index first = 0; first < pool.count(); first += votes_per_batch) {
    Matrix values(std::min(votes_per_batch, pool.count() - first), table.rows());
    for (Index i = 0; i < values.rows(); ++i) {
      const Model model = encoded.model_of(pool[first + i]);
      List<int> ranks = prover.witness(pool[first + i], model);
      if (prover_of_means) {
        prover_of_means->witness(pool[first + i], model);
        ranks = detail::ranks_of_draw(model, table, search.random());
      }
      for (Index a = 0; a < table.rows(); ++a) merit[a] += values(i, a) = -ranks[a];
    }
    tally.add(values, watch.threads());
  }

  const List<Index> best_first = detail::descending_order(merit);
  Robust result{std::move(prover).settle(best_first)};
  if (prover_of_means) result.on_average = std::move(*prover_of_means).settle(best_first);
  result.pool = pool.count();
  if (pool.empty()) {
    result.rank_votes = {names, RowMatrix::Zero(table.rows(), table.rows())};
    result.pairwise_votes = {names, result.rank_votes.probabilities};
  } else {
    std::tie(result.rank_votes, result.pairwise_votes) = std::move(tally).finish();
  }
  if (result.pool < options.pool || result.undecided > 0 ||
      (result.on_average && result.on_average->undecided > 0))
    result.stopped = detail::WorkBudget{watch, "comparing pairs"}.reason();
  return result;
}

}  // namespace rankwise::srmp
