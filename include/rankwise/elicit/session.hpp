#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "rankwise/elicit/learner.hpp"
#include "rankwise/elicit/step.hpp"

namespace rankwise::limits {

/// All pairs of 4,000 alternatives. With more, give a Session the pairs that it may ask.
inline constexpr Index allowed_pairs = 8'000'000;

}  // namespace rankwise::limits

namespace rankwise::elicit {

/// Each pair of alternatives, once.
List<Question> all_pairs(const Table& table);

/// An interview that takes every answer as true. The caller drives it, so that a terminal, a window or a
/// server can hold it. For people who may err, see Interviewer.
///
///     elicit::Session session{learner};
///     while (const auto question = session.next_question()) {
///       if (!session.tell(*question, ask_someone(*question))) session.skip(*question);
///     }
template <Learner L>
class Session {
 public:
  /// Any pair may be asked.
  explicit Session(L learner) : learner_{std::move(learner)}, open_{all_pairs(learner_.table())} {}

  /// Only these pairs may be asked. A repeated one counts once.
  Session(L learner, const List<Question>& allowed) : learner_{std::move(learner)} {
    limits::require(allowed.count(), limits::allowed_pairs, "pairs to ask about");
    std::set<std::pair<Index, Index>> seen;
    for (const Question& pair : allowed) {
      check(pair);
      if (seen.emplace(std::minmax(pair.first, pair.second)).second) open_.push_back(pair);
    }
  }

  /// The learner's choice among the allowed pairs that are neither answered nor skipped. It stays the same
  /// until the session moves on. Nothing if no pair is left that is worth asking.
  std::optional<Question> next_question() {
    if (!pending_ && !open_.empty()) pending_ = learner_.choose(open_);
    return pending_;
  }

  /// Takes an answer on any pair, asked or not. A contradiction is returned and changes nothing.
  Verdict tell(Question question, Answer answer) {
    check(question);
    Verdict verdict = learner_.tell(question, answer);
    if (verdict) record({question, answer});
    return verdict;
  }

  /// Never asks this pair again, unless the skip is undone.
  void skip(Question question) {
    check(question);
    record({question, std::nullopt});
  }

  /// Takes back the latest answer or skip, and returns it. If its pair is allowed, it is the next question.
  std::optional<Step> undo() {
    if (history_.empty()) return std::nullopt;
    const Step last = history_.back();
    if (last.answer) learner_.undo();
    pending_.reset();
    const Index place = places_.back();
    if (place >= 0) {
      open_.insert(open_.begin() + place, last.question);
      pending_ = last.question;
    }
    history_.pop_back();
    places_.pop_back();
    return last;
  }

  /// The answer that every compatible model gives, if they agree.
  std::optional<Answer> certain(Question question) {
    check(question);
    return certain_answer(learner_, question);
  }

  /// Whether a is at least as good as b in every compatible model, whatever values uncertain cells take.
  bool necessary(Index a, Index b) {
    if (a == b) return true;
    check({a, b});
    return !learner_.possible({a, b}, Answer::second);
  }

  /// The same for two alternatives' names. Throws if one is unknown.
  bool necessary(std::string_view a, std::string_view b) {
    const Names& names = learner_.table().alternatives();
    return necessary(names.index_of(a), names.index_of(b));
  }

  /// The settled start of the ranking, up to `top` places: each is necessarily at least as good as all the
  /// alternatives that are not before it. The winner is settled once leaders(1) is not empty, and certain if
  /// it also hangs on no row.
  List<Index> leaders(Index top) {
    List<Index> settled;
    List<Index> rest = detail::indices(learner_.table().rows());
    while (settled.count() < top && !rest.empty()) {
      Index best = rest.front();
      for (const Index other : rest) best = necessary(best, other) ? best : other;
      if (!std::ranges::all_of(rest, [&](Index other) { return necessary(best, other); })) break;
      settled.push_back(best);
      std::erase(rest, best);
    }
    return settled;
  }

  /// Those that may take the place after `leaders`: no other that is left is necessarily as good.
  List<Index> contenders(const List<Index>& leaders) {
    List<Index> kept;
    for (Index a = 0; a < learner_.table().rows(); ++a) {
      const auto covers_it = [&](Index other) { return necessary(other, a); };
      if (std::ranges::count(leaders, a) > 0 || std::ranges::any_of(kept, covers_it)) continue;
      std::erase_if(kept, [&](Index other) { return necessary(a, other); });
      kept.push_back(a);
    }
    return kept;
  }

  /// Where a scale comes from the table's rows: those rows without any one of which `leaders`, the result of
  /// leaders(), would not be settled. There are none if the learner's model takes no scale from the rows.
  List<Index> hangs_on(const List<Index>& leaders) {
    if constexpr (requires { learner_.hangs_on(leaders); }) {
      if (!leaders.empty()) return learner_.hangs_on(leaders);
    }
    return {};
  }

  /// Answers and skips, oldest first.
  const List<Step>& history() const { return history_; }
  /// The allowed pairs that are neither answered nor skipped.
  const List<Question>& open() const { return open_; }
  /// For its model and its statements. Tell and undo through the session only.
  L& learner() { return learner_; }
  /// The learner, to read.
  const L& learner() const { return learner_; }

 private:
  void check(Question question) const { require_question(learner_.table(), question); }

  void record(const Step& step) {
    const Question mirrored{step.question.second, step.question.first};
    const auto found =
        std::ranges::find_if(open_, [&](Question pair) { return pair == step.question || pair == mirrored; });
    places_.push_back(found == open_.end() ? -1 : found - open_.begin());
    if (found != open_.end()) open_.erase(found);
    history_.push_back(step);
    pending_.reset();
  }

  L learner_;
  List<Question> open_;
  std::optional<Question> pending_;
  List<Step> history_;
  List<Index> places_;  // Where each step's pair stood among the open ones, or -1.
};

}  // namespace rankwise::elicit

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/elicit/session.ipp"
#endif
