#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/ballot.hpp"
#include "rankwise/detail/srmp/compatible_model.hpp"
#include "rankwise/elicit/rules.hpp"
#include "rankwise/srmp/learner.hpp"

namespace rankwise::srmp::detail {

/// What a Learner holds and does.
class LearnerState {
 public:
  LearnerState(Problem problem, LearnerOptions options)
      : problem_{std::move(problem)},
        options_{std::move(options)},
        search_{options_.seed},
        distance_{problem_.table()} {
    check_pool_size(options_.pool);
    Watch watch{options_.control};
    WorkBudget budget{watch, "looking for a model"};
    const std::optional<Candidate> first = compatible_model(encoded(), search_, budget);
    if (!first) throw Error{"the search was stopped before it found a model that meets the statements"};
    states_.push_back({*first});
  }

  const Problem& problem() const { return problem_; }

  Model model() {
    Candidate shown = candidate();
    if (options_.configuration == Configuration::centred)
      shorten_weights(constraints(), shown, centred_total_weight);
    return encoded().checked_model_of(shown);
  }

  /// The present model in levels.
  const Candidate& candidate() {
    State& state = states_.back();
    if (options_.configuration == Configuration::centred && !std::exchange(state.is_centred, true))
      state.model = pool()[Ballot{encoded(), pool()}.medoid(search_.random())];
    return state.model;
  }

  elicit::Verdict tell(elicit::Question question, elicit::Answer answer) {
    const Index known = statements().count();
    problem_.add(elicit::statement_of(problem_.table(), question, answer));
    const auto forget = [&] {
      problem_.remove_last();
      search_.keep_first(known);
    };
    try {
      elicit::Verdict verdict = advance();
      if (!verdict) forget();
      return verdict;
    } catch (...) {
      forget();
      throw;
    }
  }

  void undo() {
    if (states_.count() == 1) refuse("there is no answer to undo");
    states_.pop_back();
    problem_.remove_last();
    search_.keep_first(statements().count());
    impossible_.clear();
  }

  bool possible(elicit::Question question, elicit::Answer answer, bool by_means) {
    if (answer == elicit::Answer::second) std::swap(question.first, question.second);
    const auto [a, b] = question;
    by_means = by_means || !(encoded().is_uncertain(a) || encoded().is_uncertain(b));
    if (answer != elicit::Answer::indifferent) return can_hold(a, Sense::strict, b, by_means);
    if (by_means) return can_hold(a, Sense::equal, b, true);
    return can_hold(a, Sense::weak, b, false) && can_hold(b, Sense::weak, a, false);
  }

  std::optional<elicit::Question> choose(const List<elicit::Question>& open) {
    const auto best = [&](const auto& score) {
      const auto is_worth_asking = [&](elicit::Question pair) {
        ByMeans answers{*this};
        return !options_.skip_certain || !elicit::certain_answer(answers, pair);
      };
      return elicit::best_question(open, score, is_worth_asking, search_.random());
    };
    const auto any = [](elicit::Question) { return 0.0; };
    switch (options_.rule) {
      case Rule::random: return best(any);
      case Rule::most_similar: return best([&](elicit::Question pair) { return -distance_(pair); });
      case Rule::most_dissimilar: return best(distance_);
      case Rule::near_profile:
        return best([&, model = candidate()](elicit::Question pair) { return -gap_to_profile(model, pair); });
      case Rule::max_profiles:
        return best([&, model = candidate()](elicit::Question pair) { return tied_steps(model, pair); });
      case Rule::volume: break;
    }
    if (const auto question = Ballot{encoded(), pool()}.most_informative(open, search_.random()))
      return question;
    return best(any);
  }

 private:
  struct State {
    Candidate model;
    bool is_centred = false;
    Pool pool = {};       // Empty until it is needed.
    Pool witnesses = {};  // Rare models that can_hold() came upon. In the pool they would bias the votes.
  };

  /// An answer is about the means, so one that they settle teaches nothing.
  struct ByMeans {
    LearnerState& state;

    bool possible(elicit::Question question, elicit::Answer answer) const {
      return state.possible(question, answer, true);
    }
  };

  const EncodedProblem& encoded() const { return problem_.encoded(); }
  const Constraints& constraints() const { return encoded().constraints(); }
  const Statements& statements() const { return problem_.statements(); }

  bool can_hold(Index left, Sense sense, Index right, bool by_means) {
    if (impossible_.contains({left, sense, right, by_means})) return false;
    const Pair pair = encoded().pair_of(left, sense, right, by_means);
    const auto shows_it = [&](const Candidate& model) { return constraints().holds(model, pair); };
    State& state = states_.back();
    if (std::ranges::any_of(pool(), shows_it) || std::ranges::any_of(state.witnesses, shows_it)) return true;
    Watch watch{options_.control};
    WorkBudget budget{watch, "checking a pair"};
    const Finding found = search_.find_also(constraints(), pair, budget, state.model);
    if (found.fits == Truth::yes) state.witnesses.push_back(found.best);
    if (found.fits == Truth::no) impossible_.emplace(left, sense, right, by_means);
    return found.fits != Truth::no;
  }

  const Pool& pool() {
    State& state = states_.back();
    if (state.pool.empty()) {
      Watch watch{options_.control};
      state.pool = draw_pool(constraints(), state.model, options_.pool, search_.random(),
                             [&] { return watch.keep_going("drawing models", 0); });
    }
    return state.pool;
  }

  /// Moves to the state after the problem's last statement, if a model fits.
  elicit::Verdict advance() {
    const State& last = states_.back();
    State next = last;
    const auto is_refuted = [&](const Candidate& model) {
      return !constraints().holds(model, constraints().pairs.back());
    };
    const bool pool_has_changed = std::erase_if(next.pool, is_refuted) > 0 || next.pool.empty();
    std::erase_if(next.witnesses, is_refuted);
    next.is_centred = last.is_centred && !pool_has_changed;

    Watch watch{options_.control};
    const bool stays_close = options_.configuration == Configuration::closest;
    if (options_.configuration == Configuration::centred && !next.pool.empty()) {
      if (pool_has_changed) next.model = next.pool.front();
    } else if (!stays_close || is_refuted(last.model)) {
      WorkBudget budget{watch, "looking for a model"};
      const auto [fits, found] =
          search_.find(constraints(), budget, stays_close ? std::optional{last.model} : std::nullopt);
      if (fits == Truth::unknown) return {false, {}, budget.reason()};
      if (fits == Truth::no) {
        WorkBudget for_conflict = budget.part(work_for(conflict_share));
        List<Index> conflict = search_.conflict(for_conflict).statements;
        std::erase(conflict, statements().count() - 1);
        return {false, std::move(conflict)};
      }
      next.model = stays_close ? closest_fit(constraints(), found, last.model, search_.random()) : found;
    }
    if (!next.pool.empty()) {
      refill(next.pool, options_.pool, constraints(), search_.random(),
             [&] { return watch.keep_going("drawing models", 0); });
    }
    // Memory would grow by a pool for each answer. An undo draws a new one.
    states_.back().pool = Pool{};
    states_.push_back(std::move(next));
    return {};
  }

  double tied_steps(const Candidate& model, elicit::Question pair) const {
    const Levels& left = encoded().levels(pair.first);
    const Levels& right = encoded().levels(pair.second);
    int step = 0;
    while (step < constraints().profiles && constraints().lead_at(model, step, left, right) == 0) ++step;
    return step;
  }

  double gap_to_profile(const Candidate& model, elicit::Question pair) const {
    double least = infinity;
    for (int step = 0; step < constraints().profiles; ++step) {
      double gap = 0;
      for (int j = 0; j < constraints().criteria; ++j) {
        const int cut = model.cut[step].on[j];
        gap += share(std::abs(encoded().levels(pair.first).on[j] - cut) +
                         std::abs(encoded().levels(pair.second).on[j] - cut),
                     constraints().level_count.on[j]);
      }
      least = std::min(least, gap);
    }
    return least;
  }

  Problem problem_;
  LearnerOptions options_;
  Search search_;
  elicit::Distance distance_;
  List<State> states_;                                          // At the start, and after each answer.
  std::set<std::tuple<Index, Sense, Index, bool>> impossible_;  // As the arguments of can_hold().
};

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE Learner::Learner(Problem problem, LearnerOptions options)
    : state_{std::make_unique<detail::LearnerState>(std::move(problem), std::move(options))} {}
RANKWISE_INLINE Learner::Learner(Learner&& other) noexcept = default;
RANKWISE_INLINE Learner& Learner::operator=(Learner&& other) noexcept = default;
RANKWISE_INLINE Learner::~Learner() = default;

RANKWISE_INLINE const Problem& Learner::problem() const& { return state_->problem(); }

RANKWISE_INLINE Model Learner::model() { return state_->model(); }

RANKWISE_INLINE Model Learner::unrounded_model() { return problem().encoded().model_of(state_->candidate()); }

RANKWISE_INLINE elicit::Verdict Learner::tell(elicit::Question question, elicit::Answer answer) {
  return state_->tell(question, answer);
}

RANKWISE_INLINE void Learner::undo() { state_->undo(); }

RANKWISE_INLINE bool Learner::possible(elicit::Question question, elicit::Answer answer) {
  return state_->possible(question, answer, false);
}

RANKWISE_INLINE std::optional<elicit::Question> Learner::choose(const List<elicit::Question>& open) {
  return state_->choose(open);
}

}  // namespace rankwise::srmp
