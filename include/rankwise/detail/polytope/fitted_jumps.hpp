#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "rankwise/detail/polytope/chains.hpp"
#include "rankwise/detail/polytope/noisy_step.hpp"

namespace rankwise::detail {

/// Chains that jump to independent draws from a t distribution, fitted to the posterior, by the rule of
/// Metropolis and Hastings. Under thousands of claims on a few weights the fit is close, and a new point then
/// costs two or three passes over the claims in place of dozens.
class FittedJumps final : public Walk {
 public:
  /// Takes over from chains that agree. Null unless the prior is uniform on the whole simplex, and a trial
  /// shows that enough jumps are taken.
  static std::unique_ptr<FittedJumps> after(Chains& chains, const Target& target, WalkContext& context) {
    constexpr Index fewest_readings = 1000;
    constexpr Index most_coordinates = 20;
    constexpr double least_share_taken = 0.2;
    const MovePlan& moves = chains.moves();
    const bool is_plain = target.tree && target.tree->children.count() == moves.coordinates &&
                          moves.rows.rows() == 0 && moves.ties.rows() == 0;
    if (!moves.noisy || moves.noisy->count() < fewest_readings || moves.coordinates > most_coordinates ||
        !is_plain || !chains.agree())
      return nullptr;
    auto jumps = std::make_unique<FittedJumps>(moves.noisy, context);
    if (!jumps->fit_to(chains, context.watch)) return nullptr;
    Index taken = 0;
    for (Group& group : jumps->groups_) taken += jumps->jump(group);
    jumps->share_taken_ = share(taken, chain_count);
    return jumps->share_taken_ >= least_share_taken ? std::move(jumps) : nullptr;
  }

  FittedJumps(std::shared_ptr<const NoisyReadings> noisy, WalkContext& context) : noisy_{std::move(noisy)} {
    for (Index k = 1; k < noisy_->coordinates; ++k) free_.push_back({k, 0, 1});
    for (Index trait = 0; trait < NoisyReadings::traits; ++trait) {
      const auto [low, high] = NoisyStep::range_of(*noisy_, trait);
      if (low < high) free_.push_back({noisy_->coordinates + trait, low, high});
    }
    for (Index g = 0; g < chain_groups; ++g)
      groups_.push_back({{*noisy_, context.width}, context.new_stream()});
  }

  double plan(double other_nanoseconds) override {
    const auto dimension = static_cast<double>(free_.count());
    const double each = (0.3 + 0.02 * dimension) * static_cast<double>(noisy_->count()) + 60 * dimension;
    thinning_ = Mixing{2 / share_taken_ - 1}.thinning(each, other_nanoseconds);
    return static_cast<double>(thinning_) * each;
  }

  LaneMask draw(Index group, Index /*first*/, Block& points) override {
    for (Index i = 0; i < thinning_; ++i) jump(groups_[group]);
    points = groups_[group].points;
    return first_lanes(lanes);
  }

 private:
  /// Tails this heavy cover a posterior that is somewhat skewed.
  static constexpr int freedom = 12;

  /// A row of the block that is drawn. The first coordinate takes what the others leave.
  struct Free {
    Index row;
    double low;
    double high;
  };
  struct Group {
    NoisyLikelihood likelihood;
    RandomStream random;
    Block points = {};
    Lanes<double> log_ratio = {};
  };

  /// Finds the mean, and the Cholesky factor of the covariance.
  bool fit_to(Chains& chains, Watch& watch) {
    constexpr Index rounds = 4;
    const Index size = free_.count();
    Matrix seen(size, rounds * chain_count);
    chains.plan(chains.moves().sweep_nanoseconds);
    for (Index slot = 0; slot < rounds * chain_groups; ++slot) {
      if (!watch.keep_going("burn-in", 0.9)) return false;
      Block& points = groups_[slot % chain_groups].points;
      chains.draw(slot % chain_groups, 0, points);
      for (Index i = 0; i < size; ++i) {
        for (int l = 0; l < lanes; ++l) seen(i, slot * lanes + l) = points[free_[i].row].lane[l];
      }
    }
    mean_.resize(size);
    factor_.setZero(size, size);
    for (Index i = 0; i < size; ++i) {
      mean_[i] = seen.row(i).mean();
      seen.row(i).array() -= mean_[i];
      for (Index k = 0; k <= i; ++k) {
        double left = seen.row(i).dot(seen.row(k)) / static_cast<double>(seen.cols());
        for (Index j = 0; j < k; ++j) left -= factor_(i, j) * factor_(k, j);
        if (k == i && !(left > 0)) return false;
        factor_(i, k) = k == i ? std::sqrt(left) : left / factor_(k, k);
      }
    }
    for (Group& group : groups_) group.log_ratio = log_ratio_at(group.points, group.likelihood);
    return true;
  }

  /// The logarithm to base 2 of the posterior's density over the proposal's, but for a constant.
  Lanes<double> log_ratio_at(const Block& points, NoisyLikelihood& likelihood) const {
    Lanes<float> logarithm{};
    likelihood.start(points);
    likelihood.evaluate(logarithm);
    Lanes<double> ratio = lanes_as<double>(logarithm);
    const Lanes<double>* traits = &points[noisy_->coordinates];
    Vector whitened(free_.count());
    for (int l = 0; l < lanes; ++l) {
      for (Index i = 0; i < free_.count(); ++i) {
        double left = points[free_[i].row].lane[l] - mean_[i];
        for (Index k = 0; k < i; ++k) left -= factor_(i, k) * whitened[k];
        whitened[i] = left / factor_(i, i);
      }
      ratio.lane[l] +=
          static_cast<double>(freedom + free_.count()) / 2 * std::log2(freedom + whitened.squaredNorm()) +
          noisy_->model.sharpness_tilt * traits[NoisyReadings::sharpness].lane[l] +
          noisy_->slip_power() * std::log2(1 - traits[NoisyReadings::slip_rate].lane[l]);
    }
    return ratio;
  }

  /// Returns whether the draw is within bounds. Drawing until one is only rescales the proposal's density.
  bool propose(RandomStream& random, Vector& normals, Block& points, int l) const {
    double product = 1;
    for (int i = 0; i < freedom / 2; ++i) product *= random.uniform();
    const double stretch = std::sqrt(freedom / (-2 * std::log(product)));
    double rest = 1;
    for (Index i = 0; i < free_.count(); ++i) {
      normals[i] = stretch * random.normal();
      double value = mean_[i];
      for (Index k = 0; k <= i; ++k) value += factor_(i, k) * normals[k];
      if (value < free_[i].low || value > free_[i].high) return false;
      points[free_[i].row].lane[l] = value;
      if (free_[i].row < noisy_->coordinates) rest -= value;
    }
    points[0].lane[l] = rest;
    return rest >= 0;
  }

  /// Returns how many chains jumped.
  Index jump(Group& group) const {
    Block proposed = group.points;
    Vector normals(free_.count());
    for (int l = 0; l < lanes;) l += propose(group.random, normals, proposed, l) ? 1 : 0;
    const Lanes<double> log_ratio = log_ratio_at(proposed, group.likelihood);
    Index taken = 0;
    for (int l = 0; l < lanes; ++l) {
      if (std::log2(group.random.uniform()) >= log_ratio.lane[l] - group.log_ratio.lane[l]) continue;
      for (Index k = 0; k < proposed.count(); ++k) group.points[k].lane[l] = proposed[k].lane[l];
      group.log_ratio.lane[l] = log_ratio.lane[l];
      ++taken;
    }
    return taken;
  }

  std::shared_ptr<const NoisyReadings> noisy_;
  List<Free> free_;
  List<Group> groups_;
  Vector mean_;
  Matrix factor_;
  double share_taken_ = 1;
  Index thinning_ = 1;
};

}  // namespace rankwise::detail
