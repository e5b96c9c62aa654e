#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/polytope/islands.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

RANKWISE_INLINE Islands::Islands(std::unique_ptr<Chains> source, bool relaxes_facets, WalkContext& context)
    : source_{std::move(source)}, relaxes_facets_{relaxes_facets}, watch_{context.watch} {
  source_->plan(4 * source_->moves().sweep_nanoseconds);
  for (Index g = 0; g < chain_groups; ++g)
    groups_.push_back(
        {{}, Mover{source_->moves(), context.new_stream(), context.width}, context.new_stream()});
}

inline double median_of(List<double> numbers) {
  std::ranges::nth_element(numbers, numbers.begin() + numbers.count() / 2);
  return numbers[numbers.count() / 2];
}

/// Replaces one island's particles that its new level does not allow.
RANKWISE_INLINE void Islands::select(Group& group, int lane, const Block& needed, double level) const {
  const auto survives = [&](Index i) { return needed[i].lane[lane] < level || needed[i].lane[lane] == 0; };
  List<Index> survivors = indices(population_);
  std::erase_if(survivors, [&](Index i) { return !survives(i); });
  group.estimate.lane[lane] *= share(survivors.count(), population_);
  if (survivors.empty()) return;
  // Dealing the copies out in turn adds less noise than drawing each.
  group.random.shuffle(survivors);
  for (Index i = 0, copies = 0; i < population_; ++i) {
    if (survives(i)) continue;
    const Block& parent = group.particles[survivors[copies++ % survivors.count()]];
    for (Index k = 0; k < parent.count(); ++k) group.particles[i][k].lane[lane] = parent[k].lane[lane];
  }
}

RANKWISE_INLINE void Islands::populate(Index g) {
  constexpr Index most_halvings = 200;
  Group& group = groups_[g];
  group.particles.resize(static_cast<std::size_t>(population_));
  for (Block& particle : group.particles) source_->draw(g, 0, particle);
  group.estimate = in_every_lane(1);
  group.drawn = 0;
  Lanes<double> level = in_every_lane(Levels::open);
  const auto is_on_its_way = [&](int l) { return level.lane[l] > 0 && group.estimate.lane[l] > 0; };
  Block needed(population_);
  bool any_on_its_way = true;
  const auto next_level = [&](int l) {
    if (!levels_.empty()) return levels_[group.levels.count()];
    List<double> of_island;
    for (const Lanes<double>& particle : needed) of_island.push_back(particle.lane[l]);
    return median_of(std::move(of_island));
  };
  for (group.levels.clear(); any_on_its_way && group.levels.count() < most_halvings;
       group.levels.push_back(level)) {
    if (!watch_.keep_going("islands", 0)) break;
    for (Index i = 0; i < population_; ++i) {
      const Levels own = group.mover.levels_of(group.particles[i]);
      for (int l = 0; l < lanes; ++l)
        needed[i].lane[l] = std::max(relaxes_facets_ ? own.facets.lane[l] : 0, own.likelihoods.lane[l]);
    }
    any_on_its_way = false;
    for (int l = 0; l < lanes; ++l) {
      if (!is_on_its_way(l)) continue;
      level.lane[l] = next_level(l);
      select(group, l, needed, level.lane[l]);
      // Conditions that hold only on a boundary are approached for ever.
      if (level.lane[l] > 0 && level.lane[l] < tolerance::tie) group.estimate.lane[l] = 0;
      any_on_its_way = any_on_its_way || is_on_its_way(l);
    }
    const Levels levels{relaxes_facets_ ? level : Lanes<double>{}, level};
    for (Block& particle : group.particles) group.mover.advance(particle, levels, sweeps_);
  }
  for (int l = 0; l < lanes; ++l) {
    if (level.lane[l] > 0) group.estimate.lane[l] = 0;
  }
}

RANKWISE_INLINE void Islands::renew() {
  parallel_for(chain_groups, watch_.threads(), [&](Index g) { populate(g); });
}

/// The median, at each halving, over the pilot's islands that met the conditions. So the last is 0.
RANKWISE_INLINE void Islands::fix_levels() {
  for (Index halving = 0; levels_.empty() || levels_.back() > 0; ++halving) {
    List<double> of_islands;
    for (const Group& group : groups_) {
      for (int l = 0; l < lanes; ++l) {
        if (group.estimate.lane[l] > 0)
          of_islands.push_back(halving < group.levels.count() ? group.levels[halving].lane[l] : 0);
      }
    }
    levels_.push_back(median_of(std::move(of_islands)));
  }
}

RANKWISE_INLINE Islands::Outcome Islands::settle(double most_work) {
  // Of the islands, as an effective number by their weights.
  constexpr double wanted_share = 0.5;
  constexpr double least_share = 0.15;
  constexpr Index most_numbers = 100'000'000;
  renew();
  if (std::ranges::max(estimates()) == 0) return Outcome::unreached;
  fix_levels();
  for (double work = generation_nanoseconds();; population_ *= 2, ++sweeps_) {
    renew();
    work += generation_nanoseconds();
    const List<double> weights = estimates();
    full_weight_ = std::ranges::max(weights);
    if (full_weight_ == 0) return Outcome::unreached;
    double sum = 0;
    double squares = 0;
    for (const double weight : weights) {
      sum += weight / full_weight_;
      squares += weight / full_weight_ * (weight / full_weight_);
    }
    const double effective_share = sum * sum / squares / chain_count;
    const bool can_grow = work + 3 * generation_nanoseconds() < most_work &&
                          2 * population_ * chain_count * source_->moves().coordinates < most_numbers;
    if (effective_share >= wanted_share || !can_grow || watch_.stopped() != Stopped::no)
      return effective_share >= least_share ? Outcome::even : Outcome::uneven;
  }
}

RANKWISE_INLINE List<double> Islands::estimates() const {
  List<double> all;
  for (const Group& group : groups_) all.insert(all.end(), group.estimate.lane, group.estimate.lane + lanes);
  return all;
}

RANKWISE_INLINE Index Islands::halvings() const {
  Index most = 0;
  for (const Group& group : groups_) most = std::max(most, group.levels.count());
  return most;
}

RANKWISE_INLINE double Islands::generation_nanoseconds() const {
  const MovePlan& moves = source_->moves();
  const double selection = 30 + 0.5 * static_cast<double>(moves.coordinates) +
                           0.04 * static_cast<double>(moves.rows.size()) +
                           4 * static_cast<double>(moves.quantities() - moves.first_reading());
  return static_cast<double>(chain_count * population_ * (halvings() + 1)) *
         (selection + static_cast<double>(sweeps_) * moves.sweep_nanoseconds);
}

RANKWISE_INLINE double Islands::plan(double) {
  return source_->moves().sweep_nanoseconds +
         generation_nanoseconds() / static_cast<double>(chain_count * population_ * passes);
}

RANKWISE_INLINE LaneMask Islands::draw(Index g, Index, Block& points) {
  Group& group = groups_[g];
  if (group.drawn == passes * population_) populate(g);
  Block& particle = group.particles[group.drawn % population_];
  if (group.drawn++ >= population_) group.mover.advance(particle, {}, 1);
  points = particle;
  LaneMask kept = 0;
  for (int l = 0; l < lanes; ++l)
    kept |= LaneMask{group.random.uniform() * full_weight_ < group.estimate.lane[l]} << l;
  return kept;
}

}  // namespace rankwise::detail
