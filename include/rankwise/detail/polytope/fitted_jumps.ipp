#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/polytope/fitted_jumps.hpp"
#include "rankwise/detail/polytope/noisy_step.hpp"

namespace rankwise::detail {

/// Its points are a chain's coordinates and traits, with the square root of the slip rate: that of a careful
/// person piles up against 0.
class FittedJumps final : public Walk {
 public:
  /// `sample` has a column for each draw, and ends with one for each chain to start from.
  FittedJumps(const Target& target, Matrix sample, WalkContext& context)
      : noisy_{target.noisy}, factors_{target.factors} {
    for (const Index i : target.hull.sides) sides_.push_back(target.polytope.inequalities()[i]);
    // A node that splits its mass uniformly among k children spreads it over a simplex of that size.
    if (target.tree) {
      target.tree->for_each([&](const PriorNode& node) {
        if (node.is_leaf()) return;
        Target::Factor& mass =
            factors_.emplace_back(Target::Factor{{}, 1 - static_cast<int>(node.children.count())});
        for (Index k = node.first; k < node.end; ++k) mass.terms.push_back({k, 1});
      });
    }
    for (Index t = 0; t < NoisyReadings::traits; ++t) ranges_.push_back(NoisyStep::range_of(*noisy_, t));
    const Matrix drawn = sample;
    for (Index s = 0; s < sample.cols(); ++s) sample(slip(), s) = std::sqrt(sample(slip(), s));
    const List<Vector> scores = fit(sample);
    for (Index g = 0; g < chain_groups; ++g) {
      Group& group =
          groups_.emplace_back(Group{context.new_stream(), {*noisy_, context.width}, Block(sample.rows())});
      for (int l = 0; l < lanes; ++l) {
        const Index s = sample.cols() - chain_count + g * lanes + l;
        for (Index k = 0; k < drawn.rows(); ++k) group.points[k].lane[l] = drawn(k, s);
        double squared_radius = 0;
        for (const Vector& score : scores) squared_radius += score[s] * score[s];
        group.weights.lane[l] = place(sample.col(s), squared_radius, group.points, l);
      }
      add_likelihood(group, group.points, group.weights);
    }
  }

  /// Whether the proposals vary in just the directions that the target does.
  bool spans(Index dimension) const {
    const auto is_free = [](const auto& range) { return range.first < range.second; };
    return axes_.count() == dimension + std::ranges::count_if(ranges_, is_free);
  }

  /// Makes some jumps, and returns the share that were taken.
  double try_out(int threads) {
    constexpr Index tries = 6;
    List<Index> taken(chain_groups, 0);
    parallel_for(chain_groups, threads, [&](Index g) {
      for (Index k = 0; k < tries; ++k) taken[g] += jump(groups_[g]);
    });
    double rate = 0;
    for (const Index count : taken) rate += share(count, tries * chain_count);
    // Some points are left far less readily than the average.
    mixing_.time = 3 / std::max(rate, tolerance::tie) - 2;
    return rate;
  }

  double plan(double other_nanoseconds) override {
    const double one = 0.02 * static_cast<double>(noisy_->count() * (mean_.size() + 15)) +
                       40 * static_cast<double>(mean_.size());
    thinning_ = mixing_.thinning(one, other_nanoseconds);
    return static_cast<double>(thinning_) * one;
  }

  LaneMask draw(Index group, Index /*first*/, Block& points) override {
    for (Index k = 0; k < thinning_; ++k) jump(groups_[group]);
    points = groups_[group].points;
    return first_lanes(lanes);
  }

 private:
  static constexpr int degrees_of_freedom = 8;

  struct Group {
    RandomStream random;
    NoisyLikelihood likelihood;
    Block points;
    Lanes<double> weights = {};  // The logarithm of the target's density over the proposal's.
  };

  Index slip() const { return noisy_->coordinates + NoisyReadings::slip_rate; }

  /// Sets the mean and the axes by Gram and Schmidt's method, and returns each draw's position along each
  /// axis.
  List<Vector> fit(const Matrix& sample) {
    constexpr double least_new_share = 1e-3;
    constexpr double least_spread = 1e-6;
    const auto count = static_cast<double>(sample.cols());
    mean_.resize(sample.rows());
    List<Vector> scores;
    for (Index k = 0; k < sample.rows(); ++k) {
      Vector rest = sample.row(k);
      mean_[k] = rest.sum() / count;
      for (Index s = 0; s < rest.size(); ++s) rest[s] -= mean_[k];
      const double spread = std::sqrt(rest.dot(rest) / count);
      for (Index a = 0; a < scores.count(); ++a) {
        axes_[a][k] = rest.dot(scores[a]) / count;
        rest -= axes_[a][k] * scores[a];
      }
      const double own = std::sqrt(rest.dot(rest) / count);
      if (own <= std::max(least_new_share * spread, least_spread)) continue;
      axes_.emplace_back(Vector::Zero(sample.rows()))[k] = own;
      scores.push_back(rest / own);
    }
    return scores;
  }

  /// Writes a point into a lane, and returns the logarithm of its prior density over the proposal's. A point
  /// that the prior rules out is not written, and gets minus infinity.
  double place(Vector point, double squared_radius, Block& points, int lane) const {
    const double root = point[slip()];
    point[slip()] = root * root;
    const double* const traits = point.data() + noisy_->coordinates;
    const auto is_broken = [&](const LinearConstraint& row) { return row.slack(point) < 0; };
    if (root < 0 || std::ranges::any_of(sides_, is_broken)) return -infinity;
    for (Index t = 0; t < NoisyReadings::traits; ++t) {
      const auto [low, high] = ranges_[t];
      if (low < high && (traits[t] < low || traits[t] > high)) return -infinity;
    }
    double weight = noisy_->model.sharpness_tilt * std::numbers::ln2 * traits[NoisyReadings::sharpness];
    if (noisy_->model.mean_slip_rate > 0)
      weight += std::log(root) + noisy_->slip_power() * std::log1p(-root * root);
    for (const auto& [terms, exponent] : factors_)
      weight += exponent * std::log(std::max(lp::evaluate(terms, point).value, tolerance::tie));
    for (Index k = 0; k < point.size(); ++k) points[k].lane[lane] = point[k];
    return weight + static_cast<double>(degrees_of_freedom + axes_.count()) / 2 *
                        std::log1p(squared_radius / degrees_of_freedom);
  }

  static void add_likelihood(Group& group, const Block& points, Lanes<double>& weights) {
    Lanes<float> logarithm{};
    group.likelihood.start(points);
    group.likelihood.evaluate(logarithm);
    for (int l = 0; l < lanes; ++l) weights.lane[l] += std::numbers::ln2 * logarithm.lane[l];
  }

  /// Returns in how many lanes it was taken.
  Index jump(Group& group) const {
    Block tried = group.points;
    Lanes<double> weights{};
    for (int l = 0; l < lanes; ++l) {
      double product = 1;
      for (int k = 0; k < degrees_of_freedom / 2; ++k) product *= group.random.uniform();
      const double stretch = std::sqrt(degrees_of_freedom / (-2 * std::log(product)));
      Vector point = mean_;
      double squared_radius = 0;
      for (const Vector& axis : axes_) {
        const double along = stretch * group.random.normal();
        point += along * axis;
        squared_radius += along * along;
      }
      weights.lane[l] = place(std::move(point), squared_radius, tried, l);
    }
    add_likelihood(group, tried, weights);
    Index taken = 0;
    for (int l = 0; l < lanes; ++l) {
      if (!(weights.lane[l] - group.weights.lane[l] > -group.random.exponential())) continue;
      for (Index k = 0; k < tried.count(); ++k) group.points[k].lane[l] = tried[k].lane[l];
      group.weights.lane[l] = weights.lane[l];
      ++taken;
    }
    return taken;
  }

  std::shared_ptr<const NoisyReadings> noisy_;
  List<LinearConstraint> sides_;
  List<Target::Factor> factors_;
  List<std::pair<double, double>> ranges_;
  Vector mean_;
  List<Vector> axes_;
  List<Group> groups_;
  Mixing mixing_;
  Index thinning_ = 1;
};

/// A few draws from each chain, a column each.
inline Matrix draws_to_fit(Walk& walk, Index quantities, int threads) {
  constexpr Index draws_a_chain = 3;
  walk.plan(0);
  Matrix sample(quantities, draws_a_chain * chain_count);
  parallel_for(chain_groups, threads, [&](Index g) {
    Block points;
    for (Index turn = 0; turn < draws_a_chain; ++turn) {
      walk.draw(g, 0, points);
      for (Index k = 0; k < quantities; ++k) {
        for (int l = 0; l < lanes; ++l) sample(k, turn * chain_count + g * lanes + l) = points[k].lane[l];
      }
    }
  });
  return sample;
}

RANKWISE_INLINE std::unique_ptr<Walk> fitted_jumps(const Target& target, Chains& chains,
                                                   WalkContext& context) {
  constexpr Index fewest_readings = 1000;
  constexpr Index most_dimensions = 40;
  // Chains that agree may still be drifting together, so the jumps' own draws give a closer fit.
  constexpr int fits = 4;
  constexpr double hopeless_rate = 0.05;
  constexpr double least_rate = 0.3;
  if (!target.noisy || target.noisy->count() < fewest_readings || !target.evidence.empty() ||
      target.hull.dimension() > most_dimensions)
    return nullptr;
  const Index quantities = target.noisy->coordinates + NoisyReadings::traits;
  const int threads = context.watch.threads();
  std::unique_ptr<FittedJumps> jumps;
  double rate = 0;
  for (int fit = 0; fit < fits; ++fit) {
    if (!context.watch.keep_going("burn-in", 1)) return nullptr;
    Walk& source = jumps ? static_cast<Walk&>(*jumps) : chains;
    jumps = std::make_unique<FittedJumps>(target, draws_to_fit(source, quantities, threads), context);
    if (!jumps->spans(target.hull.dimension())) return nullptr;
    rate = jumps->try_out(threads);
    if (rate < hopeless_rate) return nullptr;
  }
  if (rate < least_rate) return nullptr;
  return jumps;
}

}  // namespace rankwise::detail
