#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>

#include "rankwise/detail/io/write/remedy_commands.hpp"
#include "rankwise/elicit/session.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// Keeps a session and its file of answers in step, while other programs may change that file too. Each
/// change is made under the file's lock, on what it holds by then. The session must outlive this.
template <class Learner>
class SavedSession {
 public:
  /// Replays the file. If `path` is empty, there is none.
  SavedSession(elicit::Session<Learner>& session, std::filesystem::path path)
      : session_{session}, table_{session.learner().table()}, path_{std::move(path)} {
    if (!path_.empty()) {
      List<elicit::Step> steps = io::read_answers(path_, table_);
      for (const elicit::Step& step : session_.history()) {
        if (std::ranges::count(steps, step) == 0) unsaved_.push_back(step);
      }
      steps.insert(steps.end(), unsaved_.begin(), unsaved_.end());
      follow(steps);
    }
    own_ = session_.history();
  }

  /// Adds an answer or a skip, unless it contradicts what has been said here or elsewhere.
  elicit::Verdict add(const elicit::Step& step) {
    elicit::Verdict verdict;
    change([&](List<elicit::Step>& steps) {
      follow(steps);
      verdict = play(step);
      steps = session_.history();
    });
    if (verdict) own_.push_back(step);
    return verdict;
  }

  /// Takes back the latest step that was made here or resumed, and never one that came from elsewhere since.
  bool undo() {
    if (own_.empty()) return false;
    change([&](List<elicit::Step>& steps) {
      const auto latest = std::find(steps.rbegin(), steps.rend(), own_.back());
      if (latest != steps.rend()) steps.erase(std::next(latest).base());
      follow(steps);
    });
    own_.pop_back();
    return true;
  }

  bool can_undo() const { return !own_.empty(); }
  /// How many of the session's steps came from other programs since the start.
  Index steps_from_elsewhere() const { return session_.history().count() - own_.count(); }

  /// The end of a sentence about an answer that was not taken.
  std::string objection(const elicit::Verdict& verdict) const {
    if (verdict.stopped != Stopped::no) return concat("could not be checked", io::stop_note(verdict.stopped));
    if (verdict.conflict.empty()) return "is one that no model of this kind can give";
    std::string text = "contradicts:";
    for (const Index i : verdict.conflict) text += "\n  " + session_.learner().statements().describe(i);
    return text;
  }

 private:
  template <class Edit>
  void change(const Edit& edit) {
    if (path_.empty()) {
      List<elicit::Step> steps = session_.history();
      return edit(steps);
    }
    io::update_answers(path_, table_, [&](List<elicit::Step>& steps) {
      steps.insert(steps.end(), unsaved_.begin(), unsaved_.end());
      edit(steps);
    });
    unsaved_.clear();
  }

  elicit::Verdict play(const elicit::Step& step) {
    if (step.answer) return session_.tell(step.question, *step.answer);
    session_.skip(step.question);
    return {};
  }

  /// Makes `steps` the session's history, by undoing back to where they part.
  void follow(const List<elicit::Step>& steps) {
    const Index shared = std::ranges::mismatch(steps, session_.history()).in1 - steps.begin();
    while (session_.history().count() > shared) session_.undo();
    for (Index i = shared; i < steps.count(); ++i) {
      const auto give_up = [&](const auto&... cause) {
        refuse(path_.string(), ": answer ", i + 1, " ", cause..., "\nTo go on without it, run:\n  ",
               ask_command(path_.string()), " --drop ", i + 1);
      };
      if (!steps[i].compares_rows()) give_up("is not on two rows, which this kind of interview needs");
      const elicit::Verdict verdict = play(steps[i]);
      if (!verdict) give_up(quote(elicit::evidence_of(table_, steps[i]).text), " ", objection(verdict));
    }
  }

  elicit::Session<Learner>& session_;
  Table table_;  ///< A copy, since a learner may replace its own with each answer.
  std::filesystem::path path_;
  List<elicit::Step> own_;      ///< The steps that undo() may take back, oldest first.
  List<elicit::Step> unsaved_;  ///< Those that the session had beforehand, until the first save.
};

}  // namespace rankwise::detail
