#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/srmp/ballot.hpp"
#include "rankwise/detail/srmp/learn.hpp"
#include "rankwise/elicit/rules.hpp"
#include "rankwise/srmp/learn.hpp"
#include "rankwise/srmp/learner.hpp"

namespace rankwise::srmp {

RANKWISE_INLINE Learner::Learner(Problem problem, LearnerOptions options)
    : problem_{std::move(problem)},
      options_{std::move(options)},
      search_{options_.seed},
      distance_{problem_.table()} {
  detail::check_pool_size(options_.pool);
  Watch watch{options_.control};
  detail::Allowance allowance{watch, "looking for a model"};
  states_.push_back({detail::compatible_model(problem_, search_, allowance)});
}

RANKWISE_INLINE Model Learner::model() {
  Candidate shown = candidate();
  if (options_.configuration == Configuration::centred) detail::shorten_weights(constraints(), shown, 100);
  return problem_.checked_model_of(shown);
}

RANKWISE_INLINE const Candidate& Learner::candidate() {
  State& state = states_.back();
  if (options_.configuration == Configuration::centred && !std::exchange(state.is_centred, true))
    state.model = pool()[detail::Ballot{problem_, pool()}.medoid(search_.random())];
  return state.model;
}

RANKWISE_INLINE elicit::Verdict Learner::tell(elicit::Question question, elicit::Answer answer) {
  const Index known = statements().count();
  problem_.add(elicit::statement_of(table(), question, answer));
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

RANKWISE_INLINE void Learner::undo() {
  if (states_.count() == 1) detail::refuse("there is no answer to undo");
  states_.pop_back();
  problem_.remove_last();
  search_.keep_first(statements().count());
  impossible_.clear();
}

RANKWISE_INLINE bool Learner::possible(elicit::Question question, elicit::Answer answer) {
  if (answer == elicit::Answer::second) std::swap(question.first, question.second);
  const Sense sense = answer == elicit::Answer::indifferent ? Sense::equal : Sense::strict;
  if (impossible_.contains({question.first, question.second, sense})) return false;
  const Pair pair{problem_.levels(question.first), sense, problem_.levels(question.second)};
  const auto shows_it = [&](const Candidate& model) { return constraints().holds(model, pair); };
  State& state = states_.back();
  if (std::ranges::any_of(pool(), shows_it) || std::ranges::any_of(state.witnesses, shows_it)) return true;
  Watch watch{options_.control};
  detail::Allowance allowance{watch, "checking a pair"};
  const detail::Finding found = search_.find_also(constraints(), pair, allowance, state.model);
  if (found.fits == detail::Truth::yes) state.witnesses.push_back(found.best);
  if (found.fits == detail::Truth::no) impossible_.emplace(question.first, question.second, sense);
  return found.fits != detail::Truth::no;
}

RANKWISE_INLINE std::optional<elicit::Question> Learner::choose(const List<elicit::Question>& open) {
  const auto best = [&](const auto& score) {
    const auto is_worth_asking = [&](elicit::Question pair) {
      return !options_.skip_certain || !elicit::certain_answer(*this, pair);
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
  if (const auto telling = detail::Ballot{problem_, pool()}.most_telling(open, search_.random()))
    return telling;
  return best(any);
}

RANKWISE_INLINE const detail::Pool& Learner::pool() {
  State& state = states_.back();
  if (state.pool.empty()) {
    Watch watch{options_.control};
    state.pool = detail::draw_pool(constraints(), state.model, options_.pool, search_.random(),
                                   [&] { return watch.keep_going("drawing models", 0); });
  }
  return state.pool;
}

RANKWISE_INLINE elicit::Verdict Learner::advance() {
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
    detail::Allowance allowance{watch, "looking for a model"};
    const auto [fits, found] =
        search_.find(constraints(), allowance, stays_close ? std::optional{last.model} : std::nullopt);
    if (fits == detail::Truth::unknown) return {false, {}, allowance.reason()};
    if (fits == detail::Truth::no) {
      detail::Allowance for_conflict = allowance.part(detail::work_for(0.1));
      List<Index> conflict = search_.conflict(for_conflict).statements;
      std::erase(conflict, statements().count() - 1);
      return {false, std::move(conflict)};
    }
    next.model =
        stays_close ? detail::closest_fit(constraints(), found, last.model, search_.random()) : found;
  }
  if (!next.pool.empty()) {
    detail::refill(next.pool, options_.pool, constraints(), search_.random(),
                   [&] { return watch.keep_going("drawing models", 0); });
  }
  states_.back().pool =
      detail::Pool{};  // Memory would grow by a pool for each answer. An undo draws a new one.
  states_.push_back(std::move(next));
  return {};
}

RANKWISE_INLINE double Learner::tied_steps(const Candidate& model, elicit::Question pair) const {
  const Levels& left = problem_.levels(pair.first);
  const Levels& right = problem_.levels(pair.second);
  int step = 0;
  while (step < constraints().profiles && constraints().lead_at(model, step, left, right) == 0) ++step;
  return step;
}

RANKWISE_INLINE double Learner::gap_to_profile(const Candidate& model, elicit::Question pair) const {
  double least = infinity;
  for (int step = 0; step < constraints().profiles; ++step) {
    double gap = 0;
    for (int j = 0; j < constraints().criteria; ++j) {
      const int cut = model.cut[step].on[j];
      gap += detail::share(std::abs(problem_.levels(pair.first).on[j] - cut) +
                               std::abs(problem_.levels(pair.second).on[j] - cut),
                           constraints().level_count.on[j]);
    }
    least = std::min(least, gap);
  }
  return least;
}

}  // namespace rankwise::srmp
