#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>

#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/detail/additive/redrawn_rows.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/polytope/walk.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// Says in which draws of the cells an alternative is first at its own θ, where few features move. A rival
/// that cannot reach it in any lane costs one multiplication for each of its moving features.
class SparseFirstPlaces {
 public:
  /// The rows must outlive it.
  SparseFirstPlaces(const List<RedrawnRow>& rows, Index ranked, double slack)
      : rows_{rows}, slack_{slack}, first_shift_(ranked + 1, 0) {
    for (const RedrawnRow& row : rows) {
      first_shift_[row.position() + 1] = row.parameters().count();
      parameters_.insert(parameters_.end(), row.parameters().begin(), row.parameters().end());
    }
    for (Index position = 0; position < ranked; ++position)
      first_shift_[position + 1] += first_shift_[position];
    shifts_.resize(parameters_.size());
    extents_.resize(parameters_.size());
  }

  void draw(RandomStream& random, const JointPositions& joint) {
    for (const RedrawnRow& row : rows_) row.draw(random, joint, &shifts_[first_shift_[row.position()]]);
    for (Index i = 0; i < shifts_.count(); ++i) {
      const auto [least, greatest] = std::ranges::minmax(shifts_[i].lane);
      extents_[i] = {least, greatest};
    }
  }

  /// `expected` are the values at `theta`, and `rivals` the other positions, best first.
  LaneMask firsts(Index own, const Vector& theta, const Vector& expected, const List<Index>& rivals,
                  LaneMask wanted) const {
    const Lanes<double> bar = values_of(own, theta, expected[own] + slack_);
    const double lowest = std::ranges::min(bar.lane);
    for (const Index rival : rivals) {
      double ceiling = expected[rival];
      for (Index i = first_shift_[rival]; i < first_shift_[rival + 1]; ++i) {
        const double factor = theta[parameters_[i]];
        ceiling += factor * (factor > 0 ? extents_[i].high : extents_[i].low);
      }
      if (ceiling <= lowest) continue;
      const Lanes<double> values = values_of(rival, theta, expected[rival]);
      for (int l = 0; l < lanes; ++l) wanted &= ~(static_cast<LaneMask>(values.lane[l] > bar.lane[l]) << l);
      if (wanted == 0) break;
    }
    return wanted;
  }

 private:
  Lanes<double> values_of(Index position, const Vector& theta, double expected) const {
    Lanes<double> values = in_every_lane(expected);
    for (Index i = first_shift_[position]; i < first_shift_[position + 1]; ++i) {
      const double factor = theta[parameters_[i]];
      for (int l = 0; l < lanes; ++l) values.lane[l] += factor * shifts_[i].lane[l];
    }
    return values;
  }

  const List<RedrawnRow>& rows_;
  double slack_;
  List<Index> first_shift_;
  List<Index> parameters_;
  Block shifts_;
  List<Interval> extents_;
};

/// confidence_factors() for a table of which moves_few_features() holds.
inline List<std::optional<double>> sparse_confidence_factors(const AdditiveProblem& problem,
                                                             const List<Index>& ranked,
                                                             const List<std::optional<Vector>>& centres,
                                                             Index draws, const SmaaOptions& options,
                                                             Watch& watch) {
  struct Candidate {
    Index position;
    Vector theta;
    Vector expected;
    List<Index> rivals;
  };
  List<Candidate> candidates;
  for (Index position = 0; position < centres.count(); ++position) {
    const std::optional<Vector>& theta = centres[position];
    if (!theta) continue;
    Vector expected(ranked.count());
    for (Index row = 0; row < ranked.count(); ++row)
      expected[row] = problem.features().row(ranked[row]).dot(*theta);
    List<Index> rivals = descending_order(expected);
    std::erase(rivals, position);
    candidates.push_back({position, *theta, std::move(expected), std::move(rivals)});
  }

  const List<RedrawnRow> rows = redrawn_rows(problem, ranked);
  List<List<Index>> firsts(chain_groups, List<Index>(candidates.count()));
  List<Index> made(chain_groups);
  const double work = static_cast<double>(draws) * static_cast<double>(ranked.count() * candidates.count());
  parallel_for(chain_groups, threads_worth_starting(watch.threads(), work), [&](Index group) {
    RandomStream random{options.seed, static_cast<std::uint64_t>(2 * chain_groups + group)};
    SparseFirstPlaces places{rows, ranked.count(), options.indifference + tolerance::drift};
    for (Index first = group * lanes; first < draws; first += chain_count) {
      if (!watch.keep_going("confidence", share(group, chain_groups))) break;
      places.draw(random, joint_positions(problem.table(), random, first));
      const LaneMask wanted = first_lanes(draws - first);
      for (Index c = 0; c < candidates.count(); ++c) {
        const Candidate& one = candidates[c];
        firsts[group][c] +=
            std::popcount(places.firsts(one.position, one.theta, one.expected, one.rivals, wanted));
      }
      made[group] += std::popcount(wanted);
    }
  });

  List<std::optional<double>> factors(centres.count());
  const Index total = std::accumulate(made.begin(), made.end(), Index{0});
  for (Index c = 0; c < candidates.count() && total > 0; ++c) {
    Index count = 0;
    for (const List<Index>& group : firsts) count += group[c];
    factors[candidates[c].position] = share(count, total);
  }
  return factors;
}

}  // namespace rankwise::detail
