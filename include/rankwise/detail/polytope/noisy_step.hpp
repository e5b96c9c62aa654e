#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/polytope/chord_step.hpp"
#include "rankwise/detail/polytope/noisy_likelihood.hpp"

namespace rankwise::detail {

/// How far a group's chains try to step in one move. It adapts until about a third of the steps are taken.
struct StepLength {
  float length = 1;
  float visits = 0;

  void adapt(float share_taken) {
    constexpr float wanted_share = 0.33F;
    constexpr float longest = 4;
    constexpr float shortest = 1e-6F;
    const float gain = 2.4F / std::sqrt(1 + visits++ / 2);
    length = std::clamp(length * (1 + gain * (share_taken - wanted_share)), shortest, longest);
  }
};

/// A symmetric proposal on a chord, folded back at its ends, from noise between −½ and ½. Most steps are
/// nearly of the full length, since short ones are taken more often but get nowhere.
template <class Pack, class Real>
[[gnu::always_inline]] inline Pack folded_step(const Pack& ahead, const Pack& behind, Real length,
                                               const Pack& noise) {
  const Pack size = noise.max(noise * Real{-1}) * Real{2};
  const Pack sign = noise.exceeds(Pack{}) * Real{2} + Real{-1};
  const Pack is_long = size.exceeds(Pack::all(Real{0.125}));
  const Pack share = (size * Real{4}).plus(is_long, size * Real{-3.5} + Real{0.5});
  const Pack wanted = sign * share * (ahead + behind).min(Pack::all(length));
  return wanted.min(ahead + ahead - wanted).max(behind * Real{-2} - wanted);
}

/// Cuts a chord down to a window that lies at random around the point. Slice sampling within it is
/// reversible.
inline void narrow_to_window(Lanes<double>& ahead, Lanes<double>& behind, double length,
                             const Lanes<float>& noise) {
  for (int l = 0; l < lanes; ++l) {
    ahead.lane[l] = std::min(ahead.lane[l], length * (1 + 2 * noise.lane[l]));
    behind.lane[l] = std::min(behind.lane[l], length * (1 - 2 * noise.lane[l]));
  }
}

/// Metropolis's rule for a group's chains under noisy readings. A move proposes a step that keeps the prior,
/// and this takes it or not by the likelihood. It also moves the traits of each chain's person.
class NoisyStep {
 public:
  /// `noisy` must outlive it.
  NoisyStep(const NoisyReadings& noisy, RandomStream random, SimdWidth width)
      : noisy_{noisy}, likelihood_{noisy, width}, generator_{random}, width_{width} {}

  /// The least and the greatest that a trait can be.
  static std::pair<double, double> range_of(const NoisyReadings& noisy, Index trait) {
    const bool has_ratios =
        std::ranges::count(noisy.other_claims, NoisyReadings::Kind::ratio, &NoisyReadings::Claim::kind) > 0;
    const ErrorModel& model = noisy.model;
    if (trait == NoisyReadings::slip_rate) return {0, model.mean_slip_rate > 0 ? 0.5 : 0};
    if (trait == NoisyReadings::sharpness)
      return {std::log2(model.least_sharpness), std::log2(model.most_sharpness)};
    return {std::log2(ErrorModel::least_ratio_sharpness),
            std::log2(has_ratios ? ErrorModel::most_ratio_sharpness : ErrorModel::least_ratio_sharpness)};
  }

  /// Traits to start from. A blunt person's likelihood is smooth, so chains find their way as they sharpen.
  static void append_first_traits(const NoisyReadings& noisy, Block& points) {
    for (Index trait = 0; trait < NoisyReadings::traits; ++trait) {
      const auto [low, high] = range_of(noisy, trait);
      points.push_back(in_every_lane(std::lerp(low, high, 0.2)));
    }
  }

  void start(const Block& points) {
    likelihood_.start(points);
    likelihood_.evaluate(logarithm_);
  }

  void finish(Block& points) const {
    for (Index t = 0; t < NoisyReadings::traits; ++t)
      points[noisy_.coordinates + t] = lanes_as<double>(likelihood_.traits[t]);
  }

  void begin_sweep(Index turn) {
    while (lengths_by_turn_.count() <= turn) lengths_by_turn_.emplace_back();
    lengths_ = &lengths_by_turn_[turn];
    step_ = 0;
  }

  /// How far to try the sweep's next step.
  float length() {
    if (step_ == lengths_->count()) lengths_->push_back(first_length());
    return (*lengths_)[step_].length;
  }

  /// Notes what that step adds to a coordinate.
  template <class Real, class Pack>
  [[gnu::always_inline]] void try_change(Index coordinate, const Pack& amount) {
    Lanes<Real> stored;
    amount.store_in(stored);
    likelihood_.change_in(coordinate) = lanes_as<float>(stored);
  }

  /// Returns 1 where that step is taken, and 0 elsewhere.
  Lanes<float> decide() {
    Lanes<float> taken;
    run_vectorised(width_, Decide{*this, taken});
    return taken;
  }

  void move_traits() {
    for (Index trait = 0; trait < NoisyReadings::traits; ++trait) {
      if (ranges_[trait].first < ranges_[trait].second) run_vectorised(width_, MoveTrait{*this, trait});
    }
  }

  /// From now on the lengths stay as they are, so that each chain is a Markov chain of its own.
  void stop_adapting() { adapts_ = false; }

 private:
  StepLength first_length() const {
    return {std::min(1.0F, 2 / std::sqrt(static_cast<float>(noisy_.count())))};
  }

  template <class V>
  [[gnu::always_inline]] LanePack<float, V> accept(StepLength& step,
                                                   const LanePack<float, V>& log_prior_ratio) {
    using Pack = LanePack<float, V>;
    constexpr float half_a_notch = 0x1p-24F;
    Lanes<float> tried;
    likelihood_.evaluate(tried);
    const Pack bar = log2_of(Pack::of(draw_lane_noise<V>(generator_)) + 0.5F + half_a_notch);
    const Pack taken = (Pack::of(tried) - Pack::of(logarithm_) + log_prior_ratio).exceeds(bar);
    (Pack::of(tried) * taken).plus(Pack::of(logarithm_), Pack::all(1) - taken).store_in(logarithm_);
    likelihood_.settle(taken);
    if (adapts_) {
      taken.store_in(tried);
      int count = 0;
      for (const float each : tried.lane) count += static_cast<int>(each);
      step.adapt(static_cast<float>(count) / lanes);
    }
    return taken;
  }

  struct Decide {
    NoisyStep& state;
    Lanes<float>& taken;

    template <class V>
    [[gnu::always_inline]] void run() const {
      state.accept<V>((*state.lengths_)[state.step_++], {}).store_in(taken);
    }
  };

  struct MoveTrait {
    NoisyStep& state;
    Index trait;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<float, V>;
      const auto low = static_cast<float>(state.ranges_[trait].first);
      const auto high = static_cast<float>(state.ranges_[trait].second);
      StepLength& length = state.trait_lengths_[trait];
      Lanes<float>& value = state.likelihood_.traits[trait];
      const Pack before = Pack::of(value);
      const Pack step = folded_step(Pack::all(high) - before, before + -low, length.length * (high - low),
                                    Pack::of(draw_lane_noise<V>(state.generator_)));
      const Pack after = (before + step).max(Pack::all(low)).min(Pack::all(high));
      after.store_in(value);
      Pack log_prior_ratio{};
      if (trait == NoisyReadings::slip_rate) {
        const auto power = static_cast<float>(state.noisy_.slip_power());
        log_prior_ratio = log2_of((Pack::all(1) - after) / (Pack::all(1) - before)) * power;
      }
      if (trait == NoisyReadings::sharpness)
        log_prior_ratio = (after - before) * static_cast<float>(state.noisy_.model.sharpness_tilt);
      const Pack taken = state.accept<V>(length, log_prior_ratio);
      (after * taken).plus(before, Pack::all(1) - taken).store_in(value);
    }
  };

  const NoisyReadings& noisy_;
  NoisyLikelihood likelihood_;
  LaneGenerator generator_;
  SimdWidth width_;
  Lanes<float> logarithm_{};
  std::pair<double, double> ranges_[NoisyReadings::traits] = {range_of(noisy_, 0), range_of(noisy_, 1),
                                                              range_of(noisy_, 2)};
  StepLength trait_lengths_[NoisyReadings::traits] = {first_length(), first_length(), first_length()};
  List<List<StepLength>> lengths_by_turn_;
  List<StepLength>* lengths_ = nullptr;
  Index step_ = 0;
  bool adapts_ = true;
};

}  // namespace rankwise::detail
