#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/polytope/lane_pack.hpp"
#include "rankwise/detail/polytope/move_plan.hpp"

namespace rankwise::detail {

/// Steps along a chord on which the density varies, by slice sampling (Neal, 2003): a point that falls below
/// a random height becomes an end of the chord. A chain that finds no point in a few tries stays where it is.
class WeighedStep {
 public:
  WeighedStep(const MovePlan& plan, RandomStream random, SimdWidth width)
      : plan_{plan}, random_{random}, width_{width}, moved_(plan.quantities() - plan.first_reading()) {}

  /// Call it whenever the chains' quantities were set anew.
  void start(const Block& quantities, const Lanes<double>& level) {
    level_ = level;
    log_likelihood_ = log_likelihood_at(quantities.data() + plan_.first_reading());
  }

  /// `rates` has a row for each of the move's visits past its bounds. The chord runs from −behind to ahead.
  void choose(const Move& move, const Block& quantities, const Lanes<double>* rates,
              const Lanes<double>& chord_ahead, const Lanes<double>& chord_behind, Lanes<double>& step) {
    Lanes<double> ahead = chord_ahead;
    Lanes<double> behind = chord_behind;
    Lanes<double> height{};
    for (double& each : height.lane) each = random_.uniform();
    step = {};
    LaneMask waiting = first_lanes(lanes);
    for (int attempt = 0; attempt < attempts && waiting != 0; ++attempt) {
      Lanes<double> tried{};
      for (LaneMask left = waiting; left != 0; left &= left - 1) {
        const int l = std::countr_zero(left);
        tried.lane[l] = random_.uniform(-behind.lane[l], ahead.lane[l]);
      }
      Lanes<double> ratio{};
      run_vectorised(width_, Trial{move, quantities, rates, tried, ratio, moved_});
      const Lanes<double> logarithm = log_likelihood_at(moved_.data());
      for (LaneMask left = waiting; left != 0; left &= left - 1) {
        const int l = std::countr_zero(left);
        if (ratio.lane[l] * likelihood_ratio(logarithm.lane[l], log_likelihood_.lane[l]) > height.lane[l]) {
          step.lane[l] = tried.lane[l];
          log_likelihood_.lane[l] = logarithm.lane[l];
          waiting &= ~(LaneMask{1} << l);
        } else {
          (tried.lane[l] > 0 ? ahead : behind).lane[l] = std::abs(tried.lane[l]);
        }
      }
    }
  }

 private:
  static constexpr int attempts = 4;

  /// The ratio of the factors' products after and before a step, and the readings after it.
  struct Trial {
    const Move& move;
    const Block& quantities;
    const Lanes<double>* rates;
    const Lanes<double>& step;
    Lanes<double>& ratio;
    Block& readings;

    template <class V>
    [[gnu::always_inline]] void run() const {
      using Pack = LanePack<double, V>;
      const Pack length = Pack::of(step);
      const Move::Visit* visit = move.visits.data() + move.bounds;
      const Lanes<double>* rate = rates;
      Pack product = Pack::all(1);
      for (const int exponent : move.exponents) {
        const Pack before = Pack::of(quantities[(visit++)->quantity]);
        const Pack after = before.plus(length, Pack::of(*rate++));
        Pack power = exponent > 0 ? after / before : before / after;
        for (int bits = std::abs(exponent); bits > 0; bits /= 2, power = power * power) {
          if (bits % 2 == 1) product = product * power;
        }
      }
      product.store_in(ratio);
      for (Lanes<double>& reading : readings)
        Pack::of(quantities[(visit++)->quantity]).plus(length, Pack::of(*rate++)).store_in(reading);
    }
  };

  static double likelihood_ratio(double log_after, double log_before) {
    if (log_after == -infinity) return 0;
    return log_after == log_before ? 1 : std::exp(log_after - log_before);
  }

  Lanes<double> log_likelihood_at(const Lanes<double>* readings) const {
    Lanes<double> sum{};
    for (const Likelihood* likelihood : plan_.likelihoods) {
      likelihood->add_logarithm(readings, level_, sum);
      readings += likelihood->readings().rows();
    }
    return sum;
  }

  Lanes<double> level_{};
  Lanes<double> log_likelihood_{};
  const MovePlan& plan_;
  RandomStream random_;
  SimdWidth width_;
  Block moved_;
};

}  // namespace rankwise::detail
