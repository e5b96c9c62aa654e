#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/capacity_walk.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/coalitions.hpp"
#include "rankwise/detail/polytope/lane_pack.hpp"
#include "rankwise/detail/polytope/mixing.hpp"
#include "rankwise/detail/polytope/noisy_step.hpp"
#include "rankwise/detail/tolerances.hpp"

// Let s(i) = m(i) + the sum of min(0, m(i, j)). The capacities are then all s >= 0 and interactions t whose
// sizes add up to 1, and the change of coordinates keeps volumes. Each row is linear in s and in the positive
// and negative parts of t, so a Gibbs step needs no row for any coalition.
namespace rankwise::detail::capacities {

/// The rows in those coordinates. Each equality settles one s, which is then the slack of a row.
struct Plan {
  struct Entry {
    Index row;
    double above;        ///< What a unit of the coordinate's positive part adds to the row's slack.
    double below;        ///< The same for its negative part.
    double above_reach;  ///< −1 / above.
    double below_reach;
  };
  struct Step {
    Index coordinate;
    bool is_signed;
    List<Entry> entries;
  };

  Index criteria = 0;
  List<std::pair<Index, Index>> pairs;
  Vector start;
  List<double> start_slacks;
  List<Step> steps;
  List<Index> settled;  ///< The s that each of the first rows gives.
  Index entries = 0;
};

class Planner {
 public:
  explicit Planner(const CompatibleSet& set) : set_{set} {
    const FeatureMap<>& map = set.problem().feature_map();
    plan_.criteria = map.criteria();
    map.for_each_interaction([&](Index i, Index j, Index /*both*/) { plan_.pairs.emplace_back(i, j); });
    plan_.start = set.interior().head(coordinates());
    for (Index k = 0; k < plan_.pairs.count(); ++k) {
      const double overlap = std::max(0.0, -plan_.start[plan_.criteria + k]);
      plan_.start[plan_.pairs[k].first] -= overlap;
      plan_.start[plan_.pairs[k].second] -= overlap;
    }
    is_fixed_ = List<bool>(coordinates(), false);
  }

  std::optional<Plan> plan() {
    const Polytope& polytope = set_.polytope();
    List<Vector> equalities;
    for (const LinearConstraint& row : polytope.equalities()) equalities.push_back(slack_of(row));
    for (Index i = 0; i < polytope.inequalities().count(); ++i) {
      if (polytope.is_frame(i)) continue;
      const LinearConstraint& row = polytope.inequalities()[i];
      (row.slack(set_.interior()) <= rounding_tolerance ? equalities : stated_).push_back(slack_of(row));
    }
    for (Vector& equality : equalities) {
      if (!eliminate(std::move(equality))) return std::nullopt;
    }
    // An equality reads s + rest = 0, so the slack that stands for s is −rest.
    List<Vector> rows;
    for (Index e = 0; e < pivots_.count(); ++e) rows.emplace_back(-pivots_[e])[plan_.settled[e]] = 0;
    for (Vector& row : stated_) rows.push_back(reduced(std::move(row)));
    lay_out(rows);
    return std::move(plan_);
  }

 private:
  Index coordinates() const { return plan_.criteria + plan_.pairs.count(); }
  Index below(Index coordinate) const { return coordinate + plan_.pairs.count(); }

  /// Coefficients on s, on the positive parts and on the negative parts, and then a constant.
  Vector slack_of(const LinearConstraint& row) const {
    Vector slack = Vector::Zero(below(coordinates()) + 1);
    for (const auto& [k, coefficient] : row.terms) slack[k] -= coefficient;
    for (Index k = plan_.criteria; k < coordinates(); ++k) {
      const auto [i, j] = plan_.pairs[k - plan_.criteria];
      slack[below(k)] += slack[i] + slack[j] - slack[k];
    }
    slack[slack.size() - 1] = row.value;
    return slack;
  }

  Vector reduced(Vector row) const {
    for (Index e = 0; e < pivots_.count(); ++e) row -= double{row[plan_.settled[e]]} * pivots_[e];
    return row;
  }

  bool eliminate(Vector equality) {
    equality = reduced(std::move(equality));
    Index pivot = 0;
    for (Index i = 1; i < plan_.criteria; ++i) {
      if (std::abs(equality[i]) > std::abs(equality[pivot])) pivot = i;
    }
    if (std::abs(equality[pivot]) <= rounding_tolerance) return fix_lone_interaction(equality);
    equality /= double{equality[pivot]};
    for (Vector& earlier : pivots_) earlier -= double{earlier[pivot]} * equality;
    pivots_.push_back(std::move(equality));
    plan_.settled.push_back(pivot);
    is_fixed_[pivot] = true;
    return true;
  }

  bool fix_lone_interaction(const Vector& equality) {
    Index named = 0;
    for (Index k = plan_.criteria; k < coordinates(); ++k) {
      if (is_fixed_[k] || std::abs(equality[k]) + std::abs(equality[below(k)]) <= rounding_tolerance)
        continue;
      is_fixed_[k] = true;
      ++named;
    }
    return named <= 1;
  }

  void lay_out(const List<Vector>& rows) {
    for (const Vector& row : rows) plan_.start_slacks.push_back(row[row.size() - 1]);
    // A coefficient of 0 counts as barely positive: a negative slack then rules out that whole side.
    const auto reach = [](double coefficient) {
      return -1 / (std::abs(coefficient) < tolerance::tie ? tolerance::last_digits : coefficient);
    };
    for (Index k = 0; k < coordinates(); ++k) {
      Plan::Step step{k, k >= plan_.criteria, {}};
      const double value = plan_.start[k];
      for (Index r = 0; r < rows.count(); ++r) {
        const double up = rows[r][k];
        const double down = step.is_signed ? rows[r][below(k)] : 0;
        plan_.start_slacks[r] += value >= 0 ? up * value : -down * value;
        if (std::abs(up) + std::abs(down) >= tolerance::tie)
          step.entries.push_back({r, up, down, reach(up), reach(down)});
      }
      if (is_fixed_[k]) continue;
      plan_.entries += step.entries.count();
      plan_.steps.push_back(std::move(step));
    }
  }

  const CompatibleSet& set_;
  Plan plan_;
  List<Vector> pivots_;
  List<Vector> stated_;
  List<bool> is_fixed_;
};

struct ChainStates {
  Block position;
  Block slack;
  RandomStream random;
  std::unique_ptr<NoisyStep> noisy = {};
  Block points = {};  ///< Under noisy readings: θ, and then the traits.
};

/// Redraws each free coordinate of each chain, uniformly from all the values that the rows leave it.
struct SweepKernel {
  const Plan& plan;
  ChainStates& chains;

  template <class V>
  [[gnu::always_inline]] void run() const {
    for (const Plan::Step& step : plan.steps) redraw<LanePack<double, V>>(step);
  }

 private:
  template <class Pack>
  struct Side {
    Pack low = Pack::all(0);
    Pack high = Pack::all(1);

    [[gnu::always_inline]] void narrow(const Pack& slack, double reach) {
      if (reach < 0) {
        low = low.max(slack * reach);
      } else {
        high = high.min(slack * reach);
      }
    }
    [[gnu::always_inline]] Pack length() const { return (high - low).max(Pack::all(0)); }
  };

  /// Keeps a step within a window that lies at random around the old value.
  template <class Pack>
  [[gnu::always_inline]] void keep_near(const Pack& old, Side<Pack>& up, Side<Pack>& down) const {
    const double width = 4 * chains.noisy->length();
    Lanes<double> noise;
    for (double& lane : noise.lane) lane = chains.random.uniform();
    const Pack high = old.plus(Pack::of(noise), width);
    const Pack low = high + -width;
    up = {up.low.max(low), up.high.min(high)};
    down = {down.low.max(high * -1), down.high.min(low * -1)};
  }

  /// 1 where the noisy readings accept these rises of a coordinate's positive and negative parts, or else 0.
  template <class Pack>
  [[gnu::always_inline]] Pack accepts(const Plan::Step& step, const Pack& above, const Pack& below) const {
    NoisyStep& noisy = *chains.noisy;
    noisy.try_change<double>(step.coordinate, above - below);
    if (step.is_signed) {
      noisy.try_change<double>(plan.pairs[step.coordinate - plan.criteria].first, below);
      noisy.try_change<double>(plan.pairs[step.coordinate - plan.criteria].second, below);
    }
    for (const Plan::Entry& entry : step.entries) {
      if (entry.row < plan.settled.count())
        noisy.try_change<double>(plan.settled[entry.row], (above * entry.above).plus(below, entry.below));
    }
    return Pack::of(lanes_as<double>(noisy.decide()));
  }

  template <class Pack>
  [[gnu::always_inline]] void redraw(const Plan::Step& step) const {
    Lanes<double> noise;
    for (double& lane : noise.lane) lane = chains.random.uniform();
    const Pack zero = Pack::all(0);
    const Pack old = Pack::of(chains.position[step.coordinate]);
    Pack positive = old.max(zero);
    Pack negative = positive - old;
    Side<Pack> up;
    Side<Pack> down;
    for (const Plan::Entry& entry : step.entries) {
      const Pack rest =
          Pack::of(chains.slack[entry.row]).plus(positive, -entry.above).plus(negative, -entry.below);
      rest.store_in(chains.slack[entry.row]);
      up.narrow(rest, entry.above_reach);
      down.narrow(rest, entry.below_reach);
    }
    if (chains.noisy) keep_near(old, up, down);
    const Pack room_above = up.length();
    const Pack room = step.is_signed ? room_above + down.length() : room_above;
    const Pack along = Pack::of(noise) * room;
    const Pack moves = room.exceeds(zero);
    const Pack stays = Pack::all(1) - moves;
    const Pack goes_above = room_above.exceeds(along);
    positive = (stays * positive).plus(goes_above, up.low + along);
    negative = (stays * negative).plus(moves - goes_above, down.low + along - room_above);
    if (chains.noisy) {
      const Pack above = positive - old.max(zero);
      const Pack below = negative - (old.max(zero) - old);
      const Pack refused = Pack::all(1) - accepts(step, above, below);
      positive = positive - refused * above;
      negative = negative - refused * below;
    }
    (positive - negative).store_in(chains.position[step.coordinate]);
    for (const Plan::Entry& entry : step.entries) {
      Lanes<double>& slack = chains.slack[entry.row];
      Pack::of(slack).plus(positive, entry.above).plus(negative, entry.below).store_in(slack);
    }
  }
};

class CapacityWalk final : public Walk {
 public:
  CapacityWalk(Plan laid_out, std::uint64_t seed, Watch& watch, SimdWidth width, const NoisyReadings* noisy)
      : plan_{std::move(laid_out)}, width_{width}, noisy_{noisy} {
    Block position;
    Block slack;
    for (Index k = 0; k < plan_.start.size(); ++k) position.push_back(in_every_lane(plan_.start[k]));
    for (const double value : plan_.start_slacks) slack.push_back(in_every_lane(value));
    for (Index g = 0; g < chain_groups; ++g)
      groups_.push_back({position, slack, RandomStream{seed, static_cast<std::uint64_t>(g)}});
    for (Index g = 0; noisy != nullptr && g < chain_groups; ++g) {
      groups_[g].noisy = std::make_unique<NoisyStep>(*noisy, RandomStream{groups_[g].random.bits()}, width);
      groups_[g].points = Block(noisy->coordinates);
      NoisyStep::append_first_traits(*noisy, groups_[g].points);
    }
    const ChainStates& pilot = groups_[0];
    List<Index> traits;
    for (Index trait = 0; noisy != nullptr && trait < NoisyReadings::traits; ++trait) {
      const auto [low, high] = NoisyStep::range_of(*noisy, trait);
      if (low < high) traits.push_back(noisy->coordinates + trait);
    }
    const auto observe = [&](List<PowerSums>& sums) {
      Index q = 0;
      for (const Plan::Step& step : plan_.steps) sums[q++].add(pilot.position[step.coordinate].lane);
      for (const Lanes<double>& row : pilot.slack) sums[q++].add(row.lane);
      for (const Index row : traits) sums[q++].add(pilot.points[row].lane);
    };
    const auto copy_pilot_to = [&](Index g) {
      groups_[g].position = pilot.position;
      groups_[g].slack = pilot.slack;
      groups_[g].points = pilot.points;
    };
    mixing_ =
        warm_up(*this, plan_.steps.count() + slack.count() + traits.count(), observe, copy_pilot_to, watch);
  }

  void advance(Index group, Index sweeps) {
    ChainStates& chains = groups_[group];
    for (Index sweep = 0; sweep < sweeps; ++sweep) {
      if (chains.noisy) {
        write_parameters(chains, chains.points);
        chains.noisy->start(chains.points);
        chains.noisy->begin_sweep(0);
      }
      run_vectorised(width_, SweepKernel{plan_, chains});
      if (!chains.noisy) continue;
      chains.noisy->move_traits();
      chains.noisy->finish(chains.points);
    }
  }

  double sweep_nanoseconds() const {
    return 0.3 * static_cast<double>(plan_.entries +
                                     (noisy_ != nullptr ? 20 + noisy_->count() : 8) * plan_.steps.count());
  }

  double plan(double other_nanoseconds) override {
    for (Index g = 0; noisy_ != nullptr && g < chain_groups; ++g) groups_[g].noisy->stop_adapting();
    thinning_ = mixing_.thinning(sweep_nanoseconds(), other_nanoseconds);
    return static_cast<double>(thinning_) * sweep_nanoseconds();
  }

  LaneMask draw(Index group, Index /*first*/, Block& points) override {
    advance(group, thinning_);
    if (noisy_ != nullptr) points = groups_[group].points;
    write_parameters(groups_[group], points);
    return first_lanes(lanes);
  }

 private:
  void write_parameters(const ChainStates& chains, Block& points) const {
    std::ranges::copy(chains.position, points.begin());
    for (Index e = 0; e < plan_.settled.count(); ++e) points[plan_.settled[e]] = chains.slack[e];
    for (Index k = 0; k < plan_.pairs.count(); ++k) {
      Lanes<double> overlap = points[plan_.criteria + k];
      for (double& lane : overlap.lane) lane = std::max(0.0, -lane);
      points[chains.position.count() + k] = overlap;
      for (const Index i : {plan_.pairs[k].first, plan_.pairs[k].second}) {
        for (int l = 0; l < lanes; ++l) points[i].lane[l] += overlap.lane[l];
      }
    }
  }

  Plan plan_;
  SimdWidth width_;
  const NoisyReadings* noisy_;
  List<ChainStates> groups_;
  Mixing mixing_;
  Index thinning_ = 1;
};

}  // namespace rankwise::detail::capacities

namespace rankwise::detail {

RANKWISE_INLINE bool has_overlaps(const AdditiveProblem& problem) {
  const FeatureMap<>& map = problem.feature_map();
  return map.interacts() && map.extras().count() > 0 &&
         map.extras().labels() == overlap_names(map.criteria());
}

RANKWISE_INLINE std::unique_ptr<Walk> capacity_walk(const CompatibleSet& set, std::uint64_t seed,
                                                    Watch& watch, SimdWidth width,
                                                    const NoisyReadings* noisy) {
  if (!has_overlaps(set.problem()) || set.dimension() == 0) return nullptr;
  std::optional<capacities::Plan> plan = capacities::Planner{set}.plan();
  if (!plan) return nullptr;
  return std::make_unique<capacities::CapacityWalk>(std::move(*plan), seed, watch, width, noisy);
}

RANKWISE_INLINE Polytope without_overlaps(const Polytope& polytope, const FeatureMap<>& map) {
  limits::require(map.criteria(), limits::choquet_volume_criteria,
                  "criteria for a volume under the Choquet model");
  Polytope capacities{map.parameters() - map.extras().count()};
  for (const ParameterSum& gain : gains_to_coalitions(map)) {
    lp::Terms terms;
    for (const auto& [k, factor] : gain) terms.push_back({k, factor});
    capacities.add_at_least(std::move(terms), 0);
  }
  capacities.keep_as_frame();
  const auto is_overlap = [&](const lp::Term& term) { return term.variable >= capacities.coordinates(); };
  for (Index i = 0; i < polytope.inequalities().count(); ++i) {
    const auto& [terms, value] = polytope.inequalities()[i];
    if (!polytope.is_frame(i) && std::ranges::none_of(terms, is_overlap))
      capacities.add_at_most(terms, value);
  }
  for (const auto& [terms, value] : polytope.equalities()) capacities.add_equal(terms, value);
  return capacities;
}

}  // namespace rankwise::detail
