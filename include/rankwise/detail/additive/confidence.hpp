#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>

#include "rankwise/detail/additive/value_draws.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// For each ranked alternative with a central θ, how often it is first there as the cells are redrawn.
/// Nothing for the others, or for any if the watch stops this at once.
inline List<std::optional<double>> confidence_factors(const AdditiveProblem& problem,
                                                      const ValueDraws& source,
                                                      const List<std::optional<Vector>>& centres,
                                                      const SmaaOptions& options, Watch& watch) {
  List<Index> candidates;
  for (Index row = 0; row < centres.count(); ++row) {
    if (centres[row]) candidates.push_back(row);
  }
  RowMatrix thetas(candidates.count(), problem.parameters());
  for (Index c = 0; c < candidates.count(); ++c) thetas.row(c) = *centres[candidates[c]];
  RowMatrix expected(centres.count(), problem.parameters());
  for (Index row = 0; row < expected.rows(); ++row)
    expected.row(row) = problem.features().row(source.ranked()[row]);

  // These draws are independent. The user's own are each used equally often.
  const Index joint = std::max<Index>(problem.table().joint_draws(), 1);
  const Index asked =
      source.prior() == Prior::given
          ? options.parameter_draws.rows()
          : options.samples.value_or(static_cast<Index>(std::pow(0.98 / options.precision, 2)));
  const Index draws = joint * ceil_div(std::max<Index>(asked, 1), joint);
  List<List<Index>> firsts(chain_groups, List<Index>(candidates.count()));
  List<Index> made(chain_groups);
  const double work =
      static_cast<double>(draws * expected.size()) * (20 + 0.2 * static_cast<double>(candidates.count()));
  parallel_for(chain_groups, threads_worth_starting(watch.threads(), work), [&](Index group) {
    RandomStream random{options.seed, static_cast<std::uint64_t>(2 * chain_groups + group)};
    RowMatrix features = expected;
    Matrix values;
    Vector cells;
    Vector drawn;
    for (Index s = group;
         s < draws && (made[group] % 64 > 0 || watch.keep_going("confidence", share(group, chain_groups)));
         s += chain_groups) {
      for (const auto& [row, redraw] : source.redrawn()) {
        redraw.draw(random, s % joint, cells, drawn);
        features.row(row) = drawn;
      }
      values.noalias() = features * thetas.transpose();
      for (Index c = 0; c < candidates.count(); ++c) {
        firsts[group][c] +=
            values(candidates[c], c) + options.indifference + tolerance::drift >= values.col(c).maxCoeff()
                ? 1
                : 0;
      }
      ++made[group];
    }
  });
  List<std::optional<double>> factors(centres.count());
  const Index total = std::accumulate(made.begin(), made.end(), Index{0});
  for (Index c = 0; c < candidates.count() && total > 0; ++c) {
    Index first = 0;
    for (const List<Index>& group : firsts) first += group[c];
    factors[candidates[c]] = share(first, total);
  }
  return factors;
}

}  // namespace rankwise::detail
