#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/session.hpp"
#include "rankwise/srmp/interviewer.hpp"

namespace rankwise::srmp::detail {

/// All that was answered on one pair.
struct PairVotes {
  elicit::Question pair;            ///< In the table's order.
  std::array<Index, 3> votes = {};  ///< By elicit::Answer.
  List<Index> steps = {};
  bool is_skipped = false;

  static constexpr Index confirming_lead = 2;
  static constexpr Index most_repeats = 6;

  /// The answer of a step on this pair, as if it had been put in the table's order.
  elicit::Answer answer_in(const elicit::Step& step) const {
    const elicit::Answer given = step.answer.value_or(elicit::Answer::indifferent);
    if (step.question == pair || given == elicit::Answer::indifferent) return given;
    return given == elicit::Answer::first ? elicit::Answer::second : elicit::Answer::first;
  }

  elicit::Answer majority() const {
    return static_cast<elicit::Answer>(std::ranges::max_element(votes) - votes.begin());
  }
  /// Of the most frequent answer over the next.
  Index lead() const {
    const auto [least, most] = std::ranges::minmax(votes);
    return most - (votes[0] + votes[1] + votes[2] - least - most);
  }
  bool is_confirmed() const { return lead() >= confirming_lead; }
  bool may_be_checked() const { return !is_confirmed() && !is_skipped && steps.count() < most_repeats; }
  /// An even vote says nothing.
  elicit::Step verdict() const { return {pair, lead() > 0 ? std::optional{majority()} : std::nullopt}; }
};

inline List<PairVotes> count_votes(const Table& table, const List<elicit::Step>& steps) {
  List<PairVotes> pairs;
  for (Index i = 0; i < steps.count(); ++i) {
    const elicit::Step& step = steps[i];
    elicit::require_step(table, step);
    if (!step.compares_rows())
      rankwise::detail::refuse("answer ", i + 1, " is not on two rows, which an SRMP interview needs");
    const auto [low, high] = std::minmax(step.question.first, step.question.second);
    const elicit::Question pair{low, high};
    const auto found = std::ranges::find(pairs, pair, &PairVotes::pair);
    PairVotes& tally = found != pairs.end() ? *found : pairs.emplace_back(PairVotes{pair});
    tally.steps.push_back(i);
    tally.is_skipped = tally.is_skipped || step.is_skip();
    if (step.answer) ++tally.votes[static_cast<std::size_t>(tally.answer_in(step))];
  }
  return pairs;
}

/// What an Interviewer holds and does.
class CheckedInterview {
 public:
  CheckedInterview(Problem problem, Index top, LearnerOptions options)
      : control_{options.control},
        watch_{std::make_unique<Watch>(control_)},
        top_{std::min(top, problem.table().rows())},
        table_{problem.table()},
        session_{Learner{std::move(problem), watched(std::move(options))}} {
    if (top < 1) rankwise::detail::refuse("the number of places to settle must be at least 1, not ", top);
  }

  const Table& table() const { return table_; }

  elicit::Standing after(const List<elicit::Step>& steps) {
    // What a stopped search refused may well be true.
    if (watch_->stopped() != Stopped::no) follow({});
    watch_ = std::make_unique<Watch>(control_);
    List<PairVotes> pairs = count_votes(table_, steps);
    follow(pairs);
    if (std::ranges::count(is_taken_, false) > 0) {
      std::ranges::stable_sort(pairs, std::greater{}, &PairVotes::lead);
      follow(pairs);
    }
    elicit::Standing standing = places();
    standing.doubted = outvoted(pairs, steps);
    const bool is_complete = standing.probable_places == top_;
    std::optional<Index> check = disputed(pairs);
    if (!check && is_complete) check = unchecked_pivot(pairs, standing.ranking);
    standing.is_check = check && pairs[*check].may_be_checked();
    if (check && standing.is_check) {
      standing.question = elicit::Step{pairs[*check].pair, {}};
    } else if (!is_complete) {
      if (const auto pair = session_.next_question()) standing.question = elicit::Step{*pair, {}};
    }
    standing.stopped = watch_->stopped();
    standing.settled = is_complete && !check && standing.stopped == Stopped::no;
    standing.certain = standing.settled && elicit::count_answers(steps) == 0;
    if (is_complete && !standing.settled) standing.probable_places = 0;
    return standing;
  }

 private:
  /// All the learner's searches in one call share one limit.
  LearnerOptions watched(LearnerOptions options) {
    options.control = {.threads = control_.threads, .progress = [this](const Progress& progress) {
                         return watch_->keep_going(progress.stage, progress.fraction);
                       }};
    return options;
  }

  /// Has the session hold these verdicts in order, leaving out any that contradicts those before it.
  void follow(const List<PairVotes>& pairs) {
    Index shared = 0;
    while (shared < std::min(pairs.count(), played_.count()) && pairs[shared].verdict() == played_[shared])
      ++shared;
    while (played_.count() > shared) {
      session_.undo();
      played_.pop_back();
      is_taken_.pop_back();
    }
    for (Index i = shared; i < pairs.count(); ++i) {
      const elicit::Step step = pairs[i].verdict();
      const bool is_told = step.answer && session_.tell(step.question, *step.answer);
      if (!is_told) session_.skip(step.question);
      played_.push_back(step);
      is_taken_.push_back(is_told || !step.answer);
    }
  }

  /// The places that follow from the session, and then the order of one model that fits it.
  elicit::Standing places() {
    elicit::Standing standing;
    standing.ranking = session_.leaders(top_);
    standing.probable_places = standing.ranking.count();
    if (standing.probable_places == top_) return standing;
    standing.contenders = session_.contenders(standing.ranking);
    const List<int> ranks = session_.learner().unrounded_model().rank(table_).ranks;
    List<Index> rest = rankwise::detail::indices(table_.rows());
    std::erase_if(rest, [&](Index a) { return std::ranges::count(standing.ranking, a) > 0; });
    std::ranges::stable_sort(rest, {}, [&](Index a) { return ranks[a]; });
    standing.ranking.insert(standing.ranking.end(), rest.begin(),
                            rest.begin() + top_ - standing.probable_places);
    return standing;
  }

  List<Index> outvoted(const List<PairVotes>& pairs, const List<elicit::Step>& steps) const {
    List<Index> doubted;
    for (Index p = 0; p < pairs.count(); ++p) {
      for (const Index i : pairs[p].steps) {
        if (steps[i].is_skip() || pairs[p].lead() == 0) continue;
        if (!is_taken_[p] || pairs[p].answer_in(steps[i]) != pairs[p].majority()) doubted.push_back(i);
      }
    }
    std::ranges::sort(doubted);
    return doubted;
  }

  /// A pair whose answers contradict each other, or those on other pairs.
  std::optional<Index> disputed(const List<PairVotes>& pairs) const {
    for (Index p = 0; p < pairs.count(); ++p) {
      if (pairs[p].may_be_checked() && (pairs[p].lead() == 0 || !is_taken_[p])) return p;
    }
    return std::nullopt;
  }

  /// A pair that is not confirmed, and without which the leaders would not follow. One that can still be
  /// checked goes first.
  std::optional<Index> unchecked_pivot(const List<PairVotes>& pairs, const List<Index>& leaders) {
    std::optional<Index> pivot;
    for (Index p = pairs.count() - 1; p >= 0; --p) {
      if (pairs[p].is_confirmed() || pairs[p].lead() == 0) continue;
      List<PairVotes> others = pairs;
      others.erase(others.begin() + p);
      follow(others);
      if (session_.leaders(top_) == leaders) continue;
      pivot = p;
      if (pairs[p].may_be_checked()) break;
    }
    return pivot;
  }

  Control control_;
  std::unique_ptr<Watch> watch_;
  Index top_;
  Table table_;
  elicit::Session<Learner> session_;
  List<elicit::Step> played_;  // The verdict behind each of the session's steps.
  List<bool> is_taken_;
};

}  // namespace rankwise::srmp::detail

namespace rankwise::srmp {

RANKWISE_INLINE Interviewer::Interviewer(Problem problem, Index top, LearnerOptions options)
    : interview_{std::make_unique<detail::CheckedInterview>(std::move(problem), top, std::move(options))} {}
RANKWISE_INLINE Interviewer::Interviewer(Interviewer&& other) noexcept = default;
RANKWISE_INLINE Interviewer& Interviewer::operator=(Interviewer&& other) noexcept = default;
RANKWISE_INLINE Interviewer::~Interviewer() = default;

RANKWISE_INLINE const Table& Interviewer::table() const { return interview_->table(); }

RANKWISE_INLINE elicit::Standing Interviewer::after(const List<elicit::Step>& steps) {
  return interview_->after(steps);
}

}  // namespace rankwise::srmp
