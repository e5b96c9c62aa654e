#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/normal_rows.hpp"
#include "rankwise/detail/additive/sparse_confidence.hpp"
#include "rankwise/detail/additive/value_draws.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// confidence_factors() for NormalRows. `expected` has their features.
inline List<std::optional<double>> normal_confidence_factors(const NormalRows& rows,
                                                             const RowMatrix& expected,
                                                             const List<std::optional<Vector>>& centres,
                                                             Index draws, const SmaaOptions& options,
                                                             Watch& watch) {
  List<std::pair<Index, NormalContest>> contests;
  for (Index row = 0; row < centres.count(); ++row) {
    if (const std::optional<Vector>& theta = centres[row]) {
      contests.emplace_back(row, NormalContest{expected * *theta, rows.deviations(*theta), row,
                                               options.indifference + tolerance::drift});
    }
  }
  RandomStream random{options.seed, static_cast<std::uint64_t>(2 * chain_groups)};
  List<Lanes<float>> normals(rows.count());
  List<Index> firsts(rows.count());
  Index made = 0;
  while (made < draws && watch.keep_going("confidence", share(made, draws))) {
    fill_with_normals(random, normals, options.simd);
    const LaneMask wanted = first_lanes(draws - made);
    for (const auto& [row, contest] : contests)
      firsts[row] += std::popcount(wanted & contest.firsts(normals, options.simd));
    made += std::popcount(wanted);
  }
  List<std::optional<double>> factors(centres.count());
  for (const auto& [row, contest] : contests) {
    if (made > 0) factors[row] = share(firsts[row], made);
  }
  return factors;
}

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
  if (const std::optional<NormalRows> rows = NormalRows::of(problem, source.ranked()))
    return normal_confidence_factors(*rows, expected, centres, draws, options, watch);
  if (moves_few_features(problem))
    return sparse_confidence_factors(problem, source.ranked(), centres, draws, options, watch);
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
