#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/polytope/chains.hpp"

namespace rankwise::detail {

RANKWISE_INLINE Chains::Chains(const Target& target, MovePlan::Kind kind, const Levels& levels,
                               WalkContext& context)
    : plan_{std::make_unique<MovePlan>(target, kind)},
      levels_{std::make_unique<Levels>(levels)},
      watch_{context.watch} {
  const Block start = first_points(*plan_);
  for (Index g = 0; g < chain_groups; ++g) {
    movers_.emplace_back(*plan_, context.new_stream(), context.width);
    points_.push_back(start);
  }
  for (Index k = target.tree ? plan_->coordinates : 0; k < start.count(); ++k) masses_.emplace_back(k, k + 1);
  if (target.tree)
    target.tree->for_each([&](const PriorNode& node) { masses_.emplace_back(node.first, node.end); });
}

RANKWISE_INLINE void Chains::scatter() {
  constexpr Index spreading_sweeps = 8;
  constexpr double most_sweeps = 4000;
  constexpr double most_work = 2e9;
  // A chain can near the facets within a group by starving the group, and would never recover from rounding.
  constexpr double least_pull = 1e-3;
  if (plan_->facets == 0 || levels_->facets.lane[0] > 0) return;
  const double sweep_work = plan_->sweep_nanoseconds * chain_count;
  const auto most_returning_sweeps = static_cast<Index>(std::clamp(most_work / sweep_work, 1.0, most_sweeps));
  parallel_for(chain_groups, threads_worth_starting(watch_.threads(), 4 * spreading_sweeps * sweep_work),
               [&](Index g) {
                 Levels levels{in_every_lane(Levels::open), levels_->likelihoods};
                 for (Index sweep = 0; sweep < most_returning_sweeps; ++sweep) {
                   if ((sweep % 8 == 0 && !watch_.keep_going("burn-in", 0)) ||
                       std::ranges::max(levels.facets.lane) <= least_pull * plan_->interior_slack)
                     break;
                   movers_[g].advance(points_[g], levels, sweep == 0 ? spreading_sweeps : 1);
                   levels.facets = movers_[g].levels_of(points_[g]).facets;
                 }
                 // They go the rest of the way, and a little more, towards the interior point.
                 for (int l = 0; l < lanes; ++l) {
                   const double kept = (1 - least_pull) * plan_->interior_slack /
                                       (plan_->interior_slack + levels.facets.lane[l]);
                   for (Index k = 0; k < plan_->coordinates; ++k)
                     points_[g][k].lane[l] = std::lerp(plan_->interior[k], points_[g][k].lane[l], kept);
                 }
               });
}

RANKWISE_INLINE Chains::Window Chains::observe(Index looks, Index stride) {
  const List<Block> zeros(chain_groups, Block(masses_.count()));
  Window window{looks * stride, zeros, zeros};
  const double work = plan_->sweep_nanoseconds * static_cast<double>(chain_count * window.sweeps);
  work_ += work;
  sweeps_ += window.sweeps;
  const auto weight = static_cast<double>(stride);
  parallel_for(chain_groups, threads_worth_starting(watch_.threads(), work), [&](Index g) {
    for (Index look = 0; look < looks && watch_.keep_going("burn-in", 0.5); ++look) {
      movers_[g].advance(points_[g], *levels_, stride);
      for (Index q = 0; q < masses_.count(); ++q) {
        Lanes<double> mass = in_every_lane(-origins_[q]);
        for (Index k = masses_[q].first; k < masses_[q].second; ++k) {
          const Lanes<double>& coordinate = points_[g][k];
          for (int l = 0; l < lanes; ++l) mass.lane[l] += coordinate.lane[l];
        }
        Lanes<double>& sum = window.sums[g][q];
        Lanes<double>& square = window.squares[g][q];
        for (int l = 0; l < lanes; ++l) sum.lane[l] += weight * mass.lane[l];
        for (int l = 0; l < lanes; ++l) square.lane[l] += weight * mass.lane[l] * mass.lane[l];
      }
    }
  });
  return window;
}

/// The longest autocorrelation time of any mass, in sweeps. Chains that are stuck apart make it `sweeps`.
RANKWISE_INLINE double Chains::slowest_time(Index sweeps) const {
  double slowest = 1;
  for (Index q = 0; q < masses_.count(); ++q) {
    List<double> by_chain(chain_count, 0);
    double squares = 0;
    for (const Window& window : windows_) {
      for (Index c = 0; c < chain_count; ++c) {
        by_chain[c] += window.sums[c / lanes][q].lane[c % lanes];
        squares += window.squares[c / lanes][q].lane[c % lanes];
      }
    }
    const bool is_fixed =
        squares < rounding_tolerance * rounding_tolerance * static_cast<double>(chain_count * sweeps);
    if (!is_fixed) slowest = std::max(slowest, chain_agreement(by_chain, squares, sweeps).inflation);
  }
  return slowest;
}

RANKWISE_INLINE void Chains::run_window() {
  constexpr Index looks = 5;
  constexpr Index windows_compared = 4;
  constexpr double least_times = 4;
  if (windows_.empty()) {
    // Measuring from a point of the polytope keeps a thin one's spread from vanishing in rounding.
    origins_ = Vector::Zero(masses_.count());
    for (Index q = 0; q < masses_.count(); ++q) {
      for (Index k = masses_[q].first; k < masses_[q].second; ++k) origins_[q] += points_[0][k].lane[0];
    }
  }
  if (windows_.count() == windows_compared) windows_.erase(windows_.begin());
  windows_.push_back(observe(looks, std::max<Index>(1, (sweeps_ + looks) / (3 * looks))));
  if (windows_.count() < windows_compared) return;
  Index sweeps = 0;
  for (const Window& window : windows_) sweeps += window.sweeps;
  const double slowest = slowest_time(sweeps);
  agree_ = slowest * least_times <= static_cast<double>(sweeps);
  // The greatest of many noisy estimates runs high, and would overdo the thinning.
  mixing_.time = std::max(1.0, 0.6 * slowest);
}

RANKWISE_INLINE double Chains::plan(double other_nanoseconds) {
  // Working out the quantities anew is part of each draw.
  double refresh = 0.02 * static_cast<double>(plan_->rows.size() + 8 * plan_->quantities());
  if (plan_->noisy) refresh += 0.02 * static_cast<double>(plan_->noisy->count() * (plan_->coordinates + 15));
  for (Mover& mover : movers_) mover.stop_adapting();
  thinning_ = agree_ ? mixing_.thinning(plan_->sweep_nanoseconds, other_nanoseconds + refresh) : 1;
  return refresh + static_cast<double>(thinning_) * plan_->sweep_nanoseconds;
}

RANKWISE_INLINE LaneMask Chains::draw(Index group, Index, Block& points) {
  movers_[group].advance(points_[group], *levels_, thinning_);
  points = points_[group];
  return first_lanes(lanes);
}

RANKWISE_INLINE std::unique_ptr<Chains> warmed_chains(const Target& target, const Levels& levels,
                                                      Index most_sweeps, double most_work,
                                                      WalkContext& context) {
  auto first = std::make_unique<Chains>(
      target, target.tree ? MovePlan::Kind::sparse : MovePlan::Kind::rounded, levels, context);
  if (target.tree) first->scatter();
  // What rounded moves would cost: the rounding itself, and a first few windows.
  const auto dimension = static_cast<double>(target.hull.dimension());
  const auto quantities = static_cast<double>(first->moves().quantities());
  const double entry_cost =
      3 * dimension * dimension * quantities +
      100 * chain_count * (first->moves().sweep_nanoseconds + dimension * (20 + 0.1 * quantities));
  std::unique_ptr<Chains> second;
  while (context.watch.stopped() == Stopped::no) {
    const double second_work = entry_cost + (second ? second->work() : 0);
    // Away from level 0 the polytope's axes mean nothing.
    if (target.tree && dimension > 0 && levels.facets.lane[0] == 0 && second_work < first->work()) {
      if (!second) {
        second = std::make_unique<Chains>(target, MovePlan::Kind::rounded, levels, context);
        second->start_from(*first);
      }
      second->run_window();
      if (second->agree()) return second;
      continue;
    }
    if (first->sweeps() >= most_sweeps || first->work() + (second ? second_work : 0) >= most_work) break;
    first->run_window();
    if (first->agree()) break;
  }
  return first;
}

}  // namespace rankwise::detail
