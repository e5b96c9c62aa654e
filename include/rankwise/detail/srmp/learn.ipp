#pragma once

#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/ballot.hpp"
#include "rankwise/detail/srmp/closest.hpp"
#include "rankwise/detail/srmp/compatible_model.hpp"
#include "rankwise/detail/srmp/fewest_broken.hpp"
#include "rankwise/srmp/learn.hpp"

namespace rankwise::srmp::detail {

/// One call of learn(), at one count of profiles.
class Inference {
 public:
  Inference(const EncodedProblem& problem, const LearnOptions& options, Watch& watch)
      : problem_{problem},
        options_{options},
        watch_{watch},
        work_{work_for(options.effort)},
        search_{options.seed} {
    previous_ = problem.target_of(options.configuration, options.previous);
    WorkBudget budget{watch_, "looking for a model", work_};
    found_ = search_.find(problem.constraints(), budget, previous_);
    if (found_.fits == Truth::unknown) stopped_ = budget.reason();
  }

  Truth fits() const { return found_.fits; }

  Fit finish() && {
    const Constraints& all = problem_.constraints();
    Search::Conflict conflict{{}, false};
    Index least_broken = 0;
    if (found_.fits != Truth::yes) anneal_longer();
    if (found_.fits == Truth::no) {
      WorkBudget for_bound{watch_, "bounding what can be restored", work_};
      least_broken = fewest_broken(search_, all, found_.best, for_bound);
      if (least_broken < all.broken_by(found_.best).count()) stopped_ = for_bound.reason();
      WorkBudget for_conflict{watch_, "shrinking the conflict", work_for(conflict_share * options_.effort)};
      conflict = search_.conflict(for_conflict);
    }
    const Candidate chosen = configured(all.without(all.broken_by(found_.best)));
    Fit fit{problem_.checked_model_of(chosen)};
    fit.broken = all.broken_by(chosen);
    if (fit.broken.empty() || found_.fits == Truth::no) fit.consistent = fit.broken.empty();
    fit.restored = all.statements - fit.broken.count();
    fit.upper_bound = all.statements - least_broken;
    fit.conflict = std::move(conflict.statements);
    fit.conflict_minimal = conflict.minimal;
    fit.stopped = watch_.stopped() != Stopped::no ? watch_.stopped() : fit.optimal() ? Stopped::no : stopped_;
    return fit;
  }

 private:
  void anneal_longer() {
    const Constraints& all = problem_.constraints();
    constexpr std::int64_t sweeps_per_coalition = 200;
    constexpr std::int64_t conflicts_per_sweep = 4;
    const Index broken = all.broken_by(found_.best).count();
    if (found_.fits == Truth::no && broken == 1) return;
    WorkBudget budget{watch_, "restoring statements"};
    Annealer annealer{all};
    annealer.run(search_.random(), found_.best);
    search_.anneal(annealer, std::min(work_ / conflicts_per_sweep, sweeps_per_coalition << all.criteria),
                   budget);
    if (all.broken_by(annealer.best()).count() < broken) found_.best = annealer.best();
  }

  /// Another model that meets the statements that the best one does.
  Candidate configured(const Constraints& met) {
    RandomStream& random = search_.random();
    if (previous_) return closest_fit(met, found_.best, *previous_, random);
    Candidate model = found_.best;
    if (options_.configuration == Configuration::centred) {
      constexpr Index pool_size = 256;
      const Pool pool =
          draw_pool(met, model, pool_size, random, [&] { return watch_.keep_going("centring", 0); });
      model = pool[Ballot{problem_, pool}.medoid(random)];
    }
    shorten_weights(met, model,
                    options_.configuration == Configuration::centred ? centred_total_weight : met.criteria);
    return model;
  }

  const EncodedProblem& problem_;
  const LearnOptions& options_;
  Watch& watch_;
  std::int64_t work_;
  Search search_;
  std::optional<Candidate> previous_;
  Finding found_;
  Stopped stopped_ = Stopped::no;
};

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE Fit learn(const Problem& problem, const LearnOptions& options) {
  problem.encoded().require_statements();
  Watch watch{options.control};
  const Shape& shape = problem.shape();
  if (options.fewest_profiles && (!shape.known_profiles.empty() || !shape.known_order.empty() ||
                                  options.configuration == Configuration::closest)) {
    detail::refuse(
        "known profiles, a known order or a previous model fix the count of profiles, so the fewest "
        "cannot be sought");
  }
  bool fewer_cannot = options.fewest_profiles;
  const auto finish = [&](detail::Inference& inference) {
    Fit fit = std::move(inference).finish();
    fit.fewest_proved = fewer_cannot && fit.broken.empty();
    return fit;
  };
  const int fewest_to_try = options.fewest_profiles ? 1 : shape.profiles;
  for (int profiles = fewest_to_try; profiles < shape.profiles; ++profiles) {
    const detail::EncodedProblem smaller{problem.table(), problem.statements(), {profiles}};
    detail::Inference inference{smaller, options, watch};
    if (inference.fits() == detail::Truth::yes || watch.stopped() != Stopped::no) {
      Fit fit = finish(inference);
      if (!fit.broken.empty()) {
        // More profiles, which were not tried, may restore more.
        fit = {fit.model, {}, fit.restored, problem.statements().count(), fit.broken};
        fit.stopped = watch.stopped();
      }
      return fit;
    }
    fewer_cannot = fewer_cannot && inference.fits() == detail::Truth::no;
  }
  detail::Inference inference{problem.encoded(), options, watch};
  return finish(inference);
}

}  // namespace rankwise::srmp
