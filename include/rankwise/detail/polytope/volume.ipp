#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/affine_kernel.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/polytope/walk.hpp"
#include "rankwise/polytope/sample.hpp"
#include "rankwise/polytope/volume.hpp"

namespace rankwise::detail {

/// The sets between a part and the whole: the part's own facets, moved out to `scale` times their distance
/// from its centre, and cut off by the whole. Scale 1 is the part.
class NestedSets {
 public:
  NestedSets(const Polytope& whole, const List<LinearConstraint>& facets, const Vector& centre)
      : whole_{whole}, map_{RowMatrix::Zero(facets.count(), centre.size())}, offset_(facets.count()) {
    for (Index i = 0; i < facets.count(); ++i) {
      const double room = facets[i].slack(centre);
      for (const auto& [j, coefficient] : facets[i].terms) map_(i, j) += coefficient / room;
      offset_[i] = 1 - facets[i].value / room;
    }
  }

  /// Draws from the set at `scale`, and calls visit(number, the least scale that holds the draw). Threads
  /// call it at once for different chains. False if the run was stopped.
  template <class Visit>
  bool sample(double scale, const SampleOptions& options, const Visit& visit) const {
    Polytope set = whole_;
    for (Index i = 0; i < map_.rows() && scale < infinity; ++i)
      set.add_at_most(lp::terms_of(map_.row(i)), scale - offset_[i]);
    List<Block> scales(chain_groups, Block(map_.rows()));
    const SamplingSummary run = stream_samples(set, options, [&](Index first, const DrawBlock& block) {
      Block& by_facet = scales[first / lanes % chain_groups];
      run_vectorised(options.simd,
                     AffineKernel{map_.data(), offset_.data(), map_.rows(), map_.cols(),
                                  reinterpret_cast<const Lanes<double>*>(block.data()), by_facet.data()});
      Lanes<double> needed = by_facet[0];
      for (const Lanes<double>& facet : by_facet) {
        for (int l = 0; l < lanes; ++l)
          needed.lane[l] = needed.lane[l] < facet.lane[l] ? facet.lane[l] : needed.lane[l];
      }
      for (Index l = 0; l < block.rows(); ++l) visit(first + l, needed.lane[l]);
    });
    return run.stopped == Stopped::no;
  }

 private:
  const Polytope& whole_;
  RowMatrix map_;
  Vector offset_;
};

/// The share of one nested set that lies in the next.
struct NestingStep {
  double outer = infinity;
  double inner = 1;
  List<Index> hits = List<Index>(chain_count);  ///< By chain.
  Index draws = 0;
  /// The draws that chose `inner` would bias its share, so the first fresh ones replace them.
  bool is_pilot = true;

  double ratio() const {
    return std::max(0.5, static_cast<double>(std::reduce(hits.begin(), hits.end()))) /
           static_cast<double>(draws);
  }

  /// That of the ratio's logarithm. Chains are independent, so their spread allows for autocorrelation. The
  /// last term covers a corner that no draw has found.
  double variance() const {
    const double mean = ratio() * share(draws, chain_count);
    double squares = 0;
    for (const Index count : hits) squares += std::pow(static_cast<double>(count) / mean - 1, 2);
    return squares / (chain_count * (chain_count - 1)) + std::pow(share(2, draws), 2);
  }
};

class VolumeRun {
 public:
  VolumeRun(const NestedSets& sets, const VolumeOptions& options, Watch& watch)
      : sets_{sets}, options_{options}, watch_{watch}, seeds_{options.seed} {}

  /// Chooses each set to hold a quarter of a few draws from the one before. False if it fell short of the
  /// part.
  bool reach_the_part() {
    List<double> needed(pilot_draws);
    for (double scale = infinity; scale > 1; scale = steps_.back().inner) {
      if (steps_.count() == limits::nested_sets ||
          !draw(scale, pilot_draws, 0, [&](Index i, double least) { needed[i] = least; }))
        return false;
      List<double> sorted = needed;
      std::ranges::nth_element(sorted, sorted.begin() + pilot_draws / 4);
      NestingStep step{scale, std::max(1.0, sorted[pilot_draws / 4])};
      for (Index i = 0; i < pilot_draws; ++i) step.hits[i % chain_count] += needed[i] <= step.inner ? 1 : 0;
      step.draws = pilot_draws;
      steps_.push_back(std::move(step));
    }
    return true;
  }

  /// Gives each step the draws that meet the precision most cheaply: in proportion to its deviation.
  void refine() {
    const auto deviation = [](const NestingStep& step) {
      return std::sqrt(step.variance() * static_cast<double>(step.draws));
    };
    do {
      double deviations = 0;
      for (const NestingStep& step : steps_) deviations += deviation(step);
      for (Index k = 0; k < steps_.count(); ++k) {
        NestingStep& step = steps_[k];
        const double wanted = 1.08 * deviation(step) * deviations * std::pow(z95 / options_.precision, 2);
        const double missing = std::min(
            step.is_pilot ? std::max(wanted, 1.0 * pilot_draws) : wanted - static_cast<double>(step.draws),
            1e9);
        if (missing <= 0) continue;
        const Index draws = chain_count * ceil_div(static_cast<Index>(missing) + 1, chain_count);
        List<Index> hits = step.is_pilot ? List<Index>(chain_count) : step.hits;
        const auto count = [&, inner = step.inner](Index i, double least) {
          hits[i % chain_count] += least <= inner ? 1 : 0;
        };
        if (!draw(step.outer, draws, share(k, steps_.count()), count)) return;
        step = {step.outer, step.inner, std::move(hits), draws + (step.is_pilot ? 0 : step.draws), false};
      }
    } while (relative_error() > options_.precision);
  }

  double relative_error() const {
    double variance = 0;
    for (const NestingStep& step : steps_) variance += step.variance();
    return z95 * std::sqrt(variance);
  }

  const List<NestingStep>& steps() const { return steps_; }

 private:
  static constexpr Index pilot_draws = 8 * chain_count;
  static constexpr double z95 = 1.96;

  template <class Visit>
  bool draw(double scale, Index draws, double done, const Visit& visit) {
    const auto keep_going = [&](const Progress& within) {
      return watch_.keep_going("volume", done + within.fraction / static_cast<double>(steps_.count() + 1));
    };
    return keep_going({}) && sets_.sample(scale,
                                          {.samples = draws,
                                           .seed = seeds_.bits(),
                                           .simd = options_.simd,
                                           .control = {.threads = watch_.threads(), .progress = keep_going}},
                                          visit);
  }

  const NestedSets& sets_;
  const VolumeOptions& options_;
  Watch& watch_;
  RandomStream seeds_;
  List<NestingStep> steps_;
};

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE void VolumeOptions::validate() const {
  if (!(precision >= 1e-4 && precision <= 1))
    detail::refuse("the precision of a volume must be from 0.0001 to 1, not ", precision);
}

RANKWISE_INLINE VolumeShare volume_share(const Polytope& part, const Polytope& whole,
                                         const VolumeOptions& options) {
  Watch watch{options.control};
  options.validate();
  if (part.coordinates() != whole.coordinates())
    detail::refuse("the part has ", part.coordinates(), " coordinates, but the whole has ",
                   whole.coordinates());

  Polytope both = whole;
  const List<LinearConstraint>& own = whole.inequalities();
  for (const LinearConstraint& row : part.inequalities()) {
    const auto same = [&](const LinearConstraint& other) {
      return other.value == row.value && other.terms == row.terms;
    };
    if (std::ranges::none_of(own, same)) both.add_at_most(row.terms, row.value);
  }
  for (const auto& [terms, value] : part.equalities()) both.add_equal(terms, value);
  std::optional<AffineHull> hull = affine_hull(both);
  VolumeShare result{.dimension = hull ? hull->dimension() : -1,
                     .whole_dimension = nonempty_affine_hull(whole).dimension(),
                     .seed = options.seed};
  result.flat = result.dimension < result.whole_dimension;
  if (result.flat || !hull) return result;

  result.share = result.low = result.high = 1;
  const AffineHull tight = detail::without_redundant_sides(both, std::move(*hull));
  List<LinearConstraint> facets;
  for (const Index i : tight.sides) {
    if (i >= own.count()) facets.push_back(both.inequalities()[i]);
  }
  if (facets.empty()) return result;

  const detail::NestedSets sets{whole, facets, detail::rounded(both, tight).centre};
  detail::VolumeRun run{sets, options, watch};
  const bool reached = run.reach_the_part();
  if (reached) run.refine();
  for (const detail::NestingStep& step : run.steps()) {
    result.share *= step.ratio();
    result.samples += step.draws;
  }
  result.sets = run.steps().count();
  result.relative_error = reached ? run.relative_error() : infinity;
  result.low = result.share * std::exp(-result.relative_error);
  result.high = std::min(1.0, result.share * std::exp(run.relative_error()));
  result.stopped = reached || watch.stopped() != Stopped::no ? watch.stopped() : Stopped::work_limit;
  return result;
}

}  // namespace rankwise
