#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/srmp/ballot.hpp"
#include "rankwise/srmp/closest.hpp"
#include "rankwise/srmp/fewest_broken.hpp"

namespace rankwise::srmp {

/// For learn().
struct LearnOptions {
  Configuration configuration = Configuration::first;  ///< Which of the models that fit is returned.
  /// What `closest` stays close to.
  std::optional<Model> previous = {};
  /// Try 1, 2, ... profiles, up to the problem's count, and keep the first that fits.
  bool fewest_profiles = false;
  /// Multiplies the work allowed for each proof. Unlike a time limit, it gives one result on every machine.
  double effort = 1;
  std::uint64_t seed = 1;  ///< For the annealing.
  /// The search runs on one thread.
  Control control = {};
};

/// A learned model, and what is known about it. Statements are numbered from 0.
struct Fit {
  Model model;  ///< It restores the most statements of those that were found.
  /// Whether some model meets every statement. Nothing if a limit left that open.
  std::optional<bool> consistent = {};
  Index restored = 0;       ///< The statements that the model meets.
  Index upper_bound = 0;    ///< No model with as many profiles meets more.
  List<Index> broken = {};  ///< The statements that it does not meet.
  /// If they are not consistent: some that no model meets together.
  List<Index> conflict = {};
  /// Whether each member of the conflict was shown to be needed.
  bool conflict_minimal = false;
  /// With `fewest_profiles`: whether the model fits and every smaller count was proved not to.
  bool fewest_proved = false;
  Stopped stopped = Stopped::no;  ///< The limit that ended the search, if any.

  /// Whether the model is proved to restore the most.
  bool optimal() const { return restored == upper_bound; }
};

namespace detail {

/// The work that an effort of 1 allows for one proof.
inline Index work_for(double effort) {
  if (!(effort > 0)) refuse("the effort must be above 0, not ", effort);
  return static_cast<Index>(std::min(200'000 * effort, 1e18));
}

/// For statements that must be consistent: a model that fits. Throws if there is none, or none was found in
/// time.
inline Candidate compatible_model(const Problem& problem, Search& search, Allowance& allowance) {
  const auto [fits, best] = search.find(problem.constraints(), allowance);
  if (fits == Truth::yes) return best;
  if (fits == Truth::unknown)
    throw Error{"the search was stopped before it found a model that meets the statements"};
  Allowance for_conflict = allowance.part(work_for(0.1));
  Labels members;
  for (const Index i : search.conflict(for_conflict).statements)
    members.push_back(problem.statements().describe(i));
  refuse("no SRMP model with ", problem.shape().profiles,
         problem.shape().profiles == 1 ? " profile" : " profiles",
         " meets all of these: ", join(members, "; "));
}

/// Whether a model has the profiles and the order that are known beforehand.
inline bool has_shape(const Constraints& shape, const Candidate& model) {
  for (int step = 0; step < shape.profiles; ++step) {
    if (!shape.known_order.empty() && model.height[step] != shape.known_order[step]) return false;
    if (!shape.known_cuts.empty() && model.cut[step] != shape.known_cuts[model.height[step]]) return false;
  }
  return true;
}

/// `previous` if it fits. Else the nearest to it of `found` and of a few more models annealed from it.
inline Candidate closest_fit(const Constraints& constraints, const Candidate& found,
                             const Candidate& previous, RandomStream& random) {
  if (has_shape(constraints, previous) && constraints.fit(previous)) return previous;
  Pool near{pulled_towards(constraints, found, previous)};
  for (int attempt = 0; attempt < 4; ++attempt) {
    Annealer annealer{constraints};
    annealer.run(random, previous);
    if (annealer.solved()) near.push_back(pulled_towards(constraints, annealer.best(), previous));
  }
  return std::ranges::min(near, {},
                          [&](const Candidate& model) { return distance(constraints, model, previous); });
}

/// One call of learn(), at one count of profiles.
class Inference {
 public:
  Inference(const Problem& problem, const LearnOptions& options, Watch& watch)
      : problem_{problem},
        options_{options},
        watch_{watch},
        work_{work_for(options.effort)},
        search_{options.seed} {
    previous_ = problem.target_of(options.configuration, options.previous);
    Allowance allowance{watch_, "looking for a model", work_};
    found_ = search_.find(problem.constraints(), allowance, previous_);
    if (found_.fits == Truth::unknown) stopped_ = allowance.reason();
  }

  Truth fits() const { return found_.fits; }

  Fit finish() && {
    const Constraints& all = problem_.constraints();
    Search::Conflict conflict{{}, false};
    Index least_broken = 0;
    if (found_.fits != Truth::yes) anneal_longer();
    if (found_.fits == Truth::no) {
      Allowance for_bound{watch_, "bounding what can be restored", work_};
      least_broken = fewest_broken(search_, all, found_.best, for_bound);
      if (least_broken < all.broken_by(found_.best).count()) stopped_ = for_bound.reason();
      Allowance for_conflict{watch_, "shrinking the conflict", work_ / 10};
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
    const Index broken = all.broken_by(found_.best).count();
    if (found_.fits == Truth::no && broken == 1) return;
    Allowance allowance{watch_, "restoring statements"};
    Annealer annealer{all};
    annealer.run(search_.random(), found_.best);
    search_.anneal(annealer, std::min(work_ / 4, Index{200} << all.criteria), allowance);
    if (all.broken_by(annealer.best()).count() < broken) found_.best = annealer.best();
  }

  /// Another model that meets the statements that the best one does.
  Candidate configured(const Constraints& met) {
    RandomStream& random = search_.random();
    if (previous_) return closest_fit(met, found_.best, *previous_, random);
    Candidate model = found_.best;
    if (options_.configuration == Configuration::centred) {
      const Pool pool = draw_pool(met, model, 256, random, [&] { return watch_.keep_going("centring", 0); });
      model = pool[Ballot{problem_, pool}.medoid(random)];
    }
    shorten_weights(met, model, options_.configuration == Configuration::centred ? 100 : met.criteria);
    return model;
  }

  const Problem& problem_;
  const LearnOptions& options_;
  Watch& watch_;
  Index work_;
  Search search_;
  std::optional<Candidate> previous_;
  Finding found_;
  Stopped stopped_ = Stopped::no;
};

}  // namespace detail

/// Learns the SRMP model that restores the most statements.
///
///     const srmp::Fit fit = srmp::learn({table, said, {.profiles = 2}});
///     const Ranking ranking = fit.model.rank(table);
///
/// A limit leaves the best model so far, with optimal() false unless it is proved.
template <class = void>
Fit learn(const Problem& problem, const LearnOptions& options = {}) {
  problem.require_statements();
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
  for (int profiles = 1; options.fewest_profiles && profiles < shape.profiles; ++profiles) {
    const Problem smaller{problem.table(), problem.statements(), {profiles}};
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
  detail::Inference inference{problem, options, watch};
  return finish(inference);
}

}  // namespace rankwise::srmp
