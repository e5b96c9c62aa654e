#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "rankwise/additive/prior.hpp"
#include "rankwise/detail/additive/capacity_walk.hpp"
#include "rankwise/detail/additive/evidence.hpp"
#include "rankwise/detail/additive/given_draws.hpp"
#include "rankwise/detail/additive/posterior.hpp"
#include "rankwise/detail/additive/rank_requirements.hpp"
#include "rankwise/detail/affine_kernel.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/polytope/fitted_jumps.hpp"
#include "rankwise/detail/polytope/hit_and_run.hpp"
#include "rankwise/detail/polytope/islands.hpp"

namespace rankwise::detail {

RANKWISE_INLINE Prior prior_for(const AdditiveProblem& problem, std::optional<Prior> chosen) {
  if (chosen == Prior::weights && default_prior(problem) != Prior::weights) {
    refuse("the prior 'weights' needs a sum of marginal functions, which ",
           problem.is_separable() ? "this" : "the Choquet",
           " model is not; leave the prior out, or use 'uniform'");
  }
  return chosen.value_or(default_prior(problem));
}

RANKWISE_INLINE Readout::Readout(const FeatureRows& rows, const Lift& lift, SimdWidth width,
                                 bool with_parameters)
    : width_{width} {
  const Index extra = with_parameters ? lift.origin().size() : 0;
  map_.resize(rows.rows() + extra, lift.coordinates());
  offset_.resize(map_.rows());
  map_.topRows(rows.rows()) = lift.rows_on_coordinates(rows);
  offset_.head(rows.rows()) = rows * lift.origin();
  if (!with_parameters) return;
  map_.bottomRows(extra) = lift.matrix();
  offset_.tail(extra) = lift.origin();
}

RANKWISE_INLINE void Readout::write(const Block& points, Block& out) const {
  run_vectorised(
      width_, AffineKernel{map_.data(), offset_.data(), map_.rows(), map_.cols(), points.data(), out.data()});
}

/// Whether each of the table's rows is stated to be at least as good as the next, with nothing left to
/// chance.
inline bool states_whole_order(const CompatibleSet& set, const SmaaOptions& options) {
  const AdditiveProblem& problem = set.problem();
  if (options.indifference > 0 || problem.table().has_distributions() ||
      problem.statements().has_evidence() || problem.rows().count() + 1 < problem.alternatives())
    return false;
  const Names& names = problem.table().alternatives();
  std::set<std::pair<Index, Index>> stated;
  for (const Statement& statement : problem.statements()) {
    for (const Claim& claim : statement.claims) {
      if (const auto* pair = std::get_if<Comparison>(&claim))
        stated.emplace(names.index_of(pair->left), names.index_of(pair->right));
    }
  }
  const List<Index> order = descending_order(problem.feature_rows() * set.interior());
  return std::ranges::adjacent_find(order, [&](Index a, Index b) {
           return !stated.contains({a, b});
         }) == order.end();
}

/// Tries the samplers from the cheapest on.
class Posterior::Setup {
 public:
  Setup(Posterior& posterior, const CompatibleSet& set, const SmaaOptions& options, Watch& watch)
      : posterior_{posterior},
        set_{set},
        options_{options},
        context_{watch, RandomStream{options.seed, stream_of_seeds}, options.simd} {}

  void run() {
    if (!set_.is_convex()) posterior_.ranks_ = std::make_unique<RankRequirements>(set_, options_.simd);
    if (posterior_.prior_ == Prior::given) {
      use(std::make_unique<GivenDraws>(set_, options_), Lift::identity(set_.problem().parameters()));
      return;
    }
    posterior_.has_stated_order_ = states_whole_order(set_, options_);
    const bool is_uniform = posterior_.prior_ == Prior::uniform || weights_prior_is_uniform(set_);
    const bool is_noisy = has_evidence_rows(set_.problem());
    const bool is_plain = is_uniform && !is_noisy;
    if (!is_plain || posterior_.ranks_) posterior_.most_work_ = work_for_draws();
    if (is_plain) {
      use_hit_and_run();
      if (keeps_enough()) return;
    }
    WalkSpace space = is_uniform ? uniform_space(set_) : weights_space(set_);
    if (is_noisy) {
      posterior_.noisy_ = space.target.noisy = std::make_shared<const NoisyReadings>(
          EvidenceReader{set_.problem()}.lifted(space.lift, options_.errors));
      if (use_capacity_walk() && keeps_enough()) return;
    }
    if (posterior_.has_stated_order_ && !is_plain && space.lift.coordinates() > few_coordinates)
      return walk_briefly(space);
    bool has_one_mode = true;
    if (!is_plain) {
      // Only a prior's tree gives islands somewhere to start outside the polytope, and they do not lift
      // evidence.
      const bool may_have_islands = space.target.tree && !is_noisy;
      const Index longest = may_have_islands ? most_sweeps : std::numeric_limits<Index>::max();
      auto chains = warmed_chains(space.target, {}, longest, warm_up_work(), context_);
      has_one_mode = chains->agree();
      const bool affords_islands = may_have_islands && chains->sweeps() >= most_sweeps;
      std::unique_ptr<Walk> jumps = has_one_mode ? fitted_jumps(space.target, *chains, context_) : nullptr;
      use(jumps ? std::move(jumps) : std::move(chains), space.lift);
      posterior_.quality_ = has_one_mode ? Quality::sound : Quality::unsettled;
      if ((has_one_mode || !affords_islands) && keeps_enough()) return;
    }
    try_islands(space, !has_one_mode);
    if (!posterior_.filters_) restart_inside(space);
  }

 private:
  static constexpr std::uint64_t stream_of_seeds = 3 * chain_groups;
  /// Chains that still differ after this many sweeps are taken to lie in different modes.
  static constexpr Index most_sweeps = 3000;
  static constexpr Index few_coordinates = 500;
  /// Limits on work, in modelled nanoseconds.
  double warm_up_work() const { return 8e9 * options_.warm_up_effort; }
  static constexpr double islands_work = 8e9;

  double work_for_draws() const {
    constexpr double per_effective_draw = 2e6;
    constexpr double at_default_precision = 10'000;
    const double wanted =
        options_.samples ? static_cast<double>(*options_.samples) : std::pow(options_.precision, -2);
    return per_effective_draw * std::max(wanted, at_default_precision);
  }

  void use(std::unique_ptr<Walk> walk, Lift lift) {
    posterior_.walk_ = std::move(walk);
    posterior_.lift_ = std::move(lift);
    if (!posterior_.ranks_) return;
    posterior_.filters_ = true;
    posterior_.ranked_values_ = {FeatureRows{posterior_.ranks_->readings()}, posterior_.lift_, options_.simd};
    posterior_.scratch_ = List<Block>(chain_groups, Block(posterior_.ranked_values_.rows()));
  }

  bool use_capacity_walk() {
    auto walk = capacity_walk(set_, options_.seed, context_.watch, options_.simd, posterior_.noisy());
    if (!walk) return false;
    use(std::move(walk), Lift::identity(set_.problem().parameters()));
    return true;
  }

  void use_hit_and_run() {
    if (use_capacity_walk()) return;
    WalkAxes axes = walk_axes(set_.polytope(), set_.hull());
    auto walk = std::make_unique<HitAndRun>(axes, options_.seed, context_.watch, options_.simd);
    use(std::move(walk), {std::move(axes.body.centre), std::move(axes.body.axes)});
  }

  /// Whether throwing away the draws that break a rank requirement is cheaper than islands.
  bool keeps_enough() {
    constexpr Index tried_blocks = 200;
    constexpr Index enough = 64;
    if (!posterior_.ranks_) return true;
    posterior_.plan(0);
    Block points(posterior_.lift_.coordinates());
    Index kept = 0;
    for (Index block = 0; block < tried_blocks && kept < enough; ++block) {
      if (!context_.watch.keep_going("burn-in", 1)) return true;
      kept += std::popcount(posterior_.draw(block % chain_groups, 0, points));
    }
    return kept >= enough;
  }

  void try_islands(WalkSpace space, bool relaxes_facets) {
    if (const Likelihood* ranks = posterior_.ranks_.get())
      space.target.evidence.push_back({ranks, space.lift.rows_on_coordinates(ranks->readings())});
    relaxes_facets = relaxes_facets && space.target.tree;
    const Levels open{in_every_lane(relaxes_facets ? Levels::open : 0), in_every_lane(Levels::open)};
    auto source = warmed_chains(space.target, open, most_sweeps, warm_up_work(), context_);
    const bool starts_well = source->agree();
    if (!starts_well && !posterior_.ranks_) return;
    auto islands = std::make_unique<Islands>(std::move(source), relaxes_facets, context_);
    const Islands::Outcome outcome = islands->settle(islands_work);
    if (outcome == Islands::Outcome::unreached) {
      posterior_.quality_ = posterior_.ranks_ ? Quality::empty : Quality::unsettled;
      return;
    }
    use(std::move(islands), std::move(space.lift));
    posterior_.filters_ = true;
    posterior_.quality_ =
        starts_well && outcome == Islands::Outcome::even ? Quality::sound : Quality::unsettled;
  }

  /// The odds need no draws, and a mean that follows the prior would take minutes.
  void walk_briefly(const WalkSpace& space) {
    constexpr double brief_work = 3e8;
    use(std::make_unique<Chains>(space.target, MovePlan::Kind::sparse, Levels{}, context_), space.lift);
    posterior_.quality_ = Quality::unsettled;
    posterior_.most_work_ = brief_work;
  }

  /// Where islands fail too, chains that came from afar may be stuck in corners of no account. Those from the
  /// interior point are the better guess.
  void restart_inside(const WalkSpace& space) {
    auto chains = std::make_unique<Chains>(space.target, MovePlan::Kind::sparse, Levels{}, context_);
    while (!chains->agree() && chains->sweeps() < most_sweeps && context_.watch.stopped() == Stopped::no)
      chains->run_window();
    use(std::move(chains), space.lift);
  }

  Posterior& posterior_;
  const CompatibleSet& set_;
  const SmaaOptions& options_;
  WalkContext context_;
};

RANKWISE_INLINE Posterior::Posterior(const CompatibleSet& set, const SmaaOptions& options, Watch& watch)
    : prior_{options.parameter_draws.size() > 0 ? Prior::given : prior_for(set.problem(), options.prior)} {
  Setup{*this, set, options, watch}.run();
  if (quality_ == Quality::empty) most_work_ = 0;
}

RANKWISE_INLINE Posterior::~Posterior() = default;

RANKWISE_INLINE double Posterior::plan(double other_nanoseconds) {
  const double filtering = ranked_values_.nanoseconds() + 0.1 * static_cast<double>(ranked_values_.rows());
  return filtering + walk_->plan(other_nanoseconds + filtering);
}

RANKWISE_INLINE LaneMask Posterior::draw(Index group, Index first, Block& points) {
  LaneMask kept = walk_->draw(group, first, points);
  if (!ranks_) return kept;
  ranked_values_.write(points, scratch_[group]);
  Lanes<double> logarithm{};
  ranks_->add_logarithm(scratch_[group].data(), {}, logarithm);
  for (int l = 0; l < lanes; ++l) kept &= ~(LaneMask{logarithm.lane[l] < 0} << l);
  return kept;
}

}  // namespace rankwise::detail
