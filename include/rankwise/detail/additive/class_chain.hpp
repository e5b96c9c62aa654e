#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/class_posterior.hpp"

namespace rankwise::detail {

/// Directions in z, a column each, with what a step along each does to the posterior's rows.
struct ClassMoves {
  Matrix z;
  Matrix sides;
  Matrix scalars;
  Eigen::MatrixXf margins;

  ClassMoves(const ClassPosterior& posterior, Matrix directions)
      : z{std::move(directions)},
        sides{posterior.sides() * z},
        scalars{posterior.scalars() * z},
        margins{Matrix{posterior.margins() * z}.cast<float>()} {}
};

/// A Markov chain that slice-samples along given directions, then each weight at a fixed shape, then the
/// sharpness alone, and then the slip rate. A step costs one pass over the labels. The posterior must outlive
/// it.
class ClassChain {
 public:
  ClassChain(const ClassPosterior& posterior, RandomStream random, SimdWidth simd)
      : posterior_{&posterior},
        random_{random},
        simd_{simd},
        nodes_{posterior.scalable_nodes()},
        z_{Vector::Zero(posterior.dimension())} {
    z_[0] = ClassPosterior::median_sharpness;
    refresh();
  }

  const Vector& z() const { return z_; }
  double slip_rate() const { return slip_rate_; }
  RandomStream& random() { return random_; }
  /// Its logarithm, up to a constant.
  double density() const { return density_; }
  /// Until this is called, slips are all but ruled out.
  void learn_slips() { learns_slips_ = !posterior_->batches().empty(); }

  /// `coordinates` are the posterior's coordinate_directions().
  void sweep(const ClassMoves& moves, const ClassMoves& coordinates) {
    constexpr Index sweeps_between_refreshes = 16;  // Single precision drifts.
    if (++sweeps_ % sweeps_between_refreshes == 0) refresh();
    for (Index k = 0; k < moves.z.cols(); ++k) move_along(moves, k);
    for (const auto& [first, end] : nodes_) rescale_node(coordinates, first, end);
    rescale();
    if (learns_slips_) move_slip_rate();
  }

 private:
  void refresh() {
    sides_ = posterior_->sides() * z_;
    scalars_ = posterior_->scalars() * z_;
    margins_ = Vector{posterior_->margins() * z_}.cast<float>();
    density_ = log_density(scalars_, margins_.data(), 0, slip_rate_);
  }

  double log_density(const Vector& scalars, const float* change, double step, double slip_rate) const {
    const double log_sharpness = std::log(scalars[0]);
    const double deviations =
        (log_sharpness - std::log(ClassPosterior::median_sharpness)) / ClassPosterior::sharpness_deviation;
    const Vector& exponents = posterior_->exponents();
    double sum = (exponents[0] - 1) * log_sharpness - deviations * deviations / 2;
    for (Index i = 1 + posterior_->thresholds(); i < scalars.size(); ++i)
      sum += exponents[i] * std::log(scalars[i]);
    constexpr double least_chance = 1e-30;
    for (const ClassPosterior::Batch& batch : posterior_->batches()) {
      run_vectorised(
          simd_,
          LabelLikelihood{margins_.data() + batch.first, change + batch.first,
                          posterior_->counted().data() + batch.first, batch.size, static_cast<float>(step),
                          static_cast<float>(scalars[batch.upper] - scalars[batch.lower]),
                          static_cast<float>(1 - slip_rate),
                          static_cast<float>(slip_rate * batch.chance + least_chance), &sum});
    }
    return sum;
  }

  /// Neal's shrinking slice around 0. density_at(step) gives the chain's density there, and tilt(step) what a
  /// change of variable adds to it.
  template <class DensityAt, class Tilt>
  double slice(double width, Interval allowed, const DensityAt& density_at, const Tilt& tilt) {
    constexpr int most_tries = 40;
    const double level = density_ + tilt(0.0) - random_.exponential();
    const double start = -width * random_.uniform();
    Interval open{std::max(start, allowed.low), std::min(start + width, allowed.high)};
    for (int tried = 0; tried < most_tries && open.low < open.high; ++tried) {
      const double step = random_.uniform(open.low, open.high);
      const double density = density_at(step);
      if (density + tilt(step) > level) {
        density_ = density;
        return step;
      }
      (step < 0 ? open.low : open.high) = step;
    }
    return 0;
  }

  /// The steps that stay in the cone, given what a step of 1 adds to each side.
  Interval chord(const double* change) const {
    double fastest_fall = tolerance::least_divisor;
    double fastest_rise = tolerance::least_divisor;
    for (Index i = 0; i < sides_.size(); ++i) {
      const double rate = change[i] / std::max(sides_[i], tolerance::noise);
      fastest_rise = std::max(fastest_rise, rate);
      fastest_fall = std::max(fastest_fall, -rate);
    }
    return {-1 / fastest_rise, 1 / fastest_fall};
  }

  void move_along(const ClassMoves& moves, Index k) {
    constexpr double deviations = 6;
    // Many sides make the directions shorter than the cone is wide.
    const double width = deviations * std::sqrt(std::max(1.0, share(sides_.size(), z_.size())));
    const float* change = moves.margins.data() + k * margins_.size();
    const auto density_at = [&](double step) {
      trial_ = scalars_ + step * moves.scalars.col(k);
      return log_density(trial_, change, step, slip_rate_);
    };
    const double step =
        slice(width, chord(moves.sides.col(k).data()), density_at, [](double) { return 0.0; });
    z_ += step * moves.z.col(k);
    sides_ += step * moves.sides.col(k);
    scalars_ += step * moves.scalars.col(k);
    margins_ += static_cast<float>(step) * moves.margins.col(k);
  }

  /// Moves the logarithm of a node's weight. Near 0 its shape is too narrow for any straight step.
  void rescale_node(const ClassMoves& coordinates, Index first, Index end) {
    constexpr double width = 3;
    Vector z = Vector::Zero(z_.size());
    Vector sides = Vector::Zero(sides_.size());
    Vector scalars = Vector::Zero(scalars_.size());
    change_.setZero(margins_.size());
    for (Index k = first; k < end; ++k) {
      const double own = posterior_->scaled_coordinate(z_, k);
      z += own * coordinates.z.col(k);
      sides += own * coordinates.sides.col(k);
      scalars += own * coordinates.scalars.col(k);
      change_ += static_cast<float>(own) * coordinates.margins.col(k);
    }
    const auto density_at = [&](double step) {
      trial_ = scalars_ + std::expm1(step) * scalars;
      return log_density(trial_, change_.data(), std::expm1(step), slip_rate_);
    };
    const auto volume = [&](double step) { return static_cast<double>(end - first) * step; };
    const auto [low, high] = chord(sides.data());
    const double gain = std::expm1(
        slice(width, {low > -1 ? std::log1p(low) : -infinity, std::log1p(high)}, density_at, volume));
    z_ += gain * z;
    sides_ += gain * sides;
    scalars_ += gain * scalars;
    margins_ += static_cast<float>(gain) * change_;
  }

  /// Moves the logarithm of the sharpness, at a fixed function.
  void rescale() {
    constexpr double width = 2;
    const auto density_at = [&](double step) {
      trial_ = std::exp(step) * scalars_;
      return log_density(trial_, margins_.data(), std::expm1(step), slip_rate_);
    };
    const auto volume = [&](double step) { return static_cast<double>(z_.size()) * step; };
    const double factor = std::exp(slice(width, {-infinity, infinity}, density_at, volume));
    z_ *= factor;
    sides_ *= factor;
    scalars_ *= factor;
    margins_ *= static_cast<float>(factor);
  }

  void move_slip_rate() {
    constexpr double width = 0.2;
    const auto density_at = [&](double step) {
      return log_density(scalars_, margins_.data(), 0, slip_rate_ + step);
    };
    const auto prior = [&](double step) {
      return (ClassPosterior::sound_labels_in_prior - 1) * std::log1p(-(slip_rate_ + step));
    };
    slip_rate_ += slice(width, {-slip_rate_, 1 - slip_rate_}, density_at, prior);
  }

  const ClassPosterior* posterior_;
  RandomStream random_;
  SimdWidth simd_;
  List<std::pair<Index, Index>> nodes_;
  Vector z_;
  double slip_rate_ = tolerance::given_point;
  bool learns_slips_ = false;
  Vector sides_;
  Vector scalars_;
  Vector trial_;
  Eigen::VectorXf margins_;
  Eigen::VectorXf change_;
  double density_ = 0;
  Index sweeps_ = 0;
};

}  // namespace rankwise::detail
