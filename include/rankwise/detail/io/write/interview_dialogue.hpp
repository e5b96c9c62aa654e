#pragma once

#include <algorithm>
#include <istream>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/io/write/interview_prompts.hpp"
#include "rankwise/detail/io/write/saved_session.hpp"
#include "rankwise/io/interview_options.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::detail {

/// The questions, prompts and remarks of io::interview().
template <class Learner>
class Interview {
 public:
  Interview(elicit::Session<Learner>& session, std::istream& in, std::ostream& out,
            const io::InterviewOptions& options)
      : session_{session},
        saved_{session, options.answers},
        in_{in},
        out_{out},
        options_{options},
        top_{std::min(options.top, table().rows())} {
    if (top_ < 1) refuse("the number of places to settle must be at least 1, not ", options.top);
  }

  io::InterviewResult run() {
    const bool is_saved = !options_.answers.empty();
    if (is_saved && saved_.can_undo())
      io::write_line(out_, "Resuming after ", io::counted(answers(), "answer"), ".");
    for (bool goes_on = true; goes_on;) {
      show_standing();
      const auto question = leaders_.count() < top_ ? session_.next_question() : std::nullopt;
      goes_on = question ? put(*question) : offers_undo();
    }
    if (is_saved && !session_.history().empty())
      io::write_line(out_, "The answers are in ", options_.answers.string(), ".");
    return {names_of(leaders_), is_settled(), answers(), names_of(hangs_on_)};
  }

 private:
  const Table& table() const { return session_.learner().table(); }
  bool is_settled() const { return leaders_.count() >= top_ && hangs_on_.empty(); }
  Index answers() const { return elicit::count_answers(session_.history()); }

  Labels names_of(const List<Index>& rows) const {
    return io::names_of(table().alternatives().labels(), rows);
  }

  void show_standing() {
    if (saved_.steps_from_elsewhere() > steps_from_elsewhere_)
      io::write_line(out_, prompts::answers_from_elsewhere);
    steps_from_elsewhere_ = saved_.steps_from_elsewhere();
    leaders_ = session_.leaders(top_);
    hangs_on_ = session_.hangs_on(leaders_);
    if (!hangs_on_.empty()) {
      prompts::say_hangs_on(out_, names_of(leaders_), names_of(hangs_on_));
    } else if (!leaders_.empty()) {
      io::write_line(out_, "Certain, from first place on: ", join(names_of(leaders_), ", "), ".");
    }
    if (leaders_.count() >= top_) return;
    const List<Index> open = session_.contenders(leaders_);
    io::write_line(out_, "Still in the running for place ", leaders_.count() + 1, ": ",
                   io::listed(names_of(open)), " (", table().rows() - leaders_.count() - open.count(),
                   " ruled out).");
  }

  bool undo() {
    const bool any = saved_.undo();
    prompts::say_undone(out_, any);
    return any;
  }

  /// The answer that ends an interview may have been a slip too.
  bool offers_undo() {
    prompts::say_end(out_, is_settled(), !hangs_on_.empty(),
                     leaders_.count() < top_ && table().has_distributions());
    return saved_.can_undo() &&
           prompts::undoes(prompts::reply(in_, out_, prompts::for_the_end).value_or("")) && undo();
  }

  /// False if the user leaves.
  bool put(elicit::Question question) {
    prompts::show(out_, table(), {question, {}}, answers() + 1);
    const List<elicit::Step> known = session_.history();
    while (const auto typed = prompts::reply(in_, out_, prompts::for_an_answer)) {
      if (prompts::quits(*typed)) return false;
      if (prompts::undoes(*typed) && undo()) return true;
      const auto step = prompts::answered({question, {}}, *typed);
      if (!step) continue;
      const elicit::Verdict verdict = saved_.add(*step);
      if (!verdict) io::write_line(out_, "That answer was not taken. It ", saved_.objection(verdict));
      // Answers from elsewhere may have settled the question.
      if (session_.history() != known) return true;
    }
    return false;
  }

  elicit::Session<Learner>& session_;
  SavedSession<Learner> saved_;
  std::istream& in_;
  std::ostream& out_;
  const io::InterviewOptions& options_;
  Index top_;
  List<Index> leaders_;
  List<Index> hangs_on_;
  Index steps_from_elsewhere_ = 0;
};

}  // namespace rankwise::detail
