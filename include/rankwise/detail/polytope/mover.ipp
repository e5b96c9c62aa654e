#pragma once

#include <algorithm>
#include <memory>

#include "rankwise/detail/affine_kernel.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/move_kernel.hpp"
#include "rankwise/detail/polytope/mover.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

struct Mover::State {
  /// Rounding errors add up in the quantities, so they are worked out anew after this many sweeps.
  static constexpr Index sweeps_between_refreshes = 32;
  /// In single precision the facets stand this far inside, so that rounding never puts a draw outside.
  static constexpr double single_margin = tolerance::given_point;

  LaneGenerator generator;
  WeighedStep weighed;
  const MovePlan& plan;
  SimdWidth width;
  MoveState<double> full{plan};
  MoveState<float> single = plan.is_single ? MoveState<float>{plan} : MoveState<float>{};
  std::unique_ptr<NoisyStep> noisy;
  Index turn = 0;

  State(const MovePlan& moves, RandomStream random, SimdWidth simd)
      : generator{random}, weighed{moves, random, simd}, plan{moves}, width{simd} {
    if (plan.noisy) noisy = std::make_unique<NoisyStep>(*plan.noisy, RandomStream{random.bits(), 1}, simd);
  }

  void evaluate_rows(const Block& points) {
    run_vectorised(width,
                   AffineKernel{plan.rows.data(), plan.offset.data(), plan.rows.rows(), plan.coordinates,
                                points.data(), full.quantities.data() + plan.coordinates});
  }

  template <class Real>
  void sweep(MoveState<Real>& state, const List<List<MoveOf<Real>>>& moves, Index sweeps) {
    for (; sweeps > 0; --sweeps, turn = (turn + 1) % plan.sweeps.count()) {
      if (noisy) noisy->begin_sweep(turn);
      run_vectorised(width,
                     MoveKernel<Real>{plan, moves[turn], state, generator, weighed, noisy.get(), turn == 1});
      if (noisy) noisy->move_traits();
    }
  }

  void advance_in_full(Block& points, const Levels& levels, Index sweeps) {
    std::copy_n(points.begin(), plan.coordinates, full.quantities.begin());
    for (Index q = plan.coordinates; q < plan.coordinates + plan.facets; ++q) {
      for (int l = 0; l < lanes; ++l) full.quantities[q].lane[l] += levels.facets.lane[l];
    }
    weighed.start(full.quantities, levels.likelihoods);
    sweep(full, plan.sweeps, sweeps);
    std::copy_n(full.quantities.begin(), plan.coordinates, points.begin());
    run_vectorised(width, ProjectOnTies{plan, points});
  }

  struct ProjectOnTies {
    const MovePlan& plan;
    Block& points;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<double, V>;
      const double* const interior = plan.interior.data();
      for (const Vector& each : plan.normals) {
        const double* const normal = each.data();
        Pack drift{};
        for (Index k = 0; k < plan.coordinates; ++k)
          drift = drift.plus(Pack::of(points[k]) + -interior[k], normal[k]);
        for (Index k = 0; k < plan.coordinates; ++k)
          Pack::of(points[k]).plus(drift, -normal[k]).max(Pack{}).store_in(points[k]);
      }
    }
  };

  struct Narrow {
    State& state;
    const Block& points;
    const Lanes<double>& level;

    template <class V>
    [[gnu::always_inline]] void run() const {
      const Index coordinates = state.plan.coordinates;
      const Lanes<double> shift = level;
      for (Index q = 0; q < state.single.quantities.count(); ++q) {
        Lanes<double> value = q < coordinates ? points[q] : state.full.quantities[q];
        if (q >= coordinates) {
          for (int l = 0; l < lanes; ++l) value.lane[l] += shift.lane[l] - single_margin;
        }
        Lanes<float>& narrow = state.single.quantities[q];
        for (int l = 0; l < lanes; ++l) narrow.lane[l] = static_cast<float>(value.lane[l]);
      }
    }
  };

  /// It also scales the points back onto the simplex.
  struct Widen {
    const State& state;
    Block& points;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<double, V>;
      Pack total{};
      for (Index k = 0; k < state.plan.coordinates; ++k) {
        const Lanes<float> narrow = state.single.quantities[k];
        Lanes<double>& wide = points[k];
        for (int l = 0; l < lanes; ++l) wide.lane[l] = narrow.lane[l];
        total = total + Pack::of(wide);
      }
      const Pack scale = Pack::all(1) / total;
      for (Index k = 0; k < state.plan.coordinates; ++k) (Pack::of(points[k]) * scale).store_in(points[k]);
    }
  };

  void advance_in_single(Block& points, const Levels& levels, Index sweeps) {
    run_vectorised(width, Narrow{*this, points, levels.facets});
    sweep(single, plan.single_sweeps, sweeps);
    run_vectorised(width, Widen{*this, points});
  }
};

RANKWISE_INLINE Mover::Mover(const MovePlan& plan, RandomStream random, SimdWidth width)
    : state_{std::make_unique<State>(plan, random, width)} {}
RANKWISE_INLINE Mover::Mover(Mover&&) noexcept = default;
RANKWISE_INLINE Mover::~Mover() = default;

RANKWISE_INLINE void Mover::advance(Block& points, const Levels& levels, Index sweeps) {
  for (; sweeps > 0; sweeps -= State::sweeps_between_refreshes) {
    const Index now = std::min(sweeps, State::sweeps_between_refreshes);
    state_->evaluate_rows(points);
    if (state_->noisy) state_->noisy->start(points);
    if (state_->plan.is_single) {
      state_->advance_in_single(points, levels, now);
    } else {
      state_->advance_in_full(points, levels, now);
    }
    if (state_->noisy) state_->noisy->finish(points);
  }
}

RANKWISE_INLINE void Mover::stop_adapting() {
  if (state_->noisy) state_->noisy->stop_adapting();
}

RANKWISE_INLINE Block first_points(const MovePlan& plan) {
  Block points;
  for (const double coordinate : plan.interior) points.push_back(in_every_lane(coordinate));
  if (plan.noisy) NoisyStep::append_first_traits(*plan.noisy, points);
  return points;
}

RANKWISE_INLINE Levels Mover::levels_of(const Block& points) {
  const MovePlan& plan = state_->plan;
  state_->evaluate_rows(points);
  Levels needed;
  for (Index q = plan.coordinates; q < plan.coordinates + plan.facets; ++q) {
    const Lanes<double> slack = state_->full.quantities[q];
    for (int l = 0; l < lanes; ++l) needed.facets.lane[l] = std::max(needed.facets.lane[l], -slack.lane[l]);
  }
  const Lanes<double>* readings = state_->full.quantities.data() + plan.first_reading();
  for (const Likelihood* likelihood : plan.likelihoods) {
    likelihood->raise_level(readings, needed.likelihoods);
    readings += likelihood->readings().rows();
  }
  return needed;
}

}  // namespace rankwise::detail
